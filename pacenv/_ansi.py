"""A game as coloured text for a terminal. Each game says what stands where."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Colour(IntEnum):
    """Of the sixteen that all terminals have."""

    RED = 91
    GREEN = 92
    ORANGE = 33
    YELLOW = 93
    DARK_BLUE = 34
    BLUE = 94
    PINK = 95
    CYAN = 96
    PLAIN = 39


type Layer = tuple[NDArray[np.bool_], str, Colour]
"""Where a thing is, in shape (games, rows, columns), with its two characters and their colour."""


def draw(layers: Iterable[Layer], inspection: NDArray[np.void]) -> list[str]:
    """Returns a text for each game, in which a later layer covers an earlier."""
    glyphs, shown = ["  "], np.zeros((), np.uint8)
    for where, characters, colour in layers:
        shown = np.where(where, np.uint8(len(glyphs)), shown)
        glyphs.append(f"\x1b[{colour}m{characters}\x1b[0m")
    return [
        "\n".join([_status(game), *("".join(glyphs[i] for i in row) for row in rows.tolist()), ""])
        for game, rows in zip(inspection, shown, strict=True)
    ]


def _status(game: Any) -> str:
    over = "  GAME OVER" if game["end"] else ""
    return f"SCORE {game['score']}  LIVES {game['lives']}  LEVEL {game['level']}{over}"
