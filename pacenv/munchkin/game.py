"""The descriptor of Munchkin-v0."""

from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from pacenv import _core, munchkin_mazes
from pacenv._maze_files import MazeOption
from pacenv.game import Game

type Mode = Literal["classic", "arcade"]


@dataclass(frozen=True)
class Munchkin(Game):
    """Munchkin's own options, with files read and presets spelled out."""

    name = "munchkin"
    title = "Munchkin"
    env_id = "pacenv:Munchkin-v0"
    enemies = tuple(f"muncher_{index}" for index in range(7))
    mazes = munchkin_mazes.READER
    generate_maze = staticmethod(munchkin_mazes.generate)

    mode: Mode
    invisible: bool

    @classmethod
    def of(
        cls, mode: Mode, maze: MazeOption | None, invisible: bool, cunning: float | None
    ) -> Self:
        if cunning is not None and mode == "classic":
            raise ValueError('cunning is for mode="arcade": classic Munchers turn at random')
        if maze is None:
            maze = "sequence" if mode == "arcade" else "garden"
        return cls(tuple(munchkin_mazes.resolve(maze)), cunning, mode, invisible)

    @property
    def defaults(self) -> dict[str, Any]:
        """Where the shared options' defaults do not suit this mode."""
        return {"lives": 1} if self.mode == "classic" else {}

    @staticmethod
    def player_xy(inspection: NDArray[np.void]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        return inspection["player_xy"][..., 0], inspection["player_xy"][..., 1]

    def create_world(self) -> object:
        return _core.munchkin_world(self.maze, self.mode, self.invisible, self.cunning)
