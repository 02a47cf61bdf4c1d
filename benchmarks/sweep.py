"""pacenv across batch sizes, instruction sets, observations, opponents and styles of play."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import pacenv
from benchmarks.tables import Table
from pacenv import agents
from pacenv.bench import workloads
from pacenv.bench.cases import CASES
from pacenv.bench.processes import elsewhere
from pacenv.bench.report import cells
from pacenv.bench.timing import Meter, Rate, medians
from pacenv.bench.workloads import ARCADE, MUNCHKIN, Setup

SIZES = (1, 7, 63, 64, 65, 256, 1000, 4096, 16_000, 100_001, 1_000_000)
OBS_TYPES = ("features", "state", "grid", "grayscale", "rgb")
GAMES = {"Arcade": ARCADE, "Munchkin": MUNCHKIN}

# Skilled games last longer than random ones, and so take longer to drift apart.
SKILLED_WARM_UP_STEPS = 3000
SKILLED_RECORDED_STEPS = 400


def targets(seconds: float) -> Table:
    headings = ("Case", "What", "Measured", "Target", "Result")
    rows = [(f"`{case.name}`", case.description, *cells(case.run(seconds))) for case in CASES]
    return [dict(zip(headings, row, strict=True)) for row in rows]


def sizes(seconds: float) -> Table:
    sets = pacenv.build_info()["simd_available"]
    columns = {name: (name, 1) for name in sets} | {f"{sets[0]}, two threads": (sets[0], 2)}
    table: Table = []
    for games in SIZES:
        with ExitStack() as stack:
            meters = []
            for simd, threads in columns.values():
                builder = partial(workloads.step, Setup(games, {"num_threads": threads}))
                child = elsewhere(builder, variables={"PACENV_SIMD": simd})
                meters.append(stack.enter_context(child))
            rates = medians(meters, seconds / 2)
        table.append({"Games": games, **dict(zip(columns, rates, strict=True))})
    return table


def observations(seconds: float) -> Table:
    columns = {"128 games": (128, 1), "1,000 games": (1000, 1), "1,000, two threads": (1000, 2)}
    kinds = [(game, obs_type, 1) for game in GAMES for obs_type in OBS_TYPES]
    kinds.insert(OBS_TYPES.index("grayscale") + 1, ("Arcade", "grayscale", 4))
    table: Table = []
    for game, obs_type, stack in kinds:
        options = {"obs_type": obs_type, "stack_num": stack}
        setups = [
            Setup(games, options | {"num_threads": threads}, GAMES[game])
            for games, threads in columns.values()
        ]
        rates = medians([workloads.step(setup) for setup in setups], seconds / 3)
        table.append(
            {
                "Game": game,
                "Observation": f"`{obs_type}`" + (f", {stack} stacked" if stack > 1 else ""),
                "Bytes": setups[0].make(1).reset()[0].nbytes,
                **dict(zip(columns, rates, strict=True)),
            }
        )
    return table


def skilled_steps(setup: Setup) -> Meter:
    """Replays a recording of the heuristic agent, so that its thinking is not timed."""
    envs = setup.make()
    agent = agents.make("heuristic", envs)
    seen, _ = envs.reset(seed=0)
    for _ in range(SKILLED_WARM_UP_STEPS):
        seen = envs.step(agent(seen))[0]
    start, recording = envs.clone_state(), []
    for _ in range(SKILLED_RECORDED_STEPS):
        recording.append(agent(seen).astype(np.int64))
        seen = envs.step(recording[-1])[0]

    def replay() -> Iterator[NDArray[Any]]:
        while True:
            envs.restore_state(start)
            yield from recording

    return Rate(envs.step, replay(), setup.games)


def _variant(env_id: str = ARCADE, **options: Any) -> tuple[str, Setup]:
    words = ", ".join(f"`{name}={value!r}`" for name, value in options.items()).replace("'", '"')
    return f"Munchkin, {words}" if env_id == MUNCHKIN else words, Setup(1000, options, env_id)


# Each has a flag: whether skilled play is timed too.
VARIANTS = (
    ("default", Setup(1000), True),
    (*_variant(start_level=21), True),
    *((*_variant(ghosts=mind), True) for mind in ("remake", "random", "muncher", "search")),
    *((*_variant(ghosts=mind), False) for mind in ("bfs", "dfs", "ucs", "astar", "wave", "player")),
    ("one generated maze", Setup(1000, generated_mazes=1), True),
    ("100 generated mazes", Setup(1000, generated_mazes=100), True),
    ("1,000 generated mazes", Setup(1000, generated_mazes=1000), True),
    (*_variant(MUNCHKIN, mode="classic"), True),
    (*_variant(MUNCHKIN, mode="arcade"), True),
    (*_variant(MUNCHKIN, maze="random"), False),
)


def variants(seconds: float) -> Table:
    table: Table = []
    for name, setup, skilled in VARIANTS:
        meters = [workloads.step(setup), *([skilled_steps(setup)] if skilled else [])]
        rates = medians(meters, seconds / 2)
        table.append(
            {
                "Variant": name,
                "Random play": rates[0],
                "Skilled play": rates[1] if skilled else None,
            }
        )
    return table
