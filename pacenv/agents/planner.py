"""A look-ahead planner, built on snapshots, `rollout` and `pacenv.functional`.

It sees the random state: a snapshot holds both the rules' and that of sticky actions, so it knows
every turn that a blue ghost will take. Its scores show what is possible, and are not a fair mark
for an agent that plays from observations.
"""

from collections import deque
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from pacenv import functional
from pacenv.agents.base import Actions, Envs, solo_batch
from pacenv.agents.beam import beam_search
from pacenv.vector import BatchEnv

_REWARDS = {"score": 1.0, "death": -1e6}
_SEARCHED_MOVES = 192
_PLAYED_MOVES = 144  # The rest show that the plan ends in no trap, and with no fruit out of reach.

# The shared options that bear on how a game goes on from a snapshot.
_RULES = ("frameskip", "repeat_action_probability", "extra_life", "max_num_frames_per_episode")


class Planner:
    """Follows a plan for each game, and ignores its observations.

    It plans again when one runs out, or when a game is not where the plan led, as after a reset
    or a restored snapshot.

    Args:
        envs: The batch that it will play.
        seed: For the moves that it tries.
        width: The lines of play that it tries at a time.

    Raises:
        ValueError: A ghost's mind is "player".
    """

    def __init__(self, envs: Envs, seed: int | None = None, *, width: int = 512) -> None:
        self._envs = batch = solo_batch(envs, "the planner")
        self._random = np.random.default_rng(seed)
        options: dict[str, Any] = {name: getattr(batch.options, name) for name in _RULES}
        options |= {"obs_type": "state", "num_threads": 1}
        # A batch, because `rollout` plays several steps for each snapshot that it loads.
        self._lines = BatchEnv(
            batch.game, width, rewards=_REWARDS, autoreset_mode=AutoresetMode.DISABLED, **options
        )
        self._model = functional.Game(batch.game, stack_num=batch.options.stack_num, **options)
        self._expected: NDArray[np.uint8] | None = None
        self._plans = [deque[int]() for _ in range(envs.num_envs)]

    def __call__(self, observations: NDArray[Any]) -> Actions:
        """Returns an action for each game of the batch, as it is now."""
        states = self._envs.clone_state()
        if self._expected is not None:
            for slot in np.flatnonzero((states != self._expected).any(axis=1)):
                self._plans[slot].clear()
        for plan, state in zip(self._plans, states, strict=True):
            if not plan:
                moves = beam_search(self._lines, state[None], _SEARCHED_MOVES, self._random)
                plan.extend(moves[:_PLAYED_MOVES].ravel().tolist())
        actions = np.array([plan.popleft() for plan in self._plans], np.uint8)
        self._expected = self._model.step(states, actions).states
        return actions
