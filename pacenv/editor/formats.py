"""What the editor knows about each kind of maze text: its tools, and how to show it.

How a text is read, and whether the maze can be played, is left to the game's own reader.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pacenv import mazes, munchkin_mazes
from pacenv.game import Game
from pacenv.games import GAMES

type Rows = tuple[str, ...]
type Place = tuple[int, int]  # Row and column, from 0.
type Colour = tuple[int, int, int]

NOWHERE = "_"


@dataclass(frozen=True)
class Tool:
    """Draws one kind of thing."""

    name: str
    symbols: str
    """What it writes on a post, a horizontal side, a vertical side and a cell, or NOWHERE."""
    colour: Colour
    size: float = 1.0
    """Below 1, its mark is a disc of this part of the place."""
    single: bool = False
    """A maze has one, so placing it moves it."""
    numbered: str = ""
    """Digits that stand for its symbol too. They are kept and shown, but never written."""

    def symbol_at(self, place: Place) -> str | None:
        """What the tool writes at a place, if it fits there."""
        row, col = place
        symbol = self.symbols[row % 2 * 2 + col % 2]
        return None if symbol == NOWHERE else symbol


ERASER = Tool("Eraser", "    ", (0, 0, 0))


@dataclass(frozen=True)
class Format:
    """A kind of maze text."""

    title: str
    game: type[Game]
    tools: tuple[Tool, ...]
    first_maze: str
    wall: str = "#"
    """How it spells the arcade game's walls."""
    frame: Rows | None = None
    """Its marks are the same in every maze, and cannot be edited."""
    labels: Mapping[Place, str] = field(default_factory=dict)
    extents: tuple[int, int] = (1, 1)
    """The relative sizes of even and odd rows and columns."""

    def fixture_at(self, place: Place) -> str | None:
        """The frame's mark at a place, if it has one there."""
        return (self.frame[place[0]][place[1]].strip() or None) if self.frame else None

    def tool_of(self, symbol: str, place: Place) -> Tool | None:
        """The tool that writes this symbol here."""
        tools = (t for t in self.tools if symbol == t.symbol_at(place) or symbol in t.numbered)
        return next(tools, None)

    def rows_of(self, text: str) -> Rows:
        """The rows of a maze, even a faulty one. Raises `MazeError` for any other text."""
        rows = self.game.mazes.rows(text)
        if not any("#" in row or "+" in row for row in rows):  # Without walls, it may be prose.
            self.game.mazes.check(text)
        return tuple(row.replace("#", self.wall) for row in rows)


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
    frame=tuple(munchkin_mazes.PRESETS["empty"].splitlines()),
    labels={(7, 9): "start", (9, 9): "box", (9, 0): "<", (9, 18): ">"},
    extents=(1, 3),
)

ARCADE = Format(
    title="Pac-Man",
    game=GAMES["arcade"],
    tools=(
        Tool("Wall", "####", (50, 70, 230)),
        Tool("Dot", "....", _DOT, size=0.3),
        Tool("Energizer", "oooo", _DOT, size=0.8),
        Tool("Door", "----", (255, 170, 220)),
        Tool("Start", "PPPP", (255, 240, 0), size=0.9, single=True),
        Tool("Fruit", "FFFF", (240, 60, 60), size=0.7, single=True),
        Tool("Ghost", "GGGG", (90, 230, 240), size=0.9, numbered="1234"),
        ERASER,
    ),
    first_maze=mazes.ARCADE,
)

BERKELEY = replace(
    ARCADE,
    tools=(replace(ARCADE.tools[0], symbols="%%%%"), *ARCADE.tools[1:]),
    first_maze="""
        %%%%%%%%%%%%%%%%%%%%
        %G................o%
        %..................%
        %..................%
        %..................%
        %..................%
        %..................%
        %..................%
        %..................%
        %o................P%
        %%%%%%%%%%%%%%%%%%%%
    """,
    wall="%",
)

FORMATS = {"arcade": ARCADE, "munchkin": MUNCHKIN}
