"""Text beside the games: its font, and columns of labelled lines."""

import functools
from collections.abc import Sequence
from typing import Any

import pygame

from pacenv.viewer.pen import GRAY, WHITE, Colour
from pacenv.viewer.style import Line

BACKGROUND, EDGE = (20, 20, 28), (58, 58, 76)
LINE_UNITS = 19
_MARGIN_UNITS = 12


class Writer:
    """Writes in one size of one font. A unit is a pixel in a small window, and grows with it."""

    def __init__(self, unit: float, line_px: float) -> None:
        pygame.font.init()
        self.unit, self.line_px = unit, line_px
        self.margin = round(_MARGIN_UNITS * unit)
        font = pygame.font.Font(None, max(8, round(1.1 * line_px)))
        self._render = functools.lru_cache(1024)(font.render)

    @staticmethod
    def line_px_for(columns: Sequence[Sequence[Line]], height: int, unit: float) -> int:
        """Lines move closer together, and their letters shrink, to fit a low window."""
        lines = max((sum(map(_height, column)) for column in columns), default=1)
        return int(min(LINE_UNITS * unit, (height - 2 * _MARGIN_UNITS * unit) / lines))

    def write(
        self, surface: pygame.Surface, text: str, colour: Colour, **anchor: Any
    ) -> pygame.Rect:
        image = self._render(text, True, colour)
        return surface.blit(image, image.get_rect(**anchor))

    def write_notice(self, surface: pygame.Surface, room: pygame.Rect, text: str) -> None:
        """At the top of `room`, on as many lines as it takes."""
        # A file's name may hold what no font can show, such as bytes that are not UTF-8.
        text = "".join(character if character.isprintable() else "?" for character in text)
        image = self._render(f" {text} ", True, WHITE, EDGE, max(1, room.width))
        surface.blit(image, image.get_rect(midtop=room.midtop))

    def clear_column(self, surface: pygame.Surface, area: pygame.Rect) -> pygame.Rect:
        """Returns the part of it that is inside the margins."""
        surface.fill(BACKGROUND, area)
        surface.fill(EDGE, (area.topleft, (1, area.height)))
        return area.inflate(-2 * self.margin, -2 * self.margin)

    def write_column(
        self, surface: pygame.Surface, area: pygame.Rect, lines: Sequence[Line]
    ) -> None:
        inside = self.clear_column(surface, area)
        y = float(inside.top)
        for line in lines:
            self.write(surface, line.label, line.colour or GRAY, topleft=(inside.left, y))
            self.write(surface, str(line.value), WHITE, topright=(inside.right, y))
            y += self.line_px * _height(line)


def _height(line: Line) -> float:
    return 1 if line.label else 0.5
