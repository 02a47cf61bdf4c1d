"""Composes a picture of a timeline's present moment, for a window or for a file."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field

import pygame

from pacenv.constants import ACTIONS
from pacenv.game import Game
from pacenv.viewer import arcade_skin, munchkin_skin
from pacenv.viewer.mosaic import Mosaic, size_of
from pacenv.viewer.pen import Colour, Pen
from pacenv.viewer.skin import Fact, Sight, Skin
from pacenv.viewer.timeline import DEATH, Moment, Timeline, clock

_SKINS = {"arcade": arcade_skin.SKIN, "munchkin": munchkin_skin.SKIN}

COLUMN_PX, BAR_PX = 250, 28
_LINE_PX, _FONT_PX, _MARGIN_PX = 19, 21, 12
_PANEL, _TRACK = (20, 20, 28), (58, 58, 76)
_GRAY, _WHITE, _YELLOW, _RED = (150, 155, 170), (240, 240, 245), (255, 232, 0), (255, 90, 80)


def skin_of(game: Game) -> Skin:
    return _SKINS[game.name]


@dataclass
class View:
    """What is shown of the games."""

    overlays: set[str] = field(default_factory=set)
    panel: bool = True
    focus: int = 0
    """The slot that the overlays, the panel and the stick belong to."""
    zoomed: bool = False
    """Whether the focus is shown alone."""


@dataclass(frozen=True)
class Captions:
    """What the window adds."""

    status: Sequence[Fact] = ()
    keys: Sequence[Fact] = ()
    banner: str = ""
    burst: float | None = None
    """How far the rings round a dying player have spread, from 0 to 1."""
    notice: str = ""


class Scene:
    def __init__(self) -> None:
        pygame.font.init()
        self._font = functools.cache(lambda size: pygame.font.Font(None, size))
        self._text = functools.lru_cache(512)(self._render_text)
        self.cells: dict[int, pygame.Rect] = {}
        """Where each slot was last drawn."""
        self.bar = pygame.Rect()
        """Where the seek bar was."""

    def draw(
        self,
        surface: pygame.Surface,
        timeline: Timeline,
        view: View,
        captions: Captions | None = None,
    ) -> None:
        """With captions, there is a seek bar too."""
        moment, skin = timeline.moment(), skin_of(timeline.game)
        overlay = None if moment.overlays is None else moment.overlays[view.focus]
        sight = Sight(timeline.game, moment.records[view.focus], overlay)
        facts = [*(captions.status if captions else ()), *_common_facts(timeline, view, sight)]

        room = surface.get_rect()
        wanted = (view.panel and facts + skin.facts(sight), captions and captions.keys)
        fitting = max(0, room.width - size_of(moment.screens)[0]) // COLUMN_PX
        for column in reversed([column for column in wanted if column][:fitting]):
            room.width -= COLUMN_PX
            self._draw_column(surface, room.move(room.width, 0), column)
        if captions and room.height > 2 * BAR_PX:
            room.height -= BAR_PX
            self._draw_bar(surface, room.move(0, room.height), timeline, view.focus)
        cell = self._draw_screens(surface, room, moment, view)

        pen = Pen(surface.subsurface(cell.clamp(room).clip(room)), size_of(moment.screens))
        for name, draw_overlay in reversed(list(skin.overlays.items())):
            if name in view.overlays:
                draw_overlay(pen, sight)
        if captions:
            if captions.burst is not None:
                for radius in (8, 14, 20):
                    pen.circle(
                        _YELLOW, skin.player(sight.record).place, 6 + radius * captions.burst
                    )
            self._draw_banner(surface, cell, captions.banner)
            if captions.notice:
                text = self._font(_FONT_PX).render(captions.notice, True, _WHITE, _TRACK, room.w)
                surface.blit(text, text.get_rect(midbottom=room.midbottom))

    def _render_text(self, text: str, colour: Colour, size: int = _FONT_PX) -> pygame.Surface:
        return self._font(size).render(text, True, colour)

    def _draw_screens(
        self, surface: pygame.Surface, room: pygame.Rect, moment: Moment, view: View
    ) -> pygame.Rect:
        slots = range(view.focus, view.focus + 1) if view.zoomed else range(len(moment.screens))
        screens = moment.screens[slots.start : slots.stop]
        surface.fill("black" if len(slots) == 1 else _PANEL, room)
        mosaic = Mosaic.fitting(len(slots), size_of(moment.screens), room.size)
        self.cells = dict(zip(slots, mosaic.draw(surface, screens, room), strict=True))
        if len(slots) > 1:
            pygame.draw.rect(surface, _YELLOW, self.cells[view.focus].inflate(2, 2), 2)
        return self.cells[view.focus]

    def _draw_column(
        self, surface: pygame.Surface, area: pygame.Rect, facts: Sequence[Fact]
    ) -> None:
        area.width = COLUMN_PX
        surface.fill(_PANEL, area)
        surface.fill(_TRACK, (area.topleft, (1, area.height)))
        inside = area.inflate(-2 * _MARGIN_PX, -2 * _MARGIN_PX)
        # Lines move closer together, and their letters shrink, to fit a low window.
        heights = [1 if fact.label else 0.5 for fact in facts]
        line_px = min(_LINE_PX, max(inside.height / sum(heights), _LINE_PX / 2))
        size, y = min(_FONT_PX, int(line_px) + 4), float(inside.top)
        for fact, height in zip(facts, heights, strict=True):
            surface.blit(self._text(fact.label, fact.colour or _GRAY, size), (inside.left, y))
            value = self._text(str(fact.value), _WHITE, size)
            surface.blit(value, (inside.right - value.width, y))
            y += line_px * height

    def _draw_bar(
        self, surface: pygame.Surface, area: pygame.Rect, timeline: Timeline, slot: int
    ) -> None:
        area.height = BAR_PX
        surface.fill(_PANEL, area)
        self.bar = area.inflate(-2 * _MARGIN_PX, 0)
        track = self.bar.inflate(0, 4 - BAR_PX)
        scale = track.width / max(timeline.duration, 1)
        surface.fill(_TRACK, track)
        surface.fill(_GRAY, (track.topleft, (timeline.time * scale, track.height)))
        deaths = timeline.steps_ending_in(DEATH, slot) * timeline.frameskip
        for x in set((deaths * scale).astype(int).tolist()):
            surface.fill(_RED, (track.left + x - 1, track.top - 5, 3, track.height + 10))
        pygame.draw.circle(surface, _WHITE, (track.left + timeline.time * scale, track.centery), 5)

    def _draw_banner(self, surface: pygame.Surface, cell: pygame.Rect, banner: str) -> None:
        y = cell.top + cell.height * 0.545
        for index, line in enumerate(banner.splitlines()):
            size = max(12, cell.width // (22 if index else 12))
            text = self._text(line, _WHITE if index else _YELLOW, size)
            place = text.get_rect(midtop=(cell.centerx, y))
            surface.fill("black", place.inflate(size // 2, 2))
            surface.blit(text, place)
            y = place.bottom


def _common_facts(timeline: Timeline, view: View, sight: Sight) -> list[Fact]:
    action, record = timeline.last_action(view.focus), sight.record
    facts = [
        Fact("Time", f"{clock(timeline.time)} / {clock(timeline.duration)}"),
        Fact("Step", f"{timeline.step}" + (f" + {timeline.frame}" * (timeline.frameskip > 1))),
        Fact("Score, level, lives", f"{record['score']}, {record['level']}, {record['lives']}"),
        Fact("Last action", "" if action is None else ACTIONS[action].lower()),
        Fact("Last reward", f"{timeline.last_reward(view.focus):g}"),
    ]
    if timeline.seed is not None:
        facts.insert(0, Fact("Seed", timeline.seed + view.focus))
    return facts
