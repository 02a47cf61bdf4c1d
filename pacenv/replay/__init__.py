"""Games kept as small files: record them, play them again, and learn from them."""

from pacenv.replay._file import ReplayFiles, load, save
from pacenv.replay._recording import RecordReplay
from pacenv.replay._replay import Replay

__all__ = ["RecordReplay", "Replay", "ReplayFiles", "load", "save"]
