"""The targets that need no other commit: one call beside another, and limits of time and memory."""

import re
import time
from collections.abc import Callable
from itertools import repeat
from pathlib import Path

import numpy as np

from benchmarks import calls
from benchmarks.tables import Table, verdict
from pacenv import functional
from pacenv.bench import cases, workloads
from pacenv.bench.processes import in_subprocess
from pacenv.bench.timing import Meter, Rate, medians
from pacenv.bench.workloads import ARCADE, Setup

RANDOM_ORDER = {"maze_order": "random"}
MANY_MAZES = 10_000
MANY_STATES = 1_000_000


def _ratio(ours: Meter, theirs: Meter, seconds: float) -> float:
    first, second = medians([ours, theirs], seconds)
    return first / second


def _configure(games: int, slots: int) -> Meter:
    """Calls per second that give some slots another level."""
    envs = Setup(games).make()
    envs.reset(seed=0)
    chosen = list(range(0, games, games // slots))
    return Rate(lambda level: envs.configure(chosen, start_level=level), repeat(2), 1)


def _peak_megabytes() -> float:
    """Of this process alone: `getrusage` would count its parent's too."""
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kibibytes) * 1024 / 1e6


def _stateless_overhead() -> Meter:
    """The megabytes that a step of many states takes beyond its arguments and its results."""
    game = functional.make(ARCADE, num_threads=1)
    states = np.tile(game.reset(0)[0], (MANY_STATES, 1))
    actions = np.ones(MANY_STATES, np.uint8)
    before = _peak_megabytes()
    *arrays, info = game.step(states, actions)
    results = sum(array.nbytes for array in (*arrays, *info.values())) / 1e6
    overhead = max(0, _peak_megabytes() - before - results)
    return lambda _seconds: overhead


def _loading_many_mazes() -> Meter:
    """Its first sample is the seconds taken, and its second the peak of memory in megabytes."""
    began = time.perf_counter()
    Setup(1000, RANDOM_ORDER, generated_mazes=MANY_MAZES).make().reset(seed=0)
    seconds = time.perf_counter() - began
    figures = iter([seconds, _peak_megabytes()])
    return lambda _seconds: next(figures)


def targets(seconds: float) -> Table:
    def of_default(call: Callable[[Setup], Meter], setup: Setup) -> float:
        return _ratio(call(setup), workloads.step(Setup(setup.games)), seconds)

    with in_subprocess(_loading_many_mazes) as loading:
        loading_seconds, loading_megabytes = loading(0), loading(0)
    pool = Setup(1000, RANDOM_ORDER, generated_mazes=4096)
    rows = {
        "One of 4,096 mazes drawn for each game, over the default step": verdict(
            of_default(workloads.step, pool), 0.5
        ),
        "`events=True`, over the default step": verdict(
            of_default(workloads.step, Setup(1000, {"events": True})), 0.8
        ),
        **{
            f"Restoring one of {games:,} slots, over a step of them all": verdict(
                of_default(calls.restore_one, Setup(games)), 1
            )
            for games in (1000, 100_000)
        },
        f"Memory of `functional.step` on {MANY_STATES:,} states, beyond arguments and results": (
            verdict(cases.memory(_stateless_overhead), None, " MB")
        ),
        "`configure` of 100 slots among 100,000, over 100 among 1,000": verdict(
            _ratio(_configure(100_000, 100), _configure(1000, 100), seconds / 4), 0.5
        ),
        f"Time to generate and load {MANY_MAZES:,} mazes": verdict(
            loading_seconds, 5, " s", at_most=True
        ),
        "Peak memory of that process": verdict(loading_megabytes, 1000, " MB", at_most=True),
        **{
            f"Two threads over two processes, {games:,} games": verdict(
                cases.share_of_two_processes(games, seconds), 0.9
            )
            for games in (4096, 65_536)
        },
        "`rgb` at 128 games, over NumPy's copy of as many bytes": verdict(
            cases.share_of_numpy_copy(Setup(128, {"obs_type": "rgb"}), seconds), 0.5
        ),
    }
    return [{"What": what, **cells} for what, cells in rows.items()]
