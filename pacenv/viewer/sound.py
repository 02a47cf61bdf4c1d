"""The viewer's sounds, which are synthesised from the notes below and copy no game's."""

import contextlib
import itertools
import os
import sys
from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np
import pygame
from numpy.typing import NDArray

_SAMPLES_PER_SECOND = 22_050
_LOUDNESS = 0.15 * np.iinfo(np.int16).max

# A tune is the seconds that each note lasts, and the notes in semitones above 440 Hz.
type Tune = tuple[float, Sequence[float]]

_BITES: list[Tune] = [(0.06, [note]) for note in (-2, 3, 0, 5)]
_POWER: list[Tune] = [(0.045, [-9, -2, 3, 7, 10, 15])]
_CATCH: list[Tune] = [(0.05, [15, 10, 19, 14, 22])]
_PRIZE: list[Tune] = [(0.08, [10, 14, 17])]

# By event. Where there are several tunes, they take turns.
TUNES: dict[str, list[Tune]] = {
    "dot": _BITES,
    "munchie": _BITES,
    "energizer": _POWER,
    "power_munchie": _POWER,
    "ghost": _CATCH,
    "muncher": _CATCH,
    "fruit": _PRIZE,
    "key": _PRIZE,
    "bomb": _PRIZE,
    "death": [(0.11, [7, 1, 4, -2, 1, -5, -2, -8, -14])],
    "level_cleared": [(0.12, [-2, 2, 5, 10, 9, 10, 14, 17])],
    "start": [(0.14, [-7, 0, 5, 2, 9, 12])],
    "over": [(0.3, [-4, -7, -9, -16])],
}


def synthesise(tune: Tune) -> NDArray[np.int16]:
    """Plucks each note: a soft square wave that starts without a click and dies away."""
    length, notes = tune
    times = np.arange(round(length * _SAMPLES_PER_SECOND)) / _SAMPLES_PER_SECOND
    phases = 2 * np.pi * 440 * 2 ** (np.array(notes)[:, None] / 12) * times
    envelope = np.minimum(times / 0.004, 1) * (1 - times / length)
    return np.ravel(_LOUDNESS * envelope * np.tanh(2 * np.sin(phases))).astype(np.int16)


class Speaker:
    """Plays sounds by name. On a machine without audio it is silent, and `available` is False."""

    def __init__(self, *, muted: bool) -> None:
        self.muted = muted
        self._sounds: dict[str, Iterator[pygame.mixer.Sound]] = {}

    @property
    def available(self) -> bool:
        return bool(self._sounds)

    def __enter__(self) -> Self:
        with contextlib.suppress(pygame.error, NotImplementedError), _hiding_stderr():
            pygame.mixer.init(_SAMPLES_PER_SECOND, size=-16, channels=1, allowedchanges=0)
            for name, tunes in TUNES.items():
                sounds = [pygame.mixer.Sound(buffer=synthesise(tune).data) for tune in tunes]
                self._sounds[name] = itertools.cycle(sounds)
        return self

    def __exit__(self, *exception: object) -> None:
        if self.available:
            self._sounds.clear()
            pygame.mixer.quit()

    def play(self, name: str) -> None:
        if name in self._sounds and not self.muted:
            next(self._sounds[name]).play()

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        if self.available:
            pygame.mixer.stop()


@contextlib.contextmanager
def _hiding_stderr() -> Iterator[None]:
    """Without a sound card, ALSA's library prints a page of complaints."""
    sys.stderr.flush()
    stderr = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
