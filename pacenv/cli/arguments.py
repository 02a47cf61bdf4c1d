"""The arguments that several commands share, and what they stand for."""

import argparse
import contextlib
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import gymnasium

from pacenv.constants import FRAMES_PER_SECOND
from pacenv.games import GAMES, read_maze
from pacenv.vector import BatchEnv

_FLAGS_OF_ONE_GAME = {"ghosts": "arcade", "mode": "munchkin", "invisible": "munchkin"}


def misuse(message: str) -> argparse.ArgumentError:
    return argparse.ArgumentError(None, message)


def one_line(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return " ".join(str(error).split()) or type(error).__name__


def integer(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or len(text) > len(f"{high}") or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be an integer from {low} to {high}")
        return int(text)

    return parse


def share(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("must be a number from 0 to 1")


def time_in_frames(text: str) -> int:
    minutes, _, seconds = text.rpartition(":")
    try:
        parts = float(minutes or 0), float(seconds)
        if min(parts) >= 0 and not math.isnan(sum(parts)):
            return round((60 * parts[0] + parts[1]) * FRAMES_PER_SECOND)
    except ValueError, OverflowError:
        pass
    raise argparse.ArgumentTypeError("must be a time such as 90, 1:30 or 2.5")


def file_ending_in(*suffixes: str) -> Callable[[str], Path]:
    def parse(text: str) -> Path:
        if Path(text).suffix.lower() not in suffixes:
            raise argparse.ArgumentTypeError(f"the file's name must end in {' or '.join(suffixes)}")
        return Path(text)

    return parse


def names(text: str) -> list[str]:
    """Splits a list at its commas."""
    return [name.strip().lower() for name in text.split(",")]


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the game")
    add = group.add_argument
    add("--game", choices=GAMES, help="default: arcade, unless --maze or --mode is Munchkin's")
    add("--level", type=integer(1, 255), metavar="N", help="the level to start on")
    add("--lives", type=integer(1, 254), metavar="N", help="the lives to start with")
    add("--seed", type=integer(0, 2**64 - 1), metavar="N", help="default: a new one for each game")
    maze = group.add_mutually_exclusive_group()
    maze.add_argument(
        "--maze",
        action="append",
        help="a maze file or a preset's name; repeat it for the games of a mosaic",
    )
    maze.add_argument(
        "--maze-seed",
        type=integer(0, 2**32 - 1),
        metavar="N",
        help="the maze that `pacenv maze generate` makes of this seed",
    )
    add(
        "--ghosts",
        type=names,
        metavar="MIND",
        help="arcade, remake, muncher, random, search, bfs, dfs, ucs, astar or wave; "
        "or four with commas, for Blinky, Pinky, Inky and Clyde",
    )
    add("--cunning", type=share, metavar="SHARE", help="how many of the Munchers' turns are aimed")
    add("--mode", choices=("classic", "arcade"), help="Munchkin's rules (default: classic)")
    add("--invisible", action="store_true", default=None, help="hide Munchkin's walls")


def check_not_read(output: Path, *inputs: str | Path) -> None:
    """Refuses to write over a file that the command reads."""
    for source in inputs:
        with contextlib.suppress(OSError):  # A new file, or the name of a preset.
            if output.samefile(source):
                raise misuse(f"{output} is an input of this command; write to another file")


def make_envs(args: argparse.Namespace, num_envs: int, **options: Any) -> BatchEnv:
    """The batch that the game arguments ask for."""
    own_flags = {flag: game for flag, game in _FLAGS_OF_ONE_GAME.items() if getattr(args, flag)}
    game, mazes = args.game, []
    for word in args.maze or ():
        game, text = read_maze(word, game)
        mazes.append(text)
    game = game or next(iter(own_flags.values()), "arcade")
    for flag, owner in own_flags.items():
        if owner != game:
            raise misuse(f"--{flag} is for --game {owner}, not {game}")
    if args.ghosts and "player" in args.ghosts:
        raise misuse("--ghosts player needs a second player: see pacenv.pettingzoo")

    if args.maze_seed is not None:
        mazes = [GAMES[game].generate_maze(args.maze_seed)]
    given = {
        "start_level": args.level,
        "lives": args.lives,
        "maze": mazes or None,
        "ghosts": args.ghosts[0] if args.ghosts and len(args.ghosts) == 1 else args.ghosts,
        "cunning": args.cunning,
        "mode": args.mode,
        "invisible": args.invisible,
    }
    options |= {name: value for name, value in given.items() if value is not None}
    return cast("BatchEnv", gymnasium.make_vec(GAMES[game].env_id, num_envs, **options))
