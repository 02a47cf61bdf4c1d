"""One episode, as all that it takes to play it again."""

import dataclasses
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacenv.env import SingleEnv
from pacenv.game import Game
from pacenv.options import Options

# These options change what an agent is shown and paid, and never what happens in the game.
_VIEWING_OPTIONS = ("obs_type", "stack_num", "rewards", "reward_clipping", "render_mode")
_ROLLOUT_STEPS = 1 << 16


@dataclass(frozen=True, eq=False)
class Replay:
    game: Game
    options: Options
    seed: int | None
    start: NDArray[np.uint8] | None
    """The first snapshot, if no seed gives it."""
    actions: NDArray[np.uint8]
    end: NDArray[np.uint8]
    """The last snapshot, which playing the actions must reach."""

    @classmethod
    def of(
        cls,
        game: Game,
        options: Options,
        seed: int | None,
        start: NDArray[np.uint8],
        actions: ArrayLike,
        end: NDArray[np.uint8],
    ) -> Self:
        """Describes an episode by its seed if that gives `start`, and by `start` otherwise."""
        plain = {field.name: getattr(options, field.name) for field in dataclasses.fields(Options)}
        for per_slot in ("start_level", "lives"):
            plain[per_slot] = int(np.ravel(plain[per_slot])[0])
        seeded = cls(game, Options(**plain), seed, None, np.array(actions, np.uint8), end)
        if seed is not None and np.array_equal(seeded.make_env()[0].clone_state(), start):
            return seeded
        return dataclasses.replace(seeded, seed=None, start=start)

    def make_env(self, **options: Any) -> tuple[SingleEnv, NDArray[Any]]:
        """Returns an environment in the replay's first state, and its observation.

        It takes obs_type, stack_num, rewards, reward_clipping and render_mode. Those not given are
        as they were recorded.
        """
        if others := [name for name in options if name not in _VIEWING_OPTIONS]:
            raise TypeError(f"a replay takes only {_VIEWING_OPTIONS}, not {others[0]!r}")
        env = SingleEnv(self.game, **vars(self.options) | options)
        observation, _ = env.reset(seed=self.seed)
        return env, observation if self.start is None else env.restore_state(self.start)

    def outcome(self) -> np.void:
        """What `inspect()` said at the end of the recording."""
        env, _ = self.make_env(obs_type="state")
        env.restore_state(self.end)
        return env.inspect()

    def reproduces(self) -> bool:
        """Whether the actions lead to the very state in which the recording ended."""
        env, _ = self.make_env(obs_type="state")
        for first in range(0, len(self.actions), _ROLLOUT_STEPS):
            _, terminated, truncated = env.rollout(self.actions[first : first + _ROLLOUT_STEPS])
            ends = np.flatnonzero(terminated | truncated)
            if len(ends) and first + ends[0] != len(self.actions) - 1:
                return False
        reached = env.clone_state()
        env.restore_state(self.end)  # An older snapshot comes back in today's layout.
        return np.array_equal(reached, env.clone_state())

    def arrays(self, *, every: int = 1, **options: Any) -> tuple[NDArray[Any], NDArray[np.int64]]:
        """Returns observations, and the action that was taken on seeing each.

        With `every`, only the first of that many steps is kept. The options are those of
        `make_env`. Raises ValueError if the replay does not reproduce.
        """
        if not isinstance(every, int | np.integer) or every < 1:
            raise ValueError(f"every must be a positive integer, not {every!r}")
        env, observation = self.make_env(**options)
        if not self.reproduces():
            raise ValueError("the replay does not reproduce, so its observations would be wrong")
        kept = self.actions[::every].astype(np.int64)
        observations = np.empty((len(kept), *observation.shape), observation.dtype)
        for index in range(len(kept)):
            observations[index] = observation
            *unseen, last = self.actions[index * every : (index + 1) * every]
            if unseen:
                env.rollout(unseen)
            observation = env.step(last)[0]
        env.close()
        return observations, kept
