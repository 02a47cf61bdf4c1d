"""pacenv play"""

import argparse

from pacenv.cli import arguments, viewing
from pacenv.cli.recording import add_record_argument, recording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: pacenv play --level 5 --ghosts search --record game.replay"
    add_record_argument(parser)
    arguments.add_game_arguments(parser)
    viewing.add_view_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from pacenv.viewer.app import HUMAN_OPTIONS, new_games
    from pacenv.viewer.session import Session

    envs = arguments.make_envs(args, 1, **HUMAN_OPTIONS)
    view = viewing.make_view(args, envs.game, studying=False)
    session = Session(new_games(envs, args.seed), view, steering=True)
    with recording(args, session):
        viewing.show(args, session, "`pacenv watch --export game.gif` needs none")
    return 0
