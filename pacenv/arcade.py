"""ArcadePacman-v0: the 1980 game, equal to the machine on every frame."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacenv import _core, mazes
from pacenv.env import SingleEnv
from pacenv.vector import BatchEnv

GHOSTS = ("blinky", "pinky", "inky", "clyde")

# The mind that "search" stands for, by ghost.
_SEARCHES = ("ucs", "dfs", "astar", "bfs")

GhostsOption: TypeAlias = str | Sequence[str] | Mapping[str, str] | NDArray[np.str_]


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
class Arcade:
    """The arcade game's own options, with files read and presets spelled out."""

    maze: tuple[str, ...]
    ghosts: tuple[str, ...]
    cunning: float | None

    @classmethod
    def of(cls, maze: mazes.MazeOption, ghosts: GhostsOption, cunning: float | None) -> Self:
        minds = ghost_minds(ghosts)
        if cunning is not None and "muncher" not in minds:
            raise ValueError('cunning is for ghosts with the mind "muncher", and there are none')
        return cls(tuple(mazes.resolve(maze)), minds, cunning)

    def create_world(self) -> object:
        blinky, pinky, inky, clyde = self.ghosts
        return _core.arcade_world(self.maze, blinky, pinky, inky, clyde, self.cunning)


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
