"""Baseline agents. An agent is a callable from a batch of observations to a batch of actions.

agent = pacenv.agents.make("heuristic", envs)
observations, *_ = envs.step(agent(observations))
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

__all__ = [
    "EVALUATION_SEED",
    "NAMES",
    "Agent",
    "Decision",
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
    """Builds an agent for a batch: one of NAMES, or the policy in the file at that path."""
    if name in _NAMED:
        return _NAMED[str(name)](envs, seed)
    if not Path(name).is_file():
        raise ValueError(f"{os.fspath(name)!r} is neither a policy file nor one of {NAMES}")
    return Policy(name, envs)
