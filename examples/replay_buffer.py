"""A replay buffer that keeps states, and draws their observations when it is sampled.

    python examples/replay_buffer.py

Four grey frames take 28,224 bytes. The state that they are drawn from takes 918.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacenv import functional


class Transitions(NamedTuple):
    observations: NDArray[Any]
    actions: NDArray[np.uint8]
    rewards: NDArray[np.float64]
    next_observations: NDArray[Any]
    terminated: NDArray[np.bool_]


class ReplayBuffer:
    """Keeps the latest states and their actions.

    A state holds its own luck, so stepping it again gives the same reward and the same successor.
    Neither needs storing, and the end of an episode is no special case.
    """

    def __init__(self, game: functional.Game, capacity: int) -> None:
        self.game = game
        self.states = np.zeros((capacity, game.state_bytes), np.uint8)
        self.actions = np.zeros(capacity, np.uint8)
        self.added = 0

    def add(self, states: NDArray[np.uint8], actions: NDArray[Any]) -> None:
        """Takes a batch of states, and the actions that were then taken in them."""
        rows = (self.added + np.arange(len(states))) % len(self.states)
        self.states[rows], self.actions[rows] = states, actions
        self.added += len(states)

    def sample(self, rng: np.random.Generator, count: int) -> Transitions:
        rows = rng.integers(min(self.added, len(self.states)), size=count)
        states, actions = self.states[rows], self.actions[rows]
        step = self.game.step(states, actions)
        observations = self.game.observe(states)
        return Transitions(observations, actions, step.rewards, step.observations, step.terminated)


def main() -> None:
    game = functional.make("ArcadePacman-v0", obs_type="grayscale", stack_num=4)
    buffer, rng = ReplayBuffer(game, capacity=100_000), np.random.default_rng(0)

    states, observations = game.reset(np.arange(100))
    while buffer.added < len(buffer.states):
        actions = rng.integers(5, size=len(observations))  # An agent would choose here.
        buffer.add(states, actions)
        step = game.step(states, actions, autoreset=True)
        states, observations = step.states, step.observations

    sampled = buffer.sample(rng, 256).observations
    print(
        f"Sampled observations of shape {sampled.shape}. Each has {sampled[0].nbytes:,} bytes, but "
        f"its transition is kept in {game.state_bytes} bytes and 1 for the action."
    )


if __name__ == "__main__":
    main()
