"""What the viewer adds to a game's screen between rounds: the player's death, and banners."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from pacenv.viewer.pen import BLACK, WHITE, YELLOW, Pen
from pacenv.viewer.style import Player, Style

_PLAYER_RADIUS_PX = 7
_SPIN_STARTS, _BURST_STARTS, _BURST_ENDS = 0.15, 0.6, 0.9  # As shares of the whole death.
_DIMMED = 0.45
_SPARKS = 12
_LINE_PX = 11


def draw_death(screen: NDArray[np.uint8], style: Style, player: Player, progress: float) -> None:
    """From `progress` 0 to 1, the maze dims, and the player spins, shrinks and bursts."""
    if progress < _SPIN_STARTS:
        return
    x, y = player.place
    reach = _PLAYER_RADIUS_PX + 1
    box = screen[max(0, y - reach) : max(0, y + reach), max(0, x - reach) : max(0, x + reach)]
    for colour in style.player_colours:  # Whoever caught him stays.
        box[(box == colour).all(axis=2)] = BLACK
    screen[:] = screen * np.interp(progress, (_SPIN_STARTS, 2 * _SPIN_STARTS), (1, _DIMMED))

    surface = pygame.image.frombuffer(screen.data, (screen.shape[1], screen.shape[0]), "RGB")
    centre, colour = pygame.Vector2(player.place), style.player_colours[0]
    if progress < _BURST_STARTS:
        spun = (progress - _SPIN_STARTS) / (_BURST_STARTS - _SPIN_STARTS)
        mouth = 90 * player.direction + 900 * spun**2
        radius = pygame.Vector2(_PLAYER_RADIUS_PX * math.sqrt(1 - spun), 0)
        rim = [centre + radius.rotate(mouth + angle) for angle in range(30, 331, 15)]
        pygame.draw.polygon(surface, colour, [centre, *rim])
    elif progress < _BURST_ENDS:
        flown = (progress - _BURST_STARTS) / (_BURST_ENDS - _BURST_STARTS)
        for spark in range(_SPARKS):
            way = pygame.Vector2((28, 18)[spark % 2], 0).rotate(360 * spark / _SPARKS)
            ink = pygame.Color(WHITE if spark % 2 else colour).lerp(BLACK, flown**3)
            surface.fill(ink, (centre + way * math.sqrt(flown), (2, 2)))


def draw_banner(pen: Pen, style: Style, banner: str, player_y: int | None) -> None:
    """Writes the first line large. It moves out of the way of a player who is on the screen."""
    lines = banner.splitlines()
    line_px = _LINE_PX / min(pen.scale, 1)  # The lettering does not shrink with the screen.
    top = style.banner_y
    margin = _PLAYER_RADIUS_PX + _LINE_PX // 2
    if player_y is not None and top - margin < player_y < top + line_px * (len(lines) - 1) + margin:
        top = player_y + 2 * margin
    for index, line in enumerate(lines):
        centre = (pen.screen_size[0] / 2, top + line_px * index)
        pen.text(WHITE if index else YELLOW, centre, line, bold=not index)
