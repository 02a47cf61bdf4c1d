"""Frame-exact arcade Pac-Man as a fast, vectorised Gymnasium environment.

Importing the package registers its environments:

    envs = gymnasium.make_vec("pacenv:ArcadePacman-v0", num_envs=1024)
"""

import importlib
from types import ModuleType
from typing import TypedDict

import gymnasium
import numpy as np
from numpy.typing import NDArray

try:
    importlib.import_module("pacenv._core")
except ModuleNotFoundError as error:
    raise ImportError(
        f"{__path__[0]} holds pacenv's source, but no extension built for this Python. Start "
        "Python outside the clone to use the installed package, or run `pip install -e .` in it."
    ) from error

from pacenv import _core, mazes, munchkin_mazes, search
from pacenv.errors import MazeError

__all__ = [
    "BuildInfo",
    "MazeError",
    "__version__",
    "build_info",
    "check_memory",
    "lettering",
    "mazes",
    "munchkin_mazes",
    "search",
    "usable_cores",
]

__version__ = "0.2.0"


def __getattr__(name: str) -> ModuleType:
    """Imports `functional`, and with it both games, only when it is first used."""
    if name != "functional":
        raise AttributeError(f"module 'pacenv' has no attribute {name!r}")
    return importlib.import_module("pacenv.functional")


class BuildInfo(TypedDict):
    version: str
    simd: str
    simd_available: list[str]
    compiler: str


def build_info() -> BuildInfo:
    """Names the instruction set in use and those available. PACENV_SIMD forces one at import."""
    return {
        "version": __version__,
        "simd": _core.SIMD,
        "simd_available": list(_core.SIMD_AVAILABLE),
        "compiler": _core.COMPILER,
    }


def usable_cores() -> int:
    """Counts the cores within the CPU affinity, the container's CPU quota and OMP_NUM_THREADS."""
    return _core.usable_cores()


def check_memory(size: float, what: str) -> None:
    """Raises MemoryError, naming `what`, if so many bytes exceed the machine or the container."""
    _core.check_memory(size, what)


def lettering(text: str, *, bold: bool = True) -> NDArray[np.bool_]:
    """Draws digits and capitals as the games' screens do, as booleans of shape (7, width)."""
    return np.asarray(_core.lettering(text, bold) != 0)


gymnasium.register(
    "ArcadePacman-v0",
    entry_point="pacenv.arcade:ArcadePacmanEnv",
    vector_entry_point="pacenv.arcade:ArcadePacmanVectorEnv",
)
gymnasium.register(
    "Munchkin-v0",
    entry_point="pacenv.munchkin:MunchkinEnv",
    vector_entry_point="pacenv.munchkin:MunchkinVectorEnv",
)
