from typing import Any, Literal, TypedDict, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

SIMD: str
SIMD_AVAILABLE: tuple[str, ...]
COMPILER: str
ARCADE_MAZE: str
ARCADE_CONSTANTS: dict[tuple[str, str], int]
MUNCHKIN_CONSTANTS: dict[tuple[str, str], int]

type World = object
"""A game with its options. It is constant, so several batches can share one."""

def arcade_world(
    mazes: tuple[str, ...], blinky: str, pinky: str, inky: str, clyde: str, cunning: float | None, /
) -> World: ...
def check_maze(text: str, /) -> None: ...
def munchkin_world(
    mazes: tuple[str, ...], mode: str, invisible: bool, cunning: float | None, /
) -> World:
    """Each maze is a text, "random" or "sequence"."""

def check_munchkin_maze(text: str, /) -> None: ...
def generate_munchkin_maze(seed: int, /) -> str: ...
def munchkin_presets() -> dict[str, str]: ...
def find_path(
    grid: NDArray[Any],
    start: tuple[int, int],
    goal: tuple[int, int] | None,
    algorithm: int,
    diagonals: bool,
    /,
) -> tuple[NDArray[np.intp], int, NDArray[np.int32] | None]:
    """Returns the fields of pacenv.search.SearchResult."""

class Description(TypedDict):
    observation_shape: tuple[int, ...]
    observation_dtype: np.dtype[Any]
    state_dtype: np.dtype[np.void]
    inspection_dtype: np.dtype[np.void]
    overlay_dtype: np.dtype[np.void] | None
    events: tuple[str, ...]
    players: int
    num_envs: int

type View = Literal[
    "features", "state", "grid", "rgb", "grayscale", "masks", "inspection", "overlay"
]

@final
class Batch:
    """Many games of one world. A call that refuses its arguments has changed nothing."""

    def __new__(cls, world: World, /, **options: object) -> Batch:
        """Takes every field of pacenv.options.BatchOptions, `num_envs`, `cores` and `entropy`."""
    def describe(self) -> Description: ...
    def started(self) -> bool:
        """Whether it is open and has games."""
    def close(self) -> None: ...
    def reset(
        self, seed: object, mask: ArrayLike | None, rng: object, /
    ) -> tuple[NDArray[Any], dict[str, Any]]: ...
    def step(
        self, actions: ArrayLike, /
    ) -> tuple[
        NDArray[Any], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]
    ]: ...
    def step_one(self, action: object, /) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """The step of a batch of one, without the batch axis."""
    def rollout(
        self, actions: ArrayLike, /
    ) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]: ...
    def view(self, view: View, count: int, /) -> NDArray[Any]:
        """The first `count` games as they are now. Structs come as rows of bytes."""
    def clone(self) -> NDArray[np.uint8]: ...
    def restore(self, snapshots: ArrayLike, /) -> NDArray[Any]:
        """Takes a row per slot, or one row for all. Returns the observations."""
