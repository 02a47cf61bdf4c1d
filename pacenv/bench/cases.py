"""The project's speed targets, and how each is measured."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypedDict

import pacenv
from pacenv import usable_cores
from pacenv.bench import workloads
from pacenv.bench.processes import elsewhere
from pacenv.bench.timing import Meter, medians
from pacenv.bench.workloads import CALLS, MUNCHKIN, Setup


class UnavailableError(Exception):
    """This machine cannot run a case."""


class Result(TypedDict):
    """`target` is a least value, but for bytes a greatest. `note` says why nothing was measured."""

    name: str
    description: str
    unit: str
    measured: float | None
    target: float | None
    met: bool | None
    note: str | None


@dataclass(frozen=True)
class Case:
    name: str
    description: str
    measure: Callable[[float], float]
    target: float | None = None
    unit: str = "steps/s"

    def run(self, seconds: float) -> Result:
        measured = met = note = None
        try:
            measured = self.measure(seconds)
        except UnavailableError as reason:
            note = str(reason)
        if measured is not None and self.target is not None:
            met = measured <= self.target if self.unit == "bytes" else measured >= self.target
        return Result(
            name=self.name,
            description=self.description,
            unit=self.unit,
            measured=measured,
            target=self.target,
            met=met,
            note=note,
        )


def _on(simd: str | None, builder: Callable[[], Meter]) -> AbstractContextManager[Meter]:
    if simd is None:
        return nullcontext(builder())
    if simd not in pacenv.build_info()["simd_available"]:
        raise UnavailableError(f"needs {simd}")
    return elsewhere(builder, variables={"PACENV_SIMD": simd})


def speed(setup: Setup, seconds: float, call: str = "step", simd: str | None = None) -> float:
    """The median rate of one of CALLS, on the usual instruction set or the one named."""
    with _on(simd, partial(CALLS[call][0], setup)) as meter:
        return medians([meter], seconds)[0]


def share_of_two_processes(games: int, seconds: float) -> float:
    """Two threads on one batch, against two processes with half of the games each."""
    if usable_cores() < 2:
        raise UnavailableError("needs two cores")
    half = partial(workloads.step, Setup(games // 2))
    with elsewhere(half, half) as processes:
        threads = workloads.step(Setup(games, {"num_threads": 2}))
        ours, theirs = medians([threads, processes], seconds)
    return ours / theirs


def share_of_numpy_copy(setup: Setup, seconds: float) -> float:
    ours, theirs = medians([workloads.step(setup), workloads.numpy_copy(setup)], seconds)
    return ours / theirs


def memory(builder: Callable[[], Meter], _seconds: float = 0) -> float:
    if not workloads.MEMORY_STATISTICS.exists():
        raise UnavailableError("needs Linux")
    with elsewhere(builder) as meter:
        return meter(0)


def _steps(name: str, what: str, games: int, target: float, **options: Any) -> Case:
    return Case(name, f"{what}, {games:,} games", partial(speed, Setup(games, options)), target)


def _threads(games: int) -> Case:
    description = f"two threads against two processes, {games:,} games"
    return Case(f"threads-{games}", description, partial(share_of_two_processes, games), 0.9, "%")


_THOUSAND = Setup(1000)

CASES = (
    _steps("step-64", "default step", 64, 12e6),
    _steps("step-1000", "default step", 1000, 25e6),
    _steps("step-16000", "default step", 16_000, 15e6),
    Case("avx2", "default step on AVX2, 1,000 games", partial(speed, _THOUSAND, simd="avx2"), 15e6),
    Case("single", "single env, unwrapped", partial(speed, Setup(1), call="single"), 700e3),
    _threads(4096),
    _threads(65_536),
    _steps("state", "state observations", 1000, 15e6, obs_type="state"),
    _steps("grid", "grid observations", 128, 2e6, obs_type="grid"),
    _steps("grayscale", "grayscale observations", 128, 500e3, obs_type="grayscale"),
    Case(
        "rgb",
        "rgb observations against NumPy's copy, 128 games",
        partial(share_of_numpy_copy, Setup(128, {"obs_type": "rgb"})),
        0.5,
        "%",
    ),
    Case(
        "rollout",
        "rollout, 1,000 games",
        partial(speed, _THOUSAND, call="rollout"),
        150e6,
        "frames/s",
    ),
    Case(
        "snapshots",
        "clone and restore, 1,000 games",
        partial(speed, _THOUSAND, call="snapshots"),
        5e6,
        "games/s",
    ),
    _steps("remake", "remake ghosts", 1000, 12e6, ghosts="remake"),
    _steps("muncher", "muncher ghosts", 1000, 6e6, ghosts="muncher"),
    _steps("search", "search ghosts", 1000, 2e6, ghosts="search"),
    Case(
        "mazes",
        "100 generated mazes, 1,000 games",
        partial(speed, replace(_THOUSAND, generated_mazes=100)),
        12e6,
    ),
    Case("munchkin", "Munchkin, 1,000 games", partial(speed, Setup(1000, env_id=MUNCHKIN)), 3e6),
    Case(
        "memory",
        "state of a game, at most",
        partial(memory, partial(workloads.state_bytes, Setup(100_000))),
        512,
        "bytes",
    ),
)
