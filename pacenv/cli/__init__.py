"""The `pacenv` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

import pacenv
from pacenv import bench
from pacenv._signals import Terminated, raising_terminated
from pacenv.cli import evaluate, maze, play, replay, watch
from pacenv.cli.arguments import one_line

FAILURE, MISUSE = 1, 2
_SIGNALLED = 128  # As in a shell, the status is this plus the signal's number.

_COMMANDS = {
    "play": (play, "play with the keyboard or a gamepad"),
    "watch": (watch, "watch an agent play one game, or a mosaic of a batch"),
    "evaluate": (evaluate, "score agents on many games, and write a report"),
    "replay": (replay, "open, check or export a recorded game"),
    "maze": (maze, "generate, check, preview and edit mazes"),
    "bench": (bench, "measure the environment's speed on this machine"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(MISUSE, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _parser() -> _Parser:
    parser = _Parser(
        prog="pacenv",
        description="Arcade Pac-Man and Munchkin, for people and for agents.",
        epilog="The exit status is 0 for success, 1 for a failure and 2 for wrong usage.",
    )
    parser.add_argument("--version", action="version", version=f"pacenv {pacenv.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for name, (module, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        module.add_arguments(command)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit status."""
    parser = _parser()
    args = parser.parse_args(arguments)
    if args.command is None:
        parser.print_help(sys.stderr)
        return MISUSE
    try:
        with raising_terminated():
            status: int = _COMMANDS[args.command][0].run(args)
        sys.stdout.flush()
    except KeyboardInterrupt as interrupt:
        return _SIGNALLED + (
            interrupt.number if isinstance(interrupt, Terminated) else signal.SIGINT
        )
    except BrokenPipeError:  # As in `pacenv maze generate | head`. The last flush must not fail.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _SIGNALLED + signal.SIGPIPE
    except (argparse.ArgumentError, OSError, ValueError, ImportError, MemoryError) as error:
        print(f"pacenv {args.command}: {one_line(error)}", file=sys.stderr)
        return MISUSE if isinstance(error, argparse.ArgumentError) else FAILURE
    return status
