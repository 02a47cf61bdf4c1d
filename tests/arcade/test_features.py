"""The arcade's `features` and `state` mean what docs/observations.md says.

Features are checked against `inspect()`, the grid's dots and distances that SciPy measures.
"""

import gymnasium as gym
import numpy as np
import pytest
from playing import random_actions, started
from scipy.sparse.csgraph import shortest_path

import pacenv

GAMES = 96
GHOSTS = ("blinky", "pinky", "inky", "clyde")
STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])  # Right, down, left, up.
TIE_ORDER = (3, 2, 1, 0)
OPEN, DOT, ENERGIZER, HUNTER, PREY, FRUIT = (slice(i, i + 4) for i in range(0, 24, 4))
ROUNDING = 1 / 127
FIELD = 32  # The tunnel goes through four hidden columns.


class Maze:
    """Distances between tiles, which are (column, screen row)."""

    def __init__(self, text):
        lines = text.splitlines()
        tiles = [
            (col, row + 3)
            for row, line in enumerate(lines)
            for col, mark in enumerate(line + (" " if line[0] != "#" else "#") * 4)
            if mark not in "#-"
        ]
        self.index = {tile: i for i, tile in enumerate(tiles)}
        links = np.zeros((len(tiles), len(tiles)))
        for tile, i in self.index.items():
            for way in range(4):
                if (j := self.at(tile + STEPS[way])) is not None:
                    links[i, j] = 1
        self.distances = shortest_path(links, unweighted=True)

    def at(self, tile):
        return self.index.get((tile[0] % FIELD, tile[1]))

    def nearness(self, start, goals):
        """For each direction, of the nearest goal to which a shortest way starts so."""
        found = np.zeros(4)
        left = np.array([self.at(goal) for goal in goals], int)
        here = self.distances[self.at(start)]
        for way in TIE_ORDER:
            if (neighbour := self.at(start + STEPS[way])) is not None:
                this_way = self.distances[neighbour, left] < here[left]
                found[way] = np.max(4 / (4 + np.minimum(here[left[this_way]], 62)), initial=0)
                left = left[~this_way]
        return found


MAZE = Maze(pacenv.mazes.ARCADE)


@pytest.fixture(scope="module")
def moments():
    """Features, inspections, states and grids from all through random games."""
    levels = np.arange(GAMES) % 4 * 7 + 1
    envs = started(gym.make_vec("pacenv:ArcadePacman-v0", GAMES, lives=20, start_level=levels))
    seen = []
    for actions in random_actions(6 * 150, GAMES).repeat(3, axis=0).reshape(18, -1, GAMES):
        for row in actions:  # Step by step, so that whatever the features cache has to keep up.
            features = envs.step(row)[0]
        views = [envs.observe(view) for view in ("state", "grid")]
        seen.append((features, envs.inspect(), views[0].view(envs.state_dtype)[:, 0], views[1]))
    return [np.concatenate(column) for column in zip(*seen, strict=True)]


