"""Plays on Ray actors that each own a batch, and carries on when one of them dies.

python examples/ray_rollouts.py --kill-after 3     # an embedded Ray, and a death to recover from
python examples/ray_rollouts.py --address auto     # a cluster with pacenv on every node
"""

import argparse
import itertools
import time
from typing import Any

import gymnasium as gym
import numpy as np
import ray
from numpy.typing import NDArray
from ray_session import ray_session

MAX_DEATHS_IN_A_ROW = 10


class Player:
    """A batch whose games have the seeds from `first_seed` on, played at random."""

    def __init__(self, env_id: str, games: int, first_seed: int) -> None:
        # Ray's num_cpus only books a core: it does not stop a batch from using more.
        self.envs = gym.make_vec(env_id, games, num_threads=1)
        self.envs.reset(seed=first_seed)
        self.rng = np.random.default_rng(first_seed)

    def play(self, steps: int) -> NDArray[np.int64]:
        """Goes on for `steps`, and returns the scores of the games that ended."""
        scores = []
        for _ in range(steps):
            actions = self.rng.integers(5, size=self.envs.num_envs, dtype=np.uint8)
            _, _, terminated, truncated, info = self.envs.step(actions)
            scores.append(info["score"][terminated | truncated])
        return np.concatenate(scores)


def collect(args: argparse.Namespace) -> NDArray[np.int64]:
    """Hands out rollouts to whichever actor is free, until enough have come back."""
    # Slot i plays seed + i, so actors' seeds lie a batch apart. A replacement gets new ones too:
    # with Ray's own max_restarts, it would play its predecessor's games again.
    first_seeds = itertools.count(args.seed, args.games)
    remote_player = ray.remote(num_cpus=1)(Player)
    running: dict[Any, Any] = {}  # The actor of each rollout under way.

    def start_actor() -> Any:
        first = next(first_seeds)
        print(f"new actor with seeds {first} to {first + args.games - 1}")
        return remote_player.remote(args.env, args.games, first)

    def assign(actor: Any) -> None:
        running[actor.play.remote(args.steps)] = actor

    for _ in range(min(args.actors, args.rollouts)):
        assign(start_actor())
    scores: list[NDArray[np.int64]] = []
    deaths_in_a_row = 0
    while running:
        [rollout], _ = ray.wait(list(running))
        actor = running.pop(rollout)
        try:
            scores.append(ray.get(rollout))
        except ray.exceptions.RayActorError:
            deaths_in_a_row += 1
            if deaths_in_a_row > args.actors + MAX_DEATHS_IN_A_ROW:
                raise  # No accident, but a fault that every replacement will meet.
            print("an actor died; its rollout goes to a new one")
            actor = start_actor()
        else:
            deaths_in_a_row = 0
            if len(scores) == args.kill_after:
                ray.kill(actor)
        if len(scores) + len(running) < args.rollouts:
            assign(actor)
    return np.concatenate(scores)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--address", help="of a Ray cluster (default: start an embedded one)")
    parser.add_argument("--env", default="pacenv:ArcadePacman-v0")
    parser.add_argument("--actors", type=int, default=2)
    parser.add_argument("--games", type=int, default=1024, help="in each actor's batch")
    parser.add_argument("--steps", type=int, default=5000, help="of each rollout")
    parser.add_argument("--rollouts", type=int, default=20, help="of all actors together")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kill-after", type=int, metavar="N", help="kill an actor after rollout N")
    args = parser.parse_args()
    if min(args.actors, args.games, args.steps, args.rollouts) < 1:
        parser.error("--actors, --games, --steps and --rollouts must be at least 1")
    gym.make_vec(args.env, args.games).close()  # A bad id should fail here, not in every actor.

    with ray_session(args.address, cpus=args.actors):
        start = time.perf_counter()
        scores = collect(args)
        seconds = time.perf_counter() - start
    steps = args.rollouts * args.steps * args.games
    print(f"{steps:,} steps at {steps / seconds / 1e6:.1f} million a second, with actors' start-up")
    if len(scores):
        print(f"{len(scores):,} games finished, with a mean score of {scores.mean():.0f}")


if __name__ == "__main__":
    main()
