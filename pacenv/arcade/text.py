"""The arcade game in render_mode="ansi"."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pacenv._ansi import Colour, Layer
from pacenv.arcade.constants import GHOSTS, GhostMode

_GHOST_COLOURS = (Colour.RED, Colour.PINK, Colour.CYAN, Colour.ORANGE)


def layers(grids: NDArray[np.uint8], inspection: NDArray[np.void]) -> Iterator[Layer]:
    """From the planes of the `grid` observation (docs/pictures.md). Danger is drawn on top."""
    walls, dots, energizers, fruit, pacman, *ghosts, blue, eyes = grids.swapaxes(0, 1)
    yield walls > 0, "--", Colour.DARK_BLUE
    yield walls == 255, "##", Colour.DARK_BLUE
    yield dots > 0, ". ", Colour.PLAIN
    yield energizers > 0, "o ", Colour.PLAIN
    yield fruit > 0, "% ", Colour.GREEN
    yield eyes > 0, '" ', Colour.PLAIN
    yield blue > 0, "w ", Colour.BLUE
    for name, plane, colour in zip(GHOSTS, ghosts, _GHOST_COLOURS, strict=True):
        hunting = inspection[f"{name}_mode"][:, None, None] == GhostMode.HUNTING
        yield (plane == 255) & hunting, f"{name[0].upper()} ", colour
    yield pacman == 255, "@ ", Colour.YELLOW
