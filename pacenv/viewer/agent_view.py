"""Why an agent acted as it did, and what came of it: its probabilities, its value, its killer."""

import math

import numpy as np
import pygame

from pacenv.constants import FRAMES_PER_SECOND, Action
from pacenv.viewer.panel import BACKGROUND, EDGE, Writer
from pacenv.viewer.pen import GRAY, GREEN, RED, UNIT_VECTORS, WHITE, Colour, Pen, Point
from pacenv.viewer.style import Moment, Style, enemy_name
from pacenv.viewer.timeline import Timeline

_RING_PX, _MARK_PX = 10, 7
_LEAST_LABELLED = 0.1
_CHART_SECONDS, _TRAIL_SECONDS = 15, 3


def offers(timeline: Timeline, field: str) -> bool:
    """Whether the agent gives "probabilities", or a "value"."""
    return timeline.steps > 0 and not np.isnan(timeline.log[field][0]).all()


def draw_policy(pen: Pen, step: np.void, place: Point) -> None:
    """An arrow for each way, and a ring for releasing the stick. The chosen action is green."""
    shares = np.nan_to_num(step["probabilities"].astype(float)).clip(0, 1)
    if not shares.any():
        return
    centre = pygame.Vector2(place)

    def label(action: Action, spot: pygame.Vector2) -> Colour:
        colour = GREEN if action == step["action"] else WHITE
        if shares[action] >= _LEAST_LABELLED and 0 < spot.x < pen.screen_size[0]:
            pen.text(colour, (spot.x, spot.y), f"{100 * shares[action]:.0f}", boxed=False)
        return colour

    for direction, vector in UNIT_VECTORS.items():
        action, along = Action[direction.name], pygame.Vector2(vector)
        base, length = centre + along * (_RING_PX + 1), 2 + 16 * shares[action]
        colour = label(action, base + along * (length + (9 if along.x else 6)))
        across = along.rotate(90) * (2 + 3 * shares[action])
        corners = (base + across, base + along * length, base - across)
        pen.polygon(colour, *((corner.x, corner.y) for corner in corners))
    colour = label(Action.NOOP, centre + pygame.Vector2(-15, -13))
    pen.arc(colour, place, _RING_PX, shares[Action.NOOP])


def draw_killer(pen: Pen, style: Style, timeline: Timeline, slot: int, moment: Moment) -> None:
    """On the last frame of a life, rings and names whoever takes it, and marks his last tiles."""
    if moment.record["end"]:  # A game that is over stands as it ended.
        fatal = timeline.step - 1
    else:
        fatal = timeline.step if timeline.at_last_frame else -1
    killer = int(timeline.log[fatal, slot]["killer"]) if 0 <= fatal < timeline.steps else -1
    if killer < 0:
        return
    snapshots = timeline.recent_snapshots(slot, _TRAIL_SECONDS * FRAMES_PER_SECOND)
    places = style.enemy_xy(timeline.core.inspect(snapshots), killer)
    side, colour = timeline.game.tile_px, style.enemy_colours[killer]
    centres = places - (places - timeline.game.tile_origin_px) % side + side / 2
    for strength, centre in zip(np.linspace(0.25, 0.7, len(places)), centres, strict=True):
        if math.dist(centre, places[-1]) > _RING_PX + 4:  # What happens in the ring stays clear.
            red, green, blue = (int(strength * part) for part in colour)
            pen.shade((red, green, blue), tuple(centre), _MARK_PX)
    pen.circle(WHITE, tuple(places[-1].tolist()), _RING_PX + 2)
    name = enemy_name(timeline.game, killer).upper()
    pen.text(colour, (pen.screen_size[0] / 2, pen.screen_size[1]), f"CAUGHT BY {name}")


def draw_values(
    surface: pygame.Surface, area: pygame.Rect, writer: Writer, timeline: Timeline, slot: int
) -> None:
    """Charts the value up to the cursor, which is at the right edge. Red lines are deaths."""
    surface.fill(BACKGROUND, area)
    width_steps = max(2, _CHART_SECONDS * FRAMES_PER_SECOND // timeline.frameskip)
    steps = timeline.log[: timeline.step + 1, slot][-width_steps:]
    values = steps["value"].astype(float)
    inside = area.inflate(-2 * writer.margin, -writer.margin)
    writer.write(surface, f"Value {values[-1]:.4g}", WHITE, topleft=inside.topleft)
    writer.write(surface, f"last {_CHART_SECONDS} s", GRAY, bottomleft=inside.bottomleft)
    known = np.isfinite(values)
    if not known.any():
        return
    low, high = values[known].min(), values[known].max()
    writer.write(surface, f"{high:.3g}", GRAY, topright=inside.topright)
    writer.write(surface, f"{low:.3g}", GRAY, bottomright=inside.bottomright)
    left, right = inside.left + 9 * writer.margin, inside.right - 5 * writer.margin
    surface.fill(EDGE, (left, inside.bottom, right - left, 1))
    xs = np.linspace(left, right, width_steps)[-len(steps) :]
    ys = inside.bottom - inside.height * (values - low) / (high - low or 1)
    for x in xs[steps["death"]]:
        surface.fill(RED, (x, inside.top, 2 * writer.unit, inside.height))
    points = np.column_stack([xs, ys])[known].tolist()
    pygame.draw.lines(surface, GREEN, False, [*points, points[-1]], round(2 * writer.unit))
