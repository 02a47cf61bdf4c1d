"""The arcade game's overlays and side panel."""

import itertools
import math
from collections.abc import Sequence
from typing import SupportsInt

import numpy as np
from numpy.typing import NDArray

from pacenv.arcade.constants import GHOSTS, Aim, Phase, TileKind
from pacenv.arcade.game import Arcade
from pacenv.constants import FRAMES_PER_SECOND, Action, Direction
from pacenv.viewer.pen import Pen, Point
from pacenv.viewer.style import Line, Moment, Overlay, Player, Style, enemy_name, heading, seconds

_TILE_PX, _MAZE_TOP_ROW, _TICKS_PER_SECOND = Arcade.tile_px, 3, 2 * FRAMES_PER_SECOND
_BLINKY, _PINKY, _INKY, _CLYDE = range(len(GHOSTS))

_COLOURS = ((255, 70, 60), (255, 168, 232), (0, 224, 232), (255, 168, 64))
_DOT_COLOUR = (255, 200, 168)
_ENERGIZER = np.hypot(*np.mgrid[:_TILE_PX, :_TILE_PX] - 3.5) < 4
_MINDS_THAT_CONSTRUCT = ("arcade", "remake")
_PHASES_IN_WORDS = {
    Phase.HOME: "at home",
    Phase.ALIGNING: "leaving",
    Phase.EXITING: "leaving",
    Phase.MARKED_EATEN: "eaten",
    Phase.EYES: "going home",
    Phase.ENTERING: "entering",
    Phase.SIDLING: "entering",
    Phase.ABSENT: "absent",
}


def _centre(tile: Sequence[SupportsInt]) -> Point:
    return (int(tile[0]) + 0.5) * _TILE_PX, (int(tile[1]) + 0.5) * _TILE_PX


