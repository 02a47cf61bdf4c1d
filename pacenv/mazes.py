"""Mazes for the arcade game, as text: read them, check them, or generate new ones."""

from pacenv import _core
from pacenv._maze_files import MazeOption, MazeReader, MazeSource
from pacenv._maze_generator import generate

__all__ = ["ARCADE", "MazeOption", "check", "generate", "load", "resolve"]

ARCADE: str = _core.arcade_maze()
"""The arcade's maze."""


def check(text: str) -> None:
    """Raises ValueError, with the line, column and cause, unless the maze can be played."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, got {type(text).__name__}; load() reads files")
    _core.check_maze(text)


READER = MazeReader({"arcade": ARCADE}, check)


def load(path: MazeSource) -> str:
    """Returns the text of a maze file, after checking it."""
    return READER.load(path)


def resolve(maze: MazeOption) -> list[str]:
    """Returns the checked texts that an environment's `maze` option stands for.

    The option is "arcade", a maze's text, the path of a file, or a list of those.
    """
    return READER.resolve(maze)
