"""Render modes, for the batch and the single environment alike."""

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from pacenv import _ansi, _core
from pacenv.constants import FRAMES_PER_SECOND
from pacenv.game import Game

if TYPE_CHECKING:
    from pacenv.viewer.human import HumanWindow

RENDER_MODES = ["human", "rgb_array", "ansi"]
MAX_GAMES_SHOWN = 16


class Display:
    """Draws a native batch's games: into arrays, text, or a window that opens when needed."""

    def __init__(
        self, game: Game, description: _core.Description, mode: str | None, frameskip: int
    ) -> None:
        if mode is not None and mode not in RENDER_MODES:
            raise ValueError(f"render_mode must be None or one of {RENDER_MODES}, not {mode!r}")
        self._game, self._description = game, description
        self._mode = mode
        self._window: HumanWindow | None = None
        self.fps = FRAMES_PER_SECOND / int(frameskip)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_window": None}

    def render(self, batch: _core.Batch, count: int) -> NDArray[np.uint8] | list[str] | None:
        if self._mode == "ansi":
            rows = batch.view("inspection", count)
            inspection = rows.view(self._description["inspection_dtype"])[:, 0]
            layers = self._game.text_layers(batch.view("grid", count), inspection)
            return _ansi.draw(layers, inspection)
        if self._mode == "rgb_array":
            return batch.view("rgb", count)
        if self._mode is None:
            gymnasium.logger.warn("render() does nothing without a render_mode")
            return None
        frames = batch.view("rgb", min(count, MAX_GAMES_SHOWN))
        if self._window is None:
            from pacenv.viewer.human import HumanWindow  # Needs the viewer extra.

            self._window = HumanWindow(self.fps)
        self._window.show(frames)
        return None

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
            self._window = None
