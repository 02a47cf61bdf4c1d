"""pacenv maze"""

import argparse
import secrets
import sys
from pathlib import Path
from typing import cast

import gymnasium

from pacenv._files import replacing
from pacenv.cli.arguments import check_not_read, file_ending_in, integer, misuse, one_line
from pacenv.games import GAMES, read_maze
from pacenv.vector import BatchEnv

# Two characters for each of the text's, because a terminal's are about twice as high as wide.
_BLOCKS = {
    "arcade": {"#": "██", "-": "--", ".": " ·", "o": "()"},
    "munchkin": {"+": "██", "-": "██", "|": "██", "@": "[]"},
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Example: pacenv maze generate --seed 7 -o mine.txt; pacenv play --maze mine.txt"
    )
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def add_action(name: str, summary: str, default_game: str) -> argparse.ArgumentParser:
        action = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        action.add_argument("--game", choices=GAMES, help=f"default: {default_game}")
        return action

    generate = add_action("generate", "print a new maze", "arcade")
    generate.add_argument(
        "--seed", type=integer(0, 2**32 - 1), metavar="N", help="default: a new one, which it names"
    )
    generate.add_argument("-o", "--output", type=Path, metavar="FILE", help="write it to a file")
    generate.add_argument("--force", action="store_true", help="overwrite that file if it exists")
    generate.set_defaults(act=_generate)

    check = add_action("check", "say what is wrong with mazes, if anything", "as each text shows")
    check.add_argument("mazes", nargs="+", metavar="FILE")
    check.set_defaults(act=_check)

    preview = add_action("preview", "draw a maze in the terminal or as a picture", "as it shows")
    preview.add_argument("maze", help="a file or a preset's name")
    preview.add_argument(
        "-o", "--output", type=file_ending_in(".png"), metavar="FILE", help="write a .png instead"
    )
    preview.add_argument(
        "--scale", type=integer(1, 8), default=2, metavar="N", help="its enlargement (default: 2)"
    )
    preview.set_defaults(act=_preview)

    edit = add_action(
        "edit", "edit a maze in a window", "as it shows; munchkin for a new file that is no .lay"
    )
    edit.add_argument("file", help="a maze file, or the name of a new one")
    edit.add_argument("--from", dest="start", metavar="MAZE", help="begin with this preset or file")
    edit.set_defaults(act=_edit)


def run(args: argparse.Namespace) -> int:
    return args.act(args) or 0


def _generate(args: argparse.Namespace) -> None:
    if args.output and args.output.exists() and not args.force:
        raise ValueError(f"{args.output} exists; --force overwrites it")
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    text = GAMES[args.game or "arcade"].generate_maze(seed)
    if args.output:
        with replacing(args.output) as scratch:
            scratch.write_text(text, encoding="utf-8")
    else:
        print(text, end="")
    if args.seed is None:
        print(f"The seed is {seed}", file=sys.stderr)


def _check(args: argparse.Namespace) -> int:
    faults = 0
    for maze in args.mazes:
        try:
            game, _ = read_maze(maze, args.game)
        except (ValueError, OSError) as error:
            print(one_line(error), file=sys.stderr)
            faults += 1
        else:
            print(f"{maze}: a sound {game} maze")
    return min(faults, 1)


def _preview(args: argparse.Namespace) -> None:
    game, text = read_maze(args.maze, args.game)
    if args.output:
        check_not_read(args.output, args.maze)
        _draw(game, text, args.output, args.scale)
        return
    if text in GAMES[game].mazes.named:
        raise misuse(f"{text} stands for a maze that changes with the level; name a single one")
    lines = GAMES[game].mazes.rows(text)
    blocks = "\n".join("".join(_BLOCKS[game].get(c, f"{c} ") for c in line) for line in lines)
    try:
        print(blocks)
    except UnicodeEncodeError:  # The terminal has no blocks.
        print("\n".join(lines))


def _draw(game: str, text: str, path: Path, scale: int) -> None:
    from pacenv.viewer.app import new_games
    from pacenv.viewer.export import export
    from pacenv.viewer.view import View

    envs = cast("BatchEnv", gymnasium.make_vec(GAMES[game].env_id, 1, maze=text))
    export(new_games(envs, seed=0)(), View(panel=False), path, range(1), scale)


def _edit(args: argparse.Namespace) -> None:
    from pacenv.editor import edit

    edit(args.file, args.game, args.start)
