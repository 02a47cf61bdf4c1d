"""The descriptor of Munchkin-v0."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pacenv import munchkin_mazes
from pacenv._maze_files import MazeOption
from pacenv.game import Game
from pacenv.munchkin import text
from pacenv.options import Mode


@dataclass(frozen=True)
class Munchkin(Game):
    """Munchkin, and its own options with files read and presets spelled out."""

    name = "munchkin"
    title = "Munchkin"
    env_id = "pacenv:Munchkin-v0"
    enemies = tuple(f"muncher_{index}" for index in range(7))
    plane_names = (
        "walls",
        "doors",
        "player",
        "munchies",
        "power",
        "dangerous",
        "edible",
        "harmless",
        "keys",
        "bomb",
    )
    tile_px = 24
    tile_origin_px = (4, 28)
    text_layers = staticmethod(text.layers)
    mazes = munchkin_mazes.READER
    generate_maze = staticmethod(munchkin_mazes.generate)

    mode: Mode
    invisible: bool

    @classmethod
    def of(
        cls,
        mode: Mode = "classic",
        maze: MazeOption | None = None,
        invisible: bool = False,
        cunning: float | None = None,
    ) -> Self:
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
