"""A maze being edited: its text, its history, and what the checker says of it."""

from dataclasses import dataclass

from pacenv.editor.formats import Format, Place, Rows, Tool
from pacenv.errors import MazeError


@dataclass(frozen=True)
class Problem:
    """Why a maze cannot be played, and where."""

    message: str
    place: Place


class Draft:
    """Changes collect until `finish_step`, and are then undone as one."""

    def __init__(self, format: Format, rows: Rows) -> None:
        self.format = format
        self.rows = rows
        self._steps = [rows]
        self._now = 0

    @property
    def text(self) -> str:
        return "".join(f"{row}\n" for row in self.rows)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def places(self) -> list[Place]:
        height, width = self.shape
        return [(row, col) for row in range(height) for col in range(width)]

    def symbol_at(self, place: Place) -> str:
        return self.rows[place[0]][place[1]]

    def problem(self) -> Problem | None:
        """The first fault that the game's reader finds, or a row that it would leave out."""
        reader = self.format.game.mazes
        try:
            reader.check(self.text)
        except MazeError as error:
            return Problem(str(error), (error.line - 1, error.column - 1))
        if len(reader.rows(self.text)) < len(self.rows):
            row = next(i for i, line in enumerate(self.rows) if line.isspace())
            return Problem(
                f"line {row + 1}: the game skips empty rows; draw something here", (row, 0)
            )
        return None

    def paint(self, tool: Tool, place: Place, *, mirrored: bool = False) -> None:
        """Uses a tool on a place, if it fits there. A damaged fixture is mended by any tool."""
        fixture, symbol = self.format.fixture_at(place), tool.symbol_at(place)
        if fixture:
            self._write(place, fixture)
        elif symbol:
            if tool.single:
                for other in self.places:
                    if self.format.tool_of(self.symbol_at(other), other) is tool:
                        self._write(other, " ")
            self._write(place, symbol)
        if mirrored and not tool.single:
            self.paint(tool, (place[0], self.shape[1] - 1 - place[1]))

    def replace(self, rows: Rows) -> None:
        self.finish_step()
        self.rows = rows
        self.finish_step()

    def finish_step(self) -> None:
        if self.rows != self._steps[self._now]:
            self._now += 1
            self._steps[self._now :] = [self.rows]

    def undo(self) -> None:
        self._move_in_history(-1)

    def redo(self) -> None:
        self._move_in_history(+1)

    def _move_in_history(self, steps: int) -> None:
        self.finish_step()
        self._now = min(max(self._now + steps, 0), len(self._steps) - 1)
        self.rows = self._steps[self._now]

    def _write(self, place: Place, symbol: str) -> None:
        row, col = place
        line = self.rows[row][:col] + symbol + self.rows[row][col + 1 :]
        self.rows = (*self.rows[:row], line, *self.rows[row + 1 :])
