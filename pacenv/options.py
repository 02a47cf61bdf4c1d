"""The options that all games share, with their defaults. The core checks their values."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, TypedDict

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from pacenv._maze_files import MazeOption

type ObsType = Literal["features", "state", "grid", "rgb", "grayscale"]
type MazeOrder = Literal["fixed", "random"]
type PerSlot = int | Sequence[int] | NDArray[Any]
type GhostsOption = str | Sequence[str] | Mapping[str, str] | NDArray[np.str_]
type Mode = Literal["classic", "arcade"]


@dataclass(frozen=True, kw_only=True)
class Options:
    """What single environments, batches and `pacenv.functional` all take as keywords.

    Attributes:
        obs_type: "features", "state", "grid", "grayscale" or "rgb".
        stack_num: How many observations are stacked, 1 to 64.
        frameskip: Frames in a step, 1 to 255.
        repeat_action_probability: The chance, in each frame, that the last frame's action stays.
        noop_max: A new game first idles for 0 to this many frames, at most 10,000.
        start_level: 1 to 255. A batch also takes one for each slot.
        lives: 1 to 254, counting the one in play. A batch also takes one for each slot.
        extra_life: Whether points can earn a life.
        random_start: Whether each game begins on a random tile, at a safe distance from enemies.
        maze_order: "fixed" deals the mazes across the slots. "random" draws one for each game.
        max_num_frames_per_episode: Truncates a game after this many frames. None never does.
        episodic_life: Whether each lost life ends an episode. It adds `info["game_over"]`.
        rewards: Weights for "score", "step" and the game's events. With None, the points scored.
        reward_clipping: Whether a step's reward keeps only its sign.
        events: Adds `info["events"]`, `info["killer"]` and `info["death_tile"]`.
    """

    obs_type: ObsType = "features"
    stack_num: int = 1
    frameskip: int = 4
    repeat_action_probability: float = 0.25
    noop_max: int = 0
    start_level: PerSlot = 1
    lives: PerSlot = 3
    extra_life: bool = True
    random_start: bool = False
    maze_order: MazeOrder = "fixed"
    max_num_frames_per_episode: int | None = 108_000
    episodic_life: bool = False
    rewards: Mapping[str, float] | None = None
    reward_clipping: bool = False
    events: bool = False


@dataclass(frozen=True, kw_only=True)
class BatchOptions(Options):
    """What only batches take as well.

    Attributes:
        autoreset_mode: "NextStep", "SameStep", "Disabled", or Gymnasium's `AutoresetMode`.
        max_episode_steps: Truncates an episode after this many steps.
        num_threads: 1 to 256. With None, as many as the work and the usable cores allow.
        copy: With False, each step and reset overwrites the arrays that the last returned.
    """

    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP
    max_episode_steps: int | None = None
    num_threads: int | None = None
    copy: bool = True


class Keywords(TypedDict, total=False):
    """The options of either game, for a function that passes them on: `**options: Unpack[...]`."""

    maze: MazeOption
    ghosts: GhostsOption
    cunning: float | None
    mode: Mode
    invisible: bool
    obs_type: ObsType
    stack_num: int
    frameskip: int
    repeat_action_probability: float
    noop_max: int
    start_level: PerSlot
    lives: PerSlot
    extra_life: bool
    random_start: bool
    maze_order: MazeOrder
    max_num_frames_per_episode: int | None
    episodic_life: bool
    rewards: Mapping[str, float] | None
    reward_clipping: bool
    events: bool
    max_episode_steps: int | None
    num_threads: int | None


def passes_on[F: Callable[..., Any]](*sources: Callable[..., Any]) -> Callable[[F], F]:
    """Makes `help()` show the `Keywords` of a function, with the defaults that `sources` have."""

    def decorate(function: F) -> F:
        signature = inspect.signature(function)
        shown = {name: p for name, p in signature.parameters.items() if p.kind != p.VAR_KEYWORD}
        for source in sources:
            for name, parameter in inspect.signature(source).parameters.items():
                if name in Keywords.__annotations__:
                    shown.setdefault(name, parameter.replace(kind=parameter.KEYWORD_ONLY))
        function.__signature__ = signature.replace(parameters=list(shown.values()))  # type: ignore[attr-defined]
        return function

    return decorate


def shared_options(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a constructor's arguments that are not the game's own."""
    names = {field.name for field in fields(BatchOptions)} | {"render_mode"}
    return {name: value for name, value in arguments.items() if name in names}
