"""A look-ahead planner, built on snapshots and `rollout`.

It sees the random state: a snapshot holds both the rules' and that of sticky actions, so it knows
every turn that a blue ghost will take. Its scores show what is possible, and are not a fair mark
for an agent that plays from observations.
"""

from collections import deque
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from pacenv.agents.base import Actions, Envs, native, solo_batch
from pacenv.agents.beam import beam_search
from pacenv.vector import BatchEnv

_REWARDS = {"score": 1.0, "death": -1e6}
_SEARCHED_MOVES = 192
_PLAYED_MOVES = 144  # The rest show that the plan ends in no trap, and with no fruit out of reach.


def _batch_like(batch: BatchEnv, num_envs: int, **changes: Any) -> BatchEnv:
    """A private batch that plays snapshots of `batch` just as it would."""
    options: dict[str, Any] = dict(vars(batch.options))
    options |= {"obs_type": "state", "num_threads": 1, "copy": True}
    options |= {"start_level": 1, "lives": 1}  # They may be per slot, and only new games use them.
    if AutoresetMode(batch.options.autoreset_mode) == AutoresetMode.DISABLED:
        options["autoreset_mode"] = AutoresetMode.NEXT_STEP
    return BatchEnv(batch.game, num_envs, **options | changes)


class Planner:
    """Follows a plan for each game, found by trying `width` lines of play at a time.

    It plans again when one runs out, or when a game is not where the plan led, as after a reset
    or a restored snapshot.
    """

    def __init__(self, envs: Envs, seed: int | None = None, *, width: int = 512) -> None:
        batch = solo_batch(envs, "the planner")
        self._envs = native(envs)
        self._random = np.random.default_rng(seed)
        self._lines = _batch_like(
            batch, width, rewards=_REWARDS, reward_clipping=False, stack_num=1
        )
        self._forecast = _batch_like(batch, envs.num_envs)
        self._expected: NDArray[np.uint8] | None = None
        self._plans = [deque[int]() for _ in range(envs.num_envs)]

    def __call__(self, observations: NDArray[Any]) -> Actions:
        snapshots = self._envs.clone_state()
        if self._expected is not None:
            for slot in np.flatnonzero((snapshots != self._expected).any(axis=1)):
                self._plans[slot].clear()
        for plan, snapshot in zip(self._plans, snapshots, strict=True):
            if not plan:
                moves = beam_search(self._lines, snapshot[None], _SEARCHED_MOVES, self._random)
                plan.extend(moves[:_PLAYED_MOVES].ravel().tolist())
        actions = np.array([plan.popleft() for plan in self._plans], np.uint8)

        self._forecast.restore_state(snapshots)
        self._forecast.rollout(actions[None])
        self._expected = self._forecast.clone_state()
        return actions