def pacman_tile(game):
    return np.array([game["pac_x"] // 8, game["pac_y"] // 8])


def tiles_of(plane):
    return np.argwhere(plane == 255)[:, ::-1] + (0, 3)


def assert_close(features, expected, within=ROUNDING):
    np.testing.assert_allclose(features, expected, rtol=0, atol=within)


def test_features_stay_within_their_bounds_and_all_vary(moments):
    features = moments[0]
    assert features.dtype == np.float32
    assert np.abs(features).max() == 1
    assert np.flatnonzero(np.ptp(features, axis=0) == 0).tolist() == []


def test_open_directions(moments):
    for features, game, _, _ in zip(*moments, strict=True):
        expected = [MAZE.at(pacman_tile(game) + step) is not None for step in STEPS]
        assert features[OPEN].tolist() == expected


@pytest.mark.parametrize(("entries", "planes"), [(DOT, [1, 2]), (ENERGIZER, [2])])
def test_nearest_food_each_way(moments, entries, planes):
    for features, game, _, grid in zip(*(column[::3] for column in moments), strict=True):
        goals = tiles_of(grid[planes].max(axis=0))
        if not (goals == pacman_tile(game)).all(axis=1).any():
            assert_close(features[entries], MAZE.nearness(pacman_tile(game), goals))


def test_fruit(moments):
    for features, game, _, _ in zip(*moments, strict=True):
        if tuple(pacman_tile(game)) != (13, 20):
            goals = [(13, 20)] * game["fruit"]
            assert_close(features[FRUIT], MAZE.nearness(pacman_tile(game), goals))


def is_at_large(games, states, ghost):
    return (games["ghost_phase"][..., ghost] == 0) & (states["victim"] != ghost + 1)


@pytest.mark.parametrize("ghost", range(4), ids=GHOSTS)
def test_each_ghost(moments, ghost):
    features, games, states, _ = moments
    own, name = features[:, 24 + 6 * ghost :], GHOSTS[ghost]
    assert_close(own[:, 0], (games[f"{name}_x"] - games["pac_x"]) / 254)
    assert_close(own[:, 1], (games[f"{name}_y"] - games["pac_y"]) / 254)
    assert_close(own[:, 2:4], STEPS[games["ghost_direction"][:, ghost]])
    at_large = is_at_large(games, states, ghost)
    assert_close(own[:, 4], at_large * np.where(games[f"{name}_mode"] == 1, -1, 1))
    assert not own[~at_large, 5].any()
    tiles = [
        MAZE.distances[MAZE.at(pacman_tile(game)), MAZE.at(game["ghost_ahead"][ghost])]
        for game in games[at_large]
    ]
    assert_close(own[at_large, 5], 4 / (4 + np.array(tiles)))


def test_hunters_that_are_coming_and_prey_each_way(moments):
    for features, game, state, _ in zip(*moments, strict=True):
        here = MAZE.distances[MAZE.at(pacman_tile(game))]
        hunters, prey = [], []
        for ghost in filter(lambda ghost: is_at_large(game, state, ghost), range(4)):
            ahead = game["ghost_ahead"][ghost]
            tiles, beyond = here[MAZE.at(ahead)], MAZE.at(ahead + STEPS[game["ghost_next"][ghost]])
            if tiles == 0 or beyond is None:
                break  # In his tile, or about to reverse off a wall: no shortest way says where.
            if game[f"{GHOSTS[ghost]}_mode"] == 1:
                prey.append(ahead)
            elif tiles == 1 or here[beyond] < tiles:
                hunters.append(ahead)
        else:
            assert_close(features[HUNTER], MAZE.nearness(pacman_tile(game), hunters))
            assert_close(features[PREY], MAZE.nearness(pacman_tile(game), prey))


def test_pacman(moments):
    features, games, _, _ = moments
    assert_close(features[:, 48], (games["pac_x"] - 112) / 127, 1.01 * ROUNDING)
    assert_close(features[:, 49], (games["pac_y"] - 144) / 127)
    assert_close(features[:, 50], (games["pac_x"] % 8 - 3) * 31 / 127)
    assert_close(features[:, 51], (games["pac_y"] % 8 - 4) * 31 / 127)
    assert_close(features[:, 52:54], STEPS[games["pac_direction"]])


def test_dots_left_in_each_quarter(moments):
    features, _, _, grids = moments
    food = grids[:, 1:3] == 255
    halves = [(rows, cols) for rows in np.s_[:15, 15:] for cols in np.s_[:14, 14:]]
    counts = np.stack([food[..., rows, cols].sum(axis=(1, 2, 3)) for rows, cols in halves], axis=1)
    assert_close(features[:, 54:58], (counts > 0) * (counts + 32) / 127, 1e-6)


def test_timers_and_progress(moments):
    features, games, _, _ = moments
    assert_close(features[:, 58], np.minimum(games["fright_ticks"] / 1016, 1))
    wave_left = np.minimum((games["wave_end"] - games["wave_timer"]) / 1016, 1)
    wave_left[games["wave"] == 7] = 1
    assert_close(features[:, 59], np.where(games["wave"] % 2, wave_left, -wave_left))
    assert_close(features[:, 60], games["chain"] / 4)
    assert_close(features[:, 61], games["elroy"] / 2)
    assert_close(features[:, 62], np.minimum(games["level"], 21) * 6 / 127)
    assert_close(features[:, 63], np.minimum(games["lives"], 7) * 18 / 127)


def test_state_fields_agree_with_inspect(moments):
    _, games, states, grids = moments
    for actor in ("pac", *GHOSTS):
        assert np.array_equal(states[f"{actor}_x"].astype(int) - 16, games[f"{actor}_x"])
        assert np.array_equal(states[f"{actor}_y"].astype(int) + 16, games[f"{actor}_y"])
    for name in ("score", "dots", "wave_timer", "fright_ticks"):
        assert np.array_equal(states[name] @ 256 ** np.arange(states[name].shape[1]), games[name])
    for name in ("level", "lives", "wave", "chain", "elroy", "stick", "end"):
        assert np.array_equal(states[name], games[name])

    marks = np.array([list(line) for line in pacenv.mazes.ARCADE.splitlines()])
    in_order = np.concatenate([grids[:, 2, marks == "o"], grids[:, 1, marks == "."]], axis=1) > 0
    bits = np.unpackbits(states["uneaten"], axis=1, bitorder="little")
    assert np.array_equal(bits[:, :244], in_order)
    assert not bits[:, 244:].any()


def test_names_follow_the_documented_order():
    names = gym.make("pacenv:ArcadePacman-v0").unwrapped.feature_names
    assert len(set(names)) == 64
    assert list(names[HUNTER]) == ["hunter_right", "hunter_down", "hunter_left", "hunter_up"]
    assert (names[30], names[48], names[63]) == ("pinky_dx", "x", "lives")


def test_an_absent_ghost_leaves_no_trace():
    minds = ["arcade", "none", "arcade", "arcade"]
    envs = started(gym.make_vec("pacenv:ArcadePacman-v0", 8, ghosts=minds))
    for actions in random_actions(200, 8):
        assert not envs.step(actions)[0][:, 30:36].any()
    games = envs.inspect()
    assert (games["pinky_mode"] == 3).all()
    for field in ("ghost_ahead", "ghost_target", "ghost_aim", "ghost_direction"):
        assert not games[field][:, 1].any()
    assert not games["pinky_x"].any()
    assert not envs.overlay()["path_length"][:, 1].any()


def test_a_walled_off_ghost_is_seen_but_never_near():
    maze = "%%%%%%%%%%%\n%P....%G  %\n%%%%%%%%%%%\n"
    envs = started(gym.make_vec("pacenv:ArcadePacman-v0", 1, maze=maze))
    for _ in range(50):
        features = envs.step([0])[0][0]
        dx, _, _, _, mode, nearness = features[24:30]
        assert (dx > 0, mode, nearness) == (True, 1, 0)
        assert not features[HUNTER].any()


@pytest.mark.parametrize("frameskip", [1, 4, 25])
def test_cached_distances_equal_fresh_ones_as_games_change_mazes(frameskip):
    mazes = [*map(pacenv.mazes.generate, range(5)), "%%%%%%%\n%P..oG%\n%.%%%.%\n%.o...%\n%%%%%%%\n"]
    options = {"maze": mazes, "maze_order": "random", "frameskip": frameskip, "lives": 1}
    envs, fresh = (started(gym.make_vec("pacenv:ArcadePacman-v0", 40, **options)) for _ in range(2))
    for actions in random_actions(200, 40).repeat(3, axis=0):
        features = envs.step(actions)[0]
        assert np.array_equal(features, fresh.restore_state(envs.clone_state()))
