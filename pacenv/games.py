"""The games, by the names that the command line and replay files give them."""

import os

from pacenv._maze_files import read_text
from pacenv.arcade import Arcade
from pacenv.game import Game
from pacenv.munchkin import Munchkin

GAMES: dict[str, type[Game]] = {game.name: game for game in (Arcade, Munchkin)}
_GAME_OF_PRESET = {preset: game for game, entry in GAMES.items() for preset in entry.mazes.named}


def game_of_id(env_id: str) -> type[Game]:
    """The descriptor of an environment's id, which may begin with "pacenv:"."""
    by_id = {game.env_id.removeprefix("pacenv:"): game for game in GAMES.values()}
    if not isinstance(env_id, str) or env_id.removeprefix("pacenv:") not in by_id:
        raise ValueError(f"env_id must be one of {tuple(by_id)}, not {env_id!r}")
    return by_id[env_id.removeprefix("pacenv:")]


def game_of_text(maze: str) -> str:
    """Whose maze a text is, even a faulty one: the commoner kind of wall decides."""
    return "munchkin" if maze.count("+") > maze.count("#") + maze.count("%") else "arcade"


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
