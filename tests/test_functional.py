"""Games as values. test_equivalence.py compares them with the batch."""

import inspect
import pickle
from concurrent.futures import ThreadPoolExecutor

import gymnasium as gym
import numpy as np
import pytest
from playing import assert_same, random_actions, started

from pacenv import functional, mazes
from pacenv.arcade.constants import GHOSTS
from pacenv.constants import Direction

ARCADE = "ArcadePacman-v0"


@pytest.fixture
def values(game):
    return functional.make(game[0], **game[1])


@pytest.fixture
def arcade():
    return functional.make(ARCADE, repeat_action_probability=0)


def played(values, states, steps):
    for actions in random_actions(steps, states[..., 0].size):
        states = values.step(states, actions.reshape(states.shape[:-1])).states
    return states


@pytest.mark.parametrize("shape", [(), (0,), (1,), (70,), (2, 3, 4), (3, 0)], ids=str)
def test_states_come_in_any_shape(values, shape):
    seeds = np.arange(np.prod(shape, dtype=int))
    states, observations = values.reset(seeds.reshape(shape))
    step = values.step(states, seeds.reshape(shape) % 5)
    flat = values.step(values.reset(seeds)[0], seeds % 5)
    for ours, theirs in zip(step[:5], flat[:5], strict=True):
        assert_same(ours, theirs.reshape(shape + theirs.shape[1:]))
    assert observations.shape == shape + values.observation_space.shape
    assert step.info["score"].shape == values.inspect(states).shape == shape
    assert values.action_masks(states).shape == (*shape, 5)
    assert values.reseed(states, seeds.reshape(shape)).shape == (*shape, values.state_bytes)
    assert_same(values.edit(states), states)


def test_states_come_in_any_layout_and_are_left_alone(values):
    states = played(values, values.reset(np.arange(12).reshape(3, 4))[0], 20)
    states.flags.writeable = False
    for view in (states[::-1], states[:, ::2], states.swapaxes(0, 1), np.asfortranarray(states)):
        assert_same(values.step(view, 2), values.step(view.copy(), np.full(view.shape[:-1], 2)))


def test_a_lone_state_serves_many_actions_seeds_and_edits(values):
    root = values.reset(0)[0]
    copies = np.tile(root, (5, 1))
    assert_same(values.step(root, range(5)), values.step(copies, range(5)))
    assert_same(values.reseed(root, [7, 8, 9, 10, 11]), values.reseed(copies, 7))
    assert values.inspect(values.edit(root, level=[2, 3]))["level"].tolist() == [2, 3]


def test_views_equal_the_batchs(values, make_vec, obs_type):
    envs = started(make_vec(4), steps=30)
    states = envs.clone_state()
    assert_same(values.view(states, obs_type), envs.observe(obs_type))
    assert_same(values.inspect(states), envs.inspect())
    assert_same(values.action_masks(states), envs.action_masks())
    assert_same(values.overlay(states), envs.overlay())


def test_reseeding_keeps_the_position_and_changes_the_luck(values, make_vec):
    root = played(values, values.reset(0)[0], 10)
    states = values.reseed(root, np.arange(50))
    assert (values.observe(states) == values.observe(root)).all()

    envs = make_vec(50)
    envs.restore_state(root, seed=0)
    assert_same(envs.clone_state(), states)
    for actions in random_actions(60, 1):
        states = values.step(states, actions[0]).states
    assert len(np.unique(values.observe(states), axis=0)) > 10


def test_seeds_may_be_of_any_size(arcade):
    env = gym.make(f"pacenv:{ARCADE}").unwrapped
    seeds = [0, 2**63, 2**70 + 1]
    for seed, state in zip(seeds, arcade.reset(seeds)[0], strict=True):
        env.reset(seed=seed)
        assert_same(state, env.clone_state())


def test_reset_takes_each_games_maze_level_and_lives():
    values = functional.make(ARCADE, maze=["arcade", mazes.generate(1)])
    games = values.inspect(values.reset([0, 0], maze=[1, 0], start_level=[3, 4], lives=9)[0])
    assert games[["maze", "level", "lives"]].tolist() == [(1, 3, 9), (0, 4, 9)]
    with pytest.raises(ValueError, match="several mazes"):
        values.reset(0)


