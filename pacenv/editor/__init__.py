"""The maze editor: `pacenv maze edit`."""

import os
from pathlib import Path

import pygame

from pacenv.editor.controls import Editor
from pacenv.editor.draft import Draft
from pacenv.editor.file import MazeFile
from pacenv.editor.formats import FORMATS
from pacenv.editor.view import BACKGROUND, SIZE, Painter
from pacenv.games import game_of_text, read_maze
from pacenv.viewer.app import try_maze
from pacenv.viewer.window import Window, desktop_size

KEY_REPEAT_MS = (350, 60)  # Before the first repeat, and between the others.


def edit(path: str | os.PathLike[str], game: str | None = None, start: str | None = None) -> None:
    """Edits a maze in a window until the user closes it. See `open_editor` for the arguments."""
    editor, painter = open_editor(path, game, start), Painter()
    picture = pygame.Rect((0, 0), SIZE)
    size = picture.fit((0, 0), desktop_size()).size
    with Window(min(SIZE, size), editor.title) as window:
        pygame.key.set_repeat(*KEY_REPEAT_MS)
        stale = True
        while not editor.closed:
            shown = picture.fit(window.surface.get_rect())
            for event in window.events():
                stale = True
                if event.type != pygame.QUIT:
                    editor.handle(_in_picture(event, shown))
                if editor.closed:
                    return
            if editor.wants_to_play:
                editor.wants_to_play = False
                pygame.key.set_repeat()
                try_maze(window, editor.draft.format.game.env_id, editor.draft.text)
                pygame.key.set_repeat(*KEY_REPEAT_MS)
            if window.closed:  # While editing or playing. It stays open if the user says so.
                window.closed = False
                editor.handle(pygame.event.Event(pygame.QUIT))
            if stale:
                stale = False
                _show(editor, painter, window)
            window.present()


def _in_picture(event: pygame.event.Event, shown: pygame.Rect) -> pygame.event.Event:
    """Moves a mouse event from the window's pixels to those of the editor's picture."""
    if hasattr(event, "pos"):
        x, y = (pygame.Vector2(event.pos) - shown.topleft) * SIZE[0] / max(shown.width, 1)
        event.pos = (round(x), round(y))
    return event


def _show(editor: Editor, painter: Painter, window: Window) -> None:
    editor.draw(painter)
    shown = painter.surface.get_rect().fit(window.surface.get_rect())
    window.title = editor.title
    window.surface.fill(BACKGROUND)
    window.surface.blit(pygame.transform.smoothscale(painter.surface, shown.size), shown)


def _starting_maze(start: str) -> str:
    game, text = read_maze(start, check=False)
    if text in FORMATS[game].game.mazes.named:
        raise ValueError(
            f"{start} stands for a maze that changes with the level; name a single one"
        )
    return text


def open_editor(path: str | os.PathLike[str], game: str | None, start: str | None) -> Editor:
    """Reads a file, or begins a new one from `start`, which is a preset's name or another file."""
    if game is not None and game not in FORMATS:
        raise ValueError(f"game must be one of {list(FORMATS)}, not {game!r}")
    file = MazeFile(Path(path))
    text = file.text if file.text and file.text.strip() else None
    if text and start is not None:
        raise ValueError(f"{path} holds a maze already; only a new file can start from another")

    first = None if start is None else _starting_maze(start)
    sample = text or file.backup or first
    format = FORMATS[game_of_text(sample) if sample else game or "munchkin"]
    if game is not None and format is not FORMATS[game]:
        raise ValueError(f"the maze for {path} is one of {format.title}, not of game {game!r}")
    try:
        rows = format.rows_of(text or first or format.first_maze)
    except ValueError as error:
        raise ValueError(f"{path if text else start}: {error}") from None
    return Editor(Draft(format, rows), file)
