"""What play, watch and replay share: the window, the export and the recording.

The viewer is imported only when needed, so that help and checks work without pygame.
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pacenv._files import check_writable
from pacenv.cli.arguments import (
    check_not_read,
    file_ending_in,
    integer,
    misuse,
    names,
    time_in_frames,
)
from pacenv.replay._recording import ReplayFiles

if TYPE_CHECKING:
    from pacenv.viewer.scene import View
    from pacenv.viewer.session import Session
    from pacenv.viewer.timeline import Timeline

_OVERLAYS_AT_FIRST = ("targets", "paths")


def add_view_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the window, which lists its keys")
    group.add_argument(
        "--overlays",
        type=names,
        nargs="?",
        const=["all"],
        metavar="NAMES",
        help="all, none, or some of targets,paths,constructions,circle,grid "
        "(for Munchkin: targets,headings)",
    )
    group.add_argument("--panel", action=argparse.BooleanOptionalAction, help="the side panel")
    group.add_argument(
        "--snapshot", type=Path, metavar="FILE", help="a .npy file that F5 writes and F9 reads"
    )


def add_record_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--record",
        type=Path,
        metavar="FILE",
        help="save each game as a replay; a name that is taken gets a number, as in game-2.replay",
    )


def add_export_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("export, which needs no display")
    add = group.add_argument
    add(
        "-o",
        "--export",
        type=file_ending_in(".gif", ".mp4", ".png"),
        metavar="FILE",
        help="write a .gif or .mp4, or the last frame as a .png, instead of opening a window",
    )
    add("--from", dest="start", type=time_in_frames, default=0, metavar="TIME", help="90 or 1:30")
    add("--to", dest="stop", type=time_in_frames, metavar="TIME", help="default: the game's end")
    add("--scale", type=integer(1, 8), default=2, metavar="N", help="enlargement (default: 2)")


def check_export_arguments(args: argparse.Namespace, *inputs: str | Path) -> None:
    if args.stop is not None and not args.export:
        raise misuse("--to is for --export")
    if args.stop is not None and args.stop < args.start:
        raise misuse("--to must not come before --from")
    if args.export:
        check_not_read(args.export, *inputs)
        check_writable(args.export)


def make_view(args: argparse.Namespace, timeline: Timeline, *, debugging: bool) -> View:
    from pacenv.viewer.scene import View, skin_of

    known = list(skin_of(timeline.game).overlays)
    chosen = args.overlays or [name for name in known if debugging and name in _OVERLAYS_AT_FIRST]
    if unknown := [name for name in chosen if name not in ("all", "none", *known)]:
        raise misuse(
            f"--overlays takes all, none, or some of {','.join(known)}, not {unknown[0]!r}"
        )
    overlays = {name for name in known if name in chosen or "all" in chosen}
    return View(overlays, panel=debugging if args.panel is None else args.panel)


def recorder(path: Path | None) -> Callable[[Timeline], None]:
    """Saves the latest game of each timeline that it is given, unless it has saved that before."""
    if path is None:
        return lambda timeline: None
    files = ReplayFiles(path)
    saved: set[bytes] = set()

    def record(timeline: Timeline) -> None:
        replay = timeline.latest_replay()
        identity = replay.end.tobytes() + replay.actions.tobytes()
        if len(replay.actions) and identity not in saved:
            print(f"Saved {files.save(replay)}", file=sys.stderr)
            saved.add(identity)

    return record


def show(args: argparse.Namespace, session: Session, instead: str, warning: str = "") -> None:
    """`instead` is what to do without a display."""
    from pacenv.viewer import app
    from pacenv.viewer.window import NoDisplayError

    try:
        app.show(session, args.snapshot, warning)
    except NoDisplayError as error:
        raise OSError(f"{error}; {instead}") from None


def export(args: argparse.Namespace, timeline: Timeline, view: View) -> None:
    from pacenv.viewer.export import export

    check_start(args, timeline)
    stop = timeline.duration if args.stop is None else min(args.stop, timeline.duration)
    export(timeline, view, args.export, range(args.start, stop + 1), args.scale)
    print(f"Saved {args.export}", file=sys.stderr)


def check_start(args: argparse.Namespace, timeline: Timeline) -> None:
    from pacenv.viewer.timeline import clock

    if args.start > timeline.duration:
        raise ValueError(f"--from is past the game's end at {clock(timeline.duration)}")
