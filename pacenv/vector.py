"""The native batch as a Gymnasium VectorEnv."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete, MultiDiscrete
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import ArrayLike, NDArray

from pacenv._display import RENDER_MODES, Display
from pacenv._engine import Engine
from pacenv.constants import ACTIONS, FRAMES_PER_SECOND
from pacenv.game import Game
from pacenv.options import BatchOptions, ObsType


def _batched(single: Box, num_envs: int) -> Box:
    """Equals Gymnasium's batch_space, which would store four arrays as large as an observation."""
    space = copy.deepcopy(single)
    space._shape = (num_envs, *single.shape)
    for bound in ("low", "high", "bounded_below", "bounded_above"):
        setattr(space, bound, np.broadcast_to(getattr(single, bound), space.shape))
    return space


class BatchEnv(VectorEnv[NDArray[Any], ArrayLike, NDArray[Any]]):
    """Many games stepped by one call. Each game's own class derives from this."""

    metadata: dict[str, Any] = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": FRAMES_PER_SECOND / BatchOptions.frameskip,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self, game: Game, num_envs: int, *, render_mode: str | None = None, **options: Any
    ) -> None:
        self.engine = Engine(
            game, num_envs, BatchOptions.of(options, own=vars(game).keys() - {"replay_format_1"})
        )
        self._display = Display(self.engine, render_mode)
        self.render_mode = render_mode
        self.game, self.options = game, self.engine.options
        self.num_envs = self.engine.num_envs
        self.autoreset_mode = AutoresetMode(self.engine.options.autoreset_mode)  # For TorchRL.
        self.metadata = self.metadata | {
            "render_fps": self._display.fps,
            "autoreset_mode": self.autoreset_mode,
        }

        single = self.engine.observation_space()
        self.single_observation_space = single
        self.observation_space = _batched(single, self.num_envs)
        self.state_dtype = self.engine.description["state_dtype"]
        self.players = players = self.engine.description["players"]
        if players == 1:
            self.single_action_space = Discrete(len(ACTIONS))
        else:
            self.single_action_space = MultiDiscrete([len(ACTIONS)] * players)
        shape = (self.num_envs, players) if players > 1 else (self.num_envs,)
        self.action_space = MultiDiscrete(np.full(shape, len(ACTIONS)))

    # Copying the batched space would spell out its broadcast bounds.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"observation_space": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.observation_space = _batched(state["single_observation_space"], self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Starts new episodes. An integer seed gives slot i the game of `seed + i`.

        The option "reset_mask" chooses slots, and "rng" sets the rules' random state.
        """
        result = self.engine.reset(seed, options)
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        if self.render_mode == "human":
            self.render()
        return result

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Holds each game's action for `frameskip` frames, or until its round ends."""
        result = self.engine.batch.step(actions)
        if self.render_mode == "human":
            self.render()
        return result

    def rollout(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        """Plays a (steps, games) array without observations.

        Returns the rewards, terminations and truncations of each step. With autoreset disabled,
        a game whose episode has ended sits out the remaining steps.
        """
        return self.engine.batch.rollout(actions)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions lead anywhere. Releasing the stick always counts."""
        return self.engine.action_masks()

    def inspect(self) -> NDArray[np.void]:
        """A structured array with a record per game."""
        return self.engine.inspect()

    def observe(self, obs_type: ObsType) -> NDArray[Any]:
        """Any type of observation of the present state, without stacking."""
        return self.engine.batch.view(obs_type, self.engine.num_envs)

    def overlay(self) -> NDArray[np.void] | None:
        """The ghosts' paths and the maze's tile kinds, for viewers. Munchkin has none."""
        if self.engine.description["overlay_dtype"] is None:
            return None
        return self.engine.overlay(self.engine.num_envs)

    @property
    def started(self) -> bool:
        """Whether it is open, and a reset or a restore has given it games."""
        return self.engine.batch.started()

    def clone_state(self) -> NDArray[np.uint8]:
        """Complete snapshots, a row per game."""
        return self.engine.batch.clone()

    def restore_state(self, snapshots: ArrayLike, slots: ArrayLike | None = None) -> NDArray[Any]:
        """Restores a row per slot, or one row into all, and returns every slot's observation.

        With `slots`, as indices or a mask, only those are restored.
        """
        return self.engine.restore(snapshots, slots)

    def render(self) -> tuple[Any, ...] | None:
        frames = self._display.render()
        return None if frames is None else tuple(frames)

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium may also close an instance whose constructor raised.
        if hasattr(self, "_display"):
            self.engine.batch.close()
            self._display.close()
