"""The cases of `pacenv bench`, and how each is measured."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypedDict

import pacenv
from pacenv import usable_cores
from pacenv.bench import workloads
from pacenv.bench.processes import in_subprocess
from pacenv.bench.timing import Meter, medians
from pacenv.bench.workloads import CALLS, MUNCHKIN, Setup


class UnavailableError(Exception):
    """This machine cannot run a case."""


class Result(TypedDict):
    """One case's figure. If the machine cannot run the case, `note` says why."""

    name: str
    description: str
    unit: str
    measured: float | None
    note: str | None


@dataclass(frozen=True)
class Case:
    name: str
    description: str
    measure: Callable[[float], float]
    unit: str = "steps/s"

    def run(self, seconds: float) -> Result:
        measured = note = None
        try:
            measured = self.measure(seconds)
        except UnavailableError as reason:
            note = str(reason)
        return Result(
            name=self.name,
            description=self.description,
            unit=self.unit,
            measured=measured,
            note=note,
        )


def _on(simd: str | None, builder: Callable[[], Meter]) -> AbstractContextManager[Meter]:
    if simd is None:
        return nullcontext(builder())
    if simd not in pacenv.build_info()["simd_available"]:
        raise UnavailableError(f"needs {simd}")
    return in_subprocess(builder, variables={"PACENV_SIMD": simd})


def speed(setup: Setup, seconds: float, call: str = "step", simd: str | None = None) -> float:
    """The median rate of one of CALLS, on the usual instruction set or the one named."""
    with _on(simd, partial(CALLS[call][0], setup)) as meter:
        return medians([meter], seconds)[0]


def share_of_two_processes(games: int, seconds: float) -> float:
    """Two threads on one batch, against two processes with half of the games each."""
    if usable_cores() < 2:
        raise UnavailableError("needs two cores")
    half = partial(workloads.step, Setup(games // 2))
    with in_subprocess(half, half) as processes:
        threads = workloads.step(Setup(games, {"num_threads": 2}))
        ours, theirs = medians([threads, processes], seconds)
    return ours / theirs


def share_of_numpy_copy(setup: Setup, seconds: float) -> float:
    ours, theirs = medians([workloads.step(setup), workloads.numpy_copy(setup)], seconds)
    return ours / theirs


def memory(builder: Callable[[], Meter], _seconds: float = 0) -> float:
    if not workloads.MEMORY_STATISTICS.exists():
        raise UnavailableError("needs Linux")
    with in_subprocess(builder) as meter:
        return meter(0)


def _steps(name: str, what: str, games: int, **options: Any) -> Case:
    return Case(name, f"{what}, {games:,} games", partial(speed, Setup(games, options)))


def _threads(games: int) -> Case:
    description = f"two threads against two processes, {games:,} games"
    return Case(f"threads-{games}", description, partial(share_of_two_processes, games), "%")


_THOUSAND = Setup(1000)

CASES = (
    _steps("step-64", "default step", 64),
    _steps("step-1000", "default step", 1000),
    _steps("step-16000", "default step", 16_000),
    Case("avx2", "default step on AVX2, 1,000 games", partial(speed, _THOUSAND, simd="avx2")),
    Case("single", "single env, unwrapped", partial(speed, Setup(1), call="single")),
    _threads(4096),
    _threads(65_536),
    _steps("state", "state observations", 1000, obs_type="state"),
    _steps("grid", "grid observations", 128, obs_type="grid"),
    _steps("grayscale", "grayscale observations", 128, obs_type="grayscale"),
    Case(
        "rgb",
        "rgb observations against NumPy's copy, 128 games",
        partial(share_of_numpy_copy, Setup(128, {"obs_type": "rgb"})),
        "%",
    ),
    Case(
        "rollout",
        "rollout, 1,000 games",
        partial(speed, _THOUSAND, call="rollout"),
        "frames/s",
    ),
    Case(
        "snapshots",
        "clone and restore, 1,000 games",
        partial(speed, _THOUSAND, call="snapshots"),
        "games/s",
    ),
    _steps("remake", "remake ghosts", 1000, ghosts="remake"),
    _steps("muncher", "muncher ghosts", 1000, ghosts="muncher"),
    _steps("search", "search ghosts", 1000, ghosts="search"),
    Case(
        "mazes",
        "100 generated mazes, 1,000 games",
        partial(speed, replace(_THOUSAND, generated_mazes=100)),
    ),
    Case("munchkin", "Munchkin, 1,000 games", partial(speed, Setup(1000, env_id=MUNCHKIN))),
    Case(
        "memory",
        "memory of a game",
        partial(memory, partial(workloads.state_bytes, Setup(100_000))),
        "bytes",
    ),
)
