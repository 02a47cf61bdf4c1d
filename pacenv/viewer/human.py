"""The window of render_mode="human"."""

import os

import gymnasium
import numpy as np
import pygame
from numpy.typing import NDArray

from pacenv.viewer.mosaic import Mosaic, size_of
from pacenv.viewer.window import NoDisplayError, Window, desktop_size


class HumanWindow:
    """Opens at the first frame. Once its user closes it, the games go on unseen, at full speed."""

    def __init__(self, fps: float) -> None:
        self._fps = fps
        self._window: Window | None = None
        self._closed = False

    def show(self, frames: NDArray[np.uint8]) -> None:
        """Shows an (n, height, width, 3) array, as a mosaic if n > 1."""
        window = self._window or self._open(frames)
        if window is None:
            return
        if pygame.display.get_init():
            window.events()
        if window.closed or not pygame.display.get_init():
            self.close()
            return
        surface = window.surface
        surface.fill("black")
        mosaic = Mosaic.fitting(len(frames), size_of(frames), surface.size)
        mosaic.draw(surface, frames, surface.get_rect())
        window.present()

    def close(self) -> None:
        self._closed = True
        if self._window is not None:
            self._window.destroy()
            self._window = None

    def _open(self, frames: NDArray[np.uint8]) -> Window | None:
        if self._closed:
            return None
        # SDL would turn SIGTERM into a click on the close button, and the program would run on.
        os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
        try:
            mosaic = Mosaic.fitting(len(frames), size_of(frames), desktop_size())
        except NoDisplayError as error:
            # Not an error, because Gymnasium's checker tries every render mode, on servers too.
            gymnasium.logger.warn(f'{error}; render_mode="rgb_array" needs none')
            self._closed = True
            return None
        self._window = Window(mosaic.size, "pacenv", self._fps)
        return self._window
