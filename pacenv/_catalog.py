"""The games, by the names that the command line and replay files give them."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from pacenv import mazes, munchkin_mazes
from pacenv._maze_files import MazeReader, read_text
from pacenv.arcade import Arcade
from pacenv.munchkin import Munchkin
from pacenv.options import Game


@dataclass(frozen=True)
class Entry:
    env_id: str
    game_type: type[Arcade] | type[Munchkin]
    generate_maze: Callable[[int], str]
    mazes: MazeReader


GAMES = {
    "arcade": Entry("pacenv:ArcadePacman-v0", Arcade, mazes.generate, mazes.READER),
    "munchkin": Entry(
        "pacenv:Munchkin-v0", Munchkin, munchkin_mazes.generate, munchkin_mazes.READER
    ),
}
_GAME_OF_PRESET = {preset: game for game, entry in GAMES.items() for preset in entry.mazes.named}


def name_of(game: Game) -> str:
    return next(name for name, entry in GAMES.items() if isinstance(game, entry.game_type))


def game_of_text(maze: str) -> str:
    """Whose maze a text is, even a faulty one: the commoner kind of wall decides."""
    return "munchkin" if maze.count("+") > maze.count("#") else "arcade"


def read_maze(word: str, game: str | None = None, *, check: bool = True) -> tuple[str, str]:
    """The game and the text of a maze that a command line names.

    A file comes before a preset of the same name. It is read once, since it may be a pipe.
    """
    if word in _GAME_OF_PRESET and not os.path.isfile(word):  # noqa: PTH113
        owner = _GAME_OF_PRESET[word]
        if game not in (None, owner):
            raise ValueError(f"the preset {word!r} is for --game {owner}, not {game}")
        return owner, GAMES[owner].mazes.named[word]
    if "\n" in word:
        text, label = word, "maze"
    elif os.path.exists(word):  # noqa: PTH110 (Path takes "" for the current folder)
        text, label = read_text(word), word
    else:
        presets = ", ".join(_GAME_OF_PRESET)
        raise ValueError(f"there is no file {word!r}, and the presets are {presets}")
    game = game or game_of_text(text)
    return game, GAMES[game].mazes.checked(text, label) if check else text
