"""Mazes for the arcade game, as text: read them, check them, or generate new ones.

docs/mazes.md describes the text.
"""

from pacenv._maze_files import MazeOption, MazeReader, MazeSource

__all__ = ["ARCADE", "MazeOption", "check", "generate", "load", "resolve"]

READER = MazeReader("arcade")

ARCADE: str = READER.presets["arcade"]
"""The text of the arcade's maze."""


def check(text: str) -> None:
    r"""Checks that a maze can be played.

    Args:
        text: The maze's lines in one string.

    Raises:
        MazeError: If it cannot, with the cause and its `line` and `column`.

    Example:
        >>> check("######\n#P..G#\n######")
    """
    READER.check(text)


def generate(seed: int) -> str:
    """Makes a new maze: symmetric, connected, and without dead ends.

    Args:
        seed: Any integer from 0 up. It gives the same maze on every machine.

    Returns:
        The text of a maze of 28 columns and 31 rows, with a house, four energizers and up to two
        tunnels.

    Raises:
        ValueError: If the seed is negative.

    Example:
        >>> len(generate(7).splitlines())
        31
    """
    return READER.generate(seed)


def load(path: MazeSource) -> str:
    """Reads a maze from a file, and checks it.

    Args:
        path: A UTF-8 file in pacenv's own format or in Berkeley's `.lay` format.

    Returns:
        The file's text.

    Raises:
        MazeError: If the maze cannot be played. The message names the file.
        OSError: If the file cannot be read.

    Example::

        env = gymnasium.make("pacenv:ArcadePacman-v0", maze=load("mine.lay"))
    """
    return READER.load(path)


def resolve(maze: MazeOption) -> list[str]:
    """Finds the mazes that an environment's `maze` option stands for, and checks them.

    Args:
        maze: "arcade", a maze's text, the path of a file, or a list of those.

    Returns:
        The text of each maze.

    Raises:
        MazeError: If a maze cannot be played. The message names its file or its index.
        ValueError: If a string is no name, text or file, or the list is empty or too long.

    Example:
        >>> resolve("arcade") == [ARCADE]
        True
    """
    return READER.resolve(maze)
