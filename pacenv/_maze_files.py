"""Turns a `maze=` option into checked texts. Each game brings its own names and its own check."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

type MazeSource = str | os.PathLike[str]
type MazeOption = MazeSource | Sequence[MazeSource] | NDArray[np.str_]

MAX_CHARACTERS = 1 << 16


def read_text(path: MazeSource) -> str:
    """The text of a maze file, however faulty the maze."""
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise ValueError(f"{path}: not UTF-8 text; save the maze as UTF-8") from None
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"{path}: a maze file has at most {MAX_CHARACTERS} characters")
    return text


@dataclass(frozen=True)
class MazeReader:
    """Reads one game's mazes."""

    named: Mapping[str, str]
    """What each built-in name stands for. It is passed on unchecked."""

    check: Callable[[str], object]
    """Raises ValueError for a text that cannot be played."""

    def load(self, path: MazeSource) -> str:
        """Returns the checked text of a file. Errors name the file."""
        return self.checked(read_text(path), os.fspath(path))

    def resolve(self, maze: MazeOption) -> list[str]:
        """Returns a text for each name, text or path in the option."""
        if isinstance(maze, np.ndarray):  # As `rng.choice` makes of a list.
            maze = maze.tolist()
        if isinstance(maze, bytes | str) or not isinstance(maze, Sequence):
            return [self._resolve_one(maze, "maze")]
        if not maze:
            raise ValueError("maze must not be an empty list")
        return [self._resolve_one(source, f"maze[{i}]") for i, source in enumerate(maze)]

    def _resolve_one(self, source: object, label: str) -> str:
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
        if not os.path.exists(source):  # noqa: PTH110 (Path.exists raises for long strings)
            names = ", ".join(map(repr, self.named))
            raise ValueError(
                f"{label} must be {names}, the lines of a maze in one string, or a file; "
                f"there is no file {source!r:.300}"
            )
        return self.load(source)

    def checked(self, text: str, label: str) -> str:
        """Returns the text, or raises its fault under that label."""
        try:
            self.check(text)
        except ValueError as error:
            raise ValueError(f"{label}: {error}") from None
        return text
