"""pacenv beside the other Pac-Man environments that pip installs.

Each is imported only in the process that times it, since each starts threads of its own.
EnvPool's PacMan-v1 is absent because its ghosts never move.
"""

import os
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np

from benchmarks.tables import Table
from pacenv.bench import workloads
from pacenv.bench.processes import elsewhere
from pacenv.bench.timing import Meter, Rate, medians
from pacenv.bench.workloads import Setup, random_actions

Builder = Callable[[], Meter]

STEP_FRAMES = 4
TILE_FRAMES = 8  # In the arcade's first level. Later ones are quicker.

# Frame stacks and work at a reset are off, as they are in pacenv.
LEAN_ATARI: dict[str, Any] = {"stack_num": 1, "use_fire_reset": False}


def ale(rom: str, threads: int, games: int, batch_size: int) -> Meter:
    from ale_py.vector_env import AtariVectorEnv

    pool = {"batch_size": batch_size, "num_threads": threads}
    envs: Any = AtariVectorEnv(rom, games, maxpool=False, noop_max=0, **pool, **LEAN_ATARI)
    envs.reset(seed=0)
    return Rate(envs.step, random_actions((batch_size,), envs.single_action_space.n), batch_size)


def envpool(task: str, threads: int, games: int, batch_size: int) -> Meter:
    from envpool import make_gymnasium

    pool = {"num_envs": games, "batch_size": batch_size, "num_threads": threads}
    envs = make_gymnasium(task, noop_max=1, **pool, **LEAN_ATARI)
    envs.async_reset()

    def step(actions: Any) -> object:
        result = envs.recv()
        envs.send(actions, result[-1]["env_id"])
        return result

    return Rate(step, random_actions((batch_size,), envs.action_space.n), batch_size)


def jumanji(games: int, steps_per_call: int = 32) -> Meter:
    """Many steps are compiled into one call, as when the agent is written in JAX too."""
    import jax
    from jumanji import make
    from jumanji.wrappers import AutoResetWrapper

    env = AutoResetWrapper(make("PacMan-v1"))
    latest = jax.jit(jax.vmap(env.reset))(jax.random.split(jax.random.PRNGKey(0), games))

    def step(before: Any, actions: Any) -> Any:
        return jax.vmap(env.step)(before[0], actions), None

    scan = jax.jit(lambda before, plan: jax.lax.scan(step, before, plan)[0])

    def play(plan: Any) -> None:
        nonlocal latest
        latest = jax.block_until_ready(scan(latest, plan))

    shape = (64, steps_per_call, games)
    plans = np.random.default_rng(0).integers(int(env.action_spec.num_values), size=shape)
    return Rate(play, cycle([jax.numpy.asarray(plan) for plan in plans]), games * steps_per_call)


@dataclass(frozen=True)
class Contender:
    """The best of several settings counts. Without settings for two cores, two processes run."""

    name: str
    observation: str
    frames_per_step: int
    one_core: dict[str, Builder]
    two_cores: dict[str, Builder]


def _pacenv(obs_type: str, observation: str, games: int) -> Contender:
    def settings(threads: int, *sizes: int) -> dict[str, Builder]:
        options = {"obs_type": obs_type, "num_threads": threads}
        return {f"{size:,} games": partial(workloads.step, Setup(size, options)) for size in sizes}

    one_core, two_cores = settings(1, games), settings(2, 2 * games, 4 * games)
    return Contender(f"pacenv, {obs_type}", observation, STEP_FRAMES, one_core, two_cores)


def _atari(name: str, pool: Callable[[str, int, int, int], Meter], game: str) -> Contender:
    return Contender(
        name,
        "84×84 grey",
        STEP_FRAMES,
        {"1 game": partial(pool, game, 1, 1, 1), "8 games": partial(pool, game, 1, 8, 8)},
        {"8 games, 4 at a time": partial(pool, game, 2, 8, 4)},
    )


CONTENDERS = (
    _pacenv("features", "vector", 1024),
    _pacenv("grid", "planes of tiles", 128),
    _pacenv("grayscale", "84×84 grey", 128),
    Contender(
        "Jumanji PacMan",
        "tiles and positions",
        TILE_FRAMES,
        {f"{games:,} games": partial(jumanji, games) for games in (32, 64, 256)},
        {},
    ),
    _atari("ALE Pac-Man", ale, "pacman"),
    _atari("ALE Ms. Pac-Man", ale, "ms_pacman"),
    _atari("EnvPool Pac-Man", envpool, "Pacman-v5"),
    _atari("EnvPool Ms. Pac-Man", envpool, "MsPacman-v5"),
)


def _confined(cores: list[int], builder: Builder) -> Meter:
    os.sched_setaffinity(0, cores)
    return builder()


def _race(entries: dict[tuple[str, str], list[Builder]], seconds: float) -> dict[str, Any]:
    """Gives each name its best rate and setting. An entry has a builder for each process."""
    with ExitStack() as stack:
        meters = [stack.enter_context(elsewhere(*builders)) for builders in entries.values()]
        ranked = sorted(zip(medians(meters, seconds), entries, strict=True))
    return {name: (rate, setting) for rate, (name, setting) in ranked}


def peers(seconds: float) -> Table:
    cores = sorted(os.sched_getaffinity(0))[:2]
    entries: dict[tuple[str, str], list[Builder]] = {
        (contender.name, setting): [partial(_confined, cores[:1], builder)]
        for contender in CONTENDERS
        for setting, builder in contender.one_core.items()
    }
    alone = _race(entries, seconds)

    entries = {}
    for contender in CONTENDERS:
        for setting, builder in contender.two_cores.items():
            entries[contender.name, setting] = [partial(_confined, cores, builder)]
        if not contender.two_cores:
            best = contender.one_core[alone[contender.name][1]]
            processes: list[Builder] = [partial(_confined, [core], best) for core in cores]
            entries[contender.name, "two processes"] = processes
    together = _race(entries, seconds)

    return [
        {
            "Environment": contender.name,
            "Observation": contender.observation,
            "Frames a step": contender.frames_per_step,
            "Steps/s": alone[contender.name][0],
            "Frames/s": alone[contender.name][0] * contender.frames_per_step,
            "With": alone[contender.name][1],
            "Two cores, steps/s": together[contender.name][0],
            "Two cores, with": together[contender.name][1],
        }
        for contender in CONTENDERS
    ]
