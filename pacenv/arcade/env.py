"""The Gymnasium classes of ArcadePacman-v0."""

from typing import Any

from pacenv import mazes
from pacenv.arcade.game import Arcade, GhostsOption
from pacenv.env import SingleEnv
from pacenv.vector import BatchEnv


class ArcadePacmanEnv(SingleEnv):
    """One arcade game. The other options are those of pacenv.options.Options."""

    def __init__(
        self,
        *,
        maze: mazes.MazeOption = "arcade",
        ghosts: GhostsOption = "arcade",
        cunning: float | None = None,
        **options: Any,
    ) -> None:
        super().__init__(Arcade.of(maze, ghosts, cunning), **options)


class ArcadePacmanVectorEnv(BatchEnv):
    """A batch of arcade games. The other options are those of pacenv.options.BatchOptions."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        maze: mazes.MazeOption = "arcade",
        ghosts: GhostsOption = "arcade",
        cunning: float | None = None,
        **options: Any,
    ) -> None:
        super().__init__(Arcade.of(maze, ghosts, cunning), num_envs, **options)
