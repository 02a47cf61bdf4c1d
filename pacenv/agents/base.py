"""What all agents share."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from gymnasium.vector import VectorEnv
from numpy.typing import NDArray

from pacenv._engine import Engine
from pacenv.vector import BatchEnv

Actions: TypeAlias = NDArray[np.integer[Any]]
Agent: TypeAlias = Callable[[NDArray[Any]], Actions]
Envs: TypeAlias = VectorEnv[Any, Any, Any]


def native(envs: Envs) -> BatchEnv:
    """The native batch under any wrappers."""
    batch = getattr(envs, "unwrapped", envs)
    if not isinstance(batch, BatchEnv):
        raise TypeError(
            f"expected a pacenv batch from gymnasium.make_vec, not {type(batch).__name__}"
        )
    return batch


def solo_engine(envs: Envs, agent: str) -> Engine:
    """The engine of a batch in which an agent has only one actor to steer."""
    engine = native(envs).engine
    if engine.description["players"] != 1:
        raise ValueError(f'{agent} cannot steer ghosts whose mind is "player"')
    return engine
