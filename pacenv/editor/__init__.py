"""The maze editor: `pacenv maze edit`."""

import os
from pathlib import Path

import pygame

from pacenv._maze_files import labelled
from pacenv.editor.controls import Editor
from pacenv.editor.draft import Draft
from pacenv.editor.file import MazeFile
from pacenv.editor.formats import ARCADE, BERKELEY, FORMATS
from pacenv.editor.view import BACKGROUND, SIZE, Painter
from pacenv.games import game_of_text, read_maze
from pacenv.viewer.app import try_maze
from pacenv.viewer.window import Window, desktop_size

KEY_REPEAT_MS = (350, 60)  # Before the first repeat, and between the others.


def edit(path: str | os.PathLike[str], game: str | None = None, start: str | None = None) -> None:
    """Edits a maze in a window until the user closes it. docs/editor.md has the controls.

    Args:
        path: A maze's file, or the name of a new one.
        game: "arcade" or "munchkin". By default the text shows which. A new file is Munchkin's,
            unless its name ends in `.lay`.
        start: For a new file, the preset or the other file to begin with.

    Raises:
        MazeError: If the file holds something other than a maze.
        ValueError: If `game` or `start` does not suit the file.
        OSError: If the file could not be saved later.

    Example::

        edit("mine.txt", game="arcade")
    """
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
    named_lay = file.path.suffix.lower() == ".lay"
    default_game = game or ("arcade" if named_lay else "munchkin")
    format = FORMATS[game_of_text(sample) if sample else default_game]
    if game is not None and format is not FORMATS[game]:
        raise ValueError(f"the maze for {path} is one of {format.title}, not of game {game!r}")
    own_text = text or file.backup
    if format is ARCADE and (BERKELEY.wall in own_text if own_text else named_lay):
        format = BERKELEY
    with labelled(path if text else start):
        rows = format.rows_of(text or first or format.first_maze)
    return Editor(Draft(format, rows), file)
