"""What an agent chose, with what it tells of its reasons."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacenv.agents.base import Actions, Agent
from pacenv.agents.policy import Policy
from pacenv.constants import ACTIONS


class Decision(NamedTuple):
    """An agent may return this in place of plain actions, so that the viewer can show the rest.

    Attributes:
        actions: Integers of shape (games,), or (games, players) if ghosts are steered.
        probabilities: Floats for each action, in the shape of `actions` and then an axis of 5.
        value: Floats of shape (games,): the return that the agent expects.
    """

    actions: Actions
    probabilities: NDArray[np.floating[Any]] | None = None
    value: NDArray[np.floating[Any]] | None = None


def decide(agent: Agent, observations: NDArray[Any]) -> Decision:
    """Calls an agent once, and gives whatever it offers in one form.

    Args:
        agent: Returns actions, a `Decision`, or a tuple in the order of its fields. A `Policy`
            also gives its probabilities here.
        observations: One for each game.

    Returns:
        A `Decision` whose fields are NumPy arrays or None.

    Raises:
        ValueError: The actions are not integers, or an array has the wrong shape.

    Example:
        >>> decide(lambda observations: ([3, 3], None, [0.5, 2]), np.zeros((2, 64))).value
        array([0.5, 2. ])
    """
    if isinstance(agent, Policy):
        return Decision(*agent.choose(observations))
    games = len(observations)
    given = unpack(agent(observations), games)
    actions = np.asarray(given.actions)
    if actions.shape[:1] != (games,):
        raise ValueError(
            f"an agent must return an action for each game, in shape ({games},), "
            f"not {actions.shape}"
        )
    if actions.dtype.kind not in "iu":
        raise ValueError(f"an agent must return integers, not {actions.dtype}")
    return Decision(
        actions,
        _floats("probabilities", given.probabilities, (*actions.shape, len(ACTIONS))),
        _floats("value", given.value, (games,)),
    )


def unpack(answer: Any, games: int) -> Decision:
    """Sorts an agent's answer into fields, and neither checks nor converts them."""
    if isinstance(answer, tuple) and 1 <= len(answer) <= 3 and np.shape(answer[0])[:1] == (games,):
        return Decision(*answer)
    return Decision(answer)  # Any other tuple holds an action for each game.


def _floats(
    name: str, given: ArrayLike | None, shape: tuple[int, ...]
) -> NDArray[np.float64] | None:
    if given is None:
        return None
    array = np.asarray(given).astype(np.float64)
    if array.shape not in (shape, (*shape, 1)):  # A network's value head has an axis of 1.
        raise ValueError(f"an agent's {name} must have shape {shape}, not {array.shape}")
    return array.reshape(shape)
