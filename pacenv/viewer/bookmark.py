"""The snapshot that the user saves and loads."""

import contextlib
from pathlib import Path

import numpy as np

from pacenv._files import replacing
from pacenv.viewer.timeline import Bytes, Timeline

_GAME_BYTES = 4  # A snapshot begins with its game's mark.


def _check_replaceable(path: Path, snapshot: Bytes) -> None:
    """A key press may replace snapshots of the same game, but nothing else that is in the way."""
    if not path.is_file() or path.stat().st_size == 0:
        return
    with contextlib.suppress(ValueError, EOFError):
        old = np.lib.format.open_memmap(path, mode="r")
        if old.dtype == snapshot.dtype and np.array_equal(
            old.flat[:_GAME_BYTES], snapshot[:_GAME_BYTES]
        ):
            return
    raise FileExistsError(f"{path} holds something other than a snapshot of this game")


class Bookmark:
    """It keeps a moment with its past. With a path, it also keeps the moment alone in a file."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._timeline: Timeline | None = None

    def save(self, timeline: Timeline) -> None:
        self._timeline = timeline.copy()
        if self.path:
            snapshots = timeline.snapshots()
            _check_replaceable(self.path, snapshots[0])
            with replacing(self.path) as scratch, scratch.open("wb") as file:
                np.save(file, snapshots[0] if len(snapshots) == 1 else snapshots)

    def load(self, present: Timeline) -> Timeline:
        """Raises ValueError or OSError if there is no snapshot that fits the present options."""
        if self._timeline:
            return self._timeline.copy()
        if not self.path:
            raise ValueError("no snapshot has been saved")
        try:
            # Mapped, so that no header can ask for more memory than the file is long.
            snapshots = np.lib.format.open_memmap(self.path, mode="r")
            return present.starting_at(snapshots)
        except (ValueError, TypeError, EOFError) as error:
            raise ValueError(f"{self.path} is not a snapshot to play on from: {error}") from None
