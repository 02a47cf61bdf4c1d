"""Turns a `maze=` option into checked texts, for either game."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import cast

import numpy as np
from numpy.typing import NDArray

from pacenv import _core
from pacenv.errors import MazeError

type MazeSource = str | os.PathLike[str]
type MazeOption = MazeSource | Sequence[MazeSource] | NDArray[np.str_]


@contextmanager
def labelled(label: object) -> Iterator[None]:
    """Puts a file's name or a list's index before the message of a `MazeError`."""
    try:
        yield
    except MazeError as error:
        raise MazeError(f"{label}: {error}", error.line, error.column) from None


def read_text(path: MazeSource) -> str:
    """Returns the text of a maze file, however faulty the maze."""
    limit = _core.MAX_MAZE_BYTES
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except UnicodeDecodeError:
        raise MazeError(f"{path}: not UTF-8 text; save the maze as UTF-8", 1, 1) from None
    if len(text) > limit:
        raise MazeError(f"{path}: the maze is too large: a file has at most {limit} bytes", 1, 1)
    return text


class MazeReader:
    """Reads one game's mazes.

    Args:
        game: "arcade" or "munchkin".
        changing: Names that stand for a maze that changes with the level, and so have no text.

    Attributes:
        presets: The text of each built-in maze, by name.
        named: What each name resolves to: a preset to its text, and a changing name to itself.
    """

    def __init__(self, game: str, changing: Sequence[str] = ()) -> None:
        self._game = game
        self.presets = _core.maze_presets(game)
        self.named = self.presets | {name: name for name in changing}

    def check(self, text: str) -> None:
        """Raises `MazeError` unless the maze can be played."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, got {type(text).__name__}; load() reads files")
        _core.check_maze(self._game, text)

    def checked(self, text: str, label: str) -> str:
        """Returns the text, or raises its fault under that label."""
        with labelled(label):
            self.check(text)
        return text

    def rows(self, text: str) -> list[str]:
        """Returns a maze's rows as the game reads them, even if it cannot be played."""
        return _core.normalize_maze(self._game, text).splitlines()

    def generate(self, seed: int) -> str:
        """Returns the text of a new maze."""
        return _core.generate_maze(self._game, seed)

    def load(self, path: MazeSource) -> str:
        """Returns the checked text of a file. Errors name the file."""
        return self.checked(read_text(path), os.fspath(path))

    def resolve(self, maze: MazeOption) -> list[str]:
        """Returns a text for each name, text or path in the option."""
        is_array = isinstance(maze, np.ndarray) and maze.ndim > 0  # As `rng.choice` returns.
        if not is_array and (isinstance(maze, bytes | str) or not isinstance(maze, Sequence)):
            return [self._resolve_one(maze, "maze")]
        sources = cast("Sequence[object]", maze)
        if len(sources) == 0:
            raise ValueError("maze must not be an empty list")
        if len(sources) > _core.MAX_MAZES:
            raise ValueError(f"maze may list at most {_core.MAX_MAZES} mazes, not {len(sources)}")
        return [self._resolve_one(source, f"maze[{i}]") for i, source in enumerate(sources)]

    def _resolve_one(self, source: object, label: str) -> str:
        if isinstance(source, np.ndarray | np.str_):
            source = source.tolist()
        if isinstance(source, os.PathLike):
            return self.load(source)
        if not isinstance(source, str):
            raise TypeError(
                f"{label} must be a name, a maze's text or a path, got {type(source).__name__}"
            )
        if source in self.named:
            return self.named[source]
        if "\n" in source or "\r" in source or not source.strip():
            return self.checked(source, label)
        if not Path(source).exists():
            names = ", ".join(map(repr, self.named))
            raise ValueError(
                f"{label} must be {names}, the lines of a maze in one string, or a file; "
                f"there is no file {source!r:.300}"
            )
        return self.load(source)
