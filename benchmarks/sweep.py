"""pacenv across batch sizes, instruction sets, observations, opponents and styles of play.

The default step stands in the table of sizes, and is left out of the others.
"""

from contextlib import ExitStack
from functools import partial
from typing import Any

import pacenv
from benchmarks import calls
from benchmarks.tables import Table
from pacenv.bench import workloads
from pacenv.bench.processes import in_subprocess
from pacenv.bench.timing import medians
from pacenv.bench.workloads import ARCADE, MUNCHKIN, Setup

SIZES = (1, 8, 64, 256, 1000, 4096, 16_000, 100_000, 1_000_000)
OBS_TYPES = ("features", "state", "grid", "grayscale", "rgb")
GAMES = {"Arcade": ARCADE, "Munchkin": MUNCHKIN}


def sizes(seconds: float) -> Table:
    sets = pacenv.build_info()["simd_available"]
    columns = {name: (name, 1) for name in sets} | {f"{sets[0]}, two threads": (sets[0], 2)}
    table: Table = []
    for games in SIZES:
        with ExitStack() as stack:
            meters = []
            for simd, threads in columns.values():
                builder = partial(workloads.step, Setup(games, {"num_threads": threads}))
                child = in_subprocess(builder, variables={"PACENV_SIMD": simd})
                meters.append(stack.enter_context(child))
            rates = medians(meters, seconds / 2)
        table.append({"Games": games, **dict(zip(columns, rates, strict=True))})
    return table


def observations(seconds: float) -> Table:
    columns = {"128 games": (128, 1), "1,000 games": (1000, 1), "1,000, two threads": (1000, 2)}
    kinds = [(game, obs_type, 1) for game in GAMES for obs_type in OBS_TYPES]
    kinds.remove(("Arcade", "features", 1))
    kinds.insert(kinds.index(("Arcade", "rgb", 1)), ("Arcade", "grayscale", 4))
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


def _variant(env_id: str = ARCADE, **options: Any) -> tuple[str, Setup]:
    words = ", ".join(f"`{name}={value!r}`" for name, value in options.items()).replace("'", '"')
    return f"Munchkin, {words}" if env_id == MUNCHKIN else words, Setup(1000, options, env_id)


# Each has a flag: whether skilled play is timed too.
VARIANTS = (
    ("default", Setup(1000), True),
    (*_variant(start_level=21), False),
    *((*_variant(ghosts=mind), False) for mind in ("remake", "random", "muncher")),
    (*_variant(ghosts="search"), True),
    *((*_variant(ghosts=mind), False) for mind in ("bfs", "dfs", "ucs", "astar", "wave", "player")),
    ("one generated maze", Setup(1000, generated_mazes=1), False),
    ("100 generated mazes", Setup(1000, generated_mazes=100), False),
    ("1,000 generated mazes", Setup(1000, generated_mazes=1000), True),
    (*_variant(MUNCHKIN, mode="classic"), True),
    (*_variant(MUNCHKIN, mode="arcade"), False),
    (*_variant(MUNCHKIN, maze="random"), False),
)


def variants(seconds: float) -> Table:
    table: Table = []
    for name, setup, skilled in VARIANTS:
        meters = {"Random play": workloads.step(setup)} if setup != Setup(1000) else {}
        if skilled:
            meters["Skilled play"] = calls.skilled_step(setup)
        rates = dict(zip(meters, medians(list(meters.values()), seconds / 2), strict=True))
        table.append({"Variant": name, "Random play": None, "Skilled play": None} | rates)
    return table


def stateless(seconds: float) -> Table:
    return [
        {"States": count}
        | {
            game: medians([calls.stateless_step(Setup(count, env_id=env_id))], seconds / 3)[0]
            for game, env_id in GAMES.items()
        }
        for count in (1, 10, 100, 1000, 10_000, 100_000)
    ]
