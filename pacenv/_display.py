"""Render modes, for the batch and the single environment alike."""

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from pacenv._engine import Engine
from pacenv.constants import FRAMES_PER_SECOND

if TYPE_CHECKING:
    from pacenv.viewer.human import HumanWindow

RENDER_MODES = ["human", "rgb_array"]
MAX_GAMES_SHOWN = 16


class Display:
    """Draws an engine's games: into arrays, or into a window that opens when first needed."""

    def __init__(self, engine: Engine, mode: str | None) -> None:
        if mode is not None and mode not in RENDER_MODES:
            raise ValueError(f"render_mode must be None or one of {RENDER_MODES}, not {mode!r}")
        self._engine = engine
        self._mode = mode
        self._window: HumanWindow | None = None
        self.fps = FRAMES_PER_SECOND / int(engine.options.frameskip)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_window": None}

    def render(self) -> NDArray[np.uint8] | None:
        if self._mode == "rgb_array":
            return self._engine.batch.view("rgb", self._engine.num_envs)
        if self._mode is None:
            gymnasium.logger.warn("render() does nothing without a render_mode")
            return None
        frames = self._engine.batch.view("rgb", min(self._engine.num_envs, MAX_GAMES_SHOWN))
        if self._window is None:
            from pacenv.viewer.human import HumanWindow  # Needs the viewer extra.

            self._window = HumanWindow(self.fps)
        self._window.show(frames)
        return None

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
            self._window = None
