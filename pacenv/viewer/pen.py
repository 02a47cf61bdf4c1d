"""Draws over an enlarged screen, in that screen's own pixels."""

import math

import numpy as np
import pygame

import pacenv
from pacenv.constants import Direction

type Colour = tuple[int, int, int]
type Point = tuple[float, float]

BLACK, WHITE, GRAY = (0, 0, 0), (240, 240, 245), (150, 155, 170)
YELLOW, RED, GREEN = (255, 232, 0), (255, 90, 80), (120, 220, 140)

UNIT_VECTORS = {
    Direction.RIGHT: (1, 0),
    Direction.DOWN: (0, 1),
    Direction.LEFT: (-1, 0),
    Direction.UP: (0, -1),
}


class Pen:
    """Its surface is one game's screen, at any size."""

    def __init__(self, surface: pygame.Surface, screen_size: tuple[int, int]) -> None:
        self._surface = surface
        self.scale = surface.width / screen_size[0]
        self._width = max(1, round(self.scale * 0.7))
        self.screen_size = screen_size

    def _at(self, point: Point) -> pygame.Vector2:
        return pygame.Vector2(point) * self.scale

    def _square(self, centre: Point, side: float) -> pygame.Rect:
        corner = self._at((centre[0] - side / 2, centre[1] - side / 2))
        return pygame.Rect(corner, self._at((side, side)))

    def line(self, colour: Colour, *points: Point) -> None:
        if len(points) > 1:
            spots = [self._at(point) for point in points]
            pygame.draw.lines(self._surface, colour, False, spots, self._width)

    def dashes(self, colour: Colour, start: Point, end: Point) -> None:
        here, goal = pygame.Vector2(start), pygame.Vector2(end)
        while here != goal:
            dash_end = here.move_towards(goal, 2)
            self.line(colour, (here.x, here.y), (dash_end.x, dash_end.y))
            here = dash_end.move_towards(goal, 2)

    def circle(self, colour: Colour, centre: Point, radius: float) -> None:
        pygame.draw.circle(
            self._surface, colour, self._at(centre), radius * self.scale, self._width
        )

    def arc(self, colour: Colour, centre: Point, radius: float, share: float) -> None:
        """That share of a circle, anticlockwise from the top."""
        area, top = self._square(centre, 2 * radius), math.pi / 2
        pygame.draw.arc(self._surface, colour, area, top, top + share * math.tau, 2 * self._width)

    def polygon(self, colour: Colour, *points: Point) -> None:
        """Filled, with a black edge."""
        spots = [self._at(point) for point in points]
        pygame.draw.polygon(self._surface, colour, spots)
        pygame.draw.polygon(self._surface, BLACK, spots, 1)

    def text(
        self, colour: Colour, centre: Point, text: str, *, bold: bool = False, boxed: bool = True
    ) -> None:
        """Digits and capitals in the screen's own lettering, in a black box or outline."""
        ink = np.pad(pacenv.lettering(text, bold=bold), ((1, 1), (2, 1)))
        outlined = np.any([np.roll(ink, way, (0, 1)) for way in UNIT_VECTORS.values()], axis=0)
        pixels = np.dstack([ink[..., None] * colour, 255 * (ink | outlined | boxed)])
        image = pygame.image.frombytes(pixels.astype(np.uint8).tobytes(), ink.shape[::-1], "RGBA")
        image = pygame.transform.scale_by(image, max(1, self.scale))
        place = image.get_rect(center=self._at(centre))
        self._surface.blit(image, place.clamp(self._surface.get_rect()))

    def target(self, colour: Colour, centre: Point, side: float) -> None:
        """A square. One that lies off the screen is pulled to the edge, and drawn as a diamond."""
        x, y = (
            min(max(value, side / 2), extent - side / 2)
            for value, extent in zip(centre, self.screen_size, strict=True)
        )
        if pygame.Rect((0, 0), self.screen_size).collidepoint(centre):
            pygame.draw.rect(self._surface, colour, self._square(centre, side), self._width)
        else:
            corners = [(x + dx * side / 2, y + dy * side / 2) for dx, dy in UNIT_VECTORS.values()]
            self.line(colour, *corners, corners[0])

    def arrow(self, colour: Colour, centre: Point, direction: int, offset: float = 0) -> None:
        along = pygame.Vector2(UNIT_VECTORS[Direction(direction)]) * self.scale
        base, across = self._at(centre) + along * (offset - 1), along.rotate(90) * 3.5
        corners = [base + along * 6, base + across, base - across]
        pygame.draw.polygon(self._surface, colour, corners)
        pygame.draw.polygon(self._surface, "white", corners, 1)

    def shade(self, colour: Colour, centre: Point, side: float) -> None:
        """Tints a square, under whatever is brighter."""
        self._surface.fill(colour, self._square(centre, side), pygame.BLEND_RGB_MAX)

    def grid(self, colour: Colour, top: int, rows: int, side: int) -> None:
        area = pygame.Rect(self._at((0, top)), self._at((self.screen_size[0], rows * side)))
        lines = [
            *((x * self.scale, area.top, 1, area.h) for x in range(0, self.screen_size[0], side)),
            *((0, area.top + row * side * self.scale, area.w, 1) for row in range(rows + 1)),
        ]
        for line in lines:
            self._surface.fill(colour, line, pygame.BLEND_RGB_MAX)
