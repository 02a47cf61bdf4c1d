"""A hand-written player that weighs the four directions by what lies along each.

The features give, for each direction, the nearness of the first dot, ghost and so on that way. A
high power of a threat's nearness makes it count only at close quarters.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacenv.agents.base import Actions, Envs, solo_batch
from pacenv.arcade import Arcade
from pacenv.constants import ACTIONS

type Sights = NDArray[np.float32]  # (kinds, directions, games)

_ACTION_BY_WAY = np.array([ACTIONS.index(way) for way in ("RIGHT", "DOWN", "LEFT", "UP")], np.uint8)
_OPEN = 100  # Outweighs all else, so that no wall is ever chosen.


def _sights(features: NDArray[np.float32], kinds: int) -> Sights:
    """The leading groups of four features, transposed so that NumPy's inner loops are long."""
    return np.ascontiguousarray(features[:, : 4 * kinds].T).reshape(kinds, 4, -1)


def _arcade_appeal(features: NDArray[np.float32]) -> NDArray[np.float32]:
    is_open, dot, energizer, hunter, prey, fruit = _sights(features, 6)
    refuge = energizer * (hunter.max(axis=0) - 0.25)  # It is saved until a ghost is near.
    threat = np.square(np.square(hunter))
    return np.asarray(_OPEN * is_open + dot + fruit + 1.5 * prey + refuge - 6 * threat)


def _munchkin_appeal(features: NDArray[np.float32]) -> NDArray[np.float32]:
    coming, going, hunter, leaver, power, prey, key, bomb, _box, is_open = _sights(features, 10)
    food = coming + 0.25 * going + power + prey + key + 2 * bomb
    threat = 16 * hunter * np.square(hunter) + 2 * leaver * np.square(leaver)
    return np.asarray(_OPEN * is_open + food - threat)


class Heuristic:
    """Plays from the `features` observation alone, without memory or look-ahead."""

    def __init__(self, envs: Envs) -> None:
        batch = solo_batch(envs, "the heuristic")
        if batch.options.obs_type != "features":
            raise ValueError(
                f'the heuristic needs obs_type="features", not "{batch.options.obs_type}"'
            )
        self._appeal = _arcade_appeal if isinstance(batch.game, Arcade) else _munchkin_appeal

    def __call__(self, observations: NDArray[Any]) -> Actions:
        newest = observations[:, -1] if observations.ndim == 3 else observations
        return np.asarray(_ACTION_BY_WAY[self._appeal(newest).argmax(axis=0)])
