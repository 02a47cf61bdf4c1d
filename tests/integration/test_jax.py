import gymnasium as gym
import jax
import jax.numpy as jnp
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import pacenv.jax
from pacenv import functional

ARCADE = "ArcadePacman-v0"
SHORT = {"max_episode_steps": 7}
CASES = [
    (ARCADE, SHORT),
    (ARCADE, SHORT | {"obs_type": "grayscale", "stack_num": 2, "events": True}),
    (ARCADE, SHORT | {"ghosts": ["player", "arcade", "none", "player"], "episodic_life": True}),
    ("Munchkin-v0", SHORT),
]


@pytest.fixture(scope="module")
def env():
    return pacenv.jax.make(ARCADE)


def keys_of(shape, seed=0):
    return jax.random.split(jax.random.key(seed), shape)


def assert_trees_equal(left, right):
    jax.tree.map(lambda a, b: assert_array_equal(a, b, strict=True), left, right)


def play(env, key, steps=20):
    """One game under random actions."""

    def step(state, key):
        action_key, step_key = jax.random.split(key)
        transition = env.step(step_key, state, env.action_space().sample(action_key))
        return transition[1], transition

    return jax.lax.scan(step, env.reset(key)[1], jax.random.split(key, steps))[1]


def count_steps(monkeypatch):
    """Returns a list that gets the batch shape of each native step."""
    shapes, step = [], functional.Game.step

    def counted(self, states, *arguments, **options):
        shapes.append(states.shape[:-1])
        return step(self, states, *arguments, **options)

    monkeypatch.setattr(functional.Game, "step", counted)
    return shapes


@pytest.mark.parametrize(("env_id", "options"), CASES)
def test_nested_batches_play_the_games_that_each_key_plays_alone(env_id, options):
    env, keys = pacenv.jax.make(env_id, **options), keys_of((2, 3))
    together = jax.jit(jax.vmap(jax.vmap(lambda key: play(env, key))))(keys)
    alone = jax.jit(lambda key: play(env, key))
    for index in np.ndindex(keys.shape):
        assert_trees_equal(jax.tree.map(lambda x, i=index: x[i], together), alone(keys[index]))
    assert together[4].any()
    assert not together[5]["error"].any()
    assert all(leaf.dtype.itemsize <= 4 for leaf in jax.tree.leaves(together))


def test_a_nested_batch_is_one_native_call(env, monkeypatch):
    state = env.reset(jax.random.key(0))[1]
    shapes = count_steps(monkeypatch)
    over_actions = jax.vmap(env.step, (None, None, 0))
    jax.block_until_ready(jax.vmap(over_actions, (0, None, None))(keys_of(3), state, jnp.arange(5)))
    assert shapes == [(3, 5)]


def test_the_batch_may_lie_along_any_axis_or_be_empty(env):
    keys, actions = keys_of(5), jnp.arange(5)
    states = jax.vmap(env.reset)(keys)[1]
    expected = jax.vmap(env.step)(keys, states, actions)
    assert_trees_equal(jax.vmap(env.step, (0, 1, 0))(keys, states.T, actions), expected)
    assert jax.vmap(env.step)(keys[:0], states[:0], actions[:0])[0].shape == (0, 64)


def test_the_games_are_those_of_the_single_environment():
    options = {"start_level": 21, "repeat_action_probability": 0}  # No luck is left.
    env, single = pacenv.jax.make(ARCADE, **options), gym.make(ARCADE, **options)
    observation, state = env.reset(jax.random.key(5))
    assert_array_equal(observation, single.reset(seed=5)[0])
    assert_array_equal(state, single.unwrapped.clone_state())
    terminated, rng = False, np.random.default_rng(0)
    while not terminated:
        action = rng.integers(5)
        observation, state, *outcome, info = env.step_env(jax.random.key(0), state, action)
        expected = single.step(action)
        assert_array_equal(observation, expected[0])
        assert (*outcome, info) == (*expected[1:4], expected[4] | {"error": False})
        terminated = expected[2]


def test_the_key_decides_the_luck_and_the_state_does_not(env):
    def outcomes(state):
        return jax.vmap(env.step, (0, None, None))(keys_of(200), state, 2)[0]

    first, second = (env.reset(key)[1] for key in keys_of(2))
    assert len(np.unique(outcomes(first), axis=0)) > 1  # The turn sticks for some keys.
    assert_array_equal(outcomes(first), outcomes(second))


