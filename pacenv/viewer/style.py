"""What the viewer needs to know about a game: how to read and draw what the core says of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacenv.constants import Direction
from pacenv.viewer.pen import Colour, Pen


class Player(NamedTuple):
    place: tuple[int, int]
    direction: Direction
    coasts: bool
    """Whether he runs on when the stick is released or points at a wall."""


class Line(NamedTuple):
    """A line of the side panel."""

    label: str
    value: object = ""
    colour: Colour | None = None


class Moment(NamedTuple):
    """One game at one frame: its descriptor, and what `inspect()` and `overlay()` give."""

    game: Any
    record: np.void
    overlay: Any


class Overlay(NamedTuple):
    meaning: str
    draw: Callable[[Pen, Moment], None]


@dataclass(frozen=True)
class Style:
    """Each game has one. Places and sizes are in pixels of its screen."""

    overlays: Mapping[str, Overlay]
    """By name, topmost first."""
    panel: Callable[[Moment], list[Line]]
    player: Callable[[np.void], Player]
    player_colours: Sequence[Colour]
    """Those of his sprite, with the main one first."""
    enemy_xy: Callable[[NDArray[np.void], int], NDArray[np.int32]]
    """From n records and an enemy's number, its places in shape (n, 2)."""
    enemy_colours: Sequence[Colour]
    banner_y: int
    game_over_area: tuple[int, int, int, int] = (0, 0, 0, 0)
    """Where the screen itself says GAME OVER."""
    stop_blinking: Callable[[NDArray[np.uint8], NDArray[np.uint8]], None] = field(
        default=lambda screen, grid: None
    )
    """Given a screen and the `grid` observation, draws in whatever has blinked out."""


def heading(title: str) -> list[Line]:
    """A gap, and the title of a part of the panel."""
    return [Line(""), Line(title, colour=(130, 170, 255))]


def seconds(count: int, per_second: int) -> str:
    return f"{count / per_second:.1f} s"


def enemy_name(game: Any, enemy: int) -> str:
    name: str = game.enemies[enemy]
    return name.replace("_", " ").title()
