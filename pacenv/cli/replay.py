"""pacenv replay"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from pacenv import replay
from pacenv.agents import Decision
from pacenv.cli import viewing
from pacenv.cli.agents import load_for_snapshots
from pacenv.cli.arguments import misuse
from pacenv.vector import BatchEnv

if TYPE_CHECKING:
    from pacenv.viewer.timeline import Timeline

_DIFFERS = "does not reproduce: its actions do not lead to the state in which the recording ended"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE [options]"
    parser.epilog = (
        "Example: pacenv replay game.replay -o death.gif --from 1:05 --to 1:12 --overlays"
    )
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="from --record, pacenv evaluate or RecordReplay")
    add("--check", action="store_true", help="only describe the game, and test that it reproduces")
    add("--agent", help="show the probabilities and the value that this agent gives at each step")
    viewing.add_view_arguments(parser)
    viewing.add_export_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """A replay that does not reproduce is still shown, but the command fails."""
    file = args.file or viewing.operand_after_overlays(args, any_file=True)
    if not file:
        raise misuse("name the replay's FILE")
    if Path(file).suffix == ".npz" or ".py:" in file:
        raise misuse(f"{file} is an agent, not a replay; watch it with: pacenv watch {file}")
    if args.check and args.export:
        raise misuse("--check and --export exclude each other")
    viewing.check_export_arguments(args, file, args.agent or file)
    game = replay.load(file)
    reproduces = game.reproduces()
    if not reproduces:
        print(f"pacenv replay: {file} {_DIFFERS}", file=sys.stderr)
    if args.check:
        print(f"{file}: {game}{'; it reproduces' if reproduces else ''}")
    else:
        _present(args, game, "" if reproduces else f"This replay {_DIFFERS}")
    return 0 if reproduces else 1


def _present(args: argparse.Namespace, game: replay.Replay, warning: str) -> None:
    from pacenv.viewer.session import Session
    from pacenv.viewer.timeline import Timeline

    timeline = Timeline(game.game, game.options, game.first_state()[None], game.seed)
    view = viewing.make_view(args, game.game, studying=not args.export)
    _play(timeline, game, args.agent)
    if args.export:
        viewing.export(args, timeline, view)
        return
    viewing.check_start(args, timeline)
    timeline.seek(args.start)
    session = Session(timeline.copy, view, steering=False)
    viewing.show(args, session, "--export game.gif writes a film instead", warning)


def _play(timeline: Timeline, game: replay.Replay, agent_name: str | None) -> None:
    """Plays the recorded actions to the episode's end, and notes what an agent makes of each."""
    agent = None
    if agent_name:
        agent = load_for_snapshots(agent_name, BatchEnv(game.game, 1, **vars(game.options)), 0)
    for actions in tqdm(game.actions[:, None], "Playing", unit="step", delay=1):
        decision = Decision(actions)
        if agent:
            _, probabilities, value = agent(timeline.last_snapshots)
            if probabilities is None and value is None:
                raise ValueError(f"{agent_name} gives neither probabilities nor a value to show")
            decision = Decision(actions, probabilities, value)
        timeline.append(decision)
        if timeline.log[-1, 0]["over"]:
            break
