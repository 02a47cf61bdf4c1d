"""Calls to time besides those of `pacenv bench`.

compare.py runs this module on earlier commits too. So whatever 0.1.0 lacked is imported only where
it is used, as are the optional libraries.
"""

import importlib.util
import os
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacenv import agents
from pacenv.bench import timing, workloads
from pacenv.bench.timing import Meter, Rate
from pacenv.bench.workloads import Setup, random_actions

# Skilled games last longer than random ones, and so take longer to differ from one another.
SKILLED_WARM_UP_STEPS = 3000
SKILLED_RECORDED_STEPS = 400


def on_cores(cores: list[int], builder: Callable[[], Meter]) -> Meter:
    """Confines a subprocess to some cores, and builds its meter."""
    os.sched_setaffinity(0, cores)
    return builder()


def by_cpu_time(builder: Callable[[], Meter]) -> Meter:
    """Makes a subprocess count only the time in which it runs, and builds its meter."""
    timing.clock = time.process_time
    return builder()


def skilled_step(setup: Setup) -> Meter:
    """Replays a recording of the heuristic agent, so that its thinking is not timed."""
    envs = setup.make()
    agent = agents.make("heuristic", envs)
    observations, _ = envs.reset(seed=setup.seed)
    for _ in range(SKILLED_WARM_UP_STEPS):
        observations = envs.step(agent(observations))[0]
    start, recording = envs.clone_state(), []
    for _ in range(SKILLED_RECORDED_STEPS):
        recording.append(agent(observations).astype(np.int64))
        observations = envs.step(recording[-1])[0]

    def replay() -> Iterator[NDArray[Any]]:
        while True:
            envs.restore_state(start)
            yield from recording

    return Rate(envs.step, replay(), setup.games)


def reset(setup: Setup) -> Meter:
    """Games per second that are reset."""
    envs = setup.make()
    return Rate(lambda seed: envs.reset(seed=seed), repeat(setup.seed), setup.games)


def clone(setup: Setup) -> Meter:
    """Games per second that are cloned."""
    envs = workloads.warmed(setup)
    return Rate(lambda _: envs.clone_state(), repeat(None), setup.games)


def restore(setup: Setup) -> Meter:
    """Games per second that are restored."""
    envs = workloads.warmed(setup)
    return Rate(envs.restore_state, repeat(envs.clone_state()), setup.games)


def restore_one(setup: Setup) -> Meter:
    """Calls per second that restore one slot, times the batch's size, to compare with its step."""
    envs = workloads.warmed(setup)
    snapshot = envs.clone_state()[:1]
    slots = np.random.default_rng(setup.seed).integers(setup.games, size=(256, 1))
    return Rate(lambda slot: envs.restore_state(snapshot, slot), cycle(slots), setup.games)


def stateless_step(setup: Setup) -> Meter:
    """States per second through `functional.step`, or without it through restore, step, clone."""
    envs = workloads.warmed(setup)
    states = envs.clone_state()
    actions = random_actions(envs.single_action_space, setup.games, setup.seed)
    if importlib.util.find_spec("pacenv.functional"):
        from pacenv import functional

        game = functional.make(setup.env_id, **{"num_threads": 1, **setup.options})
        return Rate(lambda row: game.step(states, row), actions, setup.games)

    def step(row: NDArray[Any]) -> object:
        envs.restore_state(states)
        return envs.step(row), envs.clone_state()

    return Rate(step, actions, setup.games)


def pettingzoo(setup: Setup) -> Meter:
    """Steps per second of Pac-Man and four steered ghosts."""
    from pacenv.pettingzoo import parallel_env

    env = parallel_env(**setup.options)
    env.reset(seed=setup.seed)
    rows = random_actions(env.action_space("pacman"), len(env.agents), setup.seed)
    moves = [
        dict(zip(env.agents, row.tolist(), strict=True))
        for row in islice(rows, workloads.ACTION_CYCLE_STEPS)
    ]

    def play(actions: dict[str, int]) -> object:
        result = env.step(actions)
        return result if env.agents else env.reset()

    return Rate(play, cycle(moves), 1)


def sb3(setup: Setup, *, monitor: bool = False, read_infos: bool = False) -> Meter:
    """Steps per second of the Stable-Baselines3 adapter."""
    from stable_baselines3.common.vec_env import VecMonitor

    from pacenv.sb3 import NativeVecEnv

    native = NativeVecEnv(setup.env_id, setup.games, **{"num_threads": 1, **setup.options})
    envs = VecMonitor(native) if monitor else native
    envs.reset()
    native.batch.restore_state(workloads.warmed(setup).clone_state())

    def step_and_read(actions: NDArray[Any]) -> object:
        return [info.get("episode") for info in envs.step(actions)[3]]  # As SB3's trainers do.

    actions = random_actions(envs.action_space, setup.games, setup.seed)
    return Rate(step_and_read if read_infos else envs.step, actions, setup.games)
