"""Times pacenv.search.find_path beside SciPy's csgraph and tcod, from corner to corner.

SciPy's sparse graph and tcod's cost array are built before the clock starts, and SciPy is not
asked to walk its predecessors. pacenv's time includes reading the grid and tracing the path.
"""

from collections.abc import Callable
from itertools import product, repeat
from typing import Any

import numpy as np
import tcod.path
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

from benchmarks.tables import Cell, Table
from pacenv.bench.timing import Meter, Rate, medians
from pacenv.search import Algorithm, find_path

type Grid = NDArray[np.int32]
type Contender = Callable[[], object]

SIDES = (30, 1000)
WALL_SHARES = (0.0, 0.25)
ROUNDS = 5


def random_grid(side: int, wall_share: float) -> Grid:
    """Costs from 1 to 9, with a way between the corners."""
    rng = np.random.default_rng(0)
    while True:
        shape = (side, side)
        grid = (rng.integers(1, 10, shape) * (rng.random(shape) >= wall_share)).astype(np.int32)
        if find_path(grid, (0, 0), (side - 1, side - 1), "bfs").path:
            return grid


def sparse_graph(grid: Grid) -> Any:
    index = np.arange(grid.size, dtype=np.int32).reshape(grid.shape)
    before = np.concatenate([index[:, :-1].ravel(), index[:-1].ravel()])
    after = np.concatenate([index[:, 1:].ravel(), index[1:].ravel()])
    tails, heads = np.concatenate([before, after]), np.concatenate([after, before])
    costs = grid.ravel().astype(float)
    keep = (costs[tails] != 0) & (costs[heads] != 0)
    return csr_array((costs[heads[keep]], (tails[keep], heads[keep])), shape=(grid.size,) * 2)


def contests(grid: Grid) -> dict[Algorithm, dict[str, Contender]]:
    start, goal = (0, 0), (len(grid) - 1, len(grid) - 1)
    graph, passable = sparse_graph(grid), (grid != 0).astype(np.int8)

    def tcod_dijkstra(costs: NDArray[Any]) -> object:
        distances = tcod.path.maxarray(costs.shape, dtype=np.int32)
        distances[start] = 0
        tcod.path.dijkstra2d(distances, costs, 1, 0, out=distances)
        return tcod.path.hillclimb2d(distances, goal, True, False)

    def tcod_astar(costs: NDArray[Any]) -> object:
        finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=costs, cardinal=1, diagonal=0))
        finder.add_root(start)
        return finder.path_to(goal)

    # tcod has no breadth-first search, so it runs Dijkstra's algorithm on equal costs.
    fewest_steps: dict[str, Contender] = {
        "SciPy": lambda: csgraph.breadth_first_order(graph, 0),
        "tcod": lambda: tcod_dijkstra(passable),
    }
    return {
        "bfs": fewest_steps,
        "wave": fewest_steps,
        "dfs": {"SciPy": lambda: csgraph.depth_first_order(graph, 0)},
        "ucs": {
            "SciPy": lambda: csgraph.dijkstra(graph, indices=0, return_predecessors=True),
            "tcod": lambda: tcod_dijkstra(grid),
        },
        "astar": {"tcod": lambda: tcod_astar(grid)},
    }


def _calls_per_second(contender: Contender) -> Meter:
    return Rate(lambda _: contender(), repeat(None), 1)


def _timed(
    grid: Grid, algorithm: Algorithm, peers: dict[str, Contender], seconds: float
) -> dict[str, Cell]:
    goal = (len(grid) - 1, len(grid) - 1)
    ours = _calls_per_second(lambda: find_path(grid, (0, 0), goal, algorithm).cells)
    rate, *theirs = medians([ours, *map(_calls_per_second, peers.values())], seconds, ROUNDS)
    row: dict[str, Cell] = {"pacenv, ms": 1000 / rate, "SciPy, ms": None, "tcod, ms": None}
    row |= {f"{name}, ms": 1000 / each for name, each in zip(peers, theirs, strict=True)}
    return row | {"Lead": rate / max(theirs)}


def paths(seconds: float) -> Table:
    table: Table = []
    for side, wall_share in product(SIDES, WALL_SHARES):
        grid = random_grid(side, wall_share)
        for algorithm, peers in contests(grid).items():
            row = {"Grid": f"{side}×{side}", "Walls": f"{wall_share:.0%}", "Search": algorithm}
            table.append(row | _timed(grid, algorithm, peers, seconds / 20))
    return table
