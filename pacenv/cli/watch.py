"""pacenv watch"""

import argparse
from typing import TYPE_CHECKING

import numpy as np
from tqdm import tqdm

from pacenv.cli import arguments, viewing
from pacenv.cli.agents import AGENT_HELP, add_agent_arguments, load_for_snapshots
from pacenv.cli.arguments import integer, misuse
from pacenv.cli.recording import add_record_argument, recording

if TYPE_CHECKING:
    from pacenv.viewer.session import Session

MAX_GAMES = 64
_DEFAULT_AGENT = "heuristic"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: pacenv watch my_agent.py:act --num-envs 9 --obs-type grid"
    add = parser.add_argument
    add("agent", nargs="?", help=f"{AGENT_HELP} (default: {_DEFAULT_AGENT})")
    add(
        "-n", "--num-envs", type=integer(1, MAX_GAMES), default=1, metavar="N", help="games at once"
    )
    add_record_argument(parser)
    add_agent_arguments(parser)
    arguments.add_game_arguments(parser)
    viewing.add_view_arguments(parser)
    viewing.add_export_arguments(parser)


def run(args: argparse.Namespace) -> int:
    name = args.agent or viewing.operand_after_overlays(args) or _DEFAULT_AGENT
    viewing.check_export_arguments(args, name, *args.maze or ())
    if args.start and not args.export:
        raise misuse("--from is for --export")
    if args.record and args.num_envs > 1:
        raise misuse("--record takes one game at a time; `pacenv evaluate --out` keeps many")
    envs = arguments.make_envs(args, args.num_envs)
    agent = load_for_snapshots(name, envs, args.seed)

    from pacenv.viewer.app import new_games
    from pacenv.viewer.session import Session

    view = viewing.make_view(args, envs.game, studying=not args.export)
    session = Session(new_games(envs, args.seed), view, steering=False, agent=agent)
    with recording(args, session):
        if args.export:
            _play_unseen(session, args.stop)
        else:
            viewing.show(args, session, "--export game.gif writes a film instead")
    if args.export:
        viewing.export(args, session.timeline, view)
    return 0


def _play_unseen(session: Session, stop: int | None) -> None:
    """Plays until the time `stop`, or until each slot has finished a game."""
    timeline = session.timeline
    finished = np.zeros(timeline.count, bool)
    with tqdm(desc="Playing", unit="step", delay=1) as progress:
        while not finished.all() and (stop is None or timeline.duration < stop):
            session.play_step()
            finished |= timeline.log[-1]["over"]
            progress.update()
