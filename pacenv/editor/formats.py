"""What the editor knows about each game's maze text: its tools, and how to lay it out.

Whether a maze is any good is left to the game's own checker.
"""

import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pacenv import mazes, munchkin_mazes
from pacenv.game import Game
from pacenv.games import GAMES

type Rows = tuple[str, ...]
type Place = tuple[int, int]  # Row and column, from 0.
type Colour = tuple[int, int, int]

NOWHERE = "_"


@dataclass(frozen=True)
class Tool:
    name: str
    symbols: str
    """What it writes on a post, a level side, an upright side and a cell; NOWHERE for nothing."""
    colour: Colour
    size: float = 1.0
    """Below 1, its mark is a disc of this part of the place."""
    single: bool = False
    """A maze has one, so placing it moves it."""

    def symbol_at(self, place: Place) -> str | None:
        row, col = place
        symbol = self.symbols[row % 2 * 2 + col % 2]
        return None if symbol == NOWHERE else symbol


ERASER = Tool("Eraser", "    ", (0, 0, 0))


@dataclass(frozen=True)
class Format:
    title: str
    game: type[Game]
    tools: tuple[Tool, ...]
    first_maze: str
    frame: Rows | None
    """Its marks are the same in every maze, and cannot be edited."""
    labels: Mapping[Place, str]
    least_rows: int
    """A text with fewer is not opened."""
    extents: tuple[int, int]
    """The relative sizes of even and odd rows and columns."""
    split: Callable[[str], Rows]
    check: Callable[[str], None]

    def fixture_at(self, place: Place) -> str | None:
        return (self.frame[place[0]][place[1]].strip() or None) if self.frame else None

    def tool_of(self, symbol: str, place: Place) -> Tool | None:
        """The tool that writes this symbol here."""
        for tool in self.tools:
            if (tool.symbol_at(place) or "").lower() == symbol.lower():
                return tool
        return None

    def rows_of(self, text: str) -> Rows:
        """Lays out a text, even a faulty one. One of the wrong size gets the checker's error."""
        rows = self.split(text)
        largest = self.split(self.first_maze)
        height, width = len(rows), max(map(len, rows), default=0)
        if not self.least_rows <= height <= len(largest) or width > len(largest[0]):
            self.check(text)
        return tuple(row.ljust(len(self.frame[0]) if self.frame else width) for row in rows)


def _lines(text: str) -> list[str]:
    # Not splitlines(), which also breaks at characters that the checker takes for mistakes.
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _munchkin_rows(text: str) -> Rows:
    return tuple(filter(None, (line.strip(" \t") for line in _lines(text))))


def _arcade_rows(text: str) -> Rows:
    """Blank lines are dropped, except those as wide as the maze, which may be tunnels."""
    lines = _lines(text)
    marked = [i for i, line in enumerate(lines) if line.strip(" \t")]
    if not marked:
        return ()
    width = max(len(line.rstrip(" \t")) for line in lines)
    kept = [
        line.rstrip(" \t")
        for line in lines[marked[0] : marked[-1] + 1]
        if line.strip(" \t") or len(line) >= width
    ]
    return tuple(textwrap.dedent("\n".join(kept)).split("\n"))


_GOLD, _GREEN, _DOT = (255, 200, 40), (80, 230, 110), (255, 200, 170)

MUNCHKIN = Format(
    title="Munchkin",
    game=GAMES["munchkin"],
    tools=(
        Tool("Wall", "_-|_", (130, 100, 220)),
        Tool("Gold door", "_11_", _GOLD),
        Tool("Gold key", "___1", _GOLD, size=0.45, single=True),
        Tool("Green door", "_22_", _GREEN),
        Tool("Green key", "___2", _GREEN, size=0.45, single=True),
        ERASER,
    ),
    first_maze=munchkin_mazes.PRESETS["empty"],
    frame=_munchkin_rows(munchkin_mazes.PRESETS["empty"]),
    labels={(7, 9): "start", (9, 9): "box", (9, 0): "<", (9, 18): ">"},
    least_rows=15,
    extents=(1, 3),
    split=_munchkin_rows,
    check=munchkin_mazes.check,
)

ARCADE = Format(
    title="Pac-Man",
    game=GAMES["arcade"],
    tools=(
        Tool("Wall", "####", (50, 70, 230)),
        Tool("Dot", "....", _DOT, size=0.3),
        Tool("Energizer", "oooo", _DOT, size=0.8),
        Tool("House door", "----", (255, 170, 220)),
        Tool("Start", "PPPP", (255, 240, 0), size=0.9, single=True),
        Tool("Fruit", "FFFF", (240, 60, 60), size=0.7, single=True),
        ERASER,
    ),
    first_maze=mazes.ARCADE,
    frame=None,
    labels={},
    least_rows=5,  # The house alone has as many.
    extents=(1, 1),
    split=_arcade_rows,
    check=mazes.check,
)

FORMATS = {"arcade": ARCADE, "munchkin": MUNCHKIN}
