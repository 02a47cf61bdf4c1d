"""What the single environment and the batch share: a native batch, and how to build it again."""

import copy
import dataclasses
import enum
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import EllipsisType
from typing import Any, Literal

import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ClosedEnvironmentError
from gymnasium.spaces import Box, Discrete, MultiDiscrete
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from pacenv import _core
from pacenv._display import RENDER_MODES, Display
from pacenv.constants import ACTIONS, FRAMES_PER_SECOND
from pacenv.game import Game
from pacenv.options import BatchOptions, GhostsOption, Keywords, ObsType, Options, PerSlot

_RESET_OPTIONS = ("reset_mask", "rng", "maze", "start_level", "lives")
_OTHER_OPTIONS = frozenset(
    {*Keywords.__annotations__, *vars(BatchOptions()), "maze_weights", "num_envs", "render_mode"}
).difference(_RESET_OPTIONS)


def render_fps(frameskip: int) -> int:
    """A whole number, as `gymnasium.utils.play` needs."""
    return max(1, round(FRAMES_PER_SECOND / int(frameskip)))


def observation_space_of(description: _core.Description) -> Box:
    dtype = description["observation_dtype"]
    low, high = (-1, 1) if dtype == np.float32 else (0, 255)
    return Box(low, high, description["observation_shape"], dtype.type)


def feature_names_of(description: _core.Description) -> tuple[str, ...]:
    return getattr(description["features_dtype"], "names", ())


def action_space_of(players: int) -> Discrete[np.int64] | MultiDiscrete:
    return Discrete(len(ACTIONS)) if players == 1 else MultiDiscrete([len(ACTIONS)] * players)


def as_records(rows: NDArray[np.uint8], dtype: np.dtype[np.void]) -> Any:
    """Rows of bytes as a structured array without their last axis, or one row as a record."""
    return rows.view(dtype)[..., 0][()]


def _plain(value: Any) -> Any:
    """An option's value in the types that JSON and `deepcopy` take."""
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, os.PathLike):
        return str(Path(value).absolute())  # Never to be taken for a preset's name.
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_plain(item) for item in value]
    return value


