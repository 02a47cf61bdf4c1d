"""`pacenv bench`: measures pacenv's speed on this machine. See docs/performance.md."""

import argparse
import ast
import json
from typing import Any

import gymnasium

from pacenv.bench.cases import CASES, Case, speed
from pacenv.bench.report import figure, machine
from pacenv.bench.workloads import CALLS, Setup
from pacenv.games import GAMES

MAX_SECONDS = 3600


def _option(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form NAME=VALUE")
    try:
        return name, ast.literal_eval(value)
    except ValueError, SyntaxError:
        return name, value  # A bare word or a path.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    names = ", ".join(case.name for case in CASES)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {names} (default: all)")
    parser.add_argument("--seconds", type=float, default=1.0, help="time per case (default: 1)")
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    custom = parser.add_argument_group("a case of your own")
    custom.add_argument("--num-envs", type=int, metavar="N", help="games (default: 1000)")
    custom.add_argument("--game", choices=GAMES, help="default: arcade")
    custom.add_argument("--call", choices=CALLS, help="default: step")
    custom.add_argument(
        "--option",
        type=_option,
        action="append",
        metavar="NAME=VALUE",
        help="an option of the environment, such as obs_type=grid or num_threads=2; repeatable",
    )


def _custom_case(args: argparse.Namespace) -> Case:
    call, game, options = args.call or "step", args.game or "arcade", dict(args.option or ())
    games = args.num_envs
    if games is None:
        games = 1 if call == "single" else 1000
    if call == "single" and games != 1:
        raise ValueError(f"--call single plays one game, not {games}")
    words = [call, game, f"num_envs={games}", *(f"{key}={value}" for key, value in options.items())]

    def measure(seconds: float) -> float:
        try:
            return speed(Setup(games, options, GAMES[game].env_id), seconds, call)
        except (TypeError, gymnasium.error.Error) as error:  # Unknown, or not one to time.
            raise ValueError(f"bad --option: {error}") from error

    return Case("custom", ", ".join(words), measure, unit=CALLS[call][1])


def _chosen_cases(args: argparse.Namespace) -> list[Case]:
    by_name = {case.name: case for case in CASES}
    if unknown := [name for name in args.cases if name not in by_name]:
        raise ValueError(f"there is no case {unknown[0]!r}; choose from {', '.join(by_name)}")
    cases = [by_name[name] for name in args.cases]
    if any(value is not None for value in (args.num_envs, args.game, args.call, args.option)):
        cases.append(_custom_case(args))
    return cases or list(CASES)


def _print_table(cases: list[Case], seconds: float) -> None:
    heading = "pacenv {version} on {simd}, {processor}, {cores} cores, Python {python}"
    print(heading.format_map(machine()))
    print("Medians with random actions, resets included; one thread unless stated.\n")
    width = max(len(case.description) for case in cases)
    for case in cases:
        measured = figure(case.run(seconds))
        print(f"{case.name:14} {case.description:{width}} {measured:>16}", flush=True)


def run(args: argparse.Namespace) -> int:
    """Measures the chosen cases, and prints a table or JSON."""
    if not 0 < args.seconds <= MAX_SECONDS:
        raise ValueError(f"--seconds must be above 0 and at most {MAX_SECONDS}, not {args.seconds}")
    cases = _chosen_cases(args)
    if args.json:
        results = [case.run(args.seconds) for case in cases]
        print(json.dumps({"machine": machine(), "results": results}, indent=2))
    else:
        _print_table(cases, args.seconds)
    return 0
