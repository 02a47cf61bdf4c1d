"""The Gymnasium classes of ArcadePacman-v0."""

from collections.abc import Mapping

from gymnasium.vector import AutoresetMode

from pacenv._maze_files import MazeOption
from pacenv.arcade.game import Arcade
from pacenv.env import SingleEnv
from pacenv.options import GhostsOption, MazeOrder, ObsType, PerSlot, shared_options
from pacenv.vector import BatchEnv


class ArcadePacmanEnv(SingleEnv):
    """One game of arcade Pac-Man, as `gymnasium.make("pacenv:ArcadePacman-v0")` makes it.

    `pacenv.options.Options` describes the options that both games share.

    Args:
        maze: "arcade", a maze's text, the path of a file, or a list of those.
        ghosts: A mind from `pacenv.constants.MINDS` or "search": one for all, one for each of
            Blinky, Pinky, Inky and Clyde, or a dict by name.
        cunning: The share of a "muncher" ghost's turns that are aimed. None follows the level.
        render_mode: None, "rgb_array", "ansi" or "human".

    Raises:
        TypeError: An option is unknown, or has the wrong type.
        ValueError: An option is out of range.
        pacenv.MazeError: A maze cannot be played.

    Example:
        >>> env = gymnasium.make("pacenv:ArcadePacman-v0", obs_type="grid")
        >>> observation, info = env.reset(seed=0)
        >>> observation, reward, terminated, truncated, info = env.step(3)
    """

    def __init__(
        self,
        *,
        maze: MazeOption = "arcade",
        ghosts: GhostsOption = "arcade",
        cunning: float | None = None,
        obs_type: ObsType = "features",
        stack_num: int = 1,
        frameskip: int = 4,
        repeat_action_probability: float = 0.25,
        noop_max: int = 0,
        start_level: int = 1,
        lives: int = 3,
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
        super().__init__(Arcade.of(maze, ghosts, cunning), **shared_options(locals()))
        if self.players > 1:
            raise ValueError("ghosts that players steer need pacenv.pettingzoo or a batch")


class ArcadePacmanVectorEnv(BatchEnv):
    """Many games of arcade Pac-Man, as `gymnasium.make_vec("pacenv:ArcadePacman-v0")` makes them.

    It takes the options of `ArcadePacmanEnv`, and those of `pacenv.options.BatchOptions`.

    Args:
        num_envs: The slots, 1 to 2**24, each of which plays one game after another.
        disable_env_checker: Ignored, since Gymnasium has no checker for batches.

    Raises:
        MemoryError: The games and their observations would not fit in memory.

    Example:
        >>> envs = gymnasium.make_vec("pacenv:ArcadePacman-v0", num_envs=1024)
        >>> observations, info = envs.reset(seed=0)
        >>> actions = envs.action_space.sample()
        >>> observations, rewards, terminated, truncated, info = envs.step(actions)
    """

    def __init__(
        self,
        num_envs: int = 1,
        *,
        maze: MazeOption = "arcade",
        ghosts: GhostsOption = "arcade",
        cunning: float | None = None,
        obs_type: ObsType = "features",
        stack_num: int = 1,
        frameskip: int = 4,
        repeat_action_probability: float = 0.25,
        noop_max: int = 0,
        start_level: PerSlot = 1,
        lives: PerSlot = 3,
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
        super().__init__(Arcade.of(maze, ghosts, cunning), num_envs, **shared_options(locals()))
