"""What is timed: public calls on games that are well under way."""

import mmap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import cycle, repeat
from pathlib import Path
from typing import Any, cast

import gymnasium
import numpy as np
from numpy.typing import NDArray

from pacenv import mazes
from pacenv.bench.timing import Meter, Rate
from pacenv.constants import ACTIONS
from pacenv.options import Options
from pacenv.vector import BatchEnv

ARCADE = "pacenv:ArcadePacman-v0"
MUNCHKIN = "pacenv:Munchkin-v0"

# New games march in step and never end, which flatters vector lanes. A few random games later,
# they have drifted apart. Larger batches repeat the warmed games, which then get other actions.
WARM_UP_STEPS = 1500
WARMED_GAMES = 1024

ACTION_CYCLE_STEPS = 4096
ROLLOUT_STEPS = 256

MEMORY_STATISTICS = Path("/proc/self/statm")


@dataclass(frozen=True)
class Setup:
    """A batch to be timed. Unless `options` says otherwise, it uses one thread."""

    games: int
    options: Mapping[str, Any] = field(default_factory=dict)
    env_id: str = ARCADE
    generated_mazes: int = 0

    def make(self, games: int | None = None) -> BatchEnv:
        options = {"num_threads": 1, **self.options}
        if self.generated_mazes:
            options["maze"] = [mazes.generate(seed) for seed in range(self.generated_mazes)]
        count = self.games if games is None else games
        return cast("BatchEnv", gymnasium.make_vec(self.env_id, count, **options))


def random_actions(shape: tuple[int, ...], choices: int = len(ACTIONS)) -> Iterator[NDArray[Any]]:
    """Endless int64 arrays of a shape, all drawn beforehand.

    They are windows on one short array, so that they lie in the cache as an agent's would.
    """
    rng = np.random.default_rng(0)
    drawn = rng.integers(choices, size=(shape[0] + ACTION_CYCLE_STEPS, *shape[1:]))
    starts = rng.permutation(ACTION_CYCLE_STEPS)
    return cycle([drawn[start : start + shape[0]] for start in starts])


def _random_plan(envs: BatchEnv, steps: int) -> NDArray[np.int64]:
    shape = envs.action_space.shape or ()
    return np.random.default_rng(1).integers(len(ACTIONS), size=(steps, *shape))


def warmed(setup: Setup) -> BatchEnv:
    """A batch whose games are at all stages of random play."""
    envs = setup.make(min(setup.games, WARMED_GAMES))
    envs.reset(seed=0)
    envs.rollout(_random_plan(envs, WARM_UP_STEPS))
    if setup.games > WARMED_GAMES:
        snapshots = envs.clone_state()
        envs = setup.make()
        envs.restore_state(snapshots[np.arange(setup.games) % WARMED_GAMES])
    return envs


def step(setup: Setup) -> Meter:
    """Steps per second of a batch."""
    envs = warmed(setup)
    return Rate(envs.step, random_actions(envs.action_space.shape or ()), setup.games)


def single_steps(env: gymnasium.Env[Any, Any]) -> Meter:
    """Steps per second of any single environment, which is reset whenever it asks."""
    env.reset(seed=0)
    actions = np.random.default_rng(0).integers(len(ACTIONS), size=ACTION_CYCLE_STEPS).tolist()

    def play(action: int) -> object:
        result = env.step(action)
        return env.reset() if result[2] or result[3] else result

    return Rate(play, cycle(actions), 1)


def single(setup: Setup) -> Meter:
    """Steps per second of one game without Gymnasium's wrappers."""
    return single_steps(gymnasium.make(setup.env_id, **setup.options).unwrapped)


def rollout(setup: Setup) -> Meter:
    """Frames per second without observations."""
    envs = warmed(setup)
    frames = setup.games * ROLLOUT_STEPS * setup.options.get("frameskip", Options.frameskip)
    return Rate(envs.rollout, repeat(_random_plan(envs, ROLLOUT_STEPS)), frames)


def snapshots(setup: Setup) -> Meter:
    """Games per second that are cloned and then restored."""
    envs = warmed(setup)
    return Rate(lambda _: envs.restore_state(envs.clone_state()), repeat(None), setup.games)


def numpy_copy(setup: Setup) -> Meter:
    """Observations per second that NumPy copies into an array that it has already."""
    observations, _ = setup.make().reset(seed=0)
    destination = observations.copy()
    return Rate(lambda source: np.copyto(destination, source), repeat(observations), setup.games)


def resident_bytes() -> int:
    return int(MEMORY_STATISTICS.read_text().split()[1]) * mmap.PAGESIZE


def state_bytes(setup: Setup) -> Meter:
    """The memory that a started game takes, besides the arrays that it returns.

    It is true only in a new process, which has no freed memory to reuse.
    """
    setup.make(1).reset(seed=0)
    before = resident_bytes()
    envs = setup.make()
    observations, info = envs.reset(seed=0)
    returned = observations.nbytes + sum(array.nbytes for array in info.values())
    per_game = (resident_bytes() - before - returned) / setup.games
    return lambda _seconds: per_game


# The calls that a user can choose, with their units.
CALLS: dict[str, tuple[Callable[[Setup], Meter], str]] = {
    "step": (step, "steps/s"),
    "single": (single, "steps/s"),
    "rollout": (rollout, "frames/s"),
    "snapshots": (snapshots, "games/s"),
}
