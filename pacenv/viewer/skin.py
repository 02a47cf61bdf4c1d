"""All that the viewer needs to know about one game: how to read what the core says of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pacenv.viewer.pen import Colour, Pen

DIRECTION_NAMES = ("right", "down", "left", "up")


class Player(NamedTuple):
    place: tuple[int, int]
    direction: int
    coasts: bool
    """Whether he runs on when the stick is released or points at a wall."""


class Fact(NamedTuple):
    """A line of the side panel."""

    label: str
    value: object = ""
    colour: Colour | None = None


class Sight(NamedTuple):
    """One game at one moment: its own options, and its records of inspect() and overlay()."""

    game: Any
    record: np.void
    overlay: Any


@dataclass(frozen=True)
class Skin:
    title: str
    overlays: Mapping[str, Callable[[Pen, Sight], None]]
    """By name, topmost first."""
    facts: Callable[[Sight], list[Fact]]
    player: Callable[[np.void], Player]
