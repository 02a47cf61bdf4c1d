"""Baseline agents, and the evaluation of any agent.

An agent is a callable from a batch of observations to a batch of actions.
"""

import os
from collections.abc import Callable
from pathlib import Path

from pacenv.agents.base import Agent, Envs
from pacenv.agents.decision import Decision, decide
from pacenv.agents.evaluation import EVALUATION_SEED, Results, evaluate
from pacenv.agents.heuristic import Heuristic
from pacenv.agents.planner import Planner
from pacenv.agents.policy import Policy, save_policy
from pacenv.agents.random import Random
from pacenv.agents.statistics import Estimate

__all__ = [
    "EVALUATION_SEED",
    "NAMES",
    "Agent",
    "Decision",
    "Estimate",
    "Heuristic",
    "Planner",
    "Policy",
    "Random",
    "Results",
    "decide",
    "evaluate",
    "make",
    "save_policy",
]

_NAMED: dict[str, Callable[[Envs, int | None], Agent]] = {
    "random": Random,
    "heuristic": lambda envs, _seed: Heuristic(envs),
    "planner": Planner,
}

NAMES = tuple(_NAMED)


def make(name: str | os.PathLike[str], envs: Envs, seed: int | None = None) -> Agent:
    """Builds an agent for a batch.

    Args:
        name: One of `NAMES`, or the path of a policy file.
        envs: A pacenv batch, under any wrappers. The heuristic also takes a PettingZoo environment.
        seed: For the agents that draw random numbers.

    Returns:
        A callable from the batch's observations to its actions.

    Raises:
        TypeError: `envs` is not a pacenv batch.
        ValueError: There is no such agent, or it cannot play this batch.

    Example::

        observations, *_ = envs.step(agents.make("heuristic", envs)(observations))
    """
    if name in _NAMED:
        return _NAMED[str(name)](envs, seed)
    if not Path(name).is_file():
        raise ValueError(f"{os.fspath(name)!r} is neither a policy file nor one of {NAMES}")
    return Policy(name, envs)
