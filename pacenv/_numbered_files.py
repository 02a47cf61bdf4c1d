"""Writes files without ever replacing one."""

import contextlib
import os
from pathlib import Path

from pacenv._files import check_writable, replacing


class NumberedFiles:
    """Writes to game.replay, game-2.replay and so on, passing over the names that are taken.

    Args:
        path: The first name.

    Raises:
        OSError: It cannot be written.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._first = Path(path).absolute()
        self._number = 1
        self.paths: list[Path] = []
        check_writable(self._free_path())

    def write(self, content: bytes) -> Path:
        """Writes to the next free name, which it returns and adds to `paths`."""
        while True:
            path = self._free_path()
            check_writable(path)
            with contextlib.suppress(FileExistsError):  # Another process may use the same names.
                path.touch(exist_ok=False)
                break
        try:
            with replacing(path) as scratch:
                scratch.write_bytes(content)
        except BaseException:
            path.unlink()
            raise
        self.paths.append(path)
        return path

    def _free_path(self) -> Path:
        while True:
            suffix = f"-{self._number}" if self._number > 1 else ""
            path = self._first.with_stem(self._first.stem + suffix)
            if not path.is_file() and not path.is_symlink():
                return path
            self._number += 1
