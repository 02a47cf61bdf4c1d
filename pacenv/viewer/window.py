"""A resizable window that keeps a steady frame rate."""

import os
import sys
import time
from typing import ClassVar, Self

import pygame

from pacenv.constants import FRAMES_PER_SECOND

# SDL falls back on these without a word. Whoever asks for one by name knows what it does.
_INVISIBLE_DRIVERS = ("dummy", "offscreen")
_SIGNS_OF_A_DISPLAY = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
_NO_DISPLAY = "there is no display to open a window on"
_MOST_FRAMES_AT_ONCE = 6


class NoDisplayError(OSError):
    """There is no screen to open a window on."""


def desktop_size() -> tuple[int, int]:
    """Connects to the display, and returns the room that a window may take on it."""
    if sys.platform == "linux" and not any(map(os.environ.get, _SIGNS_OF_A_DISPLAY)):
        raise NoDisplayError(_NO_DISPLAY)  # Before Wayland's library prints a complaint of its own.
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(f"{_NO_DISPLAY} ({error})") from None
    if pygame.display.get_driver() in _INVISIBLE_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        raise NoDisplayError(_NO_DISPLAY)
    width, height = pygame.display.get_desktop_sizes()[0]
    return width * 9 // 10, height * 9 // 10


class Window:
    """Its size is in the desktop's units. On a high-density screen, `surface` has more pixels."""

    _open: ClassVar[list[Window]] = []

    def __init__(self, size: tuple[int, int], title: str, fps: float = FRAMES_PER_SECOND) -> None:
        desktop_size()
        pygame.font.init()
        self._native = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
        self._period = 1 / fps
        self._due = time.perf_counter()
        self._fullscreen = False
        self.closed = False
        """Whether the user has asked to close it."""
        self._open.append(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.destroy()

    def destroy(self) -> None:
        if self in self._open:
            self._open.remove(self)
            if pygame.display.get_init():  # Otherwise pygame.quit() has taken it already.
                self._native.destroy()

    @property
    def surface(self) -> pygame.Surface:
        return self._native.get_surface()

    @property
    def title(self) -> str:
        return self._native.title

    @title.setter
    def title(self, title: str) -> None:
        self._native.title = title

    def toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self._native.set_fullscreen(desktop=True)
        else:
            self._native.set_windowed()

    def events(self) -> list[pygame.event.Event]:
        """Takes the waiting events, with the mouse's places in pixels of `surface`.

        All windows share one queue, so any may be closed by this.
        """
        events = pygame.event.get()
        for event in events:
            if hasattr(event, "pos"):
                density = self.surface.width / self._native.size[0]
                event.pos = (round(event.pos[0] * density), round(event.pos[1] * density))
            for window in self._open:
                window.closed |= event.type == pygame.QUIT or (
                    event.type == pygame.WINDOWCLOSE and event.window is window._native
                )
        return events

    def present(self) -> int:
        """Shows the surface when its time has come, and returns how many frames have passed.

        That is more than one if drawing cannot keep up, but a long stall is not made up for.
        """
        # pygame's Clock waits whole milliseconds, which would give 62.5 frames a second.
        now = time.perf_counter()
        frames = max(1, int((now - self._due) / self._period))
        self._due += frames * self._period
        time.sleep(max(0, self._due - now))
        self._native.flip()
        return min(frames, _MOST_FRAMES_AT_ONCE)
