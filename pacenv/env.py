"""One game as a Gymnasium Env: a batch of one underneath."""

import operator
from typing import Any, SupportsIndex, cast

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from pacenv._display import RENDER_MODES, Display
from pacenv._engine import Engine
from pacenv.constants import ACTIONS, FRAMES_PER_SECOND
from pacenv.game import Game
from pacenv.options import BatchOptions, ObsType, Options


class SingleEnv(gymnasium.Env[NDArray[Any], SupportsIndex]):
    """Has the calls of BatchEnv without the batch axis. Each game's own class derives from this."""

    metadata: dict[str, Any] = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": FRAMES_PER_SECOND / Options.frameskip,
    }

    def __init__(self, game: Game, *, render_mode: str | None = None, **options: Any) -> None:
        shared = vars(Options.of(options, own=vars(game).keys() - {"replay_format_1"}))
        self.engine = Engine(game, 1, BatchOptions(autoreset_mode=AutoresetMode.DISABLED, **shared))
        if self.engine.description["players"] > 1:
            raise ValueError("ghosts that players steer need pacenv.pettingzoo or a batch")
        self._display = Display(self.engine, render_mode)
        self.render_mode = render_mode
        self.game, self.options, self.players = game, Options(**shared), 1
        self.metadata = self.metadata | {"render_fps": self._display.fps}
        self.observation_space = self.engine.observation_space()
        self.action_space = Discrete(len(ACTIONS))
        self.state_dtype = self.engine.description["state_dtype"]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Starts a new episode. The option "rng" sets the rules' random state."""
        observations, info = self.engine.reset([seed], options)
        super().reset(seed=None if seed is None else operator.index(seed))
        if self.render_mode == "human":
            self.render()
        return observations[0], {key: int(info[key][0]) for key in info if key[0] != "_"}

    def step(self, action: SupportsIndex) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """Holds the action for `frameskip` frames, or until the round ends."""
        result = self.engine.batch.step_one(action)
        if self.render_mode == "human":
            self.render()
        return result

    def rollout(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        """Plays a row of actions without observations. Those after the episode's end do nothing."""
        row = np.asarray(actions)
        if row.size == 0:  # NumPy makes floats of an empty list.
            row = row.astype(np.int64)
        if row.ndim != 1:
            raise ValueError(f"actions must have shape (steps,), not {row.shape}")
        rewards, terminated, truncated = self.engine.batch.rollout(row[:, None])
        return rewards[:, 0], terminated[:, 0], truncated[:, 0]

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions lead anywhere. Releasing the stick always counts."""
        return cast("NDArray[np.bool_]", self.engine.action_masks()[0])

    def inspect(self) -> np.void:
        """The game as one structured record."""
        return cast("np.void", self.engine.inspect()[0])

    def observe(self, obs_type: ObsType) -> NDArray[Any]:
        """Any type of observation of the present state, without stacking."""
        return self.engine.batch.view(obs_type, self.engine.num_envs)[0]

    def overlay(self) -> np.void | None:
        """The ghosts' paths and the maze's tile kinds, for viewers. Munchkin has none."""
        if self.engine.description["overlay_dtype"] is None:
            return None
        return self.engine.overlay(self.engine.num_envs)[0]

    @property
    def started(self) -> bool:
        """Whether it is open, and a reset or a restore has given it games."""
        return self.engine.batch.started()

    def clone_state(self) -> NDArray[np.uint8]:
        """A complete snapshot, which batches can restore too."""
        return cast("NDArray[np.uint8]", self.engine.batch.clone()[0])

    def restore_state(self, snapshot: ArrayLike) -> NDArray[Any]:
        """Restores a snapshot and returns its observation."""
        return cast("NDArray[Any]", self.engine.restore(snapshot)[0])

    def render(self) -> Any:
        frames = self._display.render()
        return None if frames is None else frames[0]

    def close(self) -> None:
        self.engine.batch.close()
        self._display.close()

    def get_action_meanings(self) -> list[str]:
        return list(ACTIONS)

    def get_keys_to_action(self) -> dict[tuple[str, ...], int]:
        """WASD, for gymnasium.utils.play."""
        return {("w",): 1, ("d",): 2, ("a",): 3, ("s",): 4}
