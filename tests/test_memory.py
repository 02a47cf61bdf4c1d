"""Memory stays flat. Each case runs in a process of its own, where nothing else can hide a leak."""

import gc
import os
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from playing import in_new_process, random_actions, started

STATM = Path("/proc/self/statm")
pytestmark = pytest.mark.skipif(not STATM.exists(), reason="reads memory use from /proc")

ACTIONS = random_actions(1000, 3)


def refused(call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except TypeError, ValueError, MemoryError, ResetNeeded, ClosedEnvironmentError:
        return
    raise AssertionError(f"{call} accepted {arguments} {keywords}")


def stepping(env_id, options):
    envs = started(gym.make_vec(env_id, 3, autoreset_mode="SameStep", **options))
    env = gym.make(env_id, **options).unwrapped
    env.reset(seed=0)

    def work(i):
        envs.step(ACTIONS[i % 1000])
        if any(env.step(i % 5)[2:4]):
            env.reset()

    return work


def other_calls(env_id, options):
    envs = started(
        gym.make_vec(env_id, 3, autoreset_mode="SameStep", max_episode_steps=1, **options)
    )

    def work(i):
        envs.reset(
            seed=[i, None, 2**70], options={"reset_mask": [True, False, True], "rng": [1] * 3}
        )
        envs.step([0, 1, 2])
        envs.rollout(ACTIONS[:3])
        envs.inspect()
        envs.action_masks()
        snapshots = envs.clone_state()
        envs.restore_state(snapshots)
        for actions in ([0, 0, 9], [0, 0], [0.5] * 3):
            refused(envs.step, actions)
            refused(envs.rollout, [actions])
        for seed in ([1, 2, -i - 1], [1], i + 0.5):
            refused(envs.reset, seed=seed)
        for option in ({"rng": [1, 2, 0]}, {"reset_mask": [False] * 3}, {"reset_mask": [True]}):
            refused(envs.reset, seed=[1, 2, 3], options=option)
        for bad in (snapshots[:2], ~snapshots, snapshots.astype(int)):
            refused(envs.restore_state, bad)

    return work


def creating(env_id, options):
    faults = [
        {"frameskip": 0},
        {"lives": [1] * 69 + [0]},
        {"rewards": {"step": 1, "nothing": 1}},
        {"render_mode": "svg"},
        {"maze": "#\n#\n"},
        {"num_envs": 2**24, "obs_type": "rgb", "stack_num": 64},
    ]

    def work(i):
        envs = gym.make_vec(env_id, 70, num_threads=2, **options)
        refused(envs.step, np.zeros(70, int))
        started(envs, steps=1)
        if i % 2:  # The others are just dropped.
            envs.close()
            refused(envs.reset)
        refused(gym.make_vec, env_id, **{"num_envs": 70} | options | faults[i % len(faults)])

    return work


def usage():
    sys._clear_type_cache()  # It holds on to thousands of attribute names, but no more.
    gc.collect()
    resident_bytes = int(STATM.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return np.array([resident_bytes, sys.getallocatedblocks()])


def growth(case, games, rounds):
    """The most that resident bytes and Python's allocations grew in half of the rounds.

    A leak shows in both halves, so the lesser counts. The interpreter's tables grow only once.
    """
    grown = []
    for game in games:
        work = case(*game)
        for i in range(max(200, rounds // 4)):
            work(i)
        readings = [usage()]
        for _ in range(2):
            for i in range(rounds // 2):
                work(i)
            readings.append(usage())
        grown.append(np.diff(readings, axis=0).min(axis=0))
    return np.max(grown, axis=0)


def assert_flat(case, games, rounds):
    resident_bytes, allocations = in_new_process(growth, case, games, rounds)
    assert resident_bytes < 500_000
    assert allocations < 250


@pytest.mark.parametrize(("case", "rounds"), [(stepping, 5000), (other_calls, 600)])
def test_no_call_leaks_an_object(games, case, rounds):
    assert_flat(case, games, rounds)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("case", "rounds"), [(stepping, 1_000_000), (other_calls, 50_000), (creating, 10_000)]
)
def test_memory_stays_flat(game, case, rounds):
    assert_flat(case, [game], rounds)
