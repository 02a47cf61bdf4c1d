"""pacenv evaluate"""

import argparse
import contextlib
import json
import sys
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pacenv import agents
from pacenv._files import check_writable
from pacenv._signals import uninterrupted
from pacenv.cli import arguments
from pacenv.cli.agents import AGENT_HELP, add_agent_arguments, load_agent
from pacenv.cli.arguments import integer, misuse, one_line
from pacenv.vector import BatchEnv

MAX_GAMES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        f"The games have the seeds from {agents.EVALUATION_SEED} up, unless --seed gives the "
        "first. Example: pacenv evaluate heuristic runs/ppo/policy.npz --out runs/report"
    )
    add = parser.add_argument
    add("agents", nargs="+", metavar="AGENT", help=f"{AGENT_HELP}; several are compared")
    add("--games", type=integer(1, MAX_GAMES), default=1000, metavar="N", help="default: 1000")
    add("--out", type=Path, metavar="DIR", help="write report.html and its replays there")
    add("--overwrite", action="store_true", help="replace a report that is in DIR")
    add("--json", action="store_true", help="print the summary as JSON")
    add_agent_arguments(parser)
    arguments.add_game_arguments(parser)
    parser.set_defaults(seed=agents.EVALUATION_SEED)


def run(args: argparse.Namespace) -> int:
    """An agent that fails does not stop the others, but the command fails."""
    if len(set(args.agents)) < len(args.agents):
        raise misuse("an agent is named twice")
    if args.overwrite and not args.out:
        raise misuse("--overwrite is for --out")
    envs = arguments.make_envs(args, args.games)
    results: dict[str, agents.Results] = {}
    stops: dict[str, BaseException] = {}
    with contextlib.redirect_stdout(sys.stderr):  # What agents print must not spoil the summary.
        loaded = {name: load_agent(name, envs, args.seed) for name in args.agents}
        if args.out:
            _prepare_folder(args.out, args.overwrite)
        for name, agent in loaded.items():
            try:
                results[name] = _evaluate(name, agent, envs, args)
            except (Exception, KeyboardInterrupt, SystemExit) as error:
                stops[name] = error
                if isinstance(ended := getattr(error, "results", None), agents.Results):
                    results[name] = ended
                if isinstance(error, KeyboardInterrupt):
                    break

    notes = [_stop_note(name, error, results.get(name)) for name, error in stops.items()]
    for note in notes:
        with contextlib.suppress(OSError):  # After SIGHUP there may be no terminal.
            print(f"pacenv evaluate: {note}", file=sys.stderr)
    page = None
    try:
        if args.out and results:
            from pacenv.agents import report

            with uninterrupted():
                page = report.write(results, args.out, overwrite=args.overwrite, notes=notes)
    finally:
        print(_json(results, notes, page) if args.json else _text(results, page), end="")
    for stop in stops.values():
        if isinstance(stop, KeyboardInterrupt):
            raise stop
    return 1 if stops else 0


def _prepare_folder(folder: Path, overwrite: bool) -> None:
    """Finds out before any game is played whether the report can be written."""
    from pacenv.agents import report

    page = folder / report.FILE_NAME
    if page.exists() and not overwrite:
        raise ValueError(f"{page} exists; choose another --out, or add --overwrite")
    folder.mkdir(parents=True, exist_ok=True)
    check_writable(page)


def _evaluate(
    name: str, agent: agents.Agent, envs: BatchEnv, args: argparse.Namespace
) -> agents.Results:
    seconds_between = 0.1 if sys.stderr.isatty() else 10  # A log should stay short.
    with tqdm(
        desc=name, total=args.games, unit="game", miniters=0, mininterval=seconds_between
    ) as bar:
        return agents.evaluate(
            agent,
            envs,
            args.seed,
            record=args.out is not None,
            progress=lambda ended: bar.update(ended - bar.n),
        )


def _stop_note(name: str, error: BaseException, ended: agents.Results | None) -> str:
    if isinstance(error, KeyboardInterrupt):
        cause = f"was interrupted by {str(error) or 'Ctrl-C'}"
    elif isinstance(error, SystemExit):
        cause = f"called exit({error})"
    else:
        cause = f"failed: {one_line(error).removeprefix(f'{name}: ')}"
    kept = (
        f"Games that had ended, and are kept: {len(ended.score):,}"
        if ended
        else "No game had ended"
    )
    return f"{name} {cause}. {kept}."


def _text(results: dict[str, agents.Results], page: Path | None) -> str:
    lines, first = [], next(iter(results), "")
    for name, own in results.items():
        lines.append(f"{name}: {own}")
        lines.append(f"  mean {own.mean}, interquartile mean {own.interquartile_mean}")
        if name != first and (difference := own.difference(results[first])):
            lines.append(f"  gain over {first} on the same seeds {difference}")
    if any(len(own.score) > 1 for own in results.values()):
        lines.append("The ranges are 95% confidence intervals.")
    if page:
        lines.append(f"Wrote {page}")
    return "".join(f"{line}\n" for line in lines)


def _json(results: dict[str, agents.Results], notes: list[str], page: Path | None) -> str:
    entries: list[dict[str, Any]] = []
    for name, own in results.items():
        difference = own.difference(next(iter(results.values()))) if entries else None
        entries.append(
            {"agent": name, **own.summary(), "gain_over_first": difference and difference._asdict()}
        )
    return (
        json.dumps({"agents": entries, "stopped": notes, "report": page and str(page)}, indent=2)
        + "\n"
    )
