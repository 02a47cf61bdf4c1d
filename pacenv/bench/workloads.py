"""What is timed: public calls on games that are well under way.

benchmarks/compare.py runs this module on earlier commits too, so it uses only what 0.1.0 had.
"""

import mmap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import cycle, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete
from numpy.typing import NDArray

from pacenv import mazes
from pacenv.bench.timing import Meter, Rate
from pacenv.options import Options

if TYPE_CHECKING:
    from pacenv.vector import BatchEnv

ARCADE = "pacenv:ArcadePacman-v0"
MUNCHKIN = "pacenv:Munchkin-v0"

# New games all take the same branches and never end, which makes vector code look too fast. So they
# first play at random for a while. Larger batches repeat such games, which then get other actions.
WARM_UP_STEPS = 1500
WARMED_GAMES = 2048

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
    seed: int = 0

    def make(self, games: int | None = None) -> BatchEnv:
        options = {"num_threads": 1, **self.options}
        if self.generated_mazes:
            options["maze"] = [mazes.generate(self.seed + i) for i in range(self.generated_mazes)]
        count = self.games if games is None else games
        return cast("BatchEnv", gymnasium.make_vec(self.env_id, count, **options))


def _draw(space: gymnasium.Space[Any], shape: tuple[int, ...], seed: int) -> NDArray[np.int64]:
    """Actions from a Discrete space, or from a MultiDiscrete one whose members are alike."""
    choices = space.n if isinstance(space, Discrete) else cast("MultiDiscrete", space).nvec.max()
    return np.random.default_rng(seed).integers(choices, size=shape, dtype=np.int64)


def random_actions(
    space: gymnasium.Space[Any], games: int, seed: int = 0
) -> Iterator[NDArray[Any]]:
    """Endless int64 arrays with a member of one game's space for each game, drawn beforehand.

    They are windows on one short array, so that they lie in the cache as an agent's would.
    """
    drawn = _draw(space, (games + ACTION_CYCLE_STEPS, *(space.shape or ())), seed)
    starts = np.random.default_rng(seed).permutation(ACTION_CYCLE_STEPS)
    return cycle([drawn[start : start + games] for start in starts])


def _random_plan(envs: BatchEnv, steps: int) -> NDArray[np.int64]:
    return _draw(envs.single_action_space, (steps, *(envs.action_space.shape or ())), seed=1)


def warmed(setup: Setup) -> BatchEnv:
    """A batch whose games are at all stages of random play."""
    envs = setup.make(min(setup.games, WARMED_GAMES))
    envs.reset(seed=setup.seed)
    envs.rollout(_random_plan(envs, WARM_UP_STEPS))
    if setup.games > WARMED_GAMES:
        snapshots = envs.clone_state()
        envs = setup.make()
        envs.reset(seed=setup.seed)
        envs.restore_state(snapshots[np.arange(setup.games) % WARMED_GAMES])
    return envs


def step(setup: Setup) -> Meter:
    """Steps per second of a batch."""
    envs = warmed(setup)
    actions = random_actions(envs.single_action_space, setup.games, setup.seed)
    return Rate(envs.step, actions, setup.games)


def single_steps(env: gymnasium.Env[Any, Any]) -> Meter:
    """Steps per second of any single environment, which is reset whenever it asks."""
    env.reset(seed=0)
    actions = _draw(env.action_space, (ACTION_CYCLE_STEPS,), seed=0).tolist()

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
