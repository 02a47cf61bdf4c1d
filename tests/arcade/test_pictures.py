"""The drawn observations agree with `inspect()` during play, as docs/pictures.md describes."""

import gymnasium as gym
import numpy as np
import pytest

from pacenv import mazes
from pacenv.arcade import GHOSTS

SHAPES = {"grid": (11, 31, 28), "grayscale": (84, 84), "rgb": (288, 224, 3)}
ACTORS = ("pac", *GHOSTS)
GAMES = 16
SLOTS = np.arange(GAMES)
MAZES = ["arcade", mazes.generate(0), mazes.generate(1)]


def make(obs_type, **options):
    return gym.make_vec("pacenv:ArcadePacman-v0", GAMES, obs_type=obs_type, **options)


def play(envs, steps=400):
    envs.reset(seed=0)
    for actions in np.random.default_rng(0).integers(5, size=(steps, GAMES)):
        yield envs.step(actions)[0], envs.unwrapped.inspect()


def place(games, actor):
    """The nearest visible point, in pixels from the maze's top left corner."""
    return games[f"{actor}_x"].clip(0, 223), games[f"{actor}_y"] - 24


@pytest.mark.parametrize("obs_type", SHAPES)
def test_shape_and_space(obs_type):
    envs = make(obs_type)
    obs, _ = envs.reset(seed=0)
    assert obs.shape == (GAMES, *SHAPES[obs_type])
    assert envs.single_observation_space == gym.spaces.Box(0, 255, SHAPES[obs_type], np.uint8)


def test_grid_follows_the_game():
    modes_seen = set()
    for grid, games in play(make("grid", maze=MAZES), steps=800):
        assert (np.count_nonzero(grid[:, 1:3], axis=(1, 2, 3)) == games["dots_left"]).all()
        assert (np.count_nonzero(grid[:, 3], axis=(1, 2)) == games["fruit"]).all()
        blue_and_eyes = np.zeros_like(grid[:, 9:])
        for plane, actor in enumerate(ACTORS, start=4):
            x, y = place(games, actor)
            assert (grid[SLOTS, plane, y // 8, x // 8] == 255).all()
            assert (np.count_nonzero(grid[:, plane], axis=(1, 2)) == 2).all()
            if actor in GHOSTS:
                mode = games[f"{actor}_mode"]
                modes_seen.update(mode.tolist())
                value = np.where(mode == 1, 135 + games["fright_ticks"] // 6, 255)
                at = mode > 0
                blue_and_eyes[SLOTS[at], mode[at] - 1, y[at] // 8, x[at] // 8] = value[at]
        assert np.array_equal(grid[:, 9:], blue_and_eyes)
    assert modes_seen == {0, 1, 2}


def test_grayscale_shows_every_dot_and_life():
    envs = make("grayscale", maze=MAZES)
    for picture, games in play(envs):
        dots, energizers = np.count_nonzero(envs.unwrapped.observe("grid")[:, 1:3], axis=(2, 3)).T
        assert ((picture == 144).sum(axis=(1, 2)) == dots + 9 * energizers).all()
        assert ((picture[:, 83] == 240).sum(axis=1) == 2 * games["lives"]).all()


def test_grayscale_shows_every_actor_that_stands_apart():
    hunting = dict(zip(GHOSTS, (224, 208, 192, 176), strict=True))
    for picture, games in play(make("grayscale")):
        assert (picture == 255).any(axis=(1, 2)).all()
        places = np.array([place(games, actor) for actor in ACTORS])
        for index, ghost in enumerate(GHOSTS, start=1):
            apart = (np.abs(places - places[index]).max(axis=1) < 15).sum(axis=0) == 1
            for mode, shades in enumerate([[hunting[ghost]], [88, 112], [72]]):
                chosen = picture[apart & (games[f"{ghost}_mode"] == mode)]
                assert np.isin(chosen, shades).any(axis=(1, 2)).all()


def test_rgb_is_what_render_returns():
    envs = make("rgb", render_mode="rgb_array", maze=MAZES)
    for screen, _ in play(envs, steps=10):
        assert np.array_equal(screen, envs.render())


def test_each_slot_is_drawn_with_its_own_maze():
    screens, _ = make("rgb", maze=MAZES).reset(seed=0)
    for screen, maze in zip(screens, MAZES, strict=False):
        assert np.array_equal(screen, make("rgb", maze=maze).reset(seed=0)[0][0])
    assert not np.array_equal(screens[0], screens[1])


@pytest.mark.parametrize("obs_type", SHAPES)
def test_a_reused_array_keeps_nothing_of_earlier_pictures(obs_type):
    envs, fresh = make(obs_type, copy=False), make(obs_type)
    *_, (picture, _) = play(envs, steps=50)
    fresh.reset(seed=1)
    assert np.array_equal(picture, fresh.unwrapped.restore_state(envs.unwrapped.clone_state()))
