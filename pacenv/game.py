"""What Python knows of a game. Each game has one subclass of `Game`, which is its descriptor."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from pacenv._maze_files import MazeReader


@dataclass(frozen=True)
class Game(ABC):
    """The class describes a game. An instance holds its own options, with maze files read."""

    name: ClassVar[str]
    """In replay files and on the command line."""

    title: ClassVar[str]
    env_id: ClassVar[str]

    enemies: ClassVar[tuple[str, ...]]
    """Their names, as `info["killer"]` numbers them and `edit` takes them."""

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

    @abstractmethod
    def create_world(self) -> object: ...
