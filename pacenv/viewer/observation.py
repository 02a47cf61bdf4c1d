"""Draws an observation as the agent gets it."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from pacenv.viewer.mosaic import Mosaic, size_of
from pacenv.viewer.panel import EDGE, Writer
from pacenv.viewer.pen import GRAY, WHITE
from pacenv.viewer.timeline import Timeline

_POSITIVE, _NEGATIVE = (30, 100, 60), (130, 50, 40)
_FEATURE_COLUMNS, _BYTE_COLUMNS, _PLANE_COLUMNS = 2, 12, 4


def draw_observation(
    surface: pygame.Surface, area: pygame.Rect, writer: Writer, timeline: Timeline, slot: int
) -> None:
    """Of a stack, it shows every picture, but only the newest of other observations."""
    observation, options = timeline.observation(slot), timeline.options
    stack = observation if options.stack_num > 1 else observation[None]
    is_picture = options.obs_type in ("rgb", "grayscale")
    title = f"Observation: {options.obs_type}, {' × '.join(map(str, observation.shape))}"
    if len(stack) > 1:
        title += ", oldest first" if is_picture else ", the newest"
    room = writer.clear_column(surface, area)
    writer.write(surface, title, WHITE, topleft=room.topleft)
    title_px = round(1.5 * writer.line_px)
    room = pygame.Rect(room.left, room.top + title_px, room.width, max(1, room.height - title_px))
    if is_picture:
        _draw_pictures(surface, room, stack)
    elif options.obs_type == "features":
        _draw_features(surface, room, writer, stack[-1], timeline.core.feature_names)
    elif options.obs_type == "grid":
        _draw_planes(surface, room, writer, stack[-1], timeline.game.plane_names)
    else:
        _draw_bytes(surface, room, writer, stack[-1])


def _cells(room: pygame.Rect, count: int, columns: int, most_px: float) -> list[pygame.Rect]:
    """A table's cells, row by row."""
    width, height = room.width / columns, min(most_px, room.height / math.ceil(count / columns))
    return [
        pygame.Rect(
            room.left + i % columns * width, room.top + i // columns * height, width, height
        )
        for i in range(count)
    ]


def _draw_pictures(surface: pygame.Surface, room: pygame.Rect, pictures: NDArray[Any]) -> None:
    if pictures.ndim == 3:
        pictures = pictures[..., None].repeat(3, axis=3)
    Mosaic.fitting(len(pictures), size_of(pictures), room.size).draw(surface, pictures, room)


def _draw_features(
    surface: pygame.Surface,
    room: pygame.Rect,
    writer: Writer,
    features: NDArray[np.float32],
    names: Sequence[str],
) -> None:
    """Each has a bar behind its name, green if it is positive and red if negative."""
    cells = sorted(_cells(room, len(features), _FEATURE_COLUMNS, writer.line_px), key=tuple)
    for index, (cell, name, value) in enumerate(zip(cells, names, features.tolist(), strict=True)):
        cell.width -= writer.margin * (cell.left == room.left)
        bar = (cell.left, cell.top, cell.width * abs(value), cell.height - 1)
        surface.fill(_POSITIVE if value > 0 else _NEGATIVE, bar)
        colour = WHITE if value else GRAY
        writer.write(surface, f"{index}  {name}", colour, midleft=cell.midleft)
        writer.write(surface, f"{value:.2f}", colour, midright=cell.midright)


def _draw_planes(
    surface: pygame.Surface,
    room: pygame.Rect,
    writer: Writer,
    planes: NDArray[np.uint8],
    names: Sequence[str],
) -> None:
    plane_px = room.width / _PLANE_COLUMNS * planes.shape[1] / planes.shape[2]
    cells = _cells(room, len(planes), _PLANE_COLUMNS, plane_px + 1.5 * writer.line_px)
    for index, (cell, name, plane) in enumerate(zip(cells, names, planes, strict=True)):
        writer.write(surface, f"{index}  {name}", GRAY, midtop=cell.midtop)
        below = cell.inflate(-4, -writer.line_px).move_to(bottom=cell.bottom)
        _draw_pictures(surface, below, plane[None])


def _draw_bytes(
    surface: pygame.Surface, room: pygame.Rect, writer: Writer, state: NDArray[np.uint8]
) -> None:
    cells = _cells(room, len(state), _BYTE_COLUMNS, 1.5 * writer.line_px)
    for cell, byte in zip(cells, state.tolist(), strict=True):
        writer.write(surface, f"{byte}", WHITE if byte else EDGE, midright=cell.midright)
