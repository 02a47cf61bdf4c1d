"""The tree search and the replay buffer in examples/."""

import re
import runpy
from pathlib import Path

import jax
import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pacenv import functional

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_tree_search_beats_the_heuristic(run_example):
    output = run_example("mcts.py", "--games", 8, "--simulations", 4, "--rollout", 6)
    heuristic, search = (int(x.replace(",", "")) for x in re.findall(r"score ([\d,]+)", output))
    assert search > 1.2 * heuristic


def test_the_tree_search_follows_its_own_luck_and_not_the_games():
    search = runpy.run_path(str(EXAMPLES / "mcts.py"))["search"]
    game = functional.make("ArcadePacman-v0")
    states = game.reset(np.arange(200))[0]
    for actions in np.random.default_rng(0).integers(5, size=(80, 200)):
        states = game.step(states, actions, autoreset=True).states
    states = game.edit(states, fright_ticks=600)  # Blue ghosts turn at random.

    def choices(seed, states):
        return search(jax.random.key(seed), game.observe(states), states, 4, 6)

    assert_array_equal(choices(0, states), choices(0, game.reseed(states, 1000)))
    assert (choices(0, states) != choices(1, states)).any()


@pytest.mark.parametrize("env_id", ["ArcadePacman-v0", "Munchkin-v0"])
def test_the_replay_buffer_gives_back_the_latest_transitions_exactly(env_id):
    options = {"obs_type": "grayscale", "stack_num": 4, "episodic_life": True}
    game, rng = (
        functional.make(env_id, frameskip=60, max_episode_steps=9, **options),
        np.random.default_rng(0),
    )
    buffer = runpy.run_path(str(EXAMPLES / "replay_buffer.py"))["ReplayBuffer"](game, 100)

    def rows(*columns):
        return [b"".join(x.tobytes() for x in row) for row in zip(*columns, strict=True)]

    played = []
    states, observations = game.reset(np.arange(7))
    for actions in rng.integers(5, size=(30, 7), dtype=np.uint8):
        buffer.add(states, actions)
        step = game.step(states, actions, autoreset=True)
        successors = step.info["final_observation"]
        played += rows(observations, actions, step.rewards, successors, step.terminated)
        states, observations = step.states, step.observations
    sampled = buffer.sample(rng, 1000)
    assert set(rows(*sampled)) == set(played[-100:])
    assert sampled.terminated.any()


def test_a_transition_of_four_grey_frames_takes_918_bytes(run_example):
    output = run_example("replay_buffer.py")
    assert "918 bytes" in output and "28,224" in output
