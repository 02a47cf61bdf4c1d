"""Munchkin's overlays and side panel."""

import numpy as np

from pacenv.constants import Direction
from pacenv.munchkin.constants import Mood, Muncher
from pacenv.viewer.pen import Pen
from pacenv.viewer.style import Line, Moment, Overlay, Player, Style, enemy_name, heading, seconds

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


def _draw_targets(pen: Pen, moment: Moment) -> None:
    for muncher in _present(moment.record, "muncher"):
        target = _point(moment.record, "muncher_target_xy", muncher)
        if target != _NOWHERE:
            pen.dashes(_COLOURS[muncher], _point(moment.record, "muncher_xy", muncher), target)
            pen.target(_COLOURS[muncher], target, 12 + 2 * muncher)


def _draw_headings(pen: Pen, moment: Moment) -> None:
    for crowd, offset in (("munchie", 5), ("muncher", 10)):
        for index in _present(moment.record, crowd):
            colour = _COLOURS[index] if crowd == "muncher" else _MUNCHIE_COLOUR
            place = _point(moment.record, f"{crowd}_xy", index)
            pen.arrow(colour, place, moment.record[f"{crowd}_heading"][index], offset)


def _doing(record: np.void, muncher: int) -> str:
    kind = Muncher(record["muncher_kind"][muncher])
    if kind == Muncher.RECHARGING:
        return f"back in {seconds(record['muncher_recharge_beats'][muncher], _BEATS_PER_SECOND)}"
    if kind != Muncher.DANGEROUS:
        return kind.name.lower()
    if record["muncher_intercepts"][muncher]:
        return "cutting him off"
    mood = Mood(record["muncher_mood"][muncher])
    return "wandering" if mood == Mood.RANDOM else mood.name.lower()


def _panel(moment: Moment) -> list[Line]:
    record = moment.record
    timers = {
        "The box turns in": "box_beats",
        "Munchers are edible for": "power_beats",
        "Invincible for": "invincible_beats",
        "The bomb goes off in": "fuse_beats",
    }
    return [
        *heading(f"Munchkin, {moment.game.mode} rules"),
        Line("Munchies left", record["munchies_left"]),
        Line("The box opens", Direction(record["box_opening"]).name.lower()),
        *(
            Line(label, seconds(record[field], _BEATS_PER_SECOND) if record[field] else "-")
            for label, field in timers.items()
        ),
        *heading("The Munchers"),
        Line("Turns that are aimed", f"{record['cunning']}%"),
        *(
            Line(enemy_name(moment.game, muncher), _doing(record, muncher), _COLOURS[muncher])
            for muncher in _present(record, "muncher")
        ),
    ]


def _player(record: np.void) -> Player:
    x, y = record["player_xy"].tolist()
    return Player((x, y), Direction(record["player_heading"]), coasts=False)


STYLE = Style(
    overlays={
        "targets": Overlay("Munchers' targets", _draw_targets),
        "headings": Overlay("everyone's headings", _draw_headings),
    },
    panel=_panel,
    player=_player,
    player_colours=[
        *((70, 220, 200), (255, 60, 60), (255, 255, 255), (255, 32, 32)),
        *((64, 224, 64), (16, 136, 56), (200, 140, 72)),
    ],
    enemy_xy=lambda records, muncher: records["muncher_xy"][:, muncher],
    enemy_colours=_COLOURS,
    banner_y=64,
)