def _pacman(record: np.void) -> Point:
    return _centre((record["pac_x"] // _TILE_PX, record["pac_y"] // _TILE_PX))


def _draw_targets(pen: Pen, moment: Moment) -> None:
    record = moment.record
    for ghost, colour in enumerate(_COLOURS):
        aims = record["ghost_aim"][ghost] != Aim.NONE
        if aims:  # In sizes of their own, so that all four show on one tile.
            pen.target(colour, _centre(record["ghost_target"][ghost]), _TILE_PX + 2 * ghost)
        if aims or record["ghost_phase"][ghost] == Phase.ROAMING:
            pen.arrow(colour, _centre(record["ghost_ahead"][ghost]), record["ghost_next"][ghost], 4)


def _draw_paths(pen: Pen, moment: Moment) -> None:
    for ghost, colour in enumerate(_COLOURS):
        tiles = moment.overlay["path"][ghost][: moment.overlay["path_length"][ghost]].tolist()
        offset = (ghost - 1.5) * 1.4  # Side by side where they share a corridor.
        points = [(x + offset, y + offset) for x, y in map(_centre, tiles)]
        for start, end in itertools.pairwise(points):
            if math.dist(start, end) < 2 * _TILE_PX:  # Not across the screen, at the tunnel.
                pen.line(colour, start, end)


def _constructs(moment: Moment, ghost: int, *aims: Aim) -> bool:
    return (
        moment.game.ghosts[ghost] in _MINDS_THAT_CONSTRUCT
        and moment.record["ghost_aim"][ghost] in aims
    )


def _draw_constructions(pen: Pen, moment: Moment) -> None:
    record = moment.record
    if _constructs(moment, _PINKY, Aim.CHASE):
        pen.dashes(_COLOURS[_PINKY], _pacman(record), _centre(record["ghost_target"][_PINKY]))
    if _constructs(moment, _INKY, Aim.CHASE):
        colour, pivot = _COLOURS[_INKY], _centre(record["inky_pivot"])
        if record["ghost_phase"][_BLINKY] != Phase.ABSENT:
            pen.dashes(colour, _centre(record["ghost_ahead"][_BLINKY]), pivot)
        pen.dashes(colour, pivot, _centre(record["ghost_target"][_INKY]))
        pen.circle(colour, pivot, 3)


def _draw_circle(pen: Pen, moment: Moment) -> None:
    record = moment.record
    if _constructs(moment, _CLYDE, Aim.CHASE, Aim.CORNER) and _is_chase(record):
        pen.circle(_COLOURS[_CLYDE], _pacman(record), record["clyde_radius"] * _TILE_PX)


def _draw_grid(pen: Pen, moment: Moment) -> None:
    kinds = moment.overlay["kinds"]
    for kind, colour in ((TileKind.TUNNEL, (0, 110, 60)), (TileKind.NO_UP, (130, 20, 30))):
        for row, col in np.argwhere(kinds & kind):
            pen.shade(colour, _centre((col, row + _MAZE_TOP_ROW)), _TILE_PX)
    pen.grid((52, 52, 60), _MAZE_TOP_ROW * _TILE_PX, len(kinds), _TILE_PX)


def _is_chase(record: np.void) -> bool:
    return bool(record["wave"] % 2)


def _doing(record: np.void, ghost: int) -> str:
    phase, aim = record["ghost_phase"][ghost], record["ghost_aim"][ghost]
    if phase != Phase.ROAMING:
        return _PHASES_IN_WORDS[phase]
    if record[f"{GHOSTS[ghost]}_mode"]:
        return "frightened"
    if aim == Aim.NONE:
        return "roaming"
    col, row = record["ghost_target"][ghost]
    return "to a corner" if aim == Aim.CORNER else f"to tile {col}, {row}"


def _panel(moment: Moment) -> list[Line]:
    record = moment.record
    wave_left, fright = record["wave_end"] - record["wave_timer"], record["fright_ticks"]
    lines = [
        Line("Stick as really held", Action(record["stick"]).name.lower().replace("noop", "none")),
        *heading("The maze and the ghosts"),
        Line("Dots left", record["dots_left"]),
        Line("Mode", "chase" if _is_chase(record) else "scatter"),
        Line(
            "Mode changes",
            f"in {seconds(wave_left, FRAMES_PER_SECOND)}" if record["wave_end"] else "never",
        ),
        Line("Frightened", f"for {seconds(fright, _TICKS_PER_SECOND)}" if fright else "no"),
        Line("Blinky's speed-up", f"stage {record['elroy']}" if record["elroy"] else "none"),
    ]
    for ghost, mind in enumerate(moment.game.ghosts):
        label = enemy_name(moment.game, ghost) + ("" if mind in ("arcade", "none") else f", {mind}")
        lines.append(Line(label, _doing(record, ghost), _COLOURS[ghost]))
    return lines + _house_panel(moment)


def _house_panel(moment: Moment) -> list[Line]:
    record = moment.record
    waiting = [g for g in (_PINKY, _INKY, _CLYDE) if record["ghost_phase"][g] == Phase.HOME]
    if not waiting:
        return []
    lines = heading("Leaving home")
    if record["shared_mode"]:
        lines.append(Line("Dots since the last death", record["shared_counter"]))
    else:
        for ghost in waiting:
            dots = f"{record['ghost_dot_counter'][ghost]} of {record['ghost_dot_limit'][ghost]}"
            lines.append(Line(enemy_name(moment.game, ghost), f"{dots} dots eaten"))
    idle = seconds(record["idle_limit"] - record["idle_timer"], FRAMES_PER_SECOND)
    return [*lines, Line("If no dot is eaten", f"next in {idle}")]


def _player(record: np.void) -> Player:
    place = int(record["pac_x"]), int(record["pac_y"])
    return Player(place, Direction(record["pac_direction"]), coasts=True)


def _ghost_xy(records: NDArray[np.void], ghost: int) -> NDArray[np.int32]:
    return np.stack([records[f"{GHOSTS[ghost]}_{axis}"] for axis in "xy"], axis=-1)


def _light_energizers(screen: NDArray[np.uint8], grid: NDArray[np.uint8]) -> None:
    for row, col in np.argwhere(grid[Arcade.plane_names.index("energizers")]):
        tile = screen[(row + _MAZE_TOP_ROW) * _TILE_PX :, col * _TILE_PX :][:_TILE_PX, :_TILE_PX]
        tile[_ENERGIZER & ~tile.any(axis=2)] = _DOT_COLOUR


STYLE = Style(
    overlays={
        "targets": Overlay("ghosts' targets", _draw_targets),
        "paths": Overlay("ghosts' paths", _draw_paths),
        "constructions": Overlay("how Pinky, Inky aim", _draw_constructions),
        "circle": Overlay("where Clyde retreats", _draw_circle),
        "grid": Overlay("tiles and zones", _draw_grid),
    },
    panel=_panel,
    player=_player,
    player_colours=[(255, 232, 0)],
    enemy_xy=_ghost_xy,
    enemy_colours=_COLOURS,
    banner_y=164,
    game_over_area=(72, 12, 80, 9),
    stop_blinking=_light_energizers,
)
