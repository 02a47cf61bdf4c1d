"""What both games share: the actions, the directions and the clock."""

from enum import IntEnum

FRAMES_PER_SECOND = 60


class Action(IntEnum):
    """The stick, in the order of ALE's Pac-Man. NOOP releases it."""

    NOOP = 0
    UP = 1
    RIGHT = 2
    LEFT = 3
    DOWN = 4


class Direction(IntEnum):
    """A heading, as `inspect()` gives it and `edit()` takes it."""

    RIGHT = 0
    DOWN = 1
    LEFT = 2
    UP = 3


ACTIONS = tuple(action.name for action in Action)
"""The actions' names."""
