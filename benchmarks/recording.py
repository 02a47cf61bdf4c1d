"""What `evaluate(..., record=True)` costs in time and memory, with the deaths listed."""

import time
import tracemalloc

import gymnasium as gym

from benchmarks.tables import Table, markdown, verdict
from pacenv import agents
from pacenv.bench.workloads import ARCADE

GAMES = 1000


def _evaluate(name: str, record: bool) -> tuple[float, agents.Results]:
    envs = gym.make_vec(ARCADE, GAMES, num_threads=1)
    began = time.thread_time()
    results = agents.evaluate(agents.make(name, envs, 0), envs, record=record)
    if record:
        assert len(results.deaths)
    return time.thread_time() - began, results


def _time_ratio(name: str, seconds: float) -> float:
    """The best processor time of each, from alternate runs."""
    pairs: list[tuple[float, float]] = []
    while len(pairs) < 3 or sum(map(sum, pairs)) < seconds:
        pairs.append((_evaluate(name, True)[0], _evaluate(name, False)[0]))
    recorded, plain = map(min, zip(*pairs, strict=True))
    return float(recorded / plain)


def _bytes_per_step() -> float:
    tracemalloc.start()
    _, results = _evaluate("heuristic", True)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / sum(len(results.replay(game).actions) for game in range(GAMES))


def targets(seconds: float) -> Table:
    rows = {
        f"Time of `evaluate` with `record=True`, over without: {GAMES:,} games, {name} agent": (
            verdict(_time_ratio(name, 2 * seconds), 1.2, at_most=True)
        )
        for name in ("heuristic", "random")
    }
    rows["Memory of the heuristic's recorded results, for each step"] = verdict(
        _bytes_per_step(), None, " bytes", at_most=True
    )
    return [{"What": what, **cells} for what, cells in rows.items()]


if __name__ == "__main__":
    print(markdown(targets(1)))
