"""What a user pays besides stepping, and the least that a step could cost."""

import statistics
import subprocess
import sys
from functools import partial
from itertools import cycle

import numpy as np

from benchmarks.sweep import GAMES
from benchmarks.tables import Table
from pacenv.bench import workloads
from pacenv.bench.cases import memory
from pacenv.bench.timing import Rate, medians
from pacenv.bench.workloads import ARCADE, Setup

MANY_GAMES = 100_000
FRESH_STARTS = 7

# The stages of a program's start.
STAGES = (
    "import pacenv",
    f'envs = gymnasium.make_vec("{ARCADE}", {MANY_GAMES:_})',
    "envs.reset(seed=0)",
)


def _stage_seconds() -> list[float]:
    """Runs the stages in a new interpreter that has imported Gymnasium."""
    lines = ["import gymnasium", "from time import perf_counter as now"]
    lines += [f"began = now(); {stage}; print(now() - began)" for stage in STAGES]
    output = subprocess.check_output([sys.executable, "-c", "\n".join(lines)])
    return [float(word) for word in output.split()]


def start(_seconds: float) -> Table:
    samples = zip(*(_stage_seconds() for _ in range(FRESH_STARTS)), strict=True)
    return [
        {"Statement": f"`{stage}`", "ms": 1000 * statistics.median(times)}
        for stage, times in zip(STAGES, samples, strict=True)
    ]


def footprint(_seconds: float) -> Table:
    return [
        {
            "Game": game,
            "Memory, bytes": round(
                memory(partial(workloads.state_bytes, Setup(MANY_GAMES, env_id=env_id)))
            ),
            "Snapshot, bytes": workloads.warmed(Setup(1, env_id=env_id)).clone_state().nbytes,
        }
        for game, env_id in GAMES.items()
    ]


def _output_bytes(games: int) -> int:
    envs = Setup(games).make()
    envs.reset()
    *arrays, info = envs.step(np.zeros(games, int))
    return sum(np.asarray(array).nbytes for array in (*arrays, *info.values()))


def limit(seconds: float) -> Table:
    """The default step beside memset on as many bytes as it returns."""
    table: Table = []
    for games in (64, 1000, 16_000, 1_000_000):
        size = _output_bytes(games)
        # Two arrays alternate, since a caller holds one result while the next is written.
        arrays = cycle([np.ones(size, np.uint8) for _ in range(2)])
        writing = Rate(lambda array: array.fill(1), arrays, games)
        step, ceiling = medians([workloads.step(Setup(games)), writing], seconds)
        table.append(
            {
                "Games": games,
                "Output bytes a game": size // games,
                "Limit, steps/s": ceiling,
                "Share of the limit": step / ceiling,
            }
        )
    return table
