"""The numbers in Munchkin's `inspect()`. The values are the core's."""

from enum import IntEnum

from pacenv._core import MUNCHKIN_CONSTANTS as _VALUES


class Mode(IntEnum):
    """`mode`."""

    CLASSIC = _VALUES["Mode", "CLASSIC"]
    ARCADE = _VALUES["Mode", "ARCADE"]


class Munchie(IntEnum):
    """`munchie_kind`."""

    GONE = _VALUES["Munchie", "GONE"]
    PLAIN = _VALUES["Munchie", "PLAIN"]
    POWER = _VALUES["Munchie", "POWER"]


class Muncher(IntEnum):
    """`muncher_kind`."""

    ABSENT = _VALUES["Muncher", "ABSENT"]
    RECHARGING = _VALUES["Muncher", "RECHARGING"]
    DANGEROUS = _VALUES["Muncher", "DANGEROUS"]
    EDIBLE = _VALUES["Muncher", "EDIBLE"]
    EATEN = _VALUES["Muncher", "EATEN"]


class Mood(IntEnum):
    """`muncher_mood`: how a Muncher steers in arcade mode."""

    HUNTING = _VALUES["Mood", "HUNTING"]
    FLEEING = _VALUES["Mood", "FLEEING"]
    HOMING = _VALUES["Mood", "HOMING"]
    RANDOM = _VALUES["Mood", "RANDOM"]


class End(IntEnum):
    """`end`: how the last round ended, once the game is over."""

    NONE = _VALUES["End", "NONE"]
    DEATH = _VALUES["End", "DEATH"]
    CLEARED = _VALUES["End", "CLEARED"]
