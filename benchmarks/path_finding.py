"""Times pacenv.search.find_path beside SciPy's csgraph and tcod, from corner to corner.

    pip install scipy tcod
    python benchmarks/path_finding.py

SciPy's sparse graph and tcod's cost array are built before the clock starts, and SciPy is not
asked to walk its predecessors. pacenv's time includes reading the grid and tracing the path.
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import tcod.path
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

from pacenv.search import Algorithm, find_path

Grid = NDArray[np.int32]
Contender = Callable[[], object]

SIDES = (30, 1000)
WALL_SHARES = (0.0, 0.25)
ROUNDS = 7
CELLS_PER_ROUND = 100_000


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
        "scipy": lambda: csgraph.breadth_first_order(graph, 0),
        "tcod": lambda: tcod_dijkstra(passable),
    }
    return {
        "bfs": fewest_steps,
        "wave": fewest_steps,
        "dfs": {"scipy": lambda: csgraph.depth_first_order(graph, 0)},
        "ucs": {
            "scipy": lambda: csgraph.dijkstra(graph, indices=0, return_predecessors=True),
            "tcod": lambda: tcod_dijkstra(grid),
        },
        "astar": {"tcod": lambda: tcod_astar(grid)},
    }


def median_seconds(contenders: dict[str, Contender], calls: int) -> dict[str, float]:
    """The contenders take turns, so that a busy machine slows them alike."""
    samples: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(ROUNDS):
        for name, contender in contenders.items():
            began = time.perf_counter()
            for _ in range(calls):
                contender()
            samples[name].append((time.perf_counter() - began) / calls)
    return {name: statistics.median(times) for name, times in samples.items()}


def table_row(grid: Grid, algorithm: Algorithm, peers: dict[str, Contender]) -> list[str]:
    goal = (len(grid) - 1, len(grid) - 1)
    ours = {"pacenv": lambda: find_path(grid, (0, 0), goal, algorithm).cells}
    seconds = median_seconds({**ours, **peers}, max(1, CELLS_PER_ROUND // grid.size))
    names = ("pacenv", "scipy", "tcod")
    times = [f"{seconds[name] * 1e3:.3g}" if name in seconds else "" for name in names]
    return [algorithm, *times, f"{min(seconds[name] for name in peers) / seconds['pacenv']:.1f}×"]


def main() -> None:
    print("| Grid | Walls | Search | pacenv, ms | SciPy, ms | tcod, ms | Lead |")
    print("|---|---|---|---|---|---|---|")
    for side in SIDES:
        for wall_share in WALL_SHARES:
            grid = random_grid(side, wall_share)
            for algorithm, peers in contests(grid).items():
                row = [f"{side}×{side}", f"{wall_share:.0%}", *table_row(grid, algorithm, peers)]
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
