"""The numbers in the arcade game's `inspect()` and `overlay()`. The values are the core's."""

from enum import IntEnum, IntFlag

from pacenv._core import ARCADE_CONSTANTS as _VALUES

GHOSTS = ("blinky", "pinky", "inky", "clyde")


class Phase(IntEnum):
    """`ghost_phase`: where a living ghost is, then its stages on the way back."""

    ROAMING = _VALUES["Phase", "ROAMING"]
    HOME = _VALUES["Phase", "HOME"]
    ALIGNING = _VALUES["Phase", "ALIGNING"]
    EXITING = _VALUES["Phase", "EXITING"]
    MARKED_EATEN = _VALUES["Phase", "MARKED_EATEN"]
    EYES = _VALUES["Phase", "EYES"]
    ENTERING = _VALUES["Phase", "ENTERING"]
    SIDLING = _VALUES["Phase", "SIDLING"]
    ABSENT = _VALUES["Phase", "ABSENT"]


class GhostMode(IntEnum):
    """`blinky_mode` and its like: how a ghost looks."""

    HUNTING = _VALUES["GhostMode", "HUNTING"]
    BLUE = _VALUES["GhostMode", "BLUE"]
    EYES = _VALUES["GhostMode", "EYES"]
    ABSENT = _VALUES["GhostMode", "ABSENT"]


class Aim(IntEnum):
    """`ghost_aim`: what a ghost's target is. Without a house, `DOOR` is the ghost's own start."""

    NONE = _VALUES["Aim", "NONE"]
    CORNER = _VALUES["Aim", "CORNER"]
    CHASE = _VALUES["Aim", "CHASE"]
    DOOR = _VALUES["Aim", "DOOR"]


class End(IntEnum):
    """`end`: how the last round ended, once the game is over."""

    NONE = _VALUES["End", "NONE"]
    DEATH = _VALUES["End", "DEATH"]
    CLEARED = _VALUES["End", "CLEARED"]


class TileKind(IntFlag):
    """The bits of the overlay's `kinds`."""

    EXITS = _VALUES["TileKind", "EXITS"]
    TUNNEL = _VALUES["TileKind", "TUNNEL"]
    NO_UP = _VALUES["TileKind", "NO_UP"]
    EDGE = _VALUES["TileKind", "EDGE"]
    DOT = _VALUES["TileKind", "DOT"]
