"""Path finding on any grid, with the code that the `search` ghosts use."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, SupportsIndex, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacenv import _core

__all__ = ["ALGORITHMS", "MAX_CELLS", "Algorithm", "SearchResult", "find_path"]

type Algorithm = Literal["bfs", "dfs", "ucs", "astar", "wave"]
ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm.__value__)
MAX_CELLS = _core.MAX_CELLS


@dataclass(frozen=True, eq=False)
class SearchResult:
    """What a search found."""

    cells: NDArray[np.intp]
    """The path as an array of shape (length, 2)."""

    expanded: int
    """How many cells were closed before the goal."""

    distances: NDArray[np.int32] | None
    """From the wave alone: each cell's steps from the start, or -1 where the wave did not come."""

    @cached_property
    def path(self) -> list[tuple[int, int]]:
        """The (row, column) cells from the start to the goal, or none if there is no way."""
        return list(zip(*self.cells.T.tolist(), strict=True))


def find_path(
    grid: ArrayLike,
    start: Iterable[SupportsIndex],
    goal: Iterable[SupportsIndex] | None,
    algorithm: Algorithm = "ucs",
    *,
    neighbours: int = 4,
) -> SearchResult:
    """Searches a grid from `start` to `goal`.

    Args:
        grid: What entering each cell costs, with 0 for a wall. It is 2-D, with at most `MAX_CELLS`
            finite numbers or booleans.
        start: A (row, column) cell. No path starts or ends on a wall.
        goal: Another, or None to explore all that can be reached.
        algorithm: "bfs" and "wave" find the fewest steps and "dfs" any path, whatever the costs.
            "ucs" finds the cheapest path if no cost is negative, and "astar" if none is below 1.
        neighbours: 4, or 8 to let the wave step diagonally.

    Raises:
        ValueError: The grid, a cell or another argument is out of range.

    Example:
        >>> find_path([[1, 1], [0, 1]], (0, 0), (1, 1)).path
        [(0, 0), (0, 1), (1, 1)]
    """
    cells = _read_cell("start", start), None if goal is None else _read_cell("goal", goal)
    return SearchResult(*_core.find_path(_read_grid(grid), *cells, algorithm, neighbours))


def _read_grid(grid: ArrayLike) -> NDArray[Any]:
    if isinstance(grid, np.ma.MaskedArray):
        raise TypeError("grid must not be masked; grid.filled(0) makes walls of the masked cells")
    try:
        costs = np.asarray(grid)
    except ValueError as error:
        raise ValueError("grid must have rows of equal length") from error
    if costs.dtype.kind not in "biuf":
        raise TypeError(f"grid must hold real numbers or booleans, got dtype {costs.dtype}")
    return costs


def _read_cell(name: str, cell: Iterable[SupportsIndex]) -> tuple[int, int]:
    try:
        row, col = map(operator.index, cell)
    except TypeError, ValueError:
        raise TypeError(f"{name} must be two integers, (row, column), got {cell!r}") from None
    return row, col
