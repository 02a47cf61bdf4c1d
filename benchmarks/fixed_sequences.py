"""Measures how far memorising goes: what one fixed action sequence scores, played blind.

Candidates come from searches over many training games at once, and from a recording of the planner.
The best on validation games is then evaluated on unseen ones.
"""

import argparse
import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacenv import agents
from pacenv.agents.beam import beam_search
from pacenv.arcade import ArcadePacmanVectorEnv

Sequence = NDArray[np.uint8]

TRAINING_SEED, VALIDATION_SEED = 0, 1_000_000
TRAINING_GAMES = 64
# The search is greedy, so it is tried with each mix of these. Energizers cost something in some,
# because blue ghosts turn at random and spoil the rest of a sequence.
DEATH_REWARDS, ENERGIZER_REWARDS, STRAY_COSTS = (-500, -2000, -20_000), (0, -500), (0, 3000)


def replay(sequence: Sequence, games: int, seed: int, options: dict[str, Any]) -> agents.Results:
    """Plays the sequence in every game, round and round until they end."""
    actions = itertools.cycle(sequence)
    envs = ArcadePacmanVectorEnv(games, obs_type="state", **options)
    return agents.evaluate(lambda _: np.full(games, next(actions)), envs, seed)


def record_planner(width: int, options: dict[str, Any]) -> Sequence:
    envs = ArcadePacmanVectorEnv(1, **options)
    planner, taken = agents.Planner(envs, seed=0, width=width), []

    def recorder(observations: NDArray[Any]) -> NDArray[Any]:
        taken.append(planner(observations))
        return taken[-1]

    agents.evaluate(recorder, envs, TRAINING_SEED)
    return np.concatenate(taken)


def search(width: int, moves: int, options: dict[str, Any]) -> Iterator[Sequence]:
    random = np.random.default_rng(0)
    for death, energizer, stray_cost in itertools.product(
        DEATH_REWARDS, ENERGIZER_REWARDS, STRAY_COSTS
    ):
        rewards = {"score": 1, "death": death, "energizer": energizer}
        lines = ArcadePacmanVectorEnv(
            width * TRAINING_GAMES,
            obs_type="state",
            autoreset_mode="Disabled",
            rewards=rewards,
            **options,
        )
        lines.reset(seed=TRAINING_SEED)
        starts = lines.clone_state()[:TRAINING_GAMES]
        yield beam_search(lines, starts, moves, random, stray_cost).ravel()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start-level", type=int, default=1)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--width", type=int, default=512, help="lines of play in a search")
    parser.add_argument("--moves", type=int, default=500, help="of 16 frames, in a search")
    arguments = parser.parse_args()

    for sticky in (0, 0.25):
        options = {"repeat_action_probability": sticky, "start_level": arguments.start_level}
        recording = record_planner(arguments.width, options)
        candidates = [recording, *search(arguments.width, arguments.moves, options)]
        scores = [
            replay(c, arguments.games, VALIDATION_SEED, options).score.mean() for c in candidates
        ]
        best = candidates[np.argmax(scores)]
        for label, sequence, games, seed in (
            ("planner's recording, its own seed", recording, 1, TRAINING_SEED),
            (
                "planner's recording, unseen seeds",
                recording,
                arguments.games,
                agents.EVALUATION_SEED,
            ),
            ("best sequence, unseen seeds", best, arguments.games, agents.EVALUATION_SEED),
        ):
            print(f"sticky {sticky}, {label}: {replay(sequence, games, seed, options)}", flush=True)


if __name__ == "__main__":
    main()
