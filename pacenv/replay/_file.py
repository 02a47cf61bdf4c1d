"""The replay file, a stored format that docs/replays.md describes.

It is gzip around a line of JSON, and then a line for each player with a letter for each action.
"""

import gzip
import json
import operator
import os
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from pacenv._files import replacing
from pacenv._numbered_files import NumberedFiles
from pacenv.games import GAMES
from pacenv.options import Options
from pacenv.replay._replay import Replay

FORMAT, VERSION = "pacenv-replay", 2
MAX_HEADER_BYTES = 1 << 20
MAX_FRAMES = 10_000_000  # 46 hours of play.
MAX_FILE_BYTES = 1 << 24

_LETTERS = b"-URLD"
_FOREIGN = "not a pacenv replay"
_MAX_PLAYERS = 5
_NOT_IN_VERSION_1 = ("maze_order", "extra_life", "random_start", "events")


def save(replay: Replay, path: str | os.PathLike[str]) -> None:
    """Writes a replay atomically, over any file that is there.

    Raises:
        ValueError: The replay is longer than 10 million frames.
        OSError: The file cannot be written. One that was there is unchanged.
    """
    content = encode(replay)
    with replacing(Path(path)) as scratch:
        scratch.write_bytes(content)


def load(path: str | os.PathLike[str]) -> Replay:
    """Reads a replay of any version.

    Raises:
        ValueError: The file is damaged, truncated or foreign. The message names it and the cause.

    Example::

        score = load("game.replay").outcome()["score"]
    """
    with Path(path).open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    try:
        return decode(content)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


class ReplayFiles(NumberedFiles):
    """Saves to `path`, then to numbered files beside it, and never over a file that is there."""

    def save(self, replay: Replay) -> Path:
        """Writes a replay to the next free name, which it returns and adds to `paths`."""
        return self.write(encode(replay))


def encode(replay: Replay) -> bytes:
    _check_length(replay)
    game_options, options = dict(vars(replay.game)), dict(vars(replay.options))
    version = 1 if game_options.pop("replay_format_1") else VERSION
    for name in _NOT_IN_VERSION_1 if version == 1 else ():
        if options.get(name) == getattr(Options, name, None):
            options.pop(name, None)
    header = {
        "format": FORMAT,
        "version": version,
        "game": replay.game.name,
        "game_options": game_options,
        "options": options,
        "seed": replay.seed,
        "start": None if replay.start is None else replay.start.tobytes().hex(),
        "end": replay.end.tobytes().hex(),
    }
    letters = np.frombuffer(_LETTERS, np.uint8)[np.atleast_2d(replay.actions.T)]
    lines = [json.dumps(header, default=_plain).encode(), *(row.tobytes() for row in letters)]
    return gzip.compress(b"\n".join(lines) + b"\n", compresslevel=6, mtime=0)


def _plain(value: Any) -> object:
    """An option's value of any type that the core takes, as one that JSON has."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "item"):  # NumPy's and PyTorch's numbers.
        return value.item()
    return operator.index(value) if isinstance(value, SupportsIndex) else float(value)


def decode(content: bytes) -> Replay:
    line, _, letters = _unpack(content).partition(b"\n")
    header = _read_header(line)
    try:
        replay = _build(header, letters.removesuffix(b"\n"))
        # The core is the judge of options, snapshots and the number of players.
        replay.outcome()
        replay.make_env()[0].step(np.zeros(replay.actions.shape[1:], np.uint8))
    except KeyError as error:
        raise ValueError(f"the replay is damaged: it lacks {error}") from None
    except (ValueError, TypeError, OverflowError, gymnasium.error.Error) as error:
        cause = str(error)[:200].encode("unicode_escape").decode()  # It may quote the file.
        raise ValueError(f"the replay is damaged: {cause}") from None
    _check_length(replay)
    return replay


def _check_length(replay: Replay) -> None:
    if replay.actions.size * int(replay.options.frameskip) > MAX_FRAMES:
        raise ValueError(f"a replay holds at most {MAX_FRAMES:,} frames, counted for each player")


def _unpack(content: bytes) -> bytes:
    """Never inflates more than a replay can hold."""
    if not content.startswith(b"\x1f\x8b"):
        raise ValueError(_FOREIGN if content else "the file is empty")
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"{_FOREIGN}: those have at most {MAX_FILE_BYTES:,} bytes")
    limit = MAX_HEADER_BYTES + MAX_FRAMES + 1 + _MAX_PLAYERS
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
    if header.get("version") not in (1, VERSION):
        raise ValueError(
            f"its format version is {header.get('version')!r:.20}, and this pacenv reads versions "
            f"1 to {VERSION}; a later pacenv may have made it"
        )
    return header


def _build(header: dict[str, Any], letters: bytes) -> Replay:
    if header["game"] not in GAMES:
        raise ValueError(f"its game {header['game']!r} is not one of {list(GAMES)}")
    if (header["seed"] is None) == (header["start"] is None):
        raise ValueError("it must have either a seed or a first snapshot")
    # Not through the game's `of`, which would take a maze for the name of a file to read.
    game_options: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in dict(header["game_options"]).items()
    }
    return Replay(
        game=GAMES[header["game"]](**game_options, replay_format_1=header["version"] == 1),
        options=Options(**header["options"]),
        seed=header["seed"],
        start=None if header["start"] is None else _snapshot(header["start"]),
        actions=_actions(letters),
        end=_snapshot(header["end"]),
    )


def _actions(letters: bytes) -> NDArray[np.uint8]:
    lines = letters.split(b"\n", _MAX_PLAYERS - 1)
    if any(line.translate(None, delete=_LETTERS) for line in lines):
        raise ValueError(f"its actions must be letters of {_LETTERS.decode()}")
    if len({len(line) for line in lines}) > 1:
        raise ValueError("its players must have as many actions each")
    numbers = bytes.maketrans(_LETTERS, bytes(range(len(_LETTERS))))
    columns = [np.frombuffer(line.translate(numbers), np.uint8) for line in lines]
    return np.column_stack(columns) if len(columns) > 1 else columns[0]


def _snapshot(digits: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(digits), np.uint8)
