"""pacenv watch"""

import argparse
from typing import TYPE_CHECKING, get_args

from pacenv.cli import arguments, viewing
from pacenv.cli.arguments import integer, misuse, share
from pacenv.cli.pilots import make_pilot
from pacenv.options import ObsType, Options

if TYPE_CHECKING:
    from pacenv.viewer.session import Session

MAX_GAMES = 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: pacenv watch my_agent.py:act --num-envs 9 --obs-type grid"
    parser.add_argument(
        "agent",
        nargs="?",
        default="heuristic",
        help="random, heuristic (the default), planner, a policy file, or a function from a batch "
        "of observations to actions, as module:callable or file.py:callable",
    )
    viewing.add_record_argument(parser)
    add = parser.add_argument_group("what the agent gets").add_argument
    add(
        "-n", "--num-envs", type=integer(1, MAX_GAMES), default=1, metavar="N", help="games at once"
    )
    default = "(default: %(default)s)"
    add("--obs-type", choices=get_args(ObsType.__value__), default=Options.obs_type, help=default)
    for flag, parse, value, metavar, meaning in (
        ("--frameskip", integer(1, 255), Options.frameskip, "N", "frames per step"),
        ("--stack", integer(1, 64), Options.stack_num, "N", "observations stacked"),
        ("--sticky", share, Options.repeat_action_probability, "P", "how often actions stick"),
    ):
        add(flag, type=parse, default=value, metavar=metavar, help=f"{meaning} {default}")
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

    envs = arguments.make_envs(
        args,
        args.num_envs,
        obs_type=args.obs_type,
        frameskip=args.frameskip,
        stack_num=args.stack,
        repeat_action_probability=args.sticky,
    )
    begin = new_games(envs, args.seed)
    view = viewing.make_view(args, begin(), debugging=not args.export)
    pilot = make_pilot(args.agent, envs, args.seed)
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
