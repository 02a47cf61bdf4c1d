"""Draws the games' screens, with the overlays, the banners and the death animation over them."""

import pygame

from pacenv.viewer import agent_view, effects
from pacenv.viewer.mosaic import Mosaic, size_of
from pacenv.viewer.panel import BACKGROUND
from pacenv.viewer.pen import BLACK, YELLOW, Pen
from pacenv.viewer.session import GAME_OVER_FRAMES, Interlude
from pacenv.viewer.style import Moment
from pacenv.viewer.timeline import Bytes, Timeline
from pacenv.viewer.view import View, style_of


def draw_screens(
    surface: pygame.Surface,
    room: pygame.Rect,
    timeline: Timeline,
    view: View,
    moment: Moment,
    interlude: Interlude | None,
) -> dict[int, pygame.Rect]:
    """Fills `room`, and returns where each slot is. `moment` is that of the game in focus."""
    style = style_of(timeline.game)
    player = style.player(moment.record)
    banner, death = interlude or Interlude()
    slots = [view.focus] if view.zoomed else list(range(timeline.count))
    banners = {slot: _last_result(timeline, slot) if len(slots) > 1 else "" for slot in slots}
    banners[view.focus] = banner or banners[view.focus]

    screens = _screens(timeline, slots, steady=interlude is not None)
    for slot, screen in zip(slots, screens, strict=True):
        if banners[slot]:
            x, y, width, height = style.game_over_area  # The banner says it instead.
            screen[y : y + height, x : x + width] = BLACK
        if slot == view.focus and death is not None:
            effects.draw_death(screen, style, player, death)

    surface.fill(BLACK if len(slots) == 1 else BACKGROUND, room)
    mosaic = Mosaic.fitting(len(slots), size_of(screens), room.size)
    cells = dict(zip(slots, mosaic.draw(surface, screens, room), strict=True))
    for slot, cell in cells.items():
        pen = Pen(surface.subsurface(cell.clamp(room).clip(room)), size_of(screens))
        if slot == view.focus and not banner:
            shown = view.overlays if death is None else view.overlays & {"killer"}
            _draw_overlays(pen, timeline, slot, moment, shown)
        in_the_way = player.place[1] if slot == view.focus and banner else None
        effects.draw_banner(pen, style, banners[slot], in_the_way)
    if len(slots) > 1:
        pygame.draw.rect(surface, YELLOW, cells[view.focus].inflate(2, 2), 2)
    return cells


def _draw_overlays(
    pen: Pen, timeline: Timeline, slot: int, moment: Moment, names: set[str]
) -> None:
    style, step = style_of(timeline.game), timeline.current_step(slot)
    for name, overlay in reversed(list(style.overlays.items())):
        if name in names:
            overlay.draw(pen, moment)
    if "killer" in names:
        agent_view.draw_killer(pen, style, timeline, slot, moment)
    if "policy" in names and step is not None:
        agent_view.draw_policy(pen, step, style.player(moment.record).place)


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
    scores = steps["score"][steps["over"]]
    if not len(scores):
        return ""
    if steps[-1]["over"]:
        return f"GAME OVER\nSCORE {scores[-1]}"
    return f"NEW GAME\nLAST SCORE {scores[-1]}"