def test_steered_ghosts_take_an_axis_of_players():
    values = functional.make(ARCADE, ghosts={"blinky": "player"})
    envs = started(gym.make_vec(f"pacenv:{ARCADE}", 3, ghosts={"blinky": "player"}), steps=0)
    actions = random_actions(3, 2)
    assert_same(values.step(envs.clone_state(), actions).observations, envs.step(actions)[0])


def test_threads_share_a_game(game):
    values = functional.make(game[0], num_threads=2, **game[1])
    starts = [values.reset(np.arange(300) + 300 * i)[0] for i in range(6)]
    with ThreadPoolExecutor(3) as threads:
        ends = list(threads.map(lambda states: played(values, states, 30), starts))
    assert_same(ends, [played(values, states, 30) for states in starts])


def test_a_game_can_be_pickled(values):
    assert_same(pickle.loads(pickle.dumps(values)).reset([1, 2]), values.reset([1, 2]))


def test_out_receives_the_large_results(values):
    states, observations = values.reset([1, 2])
    out = np.empty_like(states), np.empty_like(observations)
    step = values.step(states, [1, 2], out=out)
    assert step.states is out[0]
    assert_same(step, values.step(states, [1, 2]))
    for bad in ((states, observations), (out[0][:1], out[1]), out[:1], 3):
        with pytest.raises((ValueError, TypeError)):
            values.step(states, [1, 2], out=bad)


def test_states_are_stepped_in_place_only_where_no_game_can_fail(values):
    states, observations = values.reset(np.arange(200))
    states[77] = 0
    actions = np.random.default_rng(0).integers(6, size=200)
    expected = values.step(states, actions, seeds=5, strict=False)
    values.step(states, actions, seeds=5, strict=False, out=(states, observations))
    np.testing.assert_array_equal(states, expected.states)
    np.testing.assert_array_equal(observations, expected.observations)
    with pytest.raises(ValueError, match="share memory"):
        values.step(states[1:], 0, strict=False, out=(states[:-1], observations[1:]))


def test_edit_sets_up_a_position(arcade):
    states = arcade.reset([0, 1])[0]
    dots = arcade.view(states[0], "grid")[1] > 0
    dots[10:] = False
    edited = arcade.edit(
        states,
        pacman=(6, 14, Direction.DOWN),
        ghosts={"blinky": [(21, 8, 2), (26, 8, 2)]},
        dots=dots,
        level=[5, 6],
        lives=1,
        score=100,
        fright_ticks=50,
    )
    games = arcade.inspect(edited)
    fields = ["pac_x", "pac_y", "pac_direction", "lives", "score", "fright_ticks", "dots_left"]
    assert games[fields].tolist() == [(51, 116, 1, 1, 100, 50, dots.sum())] * 2
    assert games[["level", "blinky_x", "blinky_mode"]].tolist() == [(5, 171, 1), (6, 211, 1)]
    envs = gym.make_vec(f"pacenv:{ARCADE}", 2)
    assert_same(envs.restore_state(edited), arcade.observe(edited))


@pytest.mark.parametrize("actor", ["pacman", *GHOSTS])
def test_every_tile_and_direction_gives_a_legal_state(arcade, actor):
    root = arcade.reset(0)[0]
    rows, columns = np.nonzero(arcade.view(root, "grid")[1])
    places = [(x, y + 3, way) for x, y in zip(columns, rows, strict=True) for way in Direction]
    edit = {"pacman": places} if actor == "pacman" else {"ghosts": {actor: places}}
    states = played(arcade, arcade.edit(root, **edit), 40)  # Each step checks its states.
    assert len(arcade.inspect(states)) == 4 * 240


def test_edit_goes_on_after_a_lost_life_but_not_after_the_last():
    values = functional.make(ARCADE, episodic_life=True, lives=2, frameskip=255)
    state = played(values, values.reset(0)[0], 20)
    assert values.step(state, 0).terminated
    state = values.edit(state)
    assert not values.step(state, 0).terminated
    with pytest.raises(ValueError, match="has ended"):
        values.edit(played(values, state, 20), lives=3)


