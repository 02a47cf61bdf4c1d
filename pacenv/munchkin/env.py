"""The Gymnasium classes of Munchkin-v0."""

from collections.abc import Mapping
from typing import Any

from gymnasium.vector import AutoresetMode

from pacenv._maze_files import MazeOption
from pacenv.env import SingleEnv
from pacenv.munchkin.game import Munchkin
from pacenv.options import MazeOrder, Mode, ObsType, PerSlot, shared_options
from pacenv.vector import BatchEnv


def _given(options: dict[str, Any]) -> dict[str, Any]:
    """Leaves the default number of lives to the mode."""
    return {name: value for name, value in options.items() if name != "lives" or value is not None}


class MunchkinEnv(SingleEnv):
    """One game of Munchkin, as `gymnasium.make("pacenv:Munchkin-v0")` makes it.

    `pacenv.options.Options` describes the options that both games share.

    Args:
        mode: "classic" or "arcade".
        maze: A preset's name, "random", "sequence", a maze's text, the path of a file, or a list of
            those. None is "garden" in classic mode and "sequence" in arcade mode.
        invisible: Whether the inner walls show only while the player stands still.
        cunning: In arcade mode, the share of the Munchers' turns that are aimed. None follows the
            level.
        lives: None is 1 in classic mode and 3 in arcade mode.
        render_mode: None, "rgb_array", "ansi" or "human".

    Raises:
        TypeError: An option is unknown, or has the wrong type.
        ValueError: An option is out of range.
        pacenv.MazeError: A maze cannot be played.

    Example:
        >>> env = gymnasium.make("pacenv:Munchkin-v0", obs_type="grid")
        >>> observation, info = env.reset(seed=0)
        >>> observation, reward, terminated, truncated, info = env.step(3)
    """

    def __init__(
        self,
        *,
        mode: Mode = "classic",
        maze: MazeOption | None = None,
        invisible: bool = False,
        cunning: float | None = None,
        obs_type: ObsType = "features",
        stack_num: int = 1,
        frameskip: int = 4,
        repeat_action_probability: float = 0.25,
        noop_max: int = 0,
        start_level: int = 1,
        lives: int | None = None,
        extra_life: bool = True,
        random_start: bool = False,
        maze_order: MazeOrder = "fixed",
        max_num_frames_per_episode: int | None = 108_000,
        episodic_life: bool = False,
        rewards: Mapping[str, float] | None = None,
        reward_clipping: bool = False,
        events: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(
            Munchkin.of(mode, maze, invisible, cunning), **_given(shared_options(locals()))
        )


class MunchkinVectorEnv(BatchEnv):
    """Many games of Munchkin, as `gymnasium.make_vec("pacenv:Munchkin-v0")` makes them.

    It takes the options of `MunchkinEnv`, and those of `pacenv.options.BatchOptions`.

    Args:
        num_envs: The slots, 1 to 2**24, each of which plays one game after another.
        disable_env_checker: Ignored, since Gymnasium has no checker for batches.

    Raises:
        MemoryError: The games and their observations would not fit in memory.

    Example:
        >>> envs = gymnasium.make_vec("pacenv:Munchkin-v0", num_envs=1024)
        >>> observations, info = envs.reset(seed=0)
        >>> actions = envs.action_space.sample()
        >>> observations, rewards, terminated, truncated, info = envs.step(actions)
    """

    def __init__(
        self,
        num_envs: int = 1,
        *,
        mode: Mode = "classic",
        maze: MazeOption | None = None,
        invisible: bool = False,
        cunning: float | None = None,
        obs_type: ObsType = "features",
        stack_num: int = 1,
        frameskip: int = 4,
        repeat_action_probability: float = 0.25,
        noop_max: int = 0,
        start_level: PerSlot = 1,
        lives: PerSlot | None = None,
        extra_life: bool = True,
        random_start: bool = False,
        maze_order: MazeOrder = "fixed",
        max_num_frames_per_episode: int | None = 108_000,
        episodic_life: bool = False,
        rewards: Mapping[str, float] | None = None,
        reward_clipping: bool = False,
        events: bool = False,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        num_threads: int | None = None,
        copy: bool = True,
        disable_env_checker: bool | None = None,
    ) -> None:
        super().__init__(
            Munchkin.of(mode, maze, invisible, cunning),
            num_envs,
            **_given(shared_options(locals())),
        )
