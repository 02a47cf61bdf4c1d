"""Composes a picture of a timeline's present moment, for a window or for a file."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from pacenv.constants import Action
from pacenv.viewer import agent_view
from pacenv.viewer.observation import draw_observation
from pacenv.viewer.panel import BACKGROUND, EDGE, Writer
from pacenv.viewer.pen import GRAY, RED, WHITE, YELLOW
from pacenv.viewer.screens import draw_screens
from pacenv.viewer.session import Interlude
from pacenv.viewer.style import Line, Moment, heading
from pacenv.viewer.timeline import Timeline, clock
from pacenv.viewer.view import View, style_of

# Sizes in units, of which a large picture is _FULL_SIZE or more.
_COLUMN, _BAR, _CHART = 250, 24, 48
_FULL_SIZE = (980, 700)
_LEAST_COLUMN_HEIGHT, _LEAST_SCREENS_WIDTH = 576, 360


class Captions(NamedTuple):
    """What a window adds."""

    status: Sequence[Line] = ()
    keys: Sequence[Line] = ()
    notice: str = ""


def room_for_screens(window: tuple[int, int]) -> tuple[int, int]:
    """What is left of a window that shows everything."""
    unit = _unit(window)
    width, height = window[0] - 2 * _COLUMN * unit, window[1] - (_BAR + _CHART) * unit
    return max(1, int(width)), max(1, int(height))


def window_size(screens: tuple[int, int]) -> tuple[int, int]:
    """The size of a window that has room for everything, round screens of that size."""
    return _size_round(screens, 2, _BAR + _CHART)


def picture_size(screens: tuple[int, int], timeline: Timeline, view: View) -> tuple[int, int]:
    """The size of an export that has just what the view asks for."""
    columns = view.panel + 2 * view.observation
    return _size_round(screens, columns, _CHART * _has_chart(timeline, view))


def _size_round(screens: tuple[int, int], columns: int, below: int) -> tuple[int, int]:
    unit = max(1, screens[1] / (_FULL_SIZE[1] - below))
    width = screens[0] + columns * math.ceil(_COLUMN * unit)
    height = max(screens[1] + math.ceil(below * unit), _LEAST_COLUMN_HEIGHT * bool(columns))
    return width + width % 2, height + height % 2  # An MP4's sides are even.


def _unit(window: tuple[int, int]) -> float:
    return max(1, min(window[0] / _FULL_SIZE[0], window[1] / _FULL_SIZE[1]))


def _has_chart(timeline: Timeline, view: View) -> bool:
    return "value" in view.overlays and agent_view.offers(timeline, "value")


class Scene:
    """Draws, and remembers where it put the things that can be clicked."""

    def __init__(self) -> None:
        self._writer = functools.lru_cache(4)(Writer)
        self.cells: dict[int, pygame.Rect] = {}
        """Where each slot was last drawn."""
        self.bar = pygame.Rect()
        """Where the seek bar was."""

    def draw(
        self,
        surface: pygame.Surface,
        timeline: Timeline,
        view: View,
        interlude: Interlude | None = None,
        captions: Captions | None = None,
    ) -> None:
        """With captions there is a seek bar too, and columns that do not fit are left out."""
        snapshot = timeline.snapshots()[view.focus : view.focus + 1]
        overlay = timeline.core.overlay(snapshot)
        record = timeline.core.inspect(snapshot)[0]
        moment = Moment(timeline.game, record, None if overlay is None else overlay[0])

        room = surface.get_rect()
        unit = _unit(room.size) if captions else max(1, room.height / _FULL_SIZE[1])
        columns = [_panel(timeline, view, moment, captions)] * view.panel
        if captions:
            columns += [captions.keys] * bool(captions.keys)
            # The observation takes the place of the columns, unless the window is very wide.
            kept = 2 * _COLUMN + _FULL_SIZE[1] if view.observation else _LEAST_SCREENS_WIDTH
            spare = (room.width / unit - kept) // _COLUMN
            del columns[max(0, int(spare)) :]
        writer = self._writer(unit, Writer.line_px_for(columns, room.height, unit))

        def take_right(units: int) -> pygame.Rect:
            width = min(int(units * unit), room.width - 1)
            room.width -= width
            return pygame.Rect(room.topright, (width, room.height))

        def take_bottom(units: int) -> pygame.Rect:
            height = min(int(units * unit), room.height - 1)
            room.height -= height
            return pygame.Rect(room.bottomleft, (room.width, height))

        for column in reversed(columns):
            writer.write_column(surface, take_right(_COLUMN), column)
        if view.observation:
            draw_observation(surface, take_right(2 * _COLUMN), writer, timeline, view.focus)
        if captions:
            self._draw_bar(surface, take_bottom(_BAR), writer, timeline, view.focus)
        if _has_chart(timeline, view):
            agent_view.draw_values(surface, take_bottom(_CHART), writer, timeline, view.focus)
        self.cells = draw_screens(surface, room, timeline, view, moment, interlude)
        if captions and captions.notice:
            writer.write_notice(surface, room, captions.notice)

    def _draw_bar(
        self,
        surface: pygame.Surface,
        area: pygame.Rect,
        writer: Writer,
        timeline: Timeline,
        slot: int,
    ) -> None:
        surface.fill(BACKGROUND, area)
        self.bar = area.inflate(-min(2 * writer.margin, area.width - 1), 0)
        scale, unit = self.bar.width / max(timeline.duration, 1), writer.unit
        track = pygame.Rect(0, 0, self.bar.width, 4 * unit).move_to(center=area.center)
        surface.fill(EDGE, track)
        surface.fill(GRAY, (track.topleft, (timeline.time * scale, track.height)))
        for flag, colour, height in (("death", RED, 12), ("over", YELLOW, 20)):
            times = (timeline.steps_with(flag, slot) + 1) * timeline.frameskip
            mark = pygame.Rect(0, 0, 3 * unit, height * unit)
            for x in set((times * scale).astype(int).tolist()):
                surface.fill(colour, mark.move_to(center=(track.left + x, track.centery)))
        knob = (track.left + timeline.time * scale, track.centery)
        pygame.draw.circle(surface, WHITE, knob, 5 * unit)


def _panel(
    timeline: Timeline, view: View, moment: Moment, captions: Captions | None
) -> Sequence[Line]:
    step = timeline.current_step(view.focus)
    earlier_games = np.count_nonzero(timeline.steps_with("over", view.focus) < timeline.step - 1)
    lines = [*(captions.status if captions else ())]
    if earlier_games:
        lines.append(Line("Game", earlier_games + 1))
    elif timeline.seed is not None:
        lines.append(Line("Seed", timeline.seed + view.focus))
    if len(timeline.game.maze) > 1:
        lines.append(Line("Maze number", moment.record["maze"]))
    frame = f", frame {timeline.frame + 1} of {timeline.frameskip}" * (timeline.frameskip > 1)
    action = "" if step is None else Action(step["action"]).name.lower().replace("noop", "none")
    return [
        *lines,
        Line("Time", f"{clock(timeline.time)} of {clock(timeline.duration)}"),
        *heading("This step"),
        Line("Number", f"{timeline.step}{frame}"),
        Line("Action", action),
        Line("Reward", "" if step is None else f"{step['reward']:g}"),
        *style_of(timeline.game).panel(moment),
    ]
