"""pacenv replay"""

import argparse
import sys
from pathlib import Path

from pacenv import replay
from pacenv.cli import viewing
from pacenv.cli.arguments import misuse

_DIFFERS = "does not reproduce: its actions do not lead to the state in which the recording ended"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Example: pacenv replay game.replay -o death.gif --from 1:05 --to 1:12 --overlays"
    )
    parser.add_argument("file", type=Path, help="from --record or pacenv.replay.RecordReplay")
    parser.add_argument(
        "--check", action="store_true", help="only describe the game, and test that it reproduces"
    )
    viewing.add_view_arguments(parser)
    viewing.add_export_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """A replay that does not reproduce is still shown, but the command fails."""
    if args.check and args.export:
        raise misuse("--check and --export exclude each other")
    viewing.check_export_arguments(args, args.file)
    game = replay.load(args.file)
    reproduces = game.reproduces()
    if not reproduces:
        print(f"pacenv replay: {args.file} {_DIFFERS}", file=sys.stderr)
    if args.check:
        end = game.outcome()
        print(
            f"{args.file}: {game.game.name}, {len(game.actions)} steps, "
            f"score {end['score']}, level {end['level']}, lives {end['lives']}"
            + ("; it reproduces" if reproduces else "")
        )
    else:
        _present(args, game, "" if reproduces else f"This replay {_DIFFERS}")
    return 0 if reproduces else 1


def _present(args: argparse.Namespace, game: replay.Replay, warning: str) -> None:
    from pacenv.viewer.session import Session
    from pacenv.viewer.timeline import Timeline

    timeline = Timeline.of_replay(game)
    view = viewing.make_view(args, timeline, debugging=not args.export)
    if args.export:
        viewing.export(args, timeline, view)
        return
    viewing.check_start(args, timeline)
    timeline.seek(args.start)
    session = Session(timeline.copy, view, steering=False)
    viewing.show(args, session, "--export game.gif writes a film instead", warning)
