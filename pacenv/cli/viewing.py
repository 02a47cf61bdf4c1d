"""What play, watch and replay share: the window and the export.

The viewer is imported only when needed, so that help and checks work without pygame.
"""

import argparse
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pacenv import agents
from pacenv._files import check_writable
from pacenv.cli.arguments import (
    check_not_read,
    file_ending_in,
    integer,
    misuse,
    names,
    time_in_frames,
)
from pacenv.game import Game

if TYPE_CHECKING:
    from pacenv.viewer.session import Session
    from pacenv.viewer.timeline import Timeline
    from pacenv.viewer.view import View

_OVERLAYS_FOR_STUDY = ("targets", "paths", "killer", "policy", "value")
_EXPORT_SCALE = 2


def add_view_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("what is shown; the window lists its keys").add_argument
    add(
        "--overlays",
        nargs="?",
        const="all",
        metavar="NAMES",
        help="all, none, or names with commas: targets, paths, constructions, circle, grid, "
        "killer, policy, value; Munchkin has targets and headings in place of the first five",
    )
    add("--panel", action=argparse.BooleanOptionalAction, help="the side panel")
    add("--observation", action="store_true", help="the observation, as the agent gets it")
    add(
        "--scale",
        type=integer(1, 16),
        metavar="N",
        help=f"enlargement (default: to fit the desktop, or {_EXPORT_SCALE} in an export)",
    )
    add("--mute", action="store_true", help="start without sound")
    add("--snapshot", type=Path, metavar="FILE", help="a .npy file that F5 writes and F9 reads")


def add_export_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("export, which needs no display").add_argument
    add(
        "-o",
        "--export",
        type=file_ending_in(".gif", ".mp4", ".png"),
        metavar="FILE",
        help="write a .gif or .mp4, or the last frame as a .png, instead of opening a window",
    )
    add("--from", dest="start", type=time_in_frames, default=0, metavar="TIME", help="90 or 1:30")
    add("--to", dest="stop", type=time_in_frames, metavar="TIME", help="default: the game's end")


def operand_after_overlays(args: argparse.Namespace, *, any_file: bool = False) -> str | None:
    """Takes back a file or an agent that argparse has given to a bare --overlays before it."""
    word: str = args.overlays or ""
    if re.search(r"[./:]", word) or word in agents.NAMES or (any_file and Path(word).is_file()):
        args.overlays = "all"
        return word
    return None


def check_export_arguments(args: argparse.Namespace, *inputs: str | Path) -> None:
    if args.stop is not None and not args.export:
        raise misuse("--to is for --export")
    if args.stop is not None and args.stop < args.start:
        raise misuse("--to must not come before --from")
    if args.export:
        check_not_read(args.export, *inputs)
        check_writable(args.export)


def make_view(args: argparse.Namespace, game: Game, *, studying: bool) -> View:
    """Unless the flags say otherwise, whoever is `studying` a game gets overlays and the panel."""
    from pacenv.viewer.view import View, overlays_of

    known = list(overlays_of(game))
    if args.overlays is None:
        usual = _OVERLAYS_FOR_STUDY if studying else () if vars(args).get("export") else ["killer"]
        chosen = [name for name in known if name in usual]
    else:
        chosen = names(args.overlays)
    if unknown := [name for name in chosen if name not in ("all", "none", *known)]:
        raise misuse(
            f"--overlays takes all, none, or some of {','.join(known)}, not {unknown[0]!r}"
        )
    overlays = {name for name in known if name in chosen or "all" in chosen}
    return View(overlays, studying if args.panel is None else args.panel, args.observation)


def show(args: argparse.Namespace, session: Session, instead: str, warning: str = "") -> None:
    """`instead` is what to do without a display."""
    from pacenv.viewer import app
    from pacenv.viewer.window import NoDisplayError

    try:
        app.show(
            session, scale=args.scale, muted=args.mute, snapshot_path=args.snapshot, warning=warning
        )
    except NoDisplayError as error:
        raise OSError(f"{error}; {instead}") from None


def export(args: argparse.Namespace, timeline: Timeline, view: View) -> None:
    from pacenv.viewer.export import export

    check_start(args, timeline)
    stop = timeline.duration if args.stop is None else min(args.stop, timeline.duration)
    export(timeline, view, args.export, range(args.start, stop + 1), args.scale or _EXPORT_SCALE)
    print(f"Saved {args.export}", file=sys.stderr)


def check_start(args: argparse.Namespace, timeline: Timeline) -> None:
    from pacenv.viewer.timeline import clock

    if args.start > timeline.duration:
        raise ValueError(f"--from is past the game's end at {clock(timeline.duration)}")
