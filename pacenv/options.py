"""The options that all games share, with their defaults. The core checks their values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, Self

from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

type ObsType = Literal["features", "state", "grid", "rgb", "grayscale"]
type PerSlot = int | Sequence[int] | NDArray[Any]


@dataclass(frozen=True, kw_only=True)
class Options:
    """What single environments and batches both take. See docs/environment.md."""

    obs_type: ObsType = "features"
    frameskip: int = 4
    repeat_action_probability: float = 0.25
    start_level: PerSlot = 1
    lives: PerSlot = 3
    max_num_frames_per_episode: int | None = 108_000
    episodic_life: bool = False
    rewards: Mapping[str, float] | None = None
    reward_clipping: bool = False
    stack_num: int = 1
    noop_max: int = 0

    @classmethod
    def of(cls, given: Mapping[str, Any], own: Iterable[str]) -> Self:
        """From a user's keywords. `own` names those that the game has taken, for the error."""
        shared = [field.name for field in fields(cls)]
        for name in given:
            if name in shared:
                continue
            if any(name == field.name for field in fields(BatchOptions)):
                raise TypeError(f"the option {name!r} is for batches, which make_vec makes")
            known = ", ".join(sorted([*shared, *own, "render_mode"]))
            raise TypeError(f"there is no option {name!r}; this environment takes {known}")
        return cls(**given)


@dataclass(frozen=True, kw_only=True)
class BatchOptions(Options):
    """What only batches take as well."""

    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP
    max_episode_steps: int | None = None
    num_threads: int | None = None
    copy: bool = True
