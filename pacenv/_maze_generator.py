"""Makes mazes in the arcade's manner.

The left half is a lattice of cells, which are joined into blocks: bars, Ls, Ts and crosses.
Corridors run wherever two blocks meet. A border between blocks cannot simply stop, and no such
block can surround another, so the maze is connected and without dead ends by construction.
"""

import itertools
import random
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import TypeVar

T = TypeVar("T")
Cell = tuple[int, int]  # Row and column in the lattice. A corner is named for the cell it begins.

HEIGHT, HALF_WIDTH = 31, 14  # In tiles.
PITCH = 3  # Tiles from one corridor to the next, with the thinnest wall between them.
ROWS = 9
OUTER, INNER, HOUSE_SIDE, MIDDLE = COLUMNS = range(4)  # The mirror halves the middle column.
CORRIDOR_X = {OUTER: 1, HOUSE_SIDE: 9, MIDDLE: 12, MIDDLE + 1: HALF_WIDTH - 1}
INNER_CORRIDOR_XS = (4, 5, 6)
CELL_AREAS = (3, 3, 2, 2, 2, 3, 3)  # Relative, by column across both halves.
USUAL_BLOCK_AREA, MOST_BLOCK_AREA = 8, 12
HOUSE_ROWS = 2
START_ROWS_DOWN = 4  # From the top of the house.
HALF_HOUSE = ("###-", "#   ", "#   ", "#   ", "####")


