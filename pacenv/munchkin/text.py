"""Munchkin in render_mode="ansi"."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pacenv._ansi import Colour, Layer


def layers(grids: NDArray[np.uint8], _inspection: NDArray[np.void]) -> Iterator[Layer]:
    """From the planes of the `grid` observation (docs/munchkin.md), so hidden walls stay hidden."""
    planes = grids.swapaxes(0, 1) > 0
    walls, doors, player, munchies, power, dangerous, edible, harmless, keys, bomb = planes
    odd_row, odd_column = np.indices(grids.shape[2:]) % 2 == 1
    cells = odd_row & odd_column  # A walker also marks the side that it comes in by.
    yield walls | ~(odd_row | odd_column), "##", Colour.DARK_BLUE
    yield doors & ~cells, "==", Colour.GREEN
    yield keys, "k ", Colour.GREEN
    yield munchies & cells, ". ", Colour.PLAIN
    yield power & cells, "o ", Colour.PLAIN
    yield bomb, "! ", Colour.PINK
    yield harmless & cells, '" ', Colour.PLAIN
    yield edible & cells, "w ", Colour.BLUE
    yield dangerous & cells, "M ", Colour.RED
    yield player & cells, "@ ", Colour.YELLOW
