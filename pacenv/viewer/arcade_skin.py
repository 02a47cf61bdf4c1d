"""The arcade game's overlays and side panel."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from pacenv.arcade import GHOSTS
from pacenv.constants import ACTIONS, FRAMES_PER_SECOND
from pacenv.viewer.pen import Pen, Point
from pacenv.viewer.skin import Fact, Player, Sight, Skin

# The vocabulary of the core's records.
_TILE_PX, _MAZE_TOP_ROW, _TICKS_PER_SECOND = 8, 3, 2 * FRAMES_PER_SECOND
_BLINKY, _PINKY, _INKY, _CLYDE = range(len(GHOSTS))
_AIM_NONE, _AIM_CORNER, _AIM_CHASE, _AIM_DOOR = range(4)
_PHASES = ("roaming", "home", "leaving", "leaving", "eaten", "eyes", "entering", "entering")
_KIND_TUNNEL, _KIND_NO_UP = 0x10, 0x20

_COLOURS = ((255, 70, 60), (255, 168, 232), (0, 224, 232), (255, 168, 64))
_MINDS_THAT_CONSTRUCT = ("arcade", "remake")


def _centre(tile: Sequence[int]) -> Point:
    return (int(tile[0]) + 0.5) * _TILE_PX, (int(tile[1]) + 0.5) * _TILE_PX


def _pacman(record: np.void) -> Point:
    return _centre((record["pac_x"] // _TILE_PX, record["pac_y"] // _TILE_PX))


def _is_roaming(record: np.void, ghost: int) -> bool:
    return _PHASES[record["ghost_phase"][ghost]] == "roaming"


def _draw_targets(pen: Pen, sight: Sight) -> None:
    record = sight.record
    for ghost, colour in enumerate(_COLOURS):
        aims = record["ghost_aim"][ghost] != _AIM_NONE
        if aims:  # In sizes of their own, so that all four show on one tile.
            pen.target(colour, _centre(record["ghost_target"][ghost]), _TILE_PX + 2 * ghost)
        if aims or _is_roaming(record, ghost):
            pen.arrow(colour, _centre(record["ghost_ahead"][ghost]), record["ghost_next"][ghost], 4)


def _draw_paths(pen: Pen, sight: Sight) -> None:
    for ghost, colour in enumerate(_COLOURS):
        tiles = sight.overlay["path"][ghost][: sight.overlay["path_length"][ghost]].tolist()
        lane = (ghost - 1.5) * 1.4  # Side by side where they share a corridor.
        points = [(x + lane, y + lane) for x, y in map(_centre, tiles)]
        for start, end in itertools.pairwise(points):
            if math.dist(start, end) < 2 * _TILE_PX:  # Not across the screen, at the tunnel.
                pen.line(colour, start, end)


def _constructs(sight: Sight, ghost: int, *aims: int) -> bool:
    return (
        sight.game.ghosts[ghost] in _MINDS_THAT_CONSTRUCT
        and sight.record["ghost_aim"][ghost] in aims
    )


def _draw_constructions(pen: Pen, sight: Sight) -> None:
    record = sight.record
    if _constructs(sight, _PINKY, _AIM_CHASE):
        pen.dashes(_COLOURS[_PINKY], _pacman(record), _centre(record["ghost_target"][_PINKY]))
    if _constructs(sight, _INKY, _AIM_CHASE):
        colour, pivot = _COLOURS[_INKY], _centre(record["inky_pivot"])
        pen.dashes(colour, _centre(record["ghost_ahead"][_BLINKY]), pivot)
        pen.dashes(colour, pivot, _centre(record["ghost_target"][_INKY]))
        pen.circle(colour, pivot, 3)


def _draw_circle(pen: Pen, sight: Sight) -> None:
    if _constructs(sight, _CLYDE, _AIM_CHASE, _AIM_CORNER) and _is_chase(sight.record):
        pen.circle(_COLOURS[_CLYDE], _pacman(sight.record), sight.record["clyde_radius"] * _TILE_PX)


def _draw_grid(pen: Pen, sight: Sight) -> None:
    kinds = sight.overlay["kinds"]
    for kind, colour in ((_KIND_TUNNEL, (0, 110, 60)), (_KIND_NO_UP, (130, 20, 30))):
        for row, col in np.argwhere(kinds & kind):
            pen.shade(colour, _centre((col, row + _MAZE_TOP_ROW)), _TILE_PX)
    pen.grid((52, 52, 60), _MAZE_TOP_ROW * _TILE_PX, len(kinds), _TILE_PX)


def _is_chase(record: np.void) -> bool:
    return bool(record["wave"] % 2)


def _doing(record: np.void, ghost: int) -> str:
    aim = record["ghost_aim"][ghost]
    if not _is_roaming(record, ghost):
        return _PHASES[record["ghost_phase"][ghost]]
    if record[f"{GHOSTS[ghost]}_mode"]:
        return "blue"
    if aim == _AIM_NONE:
        return "roaming"
    col, row = record["ghost_target"][ghost]
    return f"{'corner' if aim == _AIM_CORNER else 'chase'} {col}, {row}"


def _facts(sight: Sight) -> list[Fact]:
    record = sight.record
    wave_end, fright = record["wave_end"], record["fright_ticks"] / _TICKS_PER_SECOND
    facts = [
        Fact("Stick held", ACTIONS[record["stick"]].lower()),
        Fact(""),
        Fact("Wave", f"{record['wave']}, {'chase' if _is_chase(record) else 'scatter'}"),
        Fact("Wave timer", f"{record['wave_timer']} / {wave_end}" if wave_end else "endless"),
        Fact("Fright", f"{fright:.1f} s" if fright else "off"),
        Fact("Elroy stage", record["elroy"]),
        Fact("Dots left", record["dots_left"]),
        Fact(""),
    ]
    for ghost, mind in enumerate(sight.game.ghosts):
        label = GHOSTS[ghost].title() + ("" if mind == "arcade" else f" ({mind})")
        facts.append(Fact(label, _doing(record, ghost), _COLOURS[ghost]))
    facts.append(Fact(""))
    for ghost in (_PINKY, _INKY, _CLYDE):
        dots = f"{record['ghost_dot_counter'][ghost]} / {record['ghost_dot_limit'][ghost]}"
        facts.append(Fact(f"{GHOSTS[ghost].title()}'s dot counter", dots))
    return [
        *facts,
        Fact("Shared counter", record["shared_counter"] if record["shared_mode"] else "off"),
        Fact("Idle timer", f"{record['idle_timer']} / {record['idle_limit']}"),
    ]


def _player(record: np.void) -> Player:
    place = int(record["pac_x"]), int(record["pac_y"])
    return Player(place, int(record["pac_direction"]), coasts=True)


SKIN = Skin(
    title="Pac-Man",
    overlays={
        "targets": _draw_targets,
        "paths": _draw_paths,
        "constructions": _draw_constructions,
        "circle": _draw_circle,
        "grid": _draw_grid,
    },
    facts=_facts,
    player=_player,
)
