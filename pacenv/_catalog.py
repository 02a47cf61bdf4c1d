"""The games, by the names that the command line and replay files give them."""

from collections.abc import Callable
from dataclasses import dataclass

from pacenv import mazes, munchkin_mazes
from pacenv._maze_files import MazeOption
from pacenv.arcade import Arcade
from pacenv.munchkin import Munchkin
from pacenv.options import Game


@dataclass(frozen=True)
class Entry:
    env_id: str
    game_type: type[Arcade] | type[Munchkin]
    generate_maze: Callable[[int], str]
    resolve_maze: Callable[[MazeOption], list[str]]
    maze_names: tuple[str, ...]


GAMES = {
    "arcade": Entry("pacenv:ArcadePacman-v0", Arcade, mazes.generate, mazes.resolve, ("arcade",)),
    "munchkin": Entry(
        "pacenv:Munchkin-v0",
        Munchkin,
        munchkin_mazes.generate,
        munchkin_mazes.resolve,
        (*munchkin_mazes.PRESETS, "random", "sequence"),
    ),
}


def name_of(game: Game) -> str:
    return next(name for name, entry in GAMES.items() if isinstance(game, entry.game_type))


def game_of_text(maze: str) -> str:
    """Whose maze a text is, even a faulty one: the commoner kind of wall decides."""
    return "munchkin" if maze.count("+") > maze.count("#") else "arcade"
