"""The descriptor of ArcadePacman-v0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from pacenv import mazes
from pacenv._maze_files import MazeOption
from pacenv.arcade import text
from pacenv.arcade.constants import GHOSTS
from pacenv.game import Game
from pacenv.options import GhostsOption

# The mind that "search" stands for, by ghost.
_SEARCHES = ("ucs", "dfs", "astar", "bfs")


def ghost_minds(ghosts: GhostsOption) -> tuple[str, ...]:
    """Spells out the `ghosts` option as a mind for each of GHOSTS."""
    minds: Sequence[str]
    if isinstance(ghosts, np.ndarray):  # As `rng.choice` makes of a list.
        ghosts = ghosts.tolist()
    if isinstance(ghosts, str):
        minds = [ghosts] * len(GHOSTS)
    elif isinstance(ghosts, Mapping):
        if unknown := [name for name in ghosts if name not in GHOSTS]:
            raise ValueError(f"ghosts names {unknown[0]!r}, which is not one of {GHOSTS}")
        minds = [ghosts.get(name, "arcade") for name in GHOSTS]
    elif isinstance(ghosts, Sequence) and len(ghosts) == len(GHOSTS):
        minds = ghosts
    else:
        raise ValueError(f"ghosts must be one mind, or one for each of {GHOSTS}, not {ghosts!r}")
    return tuple(_SEARCHES[i] if mind == "search" else mind for i, mind in enumerate(minds))


@dataclass(frozen=True)
class Arcade(Game):
    """The arcade game, and its own options with files read and presets spelled out."""

    name = "arcade"
    title = "Pac-Man"
    env_id = "pacenv:ArcadePacman-v0"
    enemies = GHOSTS
    plane_names = ("walls", "dots", "energizers", "fruit", "pacman", *GHOSTS, "blue", "eyes")
    tile_px = 8
    tile_origin_px = (0, 0)
    generate_maze = staticmethod(mazes.generate)
    text_layers = staticmethod(text.layers)
    minds_of = staticmethod(ghost_minds)
    mazes = mazes.READER

    ghosts: tuple[str, ...]

    @classmethod
    def of(
        cls,
        maze: MazeOption = "arcade",
        ghosts: GhostsOption = "arcade",
        cunning: float | None = None,
    ) -> Self:
        return cls(tuple(mazes.resolve(maze)), cunning, ghost_minds(ghosts))

    @staticmethod
    def player_xy(inspection: NDArray[np.void]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        return inspection["pac_x"], inspection["pac_y"]
