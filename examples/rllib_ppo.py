"""Trains RLlib's PPO on native batches, one in each env runner.

python examples/rllib_ppo.py                    # an embedded Ray
python examples/rllib_ppo.py --address auto     # a cluster with pacenv on every node
"""

import argparse
from pathlib import Path
from typing import Any

import gymnasium as gym
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.rl_module.default_model_config import DefaultModelConfig
from ray.tune.registry import register_env
from ray_session import ray_session

POINTS_PER_REWARD = 100  # Keeps the value targets small.


class SpreadSeeds(gym.vector.VectorWrapper):
    """RLlib seeds its runners 1 apart, and slot i plays seed + i: they would share their games."""

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> Any:
        return self.env.reset(seed=None if seed is None else seed * self.num_envs, options=options)


def make_batch(config: dict[str, Any]) -> SpreadSeeds:
    """RLlib adds `num_envs` to the config when it wants a whole batch."""
    rewards = {"score": 1 / POINTS_PER_REWARD}
    envs = gym.make_vec(config["id"], config["num_envs"], rewards=rewards, num_threads=1)
    return SpreadSeeds(envs)


def configure(args: argparse.Namespace) -> PPOConfig:
    register_env("pacenv", make_batch)
    return (
        PPOConfig()
        .environment("pacenv", env_config={"id": args.env})
        .env_runners(
            num_env_runners=args.runners,
            num_envs_per_env_runner=args.games,
            gym_env_vectorize_mode="vector_entry_point",
        )
        .training(
            train_batch_size_per_learner=args.batch_size,
            minibatch_size=min(512, args.batch_size),
            num_epochs=4,
            lr=1e-3,
            lambda_=0.95,
            entropy_coeff=0.01,
        )
        .rl_module(model_config=DefaultModelConfig(fcnet_hiddens=[128, 128], vf_share_layers=False))
        .debugging(seed=args.seed)
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--address", help="of a Ray cluster (default: start an embedded one)")
    parser.add_argument("--env", default="pacenv:ArcadePacman-v0")
    parser.add_argument("--runners", type=int, default=2)
    parser.add_argument("--games", type=int, default=32, help="in each runner's batch")
    parser.add_argument("--batch-size", type=int, default=8192, help="steps in each iteration")
    parser.add_argument("--iterations", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", type=Path, metavar="DIRECTORY", help="for a final checkpoint")
    args = parser.parse_args()

    with ray_session(args.address, cpus=args.runners + 1):
        algorithm = configure(args).build_algo()
        for _ in range(args.iterations):
            sampled = algorithm.train()["env_runners"]
            line = f"{int(sampled['num_env_steps_sampled_lifetime']):,} steps"
            if sampled.get("num_episodes"):
                line += f", mean score {sampled['episode_return_mean'] * POINTS_PER_REWARD:.0f}"
            print(line, flush=True)
        if args.save:
            print("saved in", algorithm.save_to_path(args.save.resolve()))
        algorithm.stop()


if __name__ == "__main__":
    main()
