"""The native batch as a Gymnasium VectorEnv."""

import copy
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from pacenv._display import RENDER_MODES
from pacenv._native import NativeEnv, action_space_of, observation_space_of
from pacenv.game import Game
from pacenv.options import BatchOptions

_LIST_MODES = [f"{mode}_list" for mode in RENDER_MODES if mode != "human"]


def _batched(single: Box, num_envs: int) -> Box:
    """Equals Gymnasium's batch_space, which would store four arrays as large as an observation."""
    space = copy.deepcopy(single)
    space._shape = (num_envs, *single.shape)
    for name in ("low", "high", "bounded_below", "bounded_above"):
        bound = np.broadcast_to(getattr(space, name), space.shape)
        bound.flags.writeable = True  # Or PyTorch warns when TorchRL converts it.
        setattr(space, name, bound)
    return space


class BatchEnv(NativeEnv, VectorEnv[NDArray[Any], ArrayLike, NDArray[Any]]):
    """Many games stepped by one call. Each game's own class derives from this.

    Args:
        game: A game's descriptor with its own options, such as another environment's `game`.
        num_envs: The slots, each of which plays one game after another.
        render_mode: None, "rgb_array", "ansi", "human", or one of Gymnasium's "_list" modes.
        **options: The fields of `pacenv.options.BatchOptions`.

    Attributes:
        options: Those options.
    """

    metadata = NativeEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, game: Game, num_envs: int, *, render_mode: str | None = None, **options: Any
    ) -> None:
        if type(steps := options.get("max_episode_steps")) is int and steps == -1:
            options["max_episode_steps"] = None  # As in gymnasium.make.
        if num_envs is None:
            raise TypeError("num_envs must be an integer, not None")
        collects = render_mode in _LIST_MODES
        mode = str(render_mode).removesuffix("_list") if collects else render_mode
        self._open(game, num_envs, BatchOptions(**game.defaults | options), mode)
        self.options = self._options
        self.render_mode = render_mode
        self.num_envs = operator.index(num_envs)
        self.autoreset_mode = AutoresetMode(self.options.autoreset_mode)  # For TorchRL.
        self.metadata["autoreset_mode"] = self.autoreset_mode

        self.single_observation_space = single = observation_space_of(self._description)
        self.observation_space = _batched(single, self.num_envs)
        self.single_action_space = action_space_of(self.players)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

        self._renders_steps = collects or render_mode == "human"
        self._frames: list[list[Any]] | None = [[] for _ in range(num_envs)] if collects else None
        self._ended: ArrayLike = False  # The slots that the next step will reset, if it collects.

    # Copying the batched space would spell out its broadcast bounds.
    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"observation_space": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self.observation_space = _batched(state["single_observation_space"], self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Starts new episodes, and returns every slot's observation and an info dict of arrays.

        Args:
            seed: An integer s gives slot i the games of s + i. A list has a seed for each slot, or
                None to let that slot's stream of games go on.
            options: "reset_mask", booleans of shape (num_envs,), chooses slots. "maze" (an index),
                "start_level", "lives" and "rng" (the rules' random state) hold for these games
                only; each is one value or one for every slot. Foreign keys are ignored.

        Raises:
            ValueError: A value is out of range, or `options` names another of pacenv's options.
        """
        observations, info = self._reset(seed, options)
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        if self._renders_steps:
            self._render_step(restarted=info["_score"], played=info["_score"])
            self._ended = self._ended & ~info["_score"]
        return observations, info

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Holds each game's action for `frameskip` frames, or until its round ends.

        Args:
            actions: Integers from 0 to 4, of shape (num_envs,), or (num_envs, players) with steered
                ghosts.

        Returns:
            The observations; the float64 rewards, the terminations and the truncations, each of
            shape (num_envs,); and an info dict with int64 arrays for "score", "lives" and "level".

        Raises:
            ValueError: The actions have another shape or range. Nothing has changed.
            gymnasium.error.ResetNeeded: There has been no reset, or a slot awaits one.
        """
        result = self._batch.step(actions)
        if self._renders_steps:
            ended, same_step = result[2] | result[3], self.autoreset_mode == AutoresetMode.SAME_STEP
            self._render_step(restarted=ended if same_step else self._ended, played=True)
            self._ended = ended
        return result

    def rollout(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        """Plays many steps without observations, autoresets included.

        With autoreset disabled, a game whose episode has ended sits out the remaining steps.

        Args:
            actions: Integers of shape (steps, num_envs), or (steps, num_envs, players).

        Returns:
            The float64 rewards, the terminations and the truncations, of shape (steps, num_envs).
        """
        return self._batch.rollout(actions)

    def clone_state(self) -> NDArray[np.uint8]:
        """Returns complete snapshots, as uint8 of shape (num_envs, bytes)."""
        return self._batch.clone()

    def restore_state(
        self,
        snapshots: ArrayLike,
        slots: ArrayLike | None = None,
        *,
        seed: int | ArrayLike | None = None,
    ) -> NDArray[Any]:
        """Restores snapshots, and returns every slot's observation.

        Without a seed, each game goes on exactly as its original would. A slot then keeps its own
        stream of future games, unless all slots are restored and no two snapshots share a stream.

        Args:
            snapshots: uint8 rows: one for each restored slot, or one for all of them.
            slots: Indices, or a mask of shape (num_envs,). None means all.
            seed: Gives each restored slot new luck: that of s + i to slot i for an integer s, or
                else a seed for each restored slot.

        Raises:
            ValueError: A snapshot is damaged, or is not of this game. Nothing has changed.

        Example:
            >>> envs = gymnasium.make_vec("pacenv:ArcadePacman-v0", 8).unwrapped
            >>> _ = envs.reset(seed=0)
            >>> observations = envs.restore_state(envs.clone_state()[0], seed=1)
        """
        return self._batch.restore(False, snapshots, slots, seed, False)

    def render(self) -> tuple[Any, ...] | None:
        """Returns the screens, each as uint8 of shape (height, width, 3) or as text, or shows them.

        In a "_list" mode, each game has a list of the screens since its reset or the last call.
        """
        if self._frames is not None:
            lists, self._frames = self._frames, [[] for _ in self._frames]
            return tuple(lists)
        frames = self._display.render(self._batch, self.num_envs)
        return None if frames is None else tuple(frames)

    def _render_step(self, restarted: ArrayLike, played: ArrayLike) -> None:
        frames = self._display.render(self._batch, self.num_envs)
        if self._frames is not None and frames is not None:
            for slot in np.flatnonzero(restarted):
                self._frames[slot].clear()
            for slot in np.flatnonzero(np.broadcast_to(played, self.num_envs)):
                self._frames[slot].append(frames[slot])

    def close_extras(self, **kwargs: Any) -> None:
        self._close()
