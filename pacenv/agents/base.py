"""What all agents share."""

from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium.vector import VectorEnv
from numpy.typing import NDArray

from pacenv.vector import BatchEnv

type Actions = NDArray[np.integer[Any]]
type Agent = Callable[[NDArray[Any]], Any]
type Envs = VectorEnv[Any, Any, Any]


def native(envs: Envs) -> BatchEnv:
    """The native batch under any wrappers."""
    batch = getattr(envs, "unwrapped", envs)
    if not isinstance(batch, BatchEnv):
        raise TypeError(
            f"expected a pacenv batch from gymnasium.make_vec, not {type(batch).__name__}"
        )
    return batch


def solo_batch(envs: Envs, agent: str) -> BatchEnv:
    """The native batch, if an agent in it has only one actor to steer."""
    batch = native(envs)
    if batch.players != 1:
        raise ValueError(f'{agent} cannot steer ghosts whose mind is "player"')
    return batch
