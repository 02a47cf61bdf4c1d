"""One episode, as all that it takes to play it again."""

import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacenv import check_memory
from pacenv.constants import FRAMES_PER_SECOND
from pacenv.env import SingleEnv
from pacenv.game import Game
from pacenv.options import Options
from pacenv.replay._notebook import animation_html

type Snapshot = NDArray[np.uint8]

# These options change what an agent is shown and paid, and never what happens in the game.
_VIEWING_OPTIONS = ("obs_type", "stack_num", "rewards", "reward_clipping", "render_mode")
_ROLLOUT_STEPS = 1024
_NOTEBOOK_SECONDS = 60


def steps_between(first: Snapshot, last: Snapshot) -> int:
    """The steps from one snapshot of an episode to another, by their counters."""
    counter = slice(24, 28)  # docs/snapshots.md, The stored format.
    before, after = (int.from_bytes(row[counter].tobytes(), "little") for row in (first, last))
    return after - before


@dataclass(frozen=True, eq=False)
class Replay:
    """One episode. It comes from `load`, `RecordReplay` or `agents.Results.replay`.

    In Jupyter it shows its last minute as an animation.

    Attributes:
        game: The game with its own options, and the maze as text.
        options: The options that all games share.
        seed: The seed that starts the episode, or None if no seed does.
        start: The first snapshot if there is no seed, and otherwise None.
        actions: uint8 of shape (steps,), or (steps, players) if ghosts were steered.
        end: The last snapshot, which playing the actions must reach.
    """

    game: Game = field(repr=False)
    options: Options = field(repr=False)
    seed: int | None
    start: Snapshot | None = field(repr=False)
    actions: NDArray[np.uint8]
    end: Snapshot = field(repr=False)

    @classmethod
    def of(
        cls,
        game: Game,
        options: Options,
        seed: int | None,
        start: Snapshot,
        actions: ArrayLike,
        end: Snapshot | None = None,
        *,
        maze: int | None = None,
    ) -> Self:
        """Describes an episode of any environment, and keeps only the maze that was played.

        Args:
            game: The environment's `game`.
            options: The environment's `options`.
            seed: Stored in place of `start`, if it leads there.
            start: The first snapshot.
            actions: Integers of shape (steps,) or (steps, players).
            end: The last snapshot. By default, the one to which the actions lead.
            maze: The episode's `inspect()["maze"]`. Without it, all mazes are built to find it.
        """
        shared = {each.name: getattr(options, each.name) for each in dataclasses.fields(Options)}
        for per_slot in ("start_level", "lives"):
            shared[per_slot] = int(np.ravel(shared[per_slot])[0])
        replay = cls(game, Options(**shared), None, start, np.array(actions, np.uint8), start)
        if len(game.maze) > 1:
            index = max(0, replay._env().inspect()["maze"] if maze is None else maze)
            only_maze = dataclasses.replace(game, maze=game.maze[index : index + 1])
            replay = dataclasses.replace(replay, game=only_maze)
        if seed is not None:
            replay = replay._with_seed(seed)
        if end is None:
            env = replay._env()
            env.rollout(replay.actions)
            end = env.clone_state()
        return dataclasses.replace(replay, end=end)

    def _with_seed(self, seed: int) -> Self:
        """The same episode, described by a seed in place of its first snapshot if that can be."""
        env = self._env()
        first = env.inspect()  # `configure` or `reset` may have chosen the level and lives.
        if first["end"]:
            return self
        options = dataclasses.replace(
            self.options, start_level=int(first["level"]), lives=min(int(first["lives"]), 254)
        )
        seeded = dataclasses.replace(self, options=options, seed=seed, start=None)
        return seeded if np.array_equal(seeded.first_state(), env.clone_state()) else self

    def _env(self) -> SingleEnv:
        """In the first state, with the cheapest observation."""
        return self.make_env(obs_type="state")[0]

    def first_state(self) -> Snapshot:
        """Returns the snapshot with which the episode begins."""
        return self._env().clone_state()

    def make_env(self, **options: Any) -> tuple[SingleEnv, NDArray[Any]]:
        """Returns a single environment in the replay's first state, and its observation.

        Args:
            **options: Any of `obs_type`, `stack_num`, `rewards`, `reward_clipping` and
                `render_mode`. Those not given are as they were recorded.

        Raises:
            TypeError: Another option is given.
        """
        if others := [name for name in options if name not in _VIEWING_OPTIONS]:
            raise TypeError(f"a replay takes only {_VIEWING_OPTIONS}, not {others[0]!r}")
        env = SingleEnv(self.game, **vars(self.options) | options)
        observation, _ = env.reset(seed=self.seed)
        return env, observation if self.start is None else env.restore_state(self.start)

    def outcome(self) -> np.void:
        """Returns what `inspect()` said at the end of the recording."""
        env = self._env()
        env.restore_state(self.end)
        return cast("np.void", env.inspect())

    def reproduces(self) -> bool:
        """Tells whether the actions lead to the very state in which the recording ended."""
        env = self._env()
        if steps_between(env.clone_state(), self.end) != len(self.actions):
            return False
        for first in range(0, len(self.actions), _ROLLOUT_STEPS):
            actions = self.actions[first : first + _ROLLOUT_STEPS]
            _, terminated, truncated = env.rollout(actions)
            ends = np.flatnonzero(terminated | truncated)
            if len(ends) and first + ends[0] != len(self.actions) - 1:
                return False
        reached = env.clone_state()
        env.restore_state(self.end)  # An older snapshot comes back in today's layout.
        return np.array_equal(reached, env.clone_state())

    def arrays(self, *, every: int = 1, **options: Any) -> tuple[NDArray[Any], NDArray[np.int64]]:
        """Returns observations, and the action that was taken on seeing each.

        Args:
            every: Only the first of this many steps is kept.
            **options: Those of `make_env`.

        Returns:
            Observations of shape (kept steps, ...), and the kept `actions` as int64.

        Raises:
            ValueError: The replay does not reproduce.
            MemoryError: The observations would not fit.

        Example::

            observations, actions = replay.load("game.replay").arrays(obs_type="grid", every=4)
        """
        if not isinstance(every, int | np.integer) or every < 1:
            raise ValueError(f"every must be a positive integer, not {every!r}")
        env, observation = self.make_env(**options)
        if not self.reproduces():
            raise ValueError("the replay does not reproduce, so its observations would be wrong")
        kept = self.actions[::every].astype(np.int64)
        check_memory(len(kept) * observation.nbytes, "the replay's observations")
        observations = np.empty((len(kept), *observation.shape), observation.dtype)
        for index in range(len(kept)):
            observations[index] = observation
            *unseen, last = self.actions[index * every : (index + 1) * every]
            if unseen:
                env.rollout(unseen)
            observation = env.step(last)[0]
        env.close()
        return observations, kept

    def pictures(self, steps: Iterable[int]) -> Iterator[NDArray[np.uint8]]:
        """Yields the screen, in shape (height, width, 3), after each of these numbers of steps.

        Raises:
            ValueError: The numbers fall, or lie outside 0 to `len(actions)`.
        """
        env, played = self._env(), 0
        for step in steps:
            if not played <= step <= len(self.actions):
                raise ValueError(f"steps must rise from 0 to {len(self.actions)}, not reach {step}")
            env.rollout(self.actions[played:step])
            played = step
            yield env.observe("rgb")

    def __str__(self) -> str:
        end = self.outcome()
        return (
            f"{self.game.name}, {len(self.actions)} steps, "
            f"score {end['score']}, level {end['level']}, lives {end['lives']}"
        )

    def _repr_html_(self) -> str:
        step_seconds = int(self.options.frameskip) / FRAMES_PER_SECOND
        stride = max(1, 4 // int(self.options.frameskip))
        first = max(0, len(self.actions) - round(_NOTEBOOK_SECONDS / step_seconds))
        caption = f"{self}. The last {_NOTEBOOK_SECONDS} seconds." if first else f"{self}."
        if not self.reproduces():
            caption += " It does not reproduce."
        steps = [*range(first, len(self.actions), stride), len(self.actions)]
        return animation_html(self.pictures(steps), stride * step_seconds, caption)
