"""The --record flag of play and watch."""

import argparse
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pacenv._signals import uninterrupted
from pacenv.cli.arguments import misuse
from pacenv.replay import ReplayFiles

if TYPE_CHECKING:
    from pacenv.viewer.session import Session
    from pacenv.viewer.timeline import Timeline


def add_record_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--record",
        type=Path,
        metavar="FILE",
        help="save each game as a replay; a name that is taken gets a number, as in game-2.replay",
    )


@contextmanager
def recording(args: argparse.Namespace, session: Session) -> Iterator[None]:
    """Saves each game when it is over or dropped, and the last one however the block ends."""
    if args.record is None:
        yield
        return
    for flag in ("export", "snapshot"):
        if (other := vars(args).get(flag)) and _may_take_name(args.record, other):
            raise misuse(f"--record and --{flag} would both write {other}; give them two names")
    files = ReplayFiles(args.record)
    saved: set[bytes] = set()

    def save(timeline: Timeline) -> None:
        with uninterrupted():
            replay = timeline.latest_replay()
            identity = replay.end.tobytes() + replay.actions.tobytes()
            if len(replay.actions) and identity not in saved:
                path = files.save(replay)
                saved.add(identity)
                with suppress(OSError):  # After SIGHUP, the terminal is gone.
                    print(f"Saved {path}", file=sys.stderr)

    session.on_game_left = save
    try:
        yield
    finally:
        save(session.timeline)


def _may_take_name(record: Path, other: Path) -> bool:
    """Whether `other` is, or leads to, the first recording's file or a numbered one."""
    first = record.parent.resolve() / record.stem
    pattern = rf"{re.escape(str(first))}(-\d+)?{re.escape(record.suffix)}"
    return bool(re.fullmatch(pattern, str(other.resolve())))
