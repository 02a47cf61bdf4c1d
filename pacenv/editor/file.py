"""The file behind the editor, and the backup of unsaved work that is kept beside it.

The backup is written after every change, so it outlives even a killed process. A second file holds
the text that the work began from, which shows whether the maze's file has changed since.
"""

import itertools
from pathlib import Path

from pacenv._files import check_writable, replacing
from pacenv._maze_files import read_text


def _read(path: Path) -> str | None:
    try:
        return read_text(path)
    except FileNotFoundError:
        return None


def _write(path: Path, text: str | None) -> None:
    """Removes the file if the text is None."""
    if text is None:
        path.unlink(missing_ok=True)
    else:
        with replacing(path) as scratch:
            scratch.write_text(text, encoding="utf-8", newline="\n")


class MazeFile:
    """A maze's file, which need not exist yet.

    Attributes:
        text: As it was last read or saved, or None if there was no file.
        backup: Unsaved work on that text, or None.
        outdated_backup_path: Where unsaved work on an earlier text was moved, if there was any.
    """

    def __init__(self, path: Path) -> None:
        check_writable(path)
        self.path = path
        self.backup_path = path.with_name(f"{path.name}.unsaved")
        self._base_path = path.with_name(f"{path.name}.unsaved-base")
        self.text = _read(path)
        self.backup = _read(self.backup_path)
        self.outdated_backup_path: Path | None = None
        if self.backup is not None and self.text not in (None, self.backup, _read(self._base_path)):
            names = (Path(f"{self.backup_path}-{number}") for number in itertools.count(1))
            free_name = next(name for name in names if not name.exists())
            self.outdated_backup_path = self.backup_path.rename(free_name)
            self.keep_backup(None)

    def changed_on_disk(self) -> bool:
        """Whether saving would overwrite what another program has written."""
        try:
            return _read(self.path) not in (self.text, None)
        except ValueError, OSError:
            return True

    def save(self, text: str) -> None:
        """Replaces the file in one step."""
        _write(self.path, text)
        self.text = text

    def keep_backup(self, text: str | None) -> None:
        """Makes the backup hold this text, or removes it for None."""
        if text == self.backup:
            return
        _write(self.backup_path, text)
        if text is None or self.backup is None:
            _write(self._base_path, None if text is None else self.text)
        self.backup = text
