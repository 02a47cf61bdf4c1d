"""Munchkin-v0: moving food, changing mazes and walls that may be invisible."""

from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias

from pacenv import _core, munchkin_mazes
from pacenv._maze_files import MazeOption
from pacenv.env import SingleEnv
from pacenv.vector import BatchEnv

Mode: TypeAlias = Literal["classic", "arcade"]


@dataclass(frozen=True)
class Munchkin:
    """Munchkin's own options, with files read and presets spelled out."""

    mode: Mode
    maze: tuple[str, ...]
    invisible: bool
    cunning: float | None

    @classmethod
    def of(
        cls, mode: Mode, maze: MazeOption | None, invisible: bool, cunning: float | None
    ) -> Self:
        if cunning is not None and mode == "classic":
            raise ValueError('cunning is for mode="arcade": classic Munchers turn at random')
        if maze is None:
            maze = "sequence" if mode == "arcade" else "garden"
        return cls(mode, tuple(munchkin_mazes.resolve(maze)), invisible, cunning)

    @property
    def defaults(self) -> dict[str, Any]:
        """Where the shared options' defaults do not suit this mode."""
        return {"lives": 1} if self.mode == "classic" else {}

    def create_world(self) -> object:
        return _core.munchkin_world(self.maze, self.mode, self.invisible, self.cunning)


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
