"""The file behind the editor, and the copy of unsaved work that is kept beside it.

The copy is written after every change, so it outlives even a killed process.
"""

from pathlib import Path

from pacenv._files import check_writable, replacing
from pacenv._maze_files import read_text


def _read(path: Path) -> str | None:
    try:
        return read_text(path)
    except FileNotFoundError:
        return None


def _write(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


class MazeFile:
    def __init__(self, path: Path) -> None:
        check_writable(path)
        self.path = path
        self.backup_path = path.with_name(f"{path.name}.unsaved")
        self.text = _read(path)
        """As it was last read or saved, or None if there was no file."""
        self.backup = _read(self.backup_path)

    def changed_on_disk(self) -> bool:
        """Whether saving would overwrite what another program has written."""
        try:
            return _read(self.path) not in (self.text, None)
        except ValueError, OSError:
            return True

    def save(self, text: str) -> None:
        _write(self.path, text)
        self.text = text

    def keep_backup(self, text: str | None) -> None:
        """Makes the backup hold this text, or removes it for None."""
        if text == self.backup:
            return
        if text is None:
            self.backup_path.unlink(missing_ok=True)
        else:
            _write(self.backup_path, text)
        self.backup = text
