"""The agent that any other should beat."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacenv.agents.base import Actions, Envs, native
from pacenv.constants import ACTIONS


class Random:
    """Draws every player's action uniformly, whatever it sees.

    Args:
        envs: The batch that it will play.
        seed: For its draws. With None, they differ from run to run.
    """

    def __init__(self, envs: Envs, seed: int | None = None) -> None:
        self._shape = native(envs).action_space.shape
        self._random = np.random.default_rng(seed)

    def __call__(self, observations: NDArray[Any]) -> Actions:
        return np.asarray(self._random.integers(len(ACTIONS), size=self._shape, dtype=np.uint8))