class NativeEnv:
    """The part of pacenv's environments that does not depend on whether they have a batch axis.

    Attributes:
        game: The game's descriptor, with its own options.
        players: How many actions a game takes in a step: one, and one for each steered ghost.
        state_dtype: The structured dtype of the "state" observation.
        feature_names: A name for each entry of the "features" observation.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": render_fps(Options.frameskip),
    }
    render_mode: str | None

    _count: int | None  # None for a single environment.
    _spec: EnvSpec | None = None
    _maze_weights: NDArray[np.float64] | None = None
    _reports_deaths = False

    def _open(self, game: Game, count: int | None, options: BatchOptions, mode: str | None) -> None:
        if isinstance(options.rewards, Mapping):
            options = dataclasses.replace(options, rewards=dict(options.rewards))
        self.game, self._count = game, count
        self._create_batch(options)
        self._options = copy.deepcopy(options)  # The caller may go on to change its lists.
        self.players = self._description["players"]
        self.state_dtype = self._description["state_dtype"]
        self.feature_names = feature_names_of(self._description)
        self._display = Display(game, self._description, mode, options.frameskip)
        self.metadata = self.metadata | {"render_fps": render_fps(options.frameskip)}

    def _create_batch(self, options: BatchOptions) -> None:
        keywords = dict(vars(options))
        mode, copies = keywords.pop("autoreset_mode"), keywords.pop("copy")
        level, lives = keywords.pop("start_level"), keywords.pop("lives")
        if level is None or lives is None:
            raise TypeError(f"{'start_level' if level is None else 'lives'} must be an integer")
        native = self.game.create(**keywords)
        self._description = native.describe()
        mode = mode.value if isinstance(mode, AutoresetMode) else mode
        self._batch = _core.Batch(native, 1 if self._count is None else self._count, mode, copies)
        self._batch.configure(None, None, level, lives, None, None, ...)

    # Copies and pickles keep the games, their futures and the configuration.

    def __getstate__(self) -> dict[str, Any]:
        try:
            configuration = self._batch.configuration()
        except ClosedEnvironmentError:
            configuration = None
        return vars(self) | {
            "_batch": (configuration, self._batch.clone() if self.started else None)
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        configuration, snapshots = state["_batch"]
        self._create_batch(self._options)
        self._batch.report_deaths(self._reports_deaths)
        if configuration is not None:
            self._reconfigure(configuration)
        if snapshots is not None:
            self._batch.restore(False, snapshots, None, None, True)

    def _reconfigure(self, configuration: NDArray[np.int64]) -> None:
        maze, level, lives = configuration[:, :3].T
        configure = self._batch.configure
        configure(None, None, level, lives, self._maze_weights, None, ...)
        configure(maze != _core.NONE, maze[maze != _core.NONE], None, None, None, None, ...)
        changed = (configuration[:, 3:] != self._batch.configuration()[:, 3:]).any(axis=1)
        for *minds, percent in np.unique(configuration[changed, 3:], axis=0).tolist():
            slots = (configuration[:, 3:] == [*minds, percent]).all(axis=1)
            ghosts = tuple(_core.MINDS[mind] for mind in minds)
            cunning = None if percent == _core.NONE else percent / 100
            configure(slots, None, None, None, None, ghosts, cunning)

    @property
    def spec(self) -> EnvSpec | None:
        """Gymnasium's description. Its options are kept as plain values, which `to_json` needs."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        self._spec = spec and dataclasses.replace(spec, kwargs=_plain(spec.kwargs))

    @property
    def started(self) -> bool:
        """Whether it is open, and a reset or a restore has given it games."""
        return self._batch.started()

    @property
    def report_deaths(self) -> bool:
        """Set it to add `info["killer"]` and `info["death_tile"]` without `events=True`."""
        return self._reports_deaths

    @report_deaths.setter
    def report_deaths(self, wanted: bool) -> None:
        self._batch.report_deaths(wanted)
        self._reports_deaths = wanted

    def _reset(
        self, seed: object, options: Mapping[str, Any] | None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        single = self._count is None
        if options is None:
            return self._batch.reset(single, seed, None, None, None, None, None)
        if not isinstance(options, Mapping):
            raise TypeError(f"options must be a dict, not {type(options).__name__}")
        # Keys that are not ours are no errors: wrappers and test suites pass their own through.
        if refused := _OTHER_OPTIONS.intersection(options):
            raise ValueError(
                f"reset cannot change {min(refused)!r}; of pacenv's options it takes "
                f"{', '.join(_RESET_OPTIONS)}. See configure() and the constructor"
            )
        return self._batch.reset(single, seed, *map(options.get, _RESET_OPTIONS))

    def configure(
        self,
        slots: ArrayLike | None = None,
        *,
        maze: PerSlot | Literal["random"] | None = None,
        maze_weights: ArrayLike | None = None,
        start_level: PerSlot | None = None,
        lives: PerSlot | None = None,
        ghosts: GhostsOption | None = None,
        cunning: float | EllipsisType | None = ...,
    ) -> None:
        """Changes what the next games of some slots start with. Games under way go on.

        Whatever is not given stays as it is.

        Args:
            slots: Indices, or a mask of shape (num_envs,). None means all.
            maze: An index into the `maze` option, one or one for each chosen slot. With
                `maze_order="random"`, "random" lets those slots draw their mazes again.
            maze_weights: A weight for each listed maze, for the draws of all slots.
            start_level: One, or one for each chosen slot.
            lives: The same.
            ghosts: A value of the `ghosts` option. Who is a "player" cannot change.
            cunning: Of Munchers, from 0 to 1, or None to follow the level.

        Raises:
            ValueError: A value is out of range. Nothing has changed.
            TypeError: A value has the wrong type. Nothing has changed.

        Example:
            >>> envs = gymnasium.make_vec("pacenv:ArcadePacman-v0", 8).unwrapped
            >>> envs.configure([0, 1], start_level=5, ghosts={"blinky": "none"})
        """
        minds = None if ghosts is None else self.game.minds_of(ghosts)
        weights = self._batch.configure(
            slots, maze, start_level, lives, maze_weights, minds, cunning
        )
        if weights is not None:
            self._maze_weights = weights

    def observe(self, obs_type: ObsType) -> NDArray[Any]:
        """Returns any type of observation of the present state, without stacking.

        Its shape and dtype are those that `obs_type` would give with `stack_num=1`.
        """
        return self._batch.view(obs_type, self._count)

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns which actions lead anywhere. Releasing the stick always counts.

        The shape is (num_envs, 5), or (num_envs, players, 5) with steered ghosts. A single
        environment has no first axis.
        """
        return self._batch.view("masks", self._count)

    def inspect(self) -> Any:
        """Returns the games in the rules' own words, as named int32 fields.

        A batch gives a structured array of shape (num_envs,), and a single environment one record.
        """
        return as_records(
            self._batch.view("inspection", self._count), self._description["inspection_dtype"]
        )

    def overlay(self) -> Any:
        """Returns the ghosts' paths and the maze's tile kinds, shaped as by `inspect`, for viewers.

        Munchkin has none, and gives None.
        """
        dtype = self._description["overlay_dtype"]
        return (
            None if dtype is None else as_records(self._batch.view("overlay", self._count), dtype)
        )

    def _close(self) -> None:
        # Gymnasium may also close an instance whose constructor raised.
        if hasattr(self, "_display"):
            self._batch.close()
            self._display.close()
