"""The Gymnasium classes of Munchkin-v0."""

from typing import Any

from pacenv._maze_files import MazeOption
from pacenv.env import SingleEnv
from pacenv.munchkin.game import Mode, Munchkin
from pacenv.vector import BatchEnv


class MunchkinEnv(SingleEnv):
    """One game of Munchkin. The other options are those of pacenv.options.Options."""

    def __init__(
        self,
        *,
        mode: Mode = "classic",
        maze: MazeOption | None = None,
        invisible: bool = False,
        cunning: float | None = None,
        **options: Any,
    ) -> None:
        game = Munchkin.of(mode, maze, invisible, cunning)
        super().__init__(game, **game.defaults | options)


class MunchkinVectorEnv(BatchEnv):
    """A batch of Munchkin games. The other options are those of pacenv.options.BatchOptions."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        mode: Mode = "classic",
        maze: MazeOption | None = None,
        invisible: bool = False,
        cunning: float | None = None,
        **options: Any,
    ) -> None:
        game = Munchkin.of(mode, maze, invisible, cunning)
        super().__init__(game, num_envs, **game.defaults | options)
