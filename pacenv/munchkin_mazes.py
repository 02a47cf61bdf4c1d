"""Mazes for Munchkin, as text: read them, check them, or generate new ones.

docs/munchkin.md describes the text.
"""

from collections.abc import Mapping
from types import MappingProxyType

from pacenv._maze_files import MazeOption, MazeReader, MazeSource

__all__ = ["PRESETS", "check", "generate", "load", "resolve"]

READER = MazeReader("munchkin", changing=("random", "sequence"))

PRESETS: Mapping[str, str] = MappingProxyType(READER.presets)
"""The built-in mazes by name: the eight of the sequence in its order, and then "empty"."""


def check(text: str) -> None:
    """Checks that a maze can be cleared.

    Args:
        text: The maze's lines in one string.

    Raises:
        MazeError: If it cannot, with the cause and its `line` and `column`.

    Example:
        >>> check(PRESETS["keep"])
    """
    READER.check(text)


def generate(seed: int) -> str:
    """Makes a new maze: symmetric, connected, and without dead ends.

    Args:
        seed: An integer from 0 to 2**32 - 1. It gives the same maze on every machine.

    Returns:
        The maze's text.

    Raises:
        ValueError: If the seed is out of range.

    Example:
        >>> len(generate(7).splitlines())
        15
    """
    return READER.generate(seed)


def load(path: MazeSource) -> str:
    """Reads a maze from a file, and checks it.

    Args:
        path: A UTF-8 file.

    Returns:
        The file's text.

    Raises:
        MazeError: If the maze cannot be cleared. The message names the file.
        OSError: If the file cannot be read.

    Example::

        env = gymnasium.make("pacenv:Munchkin-v0", maze=load("mine.txt"))
    """
    return READER.load(path)


def resolve(maze: MazeOption) -> list[str]:
    """Finds the mazes that an environment's `maze` option stands for, and checks them.

    Args:
        maze: A preset's name, "random", "sequence", a maze's text, the path of a file, or a list
            of those.

    Returns:
        The text of each maze. "random" and "sequence" change with the level, so they are returned
        as they are.

    Raises:
        MazeError: If a maze cannot be cleared. The message names its file or its index.
        ValueError: If a string is no name, text or file, or the list is empty or too long.

    Example:
        >>> resolve(["keep", "random"]) == [PRESETS["keep"], "random"]
        True
    """
    return READER.resolve(maze)
