"""Times `pacenv.jax` beside `functional.step` and Jumanji's PacMan, on one core.

python -m benchmarks.jax_speed
"""

import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from itertools import cycle, islice
from typing import Any

import numpy as np

from benchmarks import calls, peers
from benchmarks.tables import Table, markdown, verdict
from pacenv.bench import workloads
from pacenv.bench.processes import in_subprocess
from pacenv.bench.timing import Meter, Rate, medians
from pacenv.bench.workloads import Setup

SIZES = (1, 100, 1000, 5000, 10_000, 100_000)
JUMANJI_SIZES = (32, 64, 256)


def scanned_step(setup: Setup) -> Meter:
    """Steps per second of `scan` over `vmap`, with autoreset and a new key for each step."""
    import jax

    import pacenv.jax

    env = pacenv.jax.make(setup.env_id, num_threads=1)
    envs = workloads.warmed(setup)
    latest = jax.random.key(setup.seed), envs.observe("features"), envs.clone_state()

    def step(before: Any, actions: Any) -> Any:
        key, step_key = jax.random.split(before[0])
        keys = jax.random.split(step_key, setup.games)
        return (key, *jax.vmap(env.step)(keys, before[2], actions)[:2]), None

    scan = jax.jit(lambda before, plan: jax.lax.scan(step, before, plan)[0], donate_argnums=0)

    def play(plan: Any) -> None:
        nonlocal latest
        latest = jax.block_until_ready(scan(latest, plan))

    steps = 32 if setup.games <= 10_000 else 8
    actions = workloads.random_actions(envs.single_action_space, setup.games, setup.seed)
    plans = [jax.numpy.asarray(np.stack(list(islice(actions, steps)))) for _ in range(16)]
    return Rate(play, cycle(plans), setup.games * steps)


@cache
def _rates(seconds: float) -> dict[str, dict[int, float]]:
    """Steps per second, by contender and batch size."""
    builders: dict[tuple[str, int], Callable[[], Meter]] = {
        ("jumanji", size): partial(peers.jumanji, size) for size in JUMANJI_SIZES
    }
    for size in SIZES:
        builders["jax", size] = partial(scanned_step, Setup(size))
        builders["functional", size] = partial(calls.stateless_step, Setup(size))
    confined = partial(partial, calls.on_cores, [min(os.sched_getaffinity(0))])
    with ExitStack() as stack:
        meters = [stack.enter_context(in_subprocess(confined(b))) for b in builders.values()]
        rates: dict[str, dict[int, float]] = {}
        for (name, size), rate in zip(builders, medians(meters, seconds / 2), strict=True):
            rates.setdefault(name, {})[size] = rate
    return rates


def table(seconds: float) -> Table:
    rates = _rates(seconds)
    return [
        {
            "States": size,
            "`pacenv.jax`, steps/s": rates["jax"][size],
            "Share of `functional.step`": rates["jax"][size] / rates["functional"][size],
        }
        for size in SIZES
    ]


def targets(seconds: float) -> Table:
    best = {name: max(by_size.values()) for name, by_size in _rates(seconds).items()}
    return [
        {
            "What": f"`pacenv.jax` against {title}, each at its best batch size",
            **verdict(best["jax"] / best[name], target),
        }
        for name, title, target in (
            ("jumanji", "Jumanji's PacMan", 10),
            ("functional", "`functional.step`", 0.5),
        )
    ]


if __name__ == "__main__":
    print(markdown(table(1)), markdown(targets(1)), sep="\n")
