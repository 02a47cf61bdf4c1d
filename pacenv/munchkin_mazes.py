"""Mazes for Munchkin, as text: read them, check them, or generate new ones."""

from collections.abc import Mapping
from types import MappingProxyType

from pacenv import _core
from pacenv._maze_files import MazeOption, MazeReader, MazeSource

__all__ = ["PRESETS", "check", "generate", "load", "resolve"]

PRESETS: Mapping[str, str] = MappingProxyType(_core.munchkin_presets())
"""The built-in mazes by name: the eight of the sequence in its order, and then "empty"."""


def check(text: str) -> None:
    """Raises ValueError, with the line, column and cause, unless the maze can be cleared."""
    _core.check_munchkin_maze(text)


def generate(seed: int) -> str:
    """Returns a new maze as text: symmetric, connected, and without dead ends.

    A seed is an integer from 0 to 2**32 - 1, and gives the same maze on every machine.
    """
    return _core.generate_munchkin_maze(seed)


READER = MazeReader({**PRESETS, "random": "random", "sequence": "sequence"}, check)


def load(path: MazeSource) -> str:
    """Returns the text of a maze file, after checking it."""
    return READER.load(path)


def resolve(maze: MazeOption) -> list[str]:
    """Returns the checked texts that an environment's `maze` option stands for.

    The option is a preset's name, a maze's text, the path of a file, or a list of those. "random"
    and "sequence", which change with the level, are returned as they are.
    """
    return READER.resolve(maze)
