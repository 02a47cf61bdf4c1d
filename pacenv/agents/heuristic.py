"""A hand-written player that weighs the four directions by what lies along each."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacenv._engine import ACTIONS
from pacenv.agents.base import Actions, Envs, solo_engine
from pacenv.arcade import Arcade

# Features that describe directions come in fours, in this order.
_ACTION_BY_WAY = np.array([ACTIONS.index(way) for way in ("RIGHT", "DOWN", "LEFT", "UP")], np.uint8)


def _arcade_appeal(features: NDArray[np.float32]) -> NDArray[np.float32]:
    is_open, dot, energizer, hunter, prey, fruit = features[:24].reshape(6, 4, -1)
    return np.asarray(100 * is_open + dot + 3 * prey + 2 * fruit - 4 * hunter * hunter)


class Heuristic:
    """Plays from the `features` observation alone, without memory or look-ahead."""

    def __init__(self, envs: Envs) -> None:
        engine = solo_engine(envs, "the heuristic")
        if not isinstance(engine.game, Arcade):
            raise ValueError("the heuristic plays only the arcade game")
        if engine.options.obs_type != "features":
            raise ValueError(
                f'the heuristic needs obs_type="features", not "{engine.options.obs_type}"'
            )

    def __call__(self, observations: NDArray[Any]) -> Actions:
        newest = observations[:, -1] if observations.ndim == 3 else observations
        # With a row per feature, NumPy's inner loops run over the games.
        appeal = _arcade_appeal(np.ascontiguousarray(newest.T))
        return _ACTION_BY_WAY[appeal.argmax(axis=0)]
