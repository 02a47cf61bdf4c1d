"""Every way of playing gives the same games, whatever the options."""

import copy

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode
from hypothesis import example, given, settings
from hypothesis import strategies as st
from playing import assert_same, play, random_actions, started

from pacenv import functional, mazes, munchkin_mazes

GAMES, STEPS = 3, 70
ARCADE, MUNCHKIN = "pacenv:ArcadePacman-v0", "pacenv:Munchkin-v0"

drawn = settings(max_examples=60, deadline=None, derandomize=True, database=None)


def pool(generate):
    return {"maze": [generate(seed) for seed in range(3)], "maze_order": "random"}


games = st.sampled_from(
    [
        (ARCADE, {}),
        (ARCADE, {"ghosts": ["random", "none", "muncher", "bfs"]} | pool(mazes.generate)),
        (MUNCHKIN, {}),
        (MUNCHKIN, {"mode": "arcade", "invisible": True} | pool(munchkin_mazes.generate)),
    ]
)
options = st.fixed_dictionaries(
    {"frameskip": st.sampled_from([7, 60, 255]), "lives": st.integers(1, 3)},
    optional={
        "obs_type": st.sampled_from(["state", "grid"]),
        "stack_num": st.integers(2, 4),
        "repeat_action_probability": st.sampled_from([0, 0.9]),
        "noop_max": st.integers(1, 40),
        "start_level": st.integers(1, 30),
        "max_num_frames_per_episode": st.integers(20, 1500),
        "max_episode_steps": st.integers(1, 9),
        "episodic_life": st.just(True),
        "events": st.just(True),
        "random_start": st.just(True),
        "rewards": st.just({"death": -5, "step": 0.25}),
    },
)
modes = st.sampled_from(AutoresetMode)

# A life is lost on the very step of the limit.
LIFE_AT_THE_LIMIT = {"frameskip": 255, "episodic_life": True, "max_episode_steps": 3}


@drawn
@given(games, options, modes)
@example((ARCADE, {}), LIFE_AT_THE_LIMIT, AutoresetMode.NEXT_STEP)
@example((ARCADE, {}), LIFE_AT_THE_LIMIT, AutoresetMode.SAME_STEP)
def test_the_batch_equals_sync_vector_env(game, options, mode):
    env_id, options = game[0], game[1] | options
    ours = gym.make_vec(env_id, GAMES, autoreset_mode=mode, **options)
    theirs = gym.make_vec(env_id, GAMES, "sync", {"autoreset_mode": mode}, **options)
    assert_same(ours.reset(seed=3), theirs.reset(seed=3))
    actions = random_actions(STEPS, GAMES)
    assert_same(play(ours, actions), play(theirs, actions))


@drawn
@given(games, options, modes)
@example((ARCADE, {}), {"frameskip": 60, "lives": 1, "stack_num": 4}, AutoresetMode.DISABLED)
def test_a_rollout_equals_stepping(game, options, mode):
    """Without autoreset, each game is left as the step that ended it left it."""
    count = 35  # More than a block of some instruction sets.
    rolled = started(gym.make_vec(game[0], count, autoreset_mode=mode, **game[1] | options))
    stepped, actions = copy.deepcopy(rolled), random_actions(STEPS, count)
    expected, playing = stepped.clone_state(), np.ones(count, bool)
    for row, *outcome in zip(actions, *rolled.rollout(actions), strict=True):
        _, *results, _ = stepped.step(row)
        assert_same(outcome, [result * playing for result in results])
        expected[playing] = stepped.clone_state()[playing]
        if mode == AutoresetMode.DISABLED and (ended := results[1] | results[2]).any():
            playing &= ~ended
            stepped.reset(options={"reset_mask": ended})
    assert_same(rolled.clone_state(), expected)


def without_masks(info):
    return {
        key: without_masks(value) if isinstance(value, dict) else value
        for key, value in info.items()
        if key[0] != "_" and not key.startswith("final")
    }


@drawn
@given(games, options)
def test_states_play_the_games_of_the_batch(game, options):
    env_id, options = game[0], game[1] | options
    envs = gym.make_vec(env_id, GAMES, autoreset_mode="SameStep", **options)
    values = functional.make(env_id, **options)
    states, observations = values.reset(5 + np.arange(GAMES))
    assert_same(observations, envs.reset(seed=5)[0])
    for actions in random_actions(STEPS, GAMES):
        *results, info = envs.step(actions)
        last, step = values.step(states, actions), values.step(states, actions, autoreset=True)
        assert_same(list(step[1:5]), results)
        assert_same(step.info.pop("final_observation"), last.observations)
        assert_same(step[2:], last[2:])
        assert_same(step.states, envs.clone_state())
        assert_same(values.observe(step.states), step.observations)
        ended = step.terminated | step.truncated
        if not ended.any():
            assert_same(step.info, without_masks(info))

        # An ended game stays as it is, with its flags.
        again = values.step(last.states[ended], actions[ended])
        assert_same(again[:2], (last.states[ended], last.observations[ended]))
        assert_same(again[3:5], (last.terminated[ended], last.truncated[ended]))
        assert not again.rewards.any()
        states = step.states
