"""The arguments that several commands share, and what they stand for."""

import argparse
import contextlib
import dataclasses
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, cast

import gymnasium

from pacenv.constants import FRAMES_PER_SECOND, MINDS
from pacenv.game import Game
from pacenv.games import GAMES, read_maze
from pacenv.vector import BatchEnv

_MOST_GENERATED_MAZES = 10_000

# The flag of each option of the environments. The core checks their values.
_FLAGS = {
    "start_level": "--level",
    "lives": "--lives",
    "extra_life": "--no-extra-life",
    "random_start": "--random-start",
    "maze_order": "--maze-order",
    "ghosts": "--ghosts",
    "cunning": "--cunning",
    "mode": "--mode",
    "invisible": "--invisible",
    "obs_type": "--obs-type",
    "frameskip": "--frameskip",
    "stack_num": "--stack",
    "repeat_action_probability": "--sticky",
}


def misuse(message: str) -> argparse.ArgumentError:
    """An error that ends the command with the status for wrong usage."""
    return argparse.ArgumentError(None, message)


def one_line(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return " ".join(str(error).split()) or type(error).__name__


def integer(low: int, high: int) -> Callable[[str], int]:
    """Parses a flag whose limits are the command's own, and not the core's."""

    def parse(text: str) -> int:
        if not text.isdecimal() or len(text) > len(f"{high}") or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be an integer from {low} to {high}")
        return int(text)

    return parse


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


def _minds(text: str) -> str | list[str]:
    minds = names(text)
    if "player" in minds:
        raise argparse.ArgumentTypeError("player needs a second player: see pacenv.pettingzoo")
    return minds[0] if len(minds) == 1 else minds


def add_option(group: argparse._ArgumentGroup, option: str, meaning: str, **keywords: Any) -> None:
    """Adds the flag of an option of the environments. `make_envs` passes it on if it is given."""
    group.add_argument(_FLAGS[option], dest=option, default=None, help=meaning, **keywords)


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds --seed, and the flags from which `make_envs` chooses the game."""
    group = parser.add_argument_group("the game")
    add = group.add_argument
    add("--game", choices=GAMES, help="default: arcade, unless a maze or a flag is Munchkin's")
    add("--seed", type=int, metavar="N", help="the seed of the first game")
    add_option(group, "start_level", "the level to start on", type=int, metavar="N")
    add_option(group, "lives", "the lives to start with", type=int, metavar="N")
    add_option(group, "extra_life", "never give an extra life", action="store_false")
    add_option(group, "random_start", "begin each game on a random tile", action="store_true")
    maze = group.add_mutually_exclusive_group()
    maze.add_argument(
        "--maze",
        action="append",
        help="a maze file, which may be a Berkeley .lay, or a preset's name; repeat it for several",
    )
    maze.add_argument(
        "--maze-seed",
        type=int,
        metavar="N",
        help="the maze that `pacenv maze generate` makes of this seed",
    )
    add(
        "--maze-count",
        type=integer(1, _MOST_GENERATED_MAZES),
        metavar="N",
        help="a pool of N generated mazes, whose seeds begin at --maze-seed or 0",
    )
    add_option(
        group,
        "maze_order",
        "fixed deals the mazes across the games; random draws one for each new game "
        "(default: random for a pool, or for more mazes than games)",
        metavar="ORDER",
    )
    add_option(
        group,
        "ghosts",
        f"{', '.join(mind for mind in MINDS if mind != 'player')} or search; "
        "or four with commas, for Blinky, Pinky, Inky and Clyde",
        type=_minds,
        metavar="MIND",
    )
    add_option(group, "cunning", "the share of a Muncher's turns that aim", type=float, metavar="P")
    add_option(group, "mode", "Munchkin's rules: classic (the default) or arcade")
    add_option(group, "invisible", "hide Munchkin's walls", action="store_true")


def check_not_read(output: Path, *inputs: str | Path) -> None:
    """Refuses to write over a file that the command reads."""
    for source in inputs:
        with contextlib.suppress(OSError):  # A new file, or the name of a preset.
            if output.samefile(source):
                raise misuse(f"{output} is an input of this command; write to another file")


@contextlib.contextmanager
def as_misuse(flag: str = "") -> Iterator[None]:
    """Reports a value that the core refuses as wrong usage, in the terms of the command line."""
    try:
        yield
    except ValueError as error:
        option, _, rest = str(error).partition(" ")
        flag = flag or _FLAGS.get(option, "")
        named = option in _FLAGS or option == "seed"
        raise misuse(f"{flag} {rest}" if flag and named else str(error)) from None


def make_envs(args: argparse.Namespace, num_envs: int, **options: Any) -> BatchEnv:
    """Makes the batch that the flags ask for, and resets it with --seed.

    A flag that is given takes the place of the same option in `options`.
    """
    given = {name: value for name in _FLAGS if (value := getattr(args, name, None)) is not None}
    name, mazes = args.game, []
    for word in args.maze or ():
        name, text = read_maze(word, name)
        mazes.append(text)
    for option in given:
        owners = [game.name for game in GAMES.values() if option in _own_options(game)]
        if len(owners) == 1 and (name := name or owners[0]) != owners[0]:
            raise misuse(f"{_FLAGS[option]} is for --game {owners[0]}, not {name}")
    game = GAMES[name or next(iter(GAMES))]

    if args.maze_count and mazes:
        raise misuse("--maze-count generates mazes, and cannot be given with --maze")
    if args.maze_count or args.maze_seed is not None:
        with as_misuse("--maze-seed"):
            first = args.maze_seed or 0
            mazes = [game.generate_maze(first + index) for index in range(args.maze_count or 1)]
    if mazes:
        given["maze"] = mazes
    if args.maze_count or len(mazes) > num_envs:
        given.setdefault("maze_order", "random")
    with as_misuse():
        envs = cast("BatchEnv", gymnasium.make_vec(game.env_id, num_envs, **options | given))
    with as_misuse("--seed"):
        envs.reset(seed=args.seed)
    return envs


def _own_options(game: type[Game]) -> list[str]:
    return [field.name for field in dataclasses.fields(game)]
