"""pacenv watch"""

import argparse
from typing import TYPE_CHECKING, Any

import numpy as np

from pacenv.cli import arguments, viewing
from pacenv.cli.agents import AGENT_HELP, add_agent_arguments, load_agent
from pacenv.cli.arguments import integer, misuse

if TYPE_CHECKING:
    from pacenv.viewer.session import Session

MAX_GAMES = 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: pacenv watch my_agent.py:act --num-envs 9 --obs-type grid"
    add = parser.add_argument
    add("agent", nargs="?", default="heuristic", help=f"{AGENT_HELP} (default: heuristic)")
    add(
        "-n", "--num-envs", type=integer(1, MAX_GAMES), default=1, metavar="N", help="games at once"
    )
    viewing.add_record_argument(parser)
    add_agent_arguments(parser)
    arguments.add_game_arguments(parser)
    viewing.add_view_arguments(parser)
    viewing.add_export_arguments(parser)


def run(args: argparse.Namespace) -> int:
    viewing.check_export_arguments(args, args.agent, *args.maze or ())
    if args.start and not args.export:
        raise misuse("--from is for --export")
    if args.record and args.num_envs > 1:
        raise misuse("--record takes one game at a time; slot i plays the game of --seed plus i")

    from pacenv.viewer.app import new_games
    from pacenv.viewer.session import Session

    envs = arguments.make_envs(args, args.num_envs)
    begin = new_games(envs, args.seed)
    view = viewing.make_view(args, begin(), debugging=not args.export)
    agent = load_agent(args.agent, envs, args.seed)

    def pilot(snapshots: Any) -> Any:
        actions = np.array(agent(envs.restore_state(snapshots)))
        if actions.shape != (envs.num_envs,) or actions.dtype.kind not in "iu":
            raise ValueError(f"{args.agent} must return integers, in shape ({envs.num_envs},)")
        return actions

    session = Session(begin, view, False, pilot, on_game_left=viewing.recorder(args.record))
    if args.export:
        _play_unseen(session, args.stop)
        viewing.export(args, session.timeline, view)
    else:
        viewing.show(args, session, "--export game.gif writes a film instead")
    return 0


def _play_unseen(session: Session, stop: int | None) -> None:
    """Plays until the time `stop`, or until each slot has finished a game."""
    from tqdm import tqdm

    from pacenv.viewer.timeline import OVER

    timeline, pilot = session.timeline, session.pilot
    assert pilot
    unfinished = set(range(timeline.count))
    with tqdm(desc="Playing", unit="step", delay=1) as progress:
        while unfinished and (stop is None or timeline.duration < stop):
            timeline.extend(pilot(timeline.last_snapshots())[None])
            unfinished = {slot for slot in unfinished if not timeline.last_endings(slot) & OVER}
            progress.update()
    session.on_game_left(timeline)
