"""What the editor does with the mouse and the keys."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from pacenv._maze_files import labelled
from pacenv.editor import view
from pacenv.editor.draft import Draft
from pacenv.editor.file import MazeFile
from pacenv.editor.formats import ERASER, Place, Tool

MOVES = {
    pygame.K_UP: (-1, 0),
    pygame.K_DOWN: (1, 0),
    pygame.K_LEFT: (0, -1),
    pygame.K_RIGHT: (0, 1),
}
HINT = (
    "Left button or Space draws. Right button or Delete erases. Arrows move; with Shift they draw."
)


@dataclass(frozen=True)
class Command:
    """A button, and the key that does the same."""

    button: view.Button
    key: int
    run: Callable[[], object]


class Editor:
    """Takes events and draws pictures. Its caller owns the window, and plays the maze if asked."""

    def __init__(self, draft: Draft, file: MazeFile) -> None:
        self.draft, self.file = draft, file
        self.tool = draft.format.tools[0]
        self.cursor: Place = (1, 1)
        self.mirrored = False
        self.wants_to_play = False
        self.closed = False
        self.notice = ""
        self.question = ""
        self._answers: list[Command] = []
        self._saved_rows = draft.rows
        self._stroke: tuple[Tool, tuple[int, int]] | None = None  # And where the mouse was.
        if file.backup is not None:
            self._recover(file.backup)
        elif file.outdated_backup_path:
            self.notice = (
                "The file has changed since it was last edited here. The work that was left "
                f"unsaved then is now in {file.outdated_backup_path.name}."
            )
        self._move_cursor(0, 0)

    @property
    def unsaved(self) -> bool:
        return self.draft.rows != self._saved_rows

    @property
    def title(self) -> str:
        return f"{'*' * self.unsaved}{self.file.path.name} - {self.draft.format.title} maze"

    def handle(self, event: pygame.event.Event) -> None:
        """Mouse positions are in the pixels of the editor's picture."""
        if event.type == pygame.QUIT:
            self._end_stroke()
            self._ask_to_close()
        elif event.type == pygame.KEYDOWN:
            self._end_stroke()
            self._press_key(event.key, event.mod)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._press_button(event.button, event.pos)
        elif event.type == pygame.MOUSEMOTION:
            self._drag(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._end_stroke()
        if not self._stroke:
            self._move_cursor(0, 0)  # The maze may have shrunk.
            self._back_up()

    def draw(self, painter: view.Painter) -> None:
        problem = self.draft.problem()
        painter.board(self.draft, self.cursor, problem.place if problem else None)
        painter.buttons([command.button for command in self.commands()])
        verdict = (problem.message, view.BAD) if problem else ("The maze is playable.", view.GOOD)
        painter.status([verdict, (self.notice, view.WHITE) if self.notice else (HINT, view.GRAY)])
        if self.question:
            painter.dialog(self.question, [answer.button for answer in self._answers])

    def commands(self) -> list[Command]:
        commands = [
            Command(
                view.Button(tool.name, str(i + 1), view.side_area(i), tool, tool is self.tool),
                pygame.K_1 + i,
                partial(setattr, self, "tool", tool),
            )
            for i, tool in enumerate(self.draft.format.tools)
        ]
        actions: list[tuple[str, str, Callable[[], object]]] = [
            ("Mirror", "M", partial(setattr, self, "mirrored", not self.mirrored)),
            ("Undo", "Z", self.draft.undo),
            ("Redo", "Y", self.draft.redo),
            ("Generate", "G", self._generate),
            ("Start afresh", "N", partial(self._replace, self.draft.format.first_maze)),
            ("Try it", "T", self._try),
            ("Save", "S", self._ask_to_save),
            ("Quit", "Q", self._ask_to_close),
        ]
        for index, (label, letter, run) in enumerate(actions, len(commands) + 1):
            chosen = label == "Mirror" and self.mirrored
            button = view.Button(label, letter, view.side_area(index), chosen=chosen)
            commands.append(Command(button, ord(letter.lower()), run))
        return commands

    # --- Input ---

    def _press_key(self, key: int, modifiers: int) -> None:
        shifted = modifiers & pygame.KMOD_SHIFT
        if key == pygame.K_ESCAPE:
            key = pygame.K_c if self.question else pygame.K_q
        elif key == pygame.K_z and shifted:
            key = pygame.K_y
        if self._run_first(lambda command: command.key == key) or self.question:
            return
        if key in MOVES:
            self._move_cursor(*MOVES[key])
            if shifted:
                self._paint(self.tool, self.cursor)
        elif key in (pygame.K_SPACE, pygame.K_RETURN):
            self._paint(self._toggling_tool(self.cursor), self.cursor)
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            self._paint(ERASER, self.cursor)
        self.draft.finish_step()

    def _press_button(self, button: int, point: tuple[int, int]) -> None:
        left = button == pygame.BUTTON_LEFT
        if left and self._run_first(lambda command: command.button.area.collidepoint(point)):
            return
        place = view.Board(self.draft).place_at(point)
        if place and not self.question and (left or button == pygame.BUTTON_RIGHT):
            self._stroke = (self._toggling_tool(place) if left else ERASER, point)
            self._drag(point)

    def _drag(self, point: tuple[int, int]) -> None:
        board = view.Board(self.draft)
        self.cursor = board.place_at(point) or self.cursor
        if self._stroke:
            tool, start = self._stroke
            for place in board.places_along(start, point):
                self._paint(tool, place)
            self._stroke = (tool, point)

    def _end_stroke(self) -> None:
        self._stroke = None
        self.draft.finish_step()

    def _run_first(self, matches: Callable[[Command], bool]) -> bool:
        command = next(filter(matches, self._answers if self.question else self.commands()), None)
        if command:
            self.question = self.notice = ""
            command.run()
        return command is not None

    # --- Editing ---

    def _move_cursor(self, down: int, across: int) -> None:
        (row, col), (height, width) = self.cursor, self.draft.shape
        self.cursor = (min(max(row + down, 0), height - 1), min(max(col + across, 0), width - 1))

    def _toggling_tool(self, place: Place) -> Tool:
        """Drawing on what the tool has drawn erases it."""
        drawn = self.draft.format.tool_of(self.draft.symbol_at(place), place) is self.tool
        return ERASER if drawn else self.tool

    def _paint(self, tool: Tool, place: Place) -> None:
        self.notice = ""
        self.draft.paint(tool, place, mirrored=self.mirrored)

    def _replace(self, text: str) -> None:
        self.draft.replace(self.draft.format.rows_of(text))

    def _generate(self) -> None:
        self._replace(self.draft.format.game.generate_maze(random.getrandbits(32)))

    def _try(self) -> None:
        self.wants_to_play = self.draft.problem() is None
        if not self.wants_to_play:
            self.notice = "Fix that before you try the maze."

    # --- Keeping the work ---

    def _recover(self, backup: str) -> None:
        # A backup of the draft's own shape is taken as it is, so that it keeps its empty rows.
        rows = tuple(backup.splitlines())
        if list(map(len, rows)) != list(map(len, self.draft.rows)):
            with labelled(self.file.backup_path):
                rows = self.draft.format.rows_of(backup)
        self.draft.replace(rows)
        if self.unsaved:
            self.notice = (
                f"Recovered unsaved work from {self.file.backup_path.name}. Undo drops it."
            )

    def _back_up(self) -> None:
        try:
            self.file.keep_backup(self.draft.text if self.unsaved and not self.closed else None)
        except OSError as error:
            self.notice = f"No copy of unsaved work can be kept: {error.strerror}."

    def _ask(self, question: str, **answers: Callable[[], object]) -> None:
        self.question = question
        self._answers = [
            Command(
                view.Button(name.title(), name[0].upper(), view.dialog_area(i)), ord(name[0]), run
            )
            for i, (name, run) in enumerate({**answers, "cancel": lambda: None}.items())
        ]

    def _ask_to_close(self) -> None:
        if self.unsaved:
            save = partial(self._ask_to_save, then_close=True)
            self._ask("The maze has unsaved changes.", save=save, discard=self._close)
        else:
            self._close()

    def _close(self) -> None:
        self.closed = True

    def _ask_to_save(self, *, then_close: bool = False) -> None:
        save = partial(self._save, then_close=then_close)
        if self.file.changed_on_disk():
            self._ask("The file has changed since it was opened here.", overwrite=save)
        else:
            save()

    def _save(self, *, then_close: bool) -> None:
        try:
            self.file.save(self.draft.text)
        except OSError as error:
            self.notice = f"Not saved: {error.strerror}."
            return
        self._saved_rows = self.draft.rows
        self.notice = f"Saved {self.file.path.name}."
        self.closed = then_close
