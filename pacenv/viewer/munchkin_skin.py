"""Munchkin's overlays and side panel."""

import numpy as np

from pacenv.viewer.pen import Pen
from pacenv.viewer.skin import DIRECTION_NAMES, Fact, Player, Sight, Skin

# The vocabulary of the core's records.
_KINDS = ("absent", "recharging", "dangerous", "edible", "eaten")
_MOODS = ("hunting", "fleeing", "homing", "random")
_BEATS_PER_SECOND = 10
_NOWHERE = (-1, -1)

_COLOURS = (
    *((240, 70, 60), (250, 160, 40), (220, 90, 200), (150, 220, 60)),
    *((240, 230, 70), (200, 140, 100), (255, 170, 180)),
)
_MUNCHIE_COLOUR = (255, 235, 190)


def _present(record: np.void, crowd: str) -> list[int]:
    return [int(index) for index in np.flatnonzero(record[f"{crowd}_kind"])]


def _point(record: np.void, field: str, index: int) -> tuple[int, int]:
    x, y = record[field][index].tolist()
    return x, y


def _draw_targets(pen: Pen, sight: Sight) -> None:
    for muncher in _present(sight.record, "muncher"):
        target = _point(sight.record, "muncher_target_xy", muncher)
        if target != _NOWHERE:
            pen.dashes(_COLOURS[muncher], _point(sight.record, "muncher_xy", muncher), target)
            pen.target(_COLOURS[muncher], target, 12 + 2 * muncher)


def _draw_headings(pen: Pen, sight: Sight) -> None:
    for crowd, offset in (("munchie", 5), ("muncher", 10)):
        for index in _present(sight.record, crowd):
            colour = _COLOURS[index] if crowd == "muncher" else _MUNCHIE_COLOUR
            place = _point(sight.record, f"{crowd}_xy", index)
            pen.arrow(colour, place, sight.record[f"{crowd}_heading"][index], offset)


def _timer(beats: int) -> str:
    return f"{beats / _BEATS_PER_SECOND:.1f} s" if beats else "off"


def _doing(record: np.void, muncher: int) -> str:
    kind = _KINDS[record["muncher_kind"][muncher]]
    if kind == "recharging":
        return f"{kind} {_timer(record['muncher_recharge_beats'][muncher])}"
    mood = _MOODS[record["muncher_mood"][muncher]]
    mood = "intercepting" if record["muncher_intercepts"][muncher] else mood
    return mood if kind == "dangerous" else f"{kind}, {mood}"


def _facts(sight: Sight) -> list[Fact]:
    record = sight.record
    return [
        Fact(""),
        Fact("Mode", sight.game.mode),
        Fact("Munchies left", record["munchies_left"]),
        Fact("Box opens", DIRECTION_NAMES[record["box_opening"]]),
        Fact("Box turns in", _timer(record["box_beats"])),
        Fact("Power", _timer(record["power_beats"])),
        Fact("Invincible", _timer(record["invincible_beats"])),
        Fact("Fuse", _timer(record["fuse_beats"])),
        Fact("Cunning", f"{record['cunning']}%"),
        Fact(""),
        *(
            Fact(f"Muncher {muncher + 1}", _doing(record, muncher), _COLOURS[muncher])
            for muncher in _present(record, "muncher")
        ),
    ]


def _player(record: np.void) -> Player:
    x, y = record["player_xy"].tolist()
    return Player((x, y), int(record["player_heading"]), coasts=False)


SKIN = Skin(
    title="Munchkin",
    overlays={"targets": _draw_targets, "headings": _draw_headings},
    facts=_facts,
    player=_player,
)
