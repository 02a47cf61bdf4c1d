"""The descriptor of ArcadePacman-v0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from pacenv import _core, mazes
from pacenv._maze_files import MazeOption
from pacenv.arcade.constants import GHOSTS
from pacenv.game import Game

# The mind that "search" stands for, by ghost.
_SEARCHES = ("ucs", "dfs", "astar", "bfs")

type GhostsOption = str | Sequence[str] | Mapping[str, str] | NDArray[np.str_]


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
    """The arcade game's own options, with files read and presets spelled out."""

    name = "arcade"
    title = "Pac-Man"
    env_id = "pacenv:ArcadePacman-v0"
    enemies = GHOSTS
    generate_maze = staticmethod(mazes.generate)
    mazes = mazes.READER

    ghosts: tuple[str, ...]

    @classmethod
    def of(cls, maze: MazeOption, ghosts: GhostsOption, cunning: float | None) -> Self:
        minds = ghost_minds(ghosts)
        if cunning is not None and "muncher" not in minds:
            raise ValueError('cunning is for ghosts with the mind "muncher", and there are none')
        return cls(tuple(mazes.resolve(maze)), cunning, minds)

    @staticmethod
    def player_xy(inspection: NDArray[np.void]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        return inspection["pac_x"], inspection["pac_y"]

    def create_world(self) -> object:
        blinky, pinky, inky, clyde = self.ghosts
        return _core.arcade_world(self.maze, blinky, pinky, inky, clyde, self.cunning)