class _Dice:
    """Draws only on `Random.random`, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())


def _is_shapely(block: set[Cell], most_area: int) -> bool:
    """Whether a block, with its mirror image if they touch, is small and within one cross."""
    if any(col == MIDDLE for _, col in block):
        block = block | {(row, 2 * MIDDLE - col) for row, col in block}
    return sum(CELL_AREAS[col] for _, col in block) <= most_area and any(
        all(row == hub_row or col == hub_col for row, col in block) for hub_row, hub_col in block
    )


class _Lattice:
    """Says which block each cell belongs to, including a rim of cells above, below and left."""

    def __init__(self, dice: _Dice) -> None:
        self.house_row = dice.pick((3, 3, 4))
        self.start_row = self.house_row + START_ROWS_DOWN
        self.tunnel_rows = self._pick_tunnels(dice)
        self.blocks: dict[Cell, str | Cell] = {}
        self._lay_rim(dice)
        for cell in itertools.product(self.house_rows, (HOUSE_SIDE, MIDDLE)):
            self.blocks[cell] = "house"
        self._join_the_rest(dice)

    @property
    def house_rows(self) -> range:
        return range(self.house_row, self.house_row + HOUSE_ROWS)

    def is_border(self, one: Cell, other: Cell) -> bool:
        return self.blocks[one] != self.blocks[other]

    @staticmethod
    def _pick_tunnels(dice: _Dice) -> tuple[int, ...]:
        one = [(row,) for row in range(2, ROWS - 1)]
        two = [(upper, lower) for (upper,) in one for (lower,) in one if lower - upper > 2]
        layouts: list[Sequence[tuple[int, ...]]] = [[()], one, one, one, two]
        return dice.pick(dice.pick(layouts))

    def _lay_rim(self, dice: _Dice) -> None:
        # Tunnels cut the rim into separate blocks, and so become borders like any other corridor.
        rim = {
            row: f"rim {sum(tunnel <= row for tunnel in self.tunnel_rows)}"
            for row in range(-1, ROWS + 1)
        }
        cells = [(row, -1) for row in rim] + list(itertools.product((-1, ROWS), COLUMNS))
        cells += [(row + side, OUTER) for row in self.tunnel_rows for side in (-1, 0)]

        # Stubs of rim break up the long corridors around the edge.
        cells += dice.pick(([], [(0, MIDDLE)], [(0, MIDDLE)], [(0, HOUSE_SIDE)]))
        cells += dice.pick(([], [], [(ROWS - 1, MIDDLE)], [(ROWS - 1, HOUSE_SIDE)]))
        for row in dice.shuffled(range(2, ROWS - 2))[:2]:
            if all((near, OUTER) not in cells for near in range(row - 2, row + 3)):
                cells.append((row, OUTER))
        self.blocks.update({(row, col): rim[row] for row, col in cells})

    def _join_the_rest(self, dice: _Dice) -> None:
        free = [cell for cell in itertools.product(range(ROWS), COLUMNS) if cell not in self.blocks]
        members = {cell: {cell} for cell in free}
        pairs = dice.shuffled(
            ((row, col), other)
            for row, col in free
            for other in ((row, col + 1), (row + 1, col))
            if other in members and (col, other) != (MIDDLE, (self.start_row, MIDDLE))
        )
        # A second, more generous pass takes in narrow cells left alone, which would be pillars.
        for most_area, lone_only in ((USUAL_BLOCK_AREA, False), (MOST_BLOCK_AREA, True)):
            for one, other in pairs:
                pillars = [c for c in (one, other) if len(members[c]) == 1 and c[1] >= HOUSE_SIDE]
                if lone_only and not pillars:
                    continue
                block = members[one] | members[other]
                if _is_shapely(block, most_area):
                    members.update(dict.fromkeys(block, block))
        self.blocks.update({cell: min(block) for cell, block in members.items()})


class _Drawing:
    """The left half of the maze in tiles."""

    def __init__(self, lattice: _Lattice, dice: _Dice) -> None:
        self._lattice = lattice
        self._tiles = [["#"] * HALF_WIDTH for _ in range(HEIGHT)]

        # The rows leave one tile over. The house has no use for it.
        tall_row = dice.pick([row for row in range(ROWS) if row not in lattice.house_rows])
        self._y = [1 + PITCH * row + (row > tall_row) for row in range(ROWS + 1)]

        # The outer columns have tiles to spare too, so each corridor between them picks its place.
        self._inner_x = [dice.pick(INNER_CORRIDOR_XS)]
        for row in range(ROWS):
            continues = lattice.is_border((row, OUTER), (row, INNER))
            self._inner_x.append(self._inner_x[-1] if continues else dice.pick(INNER_CORRIDOR_XS))

        self._draw_corridors()
        self._draw_furniture(dice)

    def text(self) -> str:
        return "".join("".join(half + half[::-1]) + "\n" for half in self._tiles)

    def _x(self, row: int, col: int) -> int:
        return self._inner_x[row] if col == INNER else CORRIDOR_X[col]

    def _draw_corridors(self) -> None:
        is_border = self._lattice.is_border
        for row, col in itertools.product(range(ROWS + 1), COLUMNS):
            if is_border((row - 1, col), (row, col)):
                self._dig((row, col), (row, col + 1))
            if is_border((row, col - 1), (row, col)):
                self._dig((row, col), (row + 1, col))

    def _dig(self, first: Cell, last: Cell) -> None:
        house_rows = self._lattice.house_rows
        top, bottom = self._y[house_rows.start], self._y[house_rows.stop]
        for y in range(self._y[first[0]], self._y[last[0]] + 1):
            for x in range(self._x(*first), self._x(*last) + 1):
                by_house = top - PITCH < y < bottom + PITCH and x > CORRIDOR_X[HOUSE_SIDE] - PITCH
                self._tiles[y][x] = " " if by_house else "."

    def _write(self, y: int, x: int, symbols: str) -> None:
        self._tiles[y][x : x + len(symbols)] = symbols

    def _draw_furniture(self, dice: _Dice) -> None:
        lattice = self._lattice
        for y, symbols in enumerate(HALF_HOUSE, self._y[lattice.house_row] + 1):
            self._write(y, HALF_WIDTH - len(symbols), symbols)
        for row in lattice.tunnel_rows:
            self._write(self._y[row], 0, " " * self._inner_x[row])
        self._write(self._y[lattice.start_row], HALF_WIDTH - 1, "P")
        for corner_rows in ((0, 1), (ROWS - 2, ROWS - 1)):
            rows = [row for row in corner_rows if lattice.is_border((row, -1), (row, OUTER))]
            self._write(self._y[dice.pick(rows)] + dice.pick((1, 2)), CORRIDOR_X[OUTER], "o")


def generate(seed: int) -> str:
    """Returns a new maze as text: symmetric, connected, and without dead ends.

    A seed is any integer from 0 up, and gives the same maze on every machine.
    """
    if not isinstance(seed, Integral):
        raise TypeError(f"seed must be an integer, got {seed!r}")
    if seed < 0:
        raise ValueError(f"seed must not be negative, got {seed}")
    dice = _Dice(int(seed))
    return _Drawing(_Lattice(dice), dice).text()
