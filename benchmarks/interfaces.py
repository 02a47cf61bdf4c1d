"""The same game through each way of calling it."""

import re
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, cast

import gymnasium
from gymnasium.vector import AutoresetMode

from benchmarks import calls
from benchmarks.tables import Table
from pacenv.bench import workloads
from pacenv.bench.timing import Meter, Rate, medians
from pacenv.bench.workloads import ARCADE, Setup, random_actions
from pacenv.env import SingleEnv
from pacenv.options import Options

ROOT = Path(__file__).parents[1]
GAMES = 1000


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

    running = workloads.warmed(Setup(GAMES, {"autoreset_mode": AutoresetMode.SAME_STEP}))
    return [partial(make, snapshot) for snapshot in running.clone_state()]


def _gymnasium_loop() -> Meter:
    envs = gymnasium.vector.SyncVectorEnv(_warmed_singles())
    return Rate(envs.step, random_actions(envs.single_action_space, GAMES), GAMES)


def _sb3_loop() -> Meter:
    from stable_baselines3.common.vec_env import DummyVecEnv

    envs = DummyVecEnv(_warmed_singles())
    return Rate(envs.step, random_actions(envs.action_space, GAMES), GAMES)


def _sb3(**how: bool) -> Meter:
    return calls.sb3(Setup(GAMES), **how)


INTERFACES: dict[str, tuple[int, Callable[[], Meter]]] = {
    "The batch with `copy=False`": (GAMES, partial(_batch, copy=False)),
    "The batch with same-step autoreset": (
        GAMES,
        partial(_batch, autoreset_mode=AutoresetMode.SAME_STEP),
    ),
    "`rollout`": (GAMES, _rollout),
    "`clone_state`, in games": (GAMES, partial(calls.clone, Setup(GAMES))),
    "`restore_state`, in games": (GAMES, partial(calls.restore, Setup(GAMES))),
    "Gymnasium's `SyncVectorEnv` over single envs": (GAMES, _gymnasium_loop),
    "`pacenv.sb3.NativeVecEnv`": (GAMES, _sb3),
    "The same, with every info read": (GAMES, partial(_sb3, read_infos=True)),
    "The same, also under `VecMonitor`": (GAMES, partial(_sb3, monitor=True, read_infos=True)),
    "SB3's `DummyVecEnv` over single envs": (GAMES, _sb3_loop),
    "`make(...).step`": (1, lambda: workloads.single_steps(gymnasium.make(ARCADE))),
    "`make(...).unwrapped.step`": (1, partial(workloads.single, Setup(1))),
    "PettingZoo, five agents": (1, partial(calls.pettingzoo, Setup(1))),
}


def _c_example() -> float:
    """The rate that examples/batch.c prints."""
    subprocess.run(["make", "--silent", "--jobs=2", "build/lib/batch"], cwd=ROOT, check=True)
    printed = subprocess.check_output([ROOT / "build/lib/batch"], text=True)
    (millions,) = re.findall(r"([\d.]+) million steps/s", printed)
    return float(millions) * 1e6


def interfaces(seconds: float) -> Table:
    rates = medians([build() for _, build in INTERFACES.values()], seconds / 2)
    table: Table = [
        {"Interface": name, "Games": games, "Steps/s": rate}
        for (name, (games, _)), rate in zip(INTERFACES.items(), rates, strict=True)
    ]
    return [*table, {"Interface": "C, `examples/batch.c`", "Games": None, "Steps/s": _c_example()}]
