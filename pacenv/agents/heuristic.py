"""A hand-written player that weighs the four directions by what lies along each.

The features give, for each direction, the nearness of the first dot, ghost and so on that way. A
high power of a threat's nearness makes it count only at close quarters.
"""

from collections.abc import Mapping
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from pacenv.agents.base import Actions, Envs, native
from pacenv.constants import Action, Direction

type _Floats = NDArray[np.float32]

_ACTION_BY_DIRECTION = np.array([Action[direction.name] for direction in Direction], np.uint8)
_OPEN = 100  # Outweighs all else, so that no wall is ever chosen.


def _groups(features: _Floats, count: int) -> _Floats:
    """The leading groups of four features, in shape (count, directions, games).

    With the games last, NumPy's inner loops are long.
    """
    return np.ascontiguousarray(features[:, : 4 * count].T).reshape(count, 4, -1)


def _arcade_appeal(features: _Floats) -> _Floats:
    is_open, dot, energizer, hunter, prey, fruit = _groups(features, 6)
    refuge = energizer * (hunter.max(axis=0) - 0.25)  # It is saved until a ghost is near.
    threat = np.square(np.square(hunter))
    return np.asarray(_OPEN * is_open + dot + fruit + 1.5 * prey + refuge - 6 * threat)


def _munchkin_appeal(features: _Floats) -> _Floats:
    coming, going, hunter, leaver, power, prey, key, bomb, _box, is_open = _groups(features, 10)
    food = coming + 0.25 * going + power + prey + key + 2 * bomb
    threat = 16 * hunter * np.square(hunter) + 2 * leaver * np.square(leaver)
    return np.asarray(_OPEN * is_open + food - threat)


_APPEAL_BY_GAME = {"arcade": _arcade_appeal, "munchkin": _munchkin_appeal}


class Heuristic:
    """Plays Pac-Man or Munchkin from the `features` observation, without memory or look-ahead.

    Against steered ghosts, it plays Pac-Man and leaves the ghosts' actions to you.

    Args:
        envs: A batch, or an environment from `pacenv.pettingzoo`.

    Raises:
        ValueError: The observations are not `features`.

    Example::

        envs = gymnasium.make_vec("pacenv:ArcadePacman-v0", num_envs=8, ghosts="player")
        actions = Heuristic(envs)(envs.reset(seed=0)[0])
        actions[:, 1:] = ghost_actions
    """

    def __init__(self, envs: Envs) -> None:
        batch = native(getattr(getattr(envs, "unwrapped", envs), "batch", envs))
        if batch.options.obs_type != "features":
            raise ValueError(
                f'the heuristic needs obs_type="features", not "{batch.options.obs_type}"'
            )
        self._appeal, self._players = _APPEAL_BY_GAME[batch.game.name], batch.players

    @overload
    def __call__(self, observations: NDArray[Any]) -> Actions: ...
    @overload
    def __call__(self, observations: Mapping[str, NDArray[Any]]) -> int: ...
    def __call__(self, observations: NDArray[Any] | Mapping[str, NDArray[Any]]) -> Actions | int:
        """Returns a batch's actions, with 0 for each steered ghost.

        For a PettingZoo agent's observation, which is a dict, it returns Pac-Man's one action.
        """
        if isinstance(observations, Mapping):
            return int(self(observations["observation"][None]).flat[0])
        newest = observations[:, -1] if observations.ndim == 3 else observations
        pacman: Actions = _ACTION_BY_DIRECTION[self._appeal(newest).argmax(axis=0)]
        if self._players == 1:
            return pacman
        return np.pad(pacman[:, None], [(0, 0), (0, self._players - 1)])
