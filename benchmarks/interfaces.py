"""The same game through each way of calling it."""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import Any, cast

import gymnasium
from gymnasium.vector import AutoresetMode

from benchmarks.tables import Table
from pacenv.bench import workloads
from pacenv.bench.timing import Meter, Rate, medians
from pacenv.bench.workloads import ARCADE, Setup, random_actions
from pacenv.env import SingleEnv
from pacenv.options import Options

GAMES = 1024


def _batch(**options: Any) -> Meter:
    return workloads.step(Setup(GAMES, options))


def _rollout() -> Meter:
    frames = workloads.rollout(Setup(GAMES))
    return lambda seconds: frames(seconds) / Options.frameskip


def _warmed_singles() -> list[Callable[[], gymnasium.Env[Any, Any]]]:
    """Makers of single environments that are reset and hold the games of a warmed batch."""

    def make(snapshot: Any) -> gymnasium.Env[Any, Any]:
        env = gymnasium.make(ARCADE)
        env.reset()
        cast("SingleEnv", env.unwrapped).restore_state(snapshot)
        return env

    return [partial(make, snapshot) for snapshot in workloads.warmed(Setup(GAMES)).clone_state()]


def _gymnasium_loop() -> Meter:
    envs = gymnasium.vector.SyncVectorEnv(_warmed_singles())
    return Rate(envs.step, random_actions((GAMES,)), GAMES)


def _sb3_native(read_infos: bool) -> Meter:
    from pacenv.sb3 import NativeVecEnv

    envs = NativeVecEnv(ARCADE, GAMES, num_threads=1)
    envs.batch.restore_state(workloads.warmed(Setup(GAMES)).clone_state())
    step = (lambda actions: list(envs.step(actions)[3])) if read_infos else envs.step
    return Rate(step, random_actions((GAMES,)), GAMES)


def _sb3_loop() -> Meter:
    from stable_baselines3.common.vec_env import DummyVecEnv

    return Rate(DummyVecEnv(_warmed_singles()).step, random_actions((GAMES,)), GAMES)


def _pettingzoo() -> Meter:
    from pacenv.pettingzoo import parallel_env

    env = parallel_env()
    env.reset(seed=0)
    rows = random_actions((len(env.agents),))
    moves = [
        dict(zip(env.agents, next(rows).tolist(), strict=True))
        for _ in range(workloads.ACTION_CYCLE_STEPS)
    ]

    def play(actions: dict[str, int]) -> object:
        result = env.step(actions)
        return result if env.agents else env.reset()

    return Rate(play, cycle(moves), 1)


INTERFACES: dict[str, tuple[int, Callable[[], Meter]]] = {
    "`make_vec(...).step`": (GAMES, _batch),
    "with `copy=False`": (GAMES, partial(_batch, copy=False)),
    "with same-step autoreset": (GAMES, partial(_batch, autoreset_mode=AutoresetMode.SAME_STEP)),
    "`rollout`": (GAMES, _rollout),
    "Gymnasium's `SyncVectorEnv` over single envs": (GAMES, _gymnasium_loop),
    "`pacenv.sb3.NativeVecEnv`": (GAMES, partial(_sb3_native, read_infos=False)),
    "with every game's info dict read": (GAMES, partial(_sb3_native, read_infos=True)),
    "SB3's `DummyVecEnv` over single envs": (GAMES, _sb3_loop),
    "`make(...).step`": (1, lambda: workloads.single_steps(gymnasium.make(ARCADE))),
    "`make(...).unwrapped.step`": (1, partial(workloads.single, Setup(1))),
    "PettingZoo, five agents": (1, _pettingzoo),
}


def interfaces(seconds: float) -> Table:
    rates = medians([build() for _, build in INTERFACES.values()], seconds / 2)
    return [
        {"Interface": name, "Games": games, "Steps/s": rate}
        for (name, (games, _)), rate in zip(INTERFACES.items(), rates, strict=True)
    ]
