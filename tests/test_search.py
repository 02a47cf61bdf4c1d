"""find_path as users call it. The searches' own rules are tested in tests/c/test_search.c."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.sparse import csgraph, csr_array

from pacenv.search import ALGORITHMS, MAX_CELLS, find_path

SIDES = [(0, -1), (0, 1), (-1, 0), (1, 0)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)


def random_case(seed, most_side=24, least_cost=1.0):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, most_side, 2)
    grid = rng.uniform(least_cost, 9, shape) * (rng.random(shape) > rng.uniform(0, 0.45))
    start, goal = (tuple(rng.integers(shape).tolist()) for _ in range(2))
    grid[start] = grid[goal] = 1
    return grid, start, goal


def scipy_distances(grid, start, steps=SIDES, weighted=False):
    costs = np.pad(grid, 1).ravel().astype(float)
    width = grid.shape[1] + 2
    tails = np.flatnonzero(costs).astype(np.int32)
    heads = np.concatenate([tails + down * width + across for down, across in steps])
    tails = np.tile(tails, len(steps))
    keep = costs[heads] != 0
    weights = costs[heads[keep]] if weighted else np.ones(keep.sum())
    graph = csr_array((weights, (tails[keep], heads[keep])), shape=(costs.size, costs.size))
    distances = csgraph.dijkstra(graph, indices=(start[0] + 1) * width + start[1] + 1)
    return distances.reshape(-1, width)[1:-1, 1:-1]


def assert_walkable(result, grid, start, goal, steps=SIDES):
    assert (result.path[0], result.path[-1]) == (start, goal)
    assert len(set(result.path)) == len(result.path)
    assert grid[tuple(result.cells.T)].all()
    assert set(map(tuple, np.diff(result.cells, axis=0).tolist())) <= set(steps)


@pytest.mark.parametrize(
    ("algorithm", "neighbours", "path", "expanded"),
    [
        ("ucs", 4, "14 13 12 11 10 00", 24),
        ("dfs", 4, "14 24 34 44 43 33 23 13 03 02 12 22 32 42 41 31 21 11 01 00", 20),
        ("astar", 4, "14 13 03 02 01 00", 9),
        ("bfs", 4, "14 13 12 11 10 00", 18),
        ("wave", 4, "14 04 03 02 01 00", 18),
        ("wave", 8, "14 03 02 01 00", 20),
    ],
)
def test_each_name_runs_its_search(algorithm, neighbours, path, expanded):
    grid = np.ones((5, 5), int)
    grid[1, 4], grid[0, 0], grid[4, 0] = 20, 2, -5
    result = find_path(grid, (1, 4), (0, 0), algorithm=algorithm, neighbours=neighbours)
    assert result.path == [(int(row), int(col)) for row, col in path.split()]
    assert result.expanded == expanded
    assert (result.distances is None) == (algorithm != "wave")


@every_algorithm
def test_paths_agree_with_scipy(algorithm):
    weighted = algorithm in ("ucs", "astar")
    outcomes = set()
    for seed in range(100):
        grid, start, goal = random_case(seed, least_cost=0.01 if algorithm == "ucs" else 1)
        distances = scipy_distances(grid, start, weighted=weighted)
        result = find_path(grid, start, goal, algorithm)
        outcomes.add(bool(result.path))
        if np.isinf(distances[goal]):
            assert result.path == []
            assert result.expanded == np.isfinite(distances).sum()
            continue
        assert_walkable(result, grid, start, goal)
        cost = sum(grid[cell] if weighted else 1 for cell in result.path[1:])
        assert algorithm == "dfs" or cost == pytest.approx(distances[goal])
    assert outcomes == {False, True}


@pytest.mark.parametrize("steps", [SIDES, SIDES + CORNERS])
def test_wave_labels_agree_with_scipy(steps):
    for seed in range(50):
        grid, start, goal = random_case(seed, most_side=24 if seed % 5 else 200)
        expected = scipy_distances(grid, start, steps)
        everywhere = find_path(grid, start, None, "wave", neighbours=len(steps))
        np.testing.assert_array_equal(everywhere.distances, np.nan_to_num(expected, posinf=-1))
        result = find_path(grid, start, goal, "wave", neighbours=len(steps))
        np.testing.assert_array_equal(
            result.distances, np.where(expected <= expected[goal], everywhere.distances, -1)
        )
        if np.isfinite(expected[goal]):
            assert_walkable(result, grid, start, goal, steps)


@every_algorithm
def test_negative_costs_end_with_a_path(algorithm):
    grid = np.random.default_rng(0).uniform(-9, -1, (60, 60))
    result = find_path(grid, (0, 0), (59, 30), algorithm)
    assert_walkable(result, grid, (0, 0), (59, 30))
    assert result.expanded < grid.size


@every_algorithm
def test_a_path_can_wind_through_a_million_cells(algorithm):
    grid = np.ones((1001, 1000), bool)
    grid[1::4, :-1] = grid[3::4, 1:] = False
    result = find_path(grid, (0, 0), (1000, 999), algorithm)
    assert len(result.cells) == grid.sum() == result.expanded + 1


def test_breadth_first_takes_a_wide_front_in_order():
    side = 600
    result = find_path(np.ones((side, side), bool), (side // 2, side // 2), (0, 0), "bfs")
    assert (len(result.path), result.expanded) == (side + 1, side * side - 1)


@every_algorithm
def test_no_path_starts_or_ends_on_a_wall(algorithm):
    for start, goal in [((0, 0), (0, 1)), ((0, 1), (0, 0)), ((0, 1), (0, 1))]:
        result = find_path([[1, 0]], start, goal, algorithm)
        assert (result.path, result.cells.shape) == ([], (0, 2))


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        lambda grid: grid[::-1].repeat(2, axis=1)[::-1, ::2],
        lambda grid: np.frombuffer(b"." + grid.tobytes(), grid.dtype, offset=1).reshape(grid.shape),
        lambda grid: (grid * 256).astype(np.uint16),
        lambda grid: grid << 32,
        lambda grid: grid / 2.0**200,
        *(
            lambda grid, dtype=dtype: grid.astype(dtype)
            for dtype in ("i1", "u1", ">i4", "u8", "f2", ">f4", "g")
        ),
    ],
)
def test_any_form_of_a_grid_gives_the_same_path(form):
    grid = np.random.default_rng(1).integers(0, 6, (9, 14), dtype=np.int64)
    for algorithm in ("bfs", "ucs"):
        expected = find_path(grid, (0, 0), (8, 13), algorithm).path
        assert expected
        assert find_path(form(grid), np.array([0, 0]), [8, 13], algorithm).path == expected


def test_threads_search_one_grid_at_once():
    grid = np.random.default_rng(0).integers(1, 9, (100, 100))

    def search(col):
        return find_path(grid, (0, col), (99, 99)).path

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(search, range(16))) == list(map(search, range(16)))


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"grid": [[1, 1], [np.nan, 1]]}, ValueError, r"grid\[1, 0\] is nan"),
        ({"grid": [[1, np.inf], [1, 1]]}, ValueError, r"grid\[0, 1\] is inf; use 0 for a wall"),
        ({"grid": [1, 1]}, ValueError, r"\(rows, columns\).*\(2,\)"),
        ({"grid": [[]]}, ValueError, r"\(1, 0\)"),
        ({"grid": np.broadcast_to(1.0, (MAX_CELLS, 1000))}, ValueError, "67108864 cells"),
        ({"grid": [[1, 1], [1]]}, ValueError, "equal length"),
        ({"grid": ["#.", ".."]}, TypeError, "real numbers"),
        ({"grid": [[1j, 1], [1, 1]]}, TypeError, "complex"),
        ({"grid": np.ma.ones((2, 2))}, TypeError, "masked"),
        ({"start": (2, 0)}, ValueError, r"start \(2, 0\) is outside"),
        ({"goal": (0, -1)}, ValueError, r"goal \(0, -1\) is outside"),
        ({"goal": (0, 2**70)}, ValueError, "outside"),
        ({"start": (0.5, 0)}, TypeError, "start must be two integers"),
        ({"start": None}, TypeError, "start must be two integers"),
        ({"goal": (0, 0, 0)}, TypeError, "goal must be two integers"),
        ({"algorithm": "dijkstra"}, ValueError, "'ucs'.*not 'dijkstra'"),
        ({"neighbours": 8}, ValueError, "8 with algorithm='wave'"),
        ({"neighbours": 6, "algorithm": "wave"}, ValueError, "not 6"),
    ],
)
def test_bad_arguments_are_named(change, error, message):
    with pytest.raises(error, match=message):
        find_path(**{"grid": np.ones((2, 2)), "start": (0, 0), "goal": (1, 1), **change})
