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

from benchmarks.calls import on_cores
from benchmarks.tables import Table
from pacenv.bench import workloads
from pacenv.bench.processes import in_subprocess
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
    return Rate(envs.step, random_actions(envs.single_action_space, batch_size), batch_size)


def envpool(task: str, threads: int, games: int, batch_size: int) -> Meter:
    from envpool import make_gymnasium

    pool = {"num_envs": games, "batch_size": batch_size, "num_threads": threads}
    envs = make_gymnasium(task, noop_max=1, **pool, **LEAN_ATARI)
    envs.async_reset()

    def step(actions: Any) -> object:
        result = envs.recv()
        envs.send(actions, result[-1]["env_id"])
        return result

    return Rate(step, random_actions(envs.action_space, batch_size), batch_size)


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
    frames_per_step: int
    one_core: dict[str, Builder]
    two_cores: dict[str, Builder]


def _pacenv(obs_type: str, games: int) -> Contender:
    def settings(threads: int, *sizes: int) -> dict[str, Builder]:
        options = {"obs_type": obs_type, "num_threads": threads}
        return {f"{size:,} games": partial(workloads.step, Setup(size, options)) for size in sizes}

    one_core, two_cores = settings(1, games), settings(2, 4 * games)
    return Contender(f"pacenv, {obs_type}", STEP_FRAMES, one_core, two_cores)


def _atari(name: str, pool: Callable[[str, int, int, int], Meter], game: str) -> Contender:
    return Contender(
        name,
        STEP_FRAMES,
        {"1 game": partial(pool, game, 1, 1, 1), "8 games": partial(pool, game, 1, 8, 8)},
        {"8 games, 4 at a time": partial(pool, game, 2, 8, 4)},
    )


FEATURES, PIXELS = _pacenv("features", 1000), _pacenv("grayscale", 128)
PEERS = (
    Contender(
        "Jumanji PacMan",
        TILE_FRAMES,
        {f"{games:,} games": partial(jumanji, games) for games in (32, 64, 256)},
        {},
    ),
    _atari("ALE Pac-Man", ale, "pacman"),
    _atari("ALE Ms. Pac-Man", ale, "ms_pacman"),
    _atari("EnvPool Pac-Man", envpool, "Pacman-v5"),
    _atari("EnvPool Ms. Pac-Man", envpool, "MsPacman-v5"),
)
CONTENDERS = (FEATURES, PIXELS, *PEERS)


def _race(entries: dict[tuple[str, str], list[Builder]], seconds: float) -> dict[str, Any]:
    """Gives each name its best rate and setting. An entry has a builder for each process."""
    with ExitStack() as stack:
        meters = [stack.enter_context(in_subprocess(*builders)) for builders in entries.values()]
        ranked = sorted(zip(medians(meters, seconds), entries, strict=True))
    return {name: (rate, setting) for rate, (name, setting) in ranked}


def peers(seconds: float) -> Table:
    cores = sorted(os.sched_getaffinity(0))[:2]
    entries: dict[tuple[str, str], list[Builder]] = {
        (contender.name, setting): [partial(on_cores, cores[:1], builder)]
        for contender in CONTENDERS
        for setting, builder in contender.one_core.items()
    }
    alone = _race(entries, seconds)

    entries = {}
    for contender in CONTENDERS:
        for setting, builder in contender.two_cores.items():
            entries[contender.name, setting] = [partial(on_cores, cores, builder)]
        if not contender.two_cores:
            best = contender.one_core[alone[contender.name][1]]
            processes: list[Builder] = [partial(on_cores, [core], best) for core in cores]
            entries[contender.name, "two processes"] = processes
    together = _race(entries, seconds)

    def lead(ours: Contender, peer: Contender, rates: dict[str, Any]) -> float:
        frames = [rates[each.name][0] * each.frames_per_step for each in (ours, peer)]
        return float(frames[0] / frames[1])

    return [
        {
            "Environment": peer.name,
            "Cores": cores,
            "Best with": rates[peer.name][1],
            "Steps/s": rates[peer.name][0],
            "Frames/s": rates[peer.name][0] * peer.frames_per_step,
            "Lead of `features`": lead(FEATURES, peer, rates),
            "Lead of `grayscale`": lead(PIXELS, peer, rates),
        }
        for cores, rates in ((1, alone), (2, together))
        for peer in PEERS
    ]
