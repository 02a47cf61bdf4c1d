"""The replay file, a stored format that docs/replays.md describes.

It is gzip around two lines: a JSON header, and a letter for each action.
"""

import gzip
import json
import os
import zlib
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from pacenv._files import replacing
from pacenv.games import GAMES
from pacenv.options import Options
from pacenv.replay._replay import Replay

FORMAT, VERSION = "pacenv-replay", 1
MAX_HEADER_BYTES = 1 << 20
MAX_FRAMES = 10_000_000  # 46 hours of play.
MAX_FILE_BYTES = 1 << 24

_LETTERS = b"-URLD"
_FOREIGN = "not a pacenv replay"


def save(replay: Replay, path: str | os.PathLike[str]) -> None:
    """Writes a replay atomically, over any file that is there."""
    content = encode(replay)
    with replacing(Path(path)) as scratch:
        scratch.write_bytes(content)


def load(path: str | os.PathLike[str]) -> Replay:
    """Reads a replay. Raises ValueError, naming the file and the cause, unless it is sound."""
    with Path(path).open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    try:
        return decode(content)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def encode(replay: Replay) -> bytes:
    _check_length(len(replay.actions) * replay.options.frameskip)
    header = {
        "format": FORMAT,
        "version": VERSION,
        "game": replay.game.name,
        "game_options": {k: v for k, v in vars(replay.game).items() if k != "replay_format_1"},
        "options": vars(replay.options),
        "seed": replay.seed,
        "start": None if replay.start is None else replay.start.tobytes().hex(),
        "end": replay.end.tobytes().hex(),
    }
    line = json.dumps(header, default=lambda number: number.item())  # NumPy's numbers.
    letters = np.frombuffer(_LETTERS, np.uint8)[replay.actions].tobytes()
    return gzip.compress(line.encode() + b"\n" + letters + b"\n", compresslevel=6, mtime=0)


def decode(content: bytes) -> Replay:
    line, _, letters = _unpack(content).partition(b"\n")
    header = _read_header(line)
    try:
        replay = _build(header, letters.removesuffix(b"\n"))
        # The core is the judge of options and snapshots.
        replay.outcome()
        replay.make_env()[0].step(0)
    except KeyError as error:
        raise ValueError(f"the replay is damaged: it lacks {error}") from None
    except (ValueError, TypeError, OverflowError, gymnasium.error.Error) as error:
        cause = str(error)[:200].encode("unicode_escape").decode()  # It may quote the file.
        raise ValueError(f"the replay is damaged: {cause}") from None
    _check_length(len(replay.actions) * replay.options.frameskip)
    return replay


def _check_length(frames: int) -> None:
    if frames > MAX_FRAMES:
        raise ValueError(f"a replay holds at most {MAX_FRAMES:,} frames")


def _unpack(content: bytes) -> bytes:
    """Never inflates more than a replay can hold."""
    if not content.startswith(b"\x1f\x8b"):
        raise ValueError(_FOREIGN if content else "the file is empty")
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"{_FOREIGN}: those have at most {MAX_FILE_BYTES:,} bytes")
    limit = MAX_HEADER_BYTES + MAX_FRAMES + 2
    inflater = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    try:
        text = inflater.decompress(content, limit + 1)
    except zlib.error as error:
        raise ValueError(f"the file is damaged ({error})") from None
    if len(text) > limit:
        raise ValueError(f"{_FOREIGN}: those unpack to at most {limit:,} bytes")
    if not inflater.eof:
        raise ValueError("the file is truncated")
    if inflater.unused_data:
        raise ValueError("the file is damaged: other data follows the replay")
    return text


def _read_header(line: bytes) -> dict[str, Any]:
    try:
        header = json.loads(line) if len(line) <= MAX_HEADER_BYTES else None
    except ValueError, RecursionError:
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise ValueError(_FOREIGN)
    if header.get("version") != VERSION:
        raise ValueError(
            f"its format version is {header.get('version')!r:.20}, and this pacenv reads version "
            f"{VERSION}; a later pacenv may have made it"
        )
    return header


def _build(header: dict[str, Any], letters: bytes) -> Replay:
    if header["game"] not in GAMES:
        raise ValueError(f"its game {header['game']!r} is not one of {list(GAMES)}")
    if (header["seed"] is None) == (header["start"] is None):
        raise ValueError("it must have either a seed or a first snapshot")
    if letters.translate(None, delete=_LETTERS):
        raise ValueError(f"its actions must be letters of {_LETTERS.decode()}")
    # Not through the game's `of`, which would take a maze for the name of a file to read.
    game_options: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in dict(header["game_options"]).items()
    }
    numbers = letters.translate(bytes.maketrans(_LETTERS, bytes(range(len(_LETTERS)))))
    return Replay(
        game=GAMES[header["game"]](**game_options),
        options=Options(**header["options"]),
        seed=header["seed"],
        start=None if header["start"] is None else _snapshot(header["start"]),
        actions=np.frombuffer(numbers, np.uint8),
        end=_snapshot(header["end"]),
    )


def _snapshot(digits: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(digits), np.uint8)
