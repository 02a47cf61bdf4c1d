"""The snapshot that the user saves and loads."""

from pathlib import Path

import numpy as np

from pacenv._files import replacing
from pacenv.viewer.timeline import Timeline


class Bookmark:
    """It keeps a moment with its past. With a path, it also keeps the moment alone in a file."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._timeline: Timeline | None = None

    def save(self, timeline: Timeline) -> None:
        self._timeline = timeline.copy()
        if self.path:
            snapshots = timeline.snapshots()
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
