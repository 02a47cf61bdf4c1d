"""One game as a Gymnasium Env: a batch of one underneath."""

import operator
from typing import Any, SupportsIndex, cast

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from pacenv._native import NativeEnv, action_space_of, observation_space_of
from pacenv.constants import ACTIONS, Action
from pacenv.game import Game
from pacenv.options import BatchOptions, Options


class SingleEnv(NativeEnv, gymnasium.Env[NDArray[Any], SupportsIndex]):
    """Has the calls of `BatchEnv` without the batch axis. Each game's own class derives from this.

    Args:
        game: A game's descriptor with its own options, such as another environment's `game`.
        render_mode: None, "rgb_array", "ansi" or "human".
        **options: The fields of `pacenv.options.Options`.

    Attributes:
        options: Those options.
    """

    def __init__(self, game: Game, *, render_mode: str | None = None, **options: Any) -> None:
        shared = vars(Options(**game.defaults | options))
        self._open(
            game, None, BatchOptions(autoreset_mode=AutoresetMode.DISABLED, **shared), render_mode
        )
        self.options = Options(**{name: getattr(self._options, name) for name in shared})
        self.render_mode = render_mode
        self.observation_space = observation_space_of(self._description)
        self.action_space = cast("gymnasium.Space[SupportsIndex]", action_space_of(self.players))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Starts a new episode, and returns its observation and info.

        Args:
            seed: An integer from 0. With None, the stream of games goes on.
            options: "maze" (an index), "start_level", "lives" and "rng" (the rules' random state)
                hold for this game only. Keys that are not pacenv's are ignored.

        Raises:
            ValueError: A value is out of range, or `options` names another of pacenv's options.
        """
        result = self._reset(None if seed is None else (seed,), options)
        super().reset(seed=None if seed is None else operator.index(seed))
        if self.render_mode == "human":
            self.render()
        return result

    def step(self, action: SupportsIndex) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """Holds the action for `frameskip` frames, or until the round ends.

        Args:
            action: A `pacenv.constants.Action`, 0 to 4. With several players, one for each.

        Returns:
            The observation, the reward, whether the episode is terminated, whether it is truncated,
            and an info dict with "score", "lives" and "level".

        Raises:
            gymnasium.error.ResetNeeded: No episode is running.
        """
        result = self._batch.step_one(action)
        if self.render_mode == "human":
            self.render()
        return result

    def rollout(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        """Plays many steps without observations. Those after the episode's end do nothing.

        Args:
            actions: Integers of shape (steps,).

        Returns:
            The float64 rewards, the terminations and the truncations, each of shape (steps,).
        """
        row = np.asarray(actions)
        if row.size == 0:  # NumPy makes floats of an empty list.
            row = row.astype(np.int64)
        if row.ndim != 1 + (self.players > 1):
            wanted = f"(steps, {self.players})" if self.players > 1 else "(steps,)"
            raise ValueError(f"actions must have shape {wanted}, not {row.shape}")
        rewards, terminated, truncated = self._batch.rollout(row[:, None])
        return rewards[:, 0], terminated[:, 0], truncated[:, 0]

    def clone_state(self) -> NDArray[np.uint8]:
        """Returns a complete snapshot, as uint8 of shape (bytes,). Batches can restore it too."""
        return cast("NDArray[np.uint8]", self._batch.clone()[0])

    def restore_state(self, snapshot: ArrayLike, *, seed: int | None = None) -> NDArray[Any]:
        """Restores a snapshot, and returns its observation.

        Args:
            snapshot: From `clone_state` or `pacenv.functional`.
            seed: Gives the game new luck. With None, it goes on exactly as the original would.

        Raises:
            ValueError: The snapshot is damaged, or is not of this game. Nothing has changed.
        """
        return self._batch.restore(True, snapshot, None, seed, False)

    def render(self) -> Any:
        """Returns the screen as uint8 of shape (height, width, 3), or as text, or shows it."""
        frames = self._display.render(self._batch, 1)
        return None if frames is None else frames[0]

    def close(self) -> None:
        """Frees the game and closes its window. Arrays that it has returned stay valid."""
        self._close()

    def get_action_meanings(self) -> list[str]:
        """Returns the actions' names, as ALE does."""
        return list(ACTIONS)

    def get_keys_to_action(self) -> dict[tuple[str, ...], int]:
        """Returns W, A, S and D as the stick, for `gymnasium.utils.play`."""
        keys = {"w": Action.UP, "d": Action.RIGHT, "a": Action.LEFT, "s": Action.DOWN}
        return {(key,): int(action) for key, action in keys.items()}
