"""Lays out the screens of one or more games, as large as they stay crisp."""

import math
from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import NDArray

_GAP_PX = 4


@dataclass(frozen=True)
class Mosaic:
    """Rows and columns of `count` equal pictures."""

    count: int
    screen_size: tuple[int, int]
    columns: int
    scale: float
    """A whole number, unless the screens have to shrink."""

    @classmethod
    def fitting(cls, count: int, screen_size: tuple[int, int], room: tuple[int, int]) -> Mosaic:
        """The largest that fits in `room`."""

        def scale_with(columns: int) -> float:
            cells = (columns, math.ceil(count / columns))
            return min(
                max(1, (extent - _GAP_PX * (n - 1)) // n) / side
                for extent, n, side in zip(room, cells, screen_size, strict=True)
            )

        columns = max(range(1, count + 1), key=scale_with)
        scale = scale_with(columns)
        return cls(count, screen_size, columns, math.floor(scale) or scale)

    @property
    def cell_size(self) -> tuple[int, int]:
        width, height = (max(1, round(side * self.scale)) for side in self.screen_size)
        return width, height

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.cell_size
        rows = math.ceil(self.count / self.columns)
        return (width + _GAP_PX) * self.columns - _GAP_PX, (height + _GAP_PX) * rows - _GAP_PX

    def draw(
        self, surface: pygame.Surface, screens: NDArray[np.uint8], area: pygame.Rect
    ) -> list[pygame.Rect]:
        """Centres the screens in `area`, and returns where each is."""
        whole = pygame.Rect((0, 0), self.size).move_to(center=area.center)
        resize = pygame.transform.scale if self.scale >= 1 else pygame.transform.smoothscale
        # Converting the pixel format before resizing is much the quicker order.
        picture = pygame.Surface(self.screen_size, 0, surface)
        cells = []
        for index, screen in enumerate(screens):
            row, column = divmod(index, self.columns)
            cell = pygame.Rect(whole.topleft, self.cell_size)
            cell.move_ip(column * (cell.width + _GAP_PX), row * (cell.height + _GAP_PX))
            picture.blit(pygame.image.frombuffer(screen.data, self.screen_size, "RGB"))
            surface.blit(resize(picture, cell.size), cell)
            cells.append(cell)
        return cells


def size_of(screens: NDArray[np.uint8]) -> tuple[int, int]:
    """The width and height of each of a batch's screens."""
    return screens.shape[2], screens.shape[1]
