from types import EllipsisType
from typing import Any, Final, TypedDict, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

SIMD: Final[str]
SIMD_AVAILABLE: Final[tuple[str, ...]]
COMPILER: Final[str]

# These are the constants of pacenv.h, without their prefix.
ACTION_NONE: Final[int]
ACTION_UP: Final[int]
ACTION_RIGHT: Final[int]
ACTION_LEFT: Final[int]
ACTION_DOWN: Final[int]
RIGHT: Final[int]
DOWN: Final[int]
LEFT: Final[int]
UP: Final[int]
MAX_MAZES: Final[int]
MAX_MAZE_BYTES: Final[int]
MAX_CELLS: Final[int]
NONE: Final[int]
MINDS: Final[tuple[str, ...]]
ARCADE_CONSTANTS: Final[dict[tuple[str, str], int]]
MUNCHKIN_CONSTANTS: Final[dict[tuple[str, str], int]]

def usable_cores() -> int: ...
def check_memory(size: float, what: str, /) -> None: ...
def lettering(text: str, bold: bool, /) -> NDArray[np.uint8]: ...
def check_maze(game: str, text: str, /) -> None: ...
def normalize_maze(game: str, text: str, /) -> str: ...
def generate_maze(game: str, seed: int, /) -> str: ...
def maze_presets(game: str, /) -> dict[str, str]: ...
def find_path(
    grid: NDArray[Any],
    start: tuple[int, int],
    goal: tuple[int, int] | None,
    algorithm: str,
    neighbours: int,
    /,
) -> tuple[NDArray[np.intp], int, NDArray[np.int32] | None]:
    """Returns the fields of pacenv.search.SearchResult."""

type _Bytes = NDArray[np.uint8]
type _Flags = NDArray[np.bool_]
type _Info = dict[str, Any]

class Description(TypedDict):
    observation_shape: tuple[int, ...]
    observation_dtype: np.dtype[Any]
    features_dtype: np.dtype[np.void]
    state_dtype: np.dtype[np.void]
    inspection_dtype: np.dtype[np.void]
    overlay_dtype: np.dtype[np.void] | None
    snapshot_bytes: int
    players: int
    events: tuple[str, ...]
    dots_shape: tuple[int, ...]

@final
class Game:
    """A pacenv_game. Its methods are the pacenv_states_ functions.

    States have any leading axes, and so have the results. Other values for each game come flat.
    """

    def __new__(cls, game: str, /, **options: object) -> Game: ...
    def describe(self) -> Description: ...
    def reset(
        self, seeds: NDArray[Any], maze: object, start_level: object, lives: object, /
    ) -> tuple[_Bytes, NDArray[Any]]: ...
    def step(
        self,
        states: ArrayLike,
        actions: ArrayLike,
        seeds: object,
        autoreset: bool,
        strict: bool,
        out: tuple[NDArray[Any], ...] | None,
        /,
    ) -> tuple[_Bytes, NDArray[Any], NDArray[np.float64], _Flags, _Flags, _Info]: ...
    def observe(self, states: ArrayLike, /) -> NDArray[Any]: ...
    def view(self, states: ArrayLike, view: str, /) -> NDArray[Any]:
        """Structs come as rows of bytes."""
    def reseed(self, states: ArrayLike, seeds: object, /) -> _Bytes: ...
    def edit(
        self,
        states: ArrayLike,
        pacman: object,
        enemies: tuple[object, ...],
        dots: object,
        level: object,
        lives: object,
        score: object,
        fright_ticks: object,
        /,
    ) -> _Bytes: ...

@final
class Batch:
    """A pacenv_batch. A call that refuses its arguments has changed nothing."""

    def __new__(cls, game: Game, num_envs: int, autoreset_mode: str, copy: bool, /) -> Batch: ...
    def started(self) -> bool:
        """Whether it is open and has games."""
    def close(self) -> None: ...
    def report_deaths(self, wanted: bool, /) -> None: ...
    def configure(
        self,
        slots: ArrayLike | None,
        maze: object,
        start_level: object,
        lives: object,
        maze_weights: ArrayLike | None,
        ghosts: tuple[str, ...] | None,
        cunning: float | EllipsisType | None,
        /,
    ) -> NDArray[np.float64] | None:
        """Returns its copy of the weights."""
    def configuration(self) -> NDArray[np.int64]:
        """A pacenv_configuration for each slot, as a row."""
    def reset(
        self,
        single: bool,
        seed: object,
        mask: ArrayLike | None,
        rng: object,
        maze: object,
        start_level: object,
        lives: object,
        /,
    ) -> tuple[NDArray[Any], _Info]:
        """With `single`, the results of a batch of one have no batch axis."""
    def step(
        self, actions: ArrayLike, /
    ) -> tuple[NDArray[Any], NDArray[np.float64], _Flags, _Flags, _Info]: ...
    def step_one(self, action: object, /) -> tuple[NDArray[Any], float, bool, bool, _Info]:
        """The step of a batch of one, without the batch axis."""
    def rollout(self, actions: ArrayLike, /) -> tuple[NDArray[np.float64], _Flags, _Flags]: ...
    def view(self, view: str, count: int | None, /) -> NDArray[Any]:
        """The first `count` games, or the first without a batch axis. Structs come as bytes."""
    def clone(self) -> _Bytes: ...
    def restore(
        self,
        single: bool,
        snapshots: ArrayLike,
        slots: ArrayLike | None,
        seed: object,
        shared_streams: bool,
        /,
    ) -> NDArray[Any]:
        """Takes a row per slot, or one row for all. Returns the observations."""