def test_step_resets_an_ended_game_and_step_env_keeps_it():
    env, key = pacenv.jax.make(ARCADE, max_episode_steps=1), jax.random.key(0)
    first, state = env.reset(key, env.default_params)
    last, ended, _, _, truncated, _ = env.step_env(key, state, 3, env.default_params)
    assert truncated
    observation, _, reward, _, truncated, _ = env.step_env(key, ended, 3)
    assert_array_equal(observation, last)
    assert (reward, truncated) == (0, True)

    observation, _, _, _, truncated, info = env.step(key, state, 3, env.default_params)
    assert truncated
    assert_array_equal(observation, first)
    assert_array_equal(info["final_observation"], last)


def test_raw_keys_equal_typed_ones(env):
    assert_trees_equal(play(env, jax.random.PRNGKey(3)), play(env, jax.random.key(3)))


def test_other_kinds_of_key_give_different_games(env):
    states = [env.reset(jax.random.key(seed, impl="rbg"))[1] for seed in range(4)]
    assert len(np.unique(states, axis=0)) == 4


def test_the_way_through_the_host_plays_the_same_games(monkeypatch):
    """It is the way that a GPU or TPU takes."""

    def games():
        env = pacenv.jax.make(ARCADE, **SHORT)
        return jax.vmap(jax.vmap(lambda key: play(env, key)))(keys_of((2, 3)))

    expected = games()
    monkeypatch.setattr(jax.lax, "platform_dependent", lambda *x, cpu, default: default(*x))
    assert_trees_equal(games(), expected)


@pytest.mark.parametrize("method", ["step", "step_env"])
def test_a_bad_action_or_state_spoils_that_game_alone_and_for_good(env, method):
    step, keys = jax.vmap(getattr(env, method)), keys_of(7)
    states, actions = jax.vmap(env.reset)(keys)[1], jnp.array([3, 5, -1, 256, -256, 3, 3])
    good = step(keys, states, jnp.full(7, 3))
    noise = jax.random.bits(keys[0], states[6, 30:].shape, jnp.uint8)
    result = step(keys, states.at[5].set(0).at[6, 30:].set(noise), actions)
    assert_trees_equal(*(jax.tree.map(lambda x: x[0], tree) for tree in (result, good)))
    for transition in (result, step(keys, result[1], jnp.full(7, 3))):
        observations, states, rewards, terminated, _, info = jax.tree.map(
            lambda x: x[1:], transition
        )
        assert info["error"].all() and terminated.all() and (info["score"] == -1).all()
        assert jnp.isnan(observations).all() and jnp.isnan(rewards).all() and not states.any()


def test_wrong_types_and_shapes_are_refused_while_tracing(env):
    key = jax.random.key(0)
    state = env.reset(key)[1]
    for arguments, error, message in [
        ((key, state, 1.0), TypeError, "action"),
        ((key, state, True), TypeError, "action"),
        ((key, state.astype(jnp.int32), 1), TypeError, "state"),
        ((key, state[:-1], 1), ValueError, "state"),
        ((key, state, jnp.arange(2)), ValueError, "vmap"),
        ((keys_of(2), state, 1), ValueError, "one key"),
    ]:
        with pytest.raises(error, match=message):
            env.step(*arguments)


def test_it_works_with_64_bit_numbers_enabled(env):
    key = jax.random.key(0)
    state = env.reset(key)[1]
    expected = env.step(key, state, 3)
    with jax.enable_x64():
        assert_trees_equal(env.step(key, state, 3), expected)
        assert env.step(key, state, 2**32)[5]["error"]


@pytest.mark.parametrize(("env_id", "options"), CASES)
def test_the_spaces_describe_actions_and_observations(env_id, options):
    env, key = pacenv.jax.make(env_id, **options), jax.random.key(0)
    space, observation = env.observation_space(env.default_params), env.reset(key)[0]
    for member in (observation, space.sample(key)):
        assert (member.shape, member.dtype) == (space.shape, space.dtype)
        assert space.contains(member)
    assert not space.contains(observation + 256.0)

    space = env.action_space(env.default_params)
    actions = jax.vmap(space.sample)(keys_of(100))
    assert np.unique(actions).tolist() == list(range(space.n))
    assert space.contains(actions) and not space.contains(actions + 1)


def test_without_jax_the_message_says_what_to_install(run_python):
    program = """
import sys
sys.modules["jax"] = None
try:
    import pacenv.jax
except ImportError as error:
    print(error)
"""
    assert "pacenv[jax]" in run_python("-c", program)
