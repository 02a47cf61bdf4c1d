"""What Python knows of a game. Each game has one subclass of `Game`, which is its descriptor."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from pacenv import _core
from pacenv._ansi import Layer
from pacenv._maze_files import MazeReader
from pacenv.options import GhostsOption


@dataclass(frozen=True)
class Game(ABC):
    """The class describes a game. An instance holds its own options, with maze files read."""

    name: ClassVar[str]
    """In replay files and on the command line."""

    title: ClassVar[str]
    env_id: ClassVar[str]

    enemies: ClassVar[tuple[str, ...]]
    """Their names, as `info["killer"]` numbers them and `edit` takes them."""

    plane_names: ClassVar[tuple[str, ...]]
    """Those of the "grid" observation."""

    tile_px: ClassVar[int]
    """The side of a tile on the screen, as `info["death_tile"]` counts tiles."""

    tile_origin_px: ClassVar[tuple[int, int]]
    """The x and y at which tile (0, 0) begins."""

    mazes: ClassVar[MazeReader]

    maze: tuple[str, ...]
    """The text of each maze in the `maze` option."""

    cunning: float | None

    replay_format_1: bool = field(default=False, kw_only=True, repr=False)
    """Not an option: the reader of replays sets it to play by the rules of release 0.1.0."""

    @property
    def defaults(self) -> dict[str, Any]:
        """The shared options whose defaults are different for this game."""
        return {}

    @staticmethod
    @abstractmethod
    def generate_maze(seed: int) -> str:
        """Returns the text of a new maze."""

    @staticmethod
    @abstractmethod
    def player_xy(inspection: NDArray[np.void]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Returns the player's x and y on the screen, from what `inspect()` gives."""

    @staticmethod
    @abstractmethod
    def text_layers(grids: NDArray[np.uint8], inspection: NDArray[np.void], /) -> Iterator[Layer]:
        """Yields what `render_mode="ansi"` draws."""

    @classmethod
    @abstractmethod
    def of(cls) -> Self:
        """Takes the game's own options as a user gives them, and reads the maze files."""

    def minds_of(self, ghosts: GhostsOption) -> tuple[str, ...]:
        """Spells out the `ghosts` option as a mind for each ghost."""
        raise ValueError(f"ghosts are for the arcade game: {self.title} has none")

    def create(self, **options: object) -> _core.Game:
        """Builds the native game. The core checks its own options and the shared ones."""
        return _core.Game(self.name, **vars(self), **options)