@pytest.mark.parametrize(
    ("edit", "error", "message"),
    [
        ({"pacman": [(6, 8, 0), (0, 3, 0)]}, ValueError, "state 1: pacman"),
        ({"pacman": (6, 8, 4)}, ValueError, "state 0: pacman"),
        ({"pacman": (2**70, 8, 0)}, ValueError, "state 0: pacman"),
        ({"pacman": (6, 8)}, ValueError, r"pacman must have shape \(3,\) or \(2, 3\)"),
        ({"pacman": (6.5, 8, 0)}, TypeError, "pacman must be an integer"),
        ({"ghosts": {"inky": (0, 3, 0)}}, ValueError, r'state 0: ghosts\["inky"\]'),
        ({"ghosts": {"sue": (6, 8, 0)}}, ValueError, "'sue'"),
        ({"ghosts": [(6, 8, 0)]}, TypeError, "ghosts must map"),
        ({"dots": np.ones((31, 28), bool)}, ValueError, "state 0: dots"),
        ({"dots": np.ones((28, 31), bool)}, ValueError, "dots must have shape"),
        ({"dots": np.ones((31, 28))}, TypeError, "dots must be booleans"),
        ({"level": [1, 256]}, ValueError, "state 1: level must be from 1 to 255"),
        ({"lives": 0}, ValueError, "state 0: lives"),
        ({"score": -10}, ValueError, "state 0: score"),
        ({"fright_ticks": -1}, ValueError, "state 0: fright_ticks"),
    ],
)
def test_bad_edits_name_the_argument_and_the_state(arcade, edit, error, message):
    with pytest.raises(error, match=message):
        arcade.edit(arcade.reset([0, 1])[0], **edit)


def test_every_call_refuses_a_damaged_state(values):
    states = values.reset(np.arange(100))[0]
    states[[77, 90], 30:] = 255
    calls = [values.observe, values.inspect, values.action_masks, values.edit]
    for call in [*calls, lambda s: values.step(s, 0), lambda s: values.reseed(s, 0)]:
        with pytest.raises(ValueError, match="snapshot 77"):
            call(states)
        for bad in (states[:, :-1], states[:, :3], states[:, :0], states[0, 0]):
            with pytest.raises(ValueError, match=r"snapshot 0|shape"):
                call(bad)
        with pytest.raises(TypeError, match="uint8"):
            call(states.astype(int))


def test_without_strictness_faults_are_marked_and_spread_to_no_other_game(values):
    rng = np.random.default_rng(0)
    sound = played(values, values.reset(np.arange(500))[0], 10)
    states, actions = sound.copy(), np.ones(500, np.int32)
    states[np.arange(0, 500, 2), rng.integers(values.state_bytes, size=250)] = rng.integers(
        256, size=250
    )
    actions[[0, 2, 4]] = 5, -1, 256
    step = values.step(states, actions, strict=False, autoreset=True)
    error = step.info["error"]
    assert error[[0, 2, 4]].all() and 50 < error.sum() < 250
    assert np.isnan(step.rewards[error]).all() and np.isnan(step.observations[error]).all()
    assert step.terminated[error].all() and not step.states[error].any()
    assert_same(step.states[1::2], values.step(sound[1::2], 1, autoreset=True).states)
    values.observe(step.states[~error])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda game, states: game.step(states, [0, 5]), ValueError, "state 1: actions must be"),
        (lambda game, states: game.step(states, [0, -1]), ValueError, "from 0 to 4"),
        (lambda game, states: game.step(states, [0.0, 1.0]), TypeError, "integers"),
        (lambda game, states: game.step(states, [[0], [1]]), ValueError, r"shape \(2,\)"),
        (lambda game, states: game.reseed(states, [1, 2, 3]), ValueError, "seeds must have shape"),
        (lambda game, states: game.reset(np.array([1, -1])), ValueError, "negative"),
        (lambda game, states: game.reset([1.0]), TypeError, "seed must be an integer"),
        (lambda game, states: game.reset(None), TypeError, "seed must be an integer"),
        (lambda game, states: game.reset(np.broadcast_to(0, 10**15)), MemoryError, "would take"),
        (lambda game, states: functional.make("Pong-v0"), ValueError, "env_id must be one of"),
        (lambda game, states: functional.make(ARCADE, mode="arcade"), TypeError, "'mode'"),
        (lambda game, states: functional.make(ARCADE, lives=0), ValueError, "lives must be"),
    ],
)
def test_bad_calls(arcade, call, error, message):
    with pytest.raises(error, match=message):
        call(arcade, arcade.reset([0, 1])[0])


def test_help_shows_the_options_with_their_defaults():
    parameters = inspect.signature(functional.make).parameters
    assert (parameters["frameskip"].default, parameters["mode"].default) == (4, "classic")
