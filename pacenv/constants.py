"""What both games share: the actions, the directions and the clock."""

from enum import IntEnum

from pacenv import _core

FRAMES_PER_SECOND = 60


class Action(IntEnum):
    """The stick, in the order of ALE's Pac-Man. NOOP releases it."""

    NOOP = _core.ACTION_NONE
    UP = _core.ACTION_UP
    RIGHT = _core.ACTION_RIGHT
    LEFT = _core.ACTION_LEFT
    DOWN = _core.ACTION_DOWN


class Direction(IntEnum):
    """A heading, as `inspect()` gives it and `edit()` takes it."""

    RIGHT = _core.RIGHT
    DOWN = _core.DOWN
    LEFT = _core.LEFT
    UP = _core.UP


ACTIONS = tuple(action.name for action in Action)
"""The actions' names."""

MINDS = _core.MINDS
"""What can steer a ghost. The `ghosts` option also takes "search", for a different search each."""
