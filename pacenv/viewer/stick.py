"""Turns keys and gamepads into the action of a four-way stick."""

import math
from collections import deque
from collections.abc import Hashable

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame._sdl2 import controller

from pacenv.constants import Action
from pacenv.viewer.style import Player

NOOP, UP, RIGHT, LEFT, DOWN = map(int, Action)

_KEYS = {
    **dict.fromkeys((pygame.K_UP, pygame.K_w), UP),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_d), RIGHT),
    **dict.fromkeys((pygame.K_LEFT, pygame.K_a), LEFT),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_s), DOWN),
}
_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: UP,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: DOWN,
}
_DEAD_ZONE = 0.5
_TURN_PX = 8  # Until he has left the junction, a key that is still held would turn him back.


class Gamepads:
    """Opens each pad as it is plugged in: only an open one sends events."""

    def __init__(self) -> None:
        pygame.joystick.init()
        controller.init()
        self._open: list[object] = []
        self.refresh()

    def refresh(self) -> None:
        opened: list[object] = []
        for index in range(pygame.joystick.get_count()):
            try:
                opened.append(pygame.joystick.Joystick(index))
                if controller.is_controller(index):  # SDL knows which buttons are its cross.
                    opened.append(controller.Controller(index))
            except pygame.error:
                continue  # It has been pulled out again.
        self._open = opened


class Stick:
    """The latest direction wins, and one that is only tapped is kept until it has been taken."""

    def __init__(self) -> None:
        self._held: dict[Hashable, int] = {}  # By key or pad, oldest first.
        self._axes: dict[tuple[int, int], float] = {}
        self._tapped = NOOP
        self._turned_at: tuple[int, int] | None = None
        # Three, because a player on the move may skip a frame.
        self._places: deque[tuple[int, int]] = deque(maxlen=3)

    @property
    def touched(self) -> bool:
        return bool(self._tapped or self._held)

    def handle(self, event: pygame.event.Event) -> bool:
        """Returns whether the event pushed the stick."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _KEYS:
            return self._move(event.key, _KEYS[event.key] * (event.type == pygame.KEYDOWN))
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            pressed = event.type == pygame.CONTROLLERBUTTONDOWN
            return self._move(("button", event.button), _PAD_BUTTONS.get(event.button, 0) * pressed)
        if event.type == pygame.JOYHATMOTION:
            x, y = event.value
            across = self._move("hat x", (NOOP, RIGHT, LEFT)[x])
            return self._move("hat y", (NOOP, UP, DOWN)[y]) or across
        if event.type == pygame.JOYAXISMOTION and event.axis < 2:
            self._axes[event.instance_id, event.axis] = event.value
            x, y = (self._axes.get((event.instance_id, axis), 0) for axis in range(2))
            way = (RIGHT if x > 0 else LEFT) if abs(x) > abs(y) else (DOWN if y > 0 else UP)
            return self._move(("axes", event.instance_id), way * (max(x, -x, y, -y) > _DEAD_ZONE))
        if event.type in (pygame.JOYDEVICEREMOVED, pygame.WINDOWFOCUSLOST):
            self._held.clear()
            self._axes.clear()
        return False

    def forget_tap(self) -> None:
        self._tapped = NOOP
        self._places.clear()

    def action(self, player: Player, mask: NDArray[np.bool_]) -> int:
        """Call it once a step. `mask` says which actions lead anywhere."""
        self._places.append(player.place)
        moving = len(set(self._places)) > 1
        heading = Action[player.direction.name]
        if heading != self._tapped or self._turned_at is None:
            self._turned_at = player.place
        elif math.dist(self._turned_at, player.place) >= _TURN_PX:
            self._tapped = NOOP
        held = next(reversed(self._held.values()), NOOP)
        stuck = not moving and not mask[self._tapped] and held and mask[held]
        wish = held if stuck else self._tapped or held
        # Where pushing against a wall would stop the player, carry him on to the turn.
        return heading if moving and not player.coasts and not mask[wish] else wish

    def _move(self, source: Hashable, action: int) -> bool:
        if self._held.get(source, NOOP) == action:
            return False
        self._held.pop(source, None)
        if action:
            self._held[source] = self._tapped = action
            self._turned_at = None
        return action != NOOP
