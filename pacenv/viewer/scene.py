"""Composes a picture of a timeline's present moment, for a window or for a file."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from pacenv.constants import Action
from pacenv.viewer import agent_view, effects
from pacenv.viewer.mosaic import Mosaic, size_of
from pacenv.viewer.observation import draw_observation
from pacenv.viewer.panel import BACKGROUND, EDGE, Writer
from pacenv.viewer.pen import BLACK, GRAY, RED, WHITE, YELLOW, Pen
from pacenv.viewer.session import GAME_OVER_FRAMES, Interlude
from pacenv.viewer.style import Line, Moment, heading
from pacenv.viewer.timeline import Bytes, Timeline, clock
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
        unit = room.height / _FULL_SIZE[1]
        unit = max(1, min(unit, room.width / _FULL_SIZE[0]) if captions else unit)
        columns = [_panel(timeline, view, moment, captions)] * view.panel
        if captions:
            columns += [captions.keys] * bool(captions.keys)
            spare = (room.width / unit - _LEAST_SCREENS_WIDTH) // _COLUMN - 2 * view.observation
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
        self._draw_games(surface, room, timeline, view, moment, interlude)
        if captions and captions.notice:
            writer.write_notice(surface, room, captions.notice)

    def _draw_games(
        self,
        surface: pygame.Surface,
        room: pygame.Rect,
        timeline: Timeline,
        view: View,
        moment: Moment,
        interlude: Interlude | None,
    ) -> None:
        style = style_of(timeline.game)
        slots = [view.focus] if view.zoomed else list(range(timeline.count))
        screens = _screens(timeline, slots, steady=interlude is not None)
        player = style.player(moment.record)
        if interlude and interlude.death is not None:
            effects.draw_death(screens[slots.index(view.focus)], style, player, interlude.death)
        banners = {slot: _last_result(timeline, slot) for slot in slots if len(slots) > 1}
        if interlude and interlude.banner:
            banners[view.focus] = interlude.banner
        for slot in filter(banners.get, slots):
            x, y, width, height = style.game_over_area  # The banner says it in its place.
            screens[slots.index(slot), y : y + height, x : x + width] = BLACK

        surface.fill(BLACK if len(slots) == 1 else BACKGROUND, room)
        mosaic = Mosaic.fitting(len(slots), size_of(screens), room.size)
        self.cells = dict(zip(slots, mosaic.draw(surface, screens, room), strict=True))
        if len(slots) > 1:
            pygame.draw.rect(surface, YELLOW, self.cells[view.focus].inflate(2, 2), 2)

        def pen_for(slot: int) -> Pen:
            return Pen(
                surface.subsurface(self.cells[slot].clamp(room).clip(room)), size_of(screens)
            )

        pen, step = pen_for(view.focus), timeline.current_step(view.focus)
        if not (interlude and interlude.banner):  # They would clutter it.
            dying = interlude is not None and interlude.death is not None
            for name, overlay in reversed(list(style.overlays.items())):
                if name in view.overlays and not dying:
                    overlay.draw(pen, moment)
            if "killer" in view.overlays:
                agent_view.draw_killer(pen, style, timeline, view.focus)
            if "policy" in view.overlays and step is not None and not dying:
                agent_view.draw_policy(pen, step, player.place)
        for slot in filter(banners.get, slots):
            player_y = player.place[1] if slot == view.focus and interlude else None
            effects.draw_banner(pen_for(slot), style, banners[slot], player_y)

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


def _screens(timeline: Timeline, slots: list[int], *, steady: bool) -> Bytes:
    """With `steady`, nothing has blinked out: the picture is going to stand for a while."""
    snapshots = timeline.snapshots()[slots]
    screens: Bytes = timeline.core.view(snapshots, "rgb")
    if steady:
        for screen, grid in zip(screens, timeline.core.view(snapshots, "grid"), strict=True):
            style_of(timeline.game).stop_blinking(screen, grid)
    return screens


def _last_result(timeline: Timeline, slot: int) -> str:
    """A mosaic waits for no game, so a result is shown over the beginning of the next."""
    first = max(0, timeline.step - 1 - GAME_OVER_FRAMES // timeline.frameskip)
    steps = timeline.log[first : timeline.step, slot]
    ends = steps[steps["over"]]
    if not len(ends):
        return ""
    return f"{'TIME UP' if ends[-1]['truncated'] else 'GAME OVER'}\nSCORE {ends[-1]['score']}"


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
