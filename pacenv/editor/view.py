"""Where things are in the editor's window, and how they look."""

import bisect
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import pygame

from pacenv.editor.draft import Draft
from pacenv.editor.formats import Colour, Place, Tool

SIZE = (900, 700)
BOARD = pygame.Rect(16, 16, 652, 592)
STATUS = pygame.Rect(16, 620, 868, 72)
DIALOG = pygame.Rect(170, 240, 560, 170)

BACKGROUND, BLACK, PANEL, CHOSEN = (24, 24, 32), (0, 0, 0), (48, 48, 62), (84, 84, 132)
WHITE, GRAY, FAINT = (240, 240, 245), (150, 155, 170), (34, 34, 46)
GOOD, BAD, FRAME = (120, 220, 140), (255, 110, 100), (88, 70, 150)


@dataclass(frozen=True)
class Button:
    label: str
    key_name: str
    area: pygame.Rect
    tool: Tool | None = None
    chosen: bool = False


def side_area(index: int) -> pygame.Rect:
    """The place of a button in the column beside the board."""
    return pygame.Rect(684, 16 + 35 * index, 200, 31)


def dialog_area(index: int) -> pygame.Rect:
    return pygame.Rect(DIALOG.left + 20 + 176 * index, DIALOG.bottom - 54, 168, 34)


class Board:
    """Maps the places of a maze's text to pixels and back."""

    def __init__(self, draft: Draft) -> None:
        ys, xs = (
            [0, *itertools.accumulate(draft.format.extents[i % 2] for i in range(count))]
            for count in draft.shape
        )
        unit = min(BOARD.width // xs[-1], BOARD.height // ys[-1])
        self._xs = [BOARD.centerx - xs[-1] * unit // 2 + x * unit for x in xs]
        self._ys = [BOARD.centery - ys[-1] * unit // 2 + y * unit for y in ys]

    def area_of(self, place: Place) -> pygame.Rect:
        top, bottom = self._ys[place[0] : place[0] + 2]
        left, right = self._xs[place[1] : place[1] + 2]
        return pygame.Rect(left, top, right - left, bottom - top)

    def place_at(self, point: tuple[int, int]) -> Place | None:
        row, col = bisect.bisect(self._ys, point[1]) - 1, bisect.bisect(self._xs, point[0]) - 1
        return (row, col) if 0 <= row < len(self._ys) - 1 and 0 <= col < len(self._xs) - 1 else None

    def places_along(self, start: tuple[int, int], end: tuple[int, int]) -> list[Place]:
        """A fast mouse skips places between its reports."""
        steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
        points = (pygame.Vector2(start).lerp(end, step / steps) for step in range(steps + 1))
        places = (self.place_at((round(point.x), round(point.y))) for point in points)
        return [place for place in dict.fromkeys(places) if place]


class Painter:
    def __init__(self) -> None:
        pygame.font.init()
        self._font = pygame.font.Font(None, 24)
        self.surface = pygame.Surface(SIZE)

    def board(self, draft: Draft, cursor: Place, fault: Place | None) -> None:
        self.surface.fill(BACKGROUND)
        board = Board(draft)
        places = draft.places
        for place in places:
            self._place(draft, place, board.area_of(place))
        if fault in places:
            pygame.draw.rect(self.surface, BAD, board.area_of(fault).inflate(8, 8), 3)
        pygame.draw.rect(self.surface, WHITE, board.area_of(cursor), 2)

    def buttons(self, buttons: Sequence[Button]) -> None:
        for button in buttons:
            area = button.area
            pygame.draw.rect(self.surface, CHOSEN if button.chosen else PANEL, area, 0, 4)
            left = area.left + 10
            if button.tool:
                self._mark(button.tool, pygame.Rect(left, area.centery - 9, 18, 18))
                left += 26
            self._text(button.label, WHITE, midleft=(left, area.centery))
            self._text(button.key_name, GRAY, midright=(area.right - 10, area.centery))

    def status(self, lines: Sequence[tuple[str, Colour]]) -> None:
        top = STATUS.top
        for text, colour in lines:
            top = self._text(text, colour, STATUS.width, topleft=(STATUS.left, top)).bottom + 4

    def dialog(self, question: str, buttons: Sequence[Button]) -> None:
        self.surface.fill((110, 110, 110), special_flags=pygame.BLEND_RGB_MULT)
        pygame.draw.rect(self.surface, BACKGROUND, DIALOG, 0, 8)
        pygame.draw.rect(self.surface, GRAY, DIALOG, 2, 8)
        self._text(question, WHITE, DIALOG.width - 40, topleft=(DIALOG.left + 20, DIALOG.top + 24))
        self.buttons(buttons)

    def _place(self, draft: Draft, place: Place, area: pygame.Rect) -> None:
        symbol = draft.symbol_at(place)
        tool = draft.format.tool_of(symbol, place)
        self.surface.fill(BLACK, area)
        pygame.draw.rect(self.surface, FAINT, area, 1)
        if place in draft.format.labels:
            self._text(draft.format.labels[place], GRAY, center=area.center)
        if symbol == draft.format.fixture_at(place):
            if place not in draft.format.labels:
                self.surface.fill(FRAME, area)
        elif tool is None:
            self._text("?", BAD, center=area.center)
        elif symbol != " ":
            self._mark(tool, area)
            if symbol in tool.numbered:
                self._text(symbol, BLACK, center=area.center)

    def _mark(self, tool: Tool, area: pygame.Rect) -> None:
        if tool.size < 1:
            pygame.draw.circle(self.surface, tool.colour, area.center, tool.size * area.width / 2)
        else:
            self.surface.fill(tool.colour, area)

    def _text(
        self, text: str, colour: Colour, width: int = 0, **anchor: tuple[int, int]
    ) -> pygame.Rect:
        # File names may hold what no font can show, such as bytes that are not UTF-8.
        shown = "".join(character if character.isprintable() else "?" for character in text)
        image = self._font.render(shown, True, colour, wraplength=width)
        return self.surface.blit(image, image.get_rect(**anchor))
