"""Trains Stable-Baselines3's PPO on the native batch, and evaluates it on unseen seeds."""

import argparse
from pathlib import Path

import numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecMonitor

from pacenv.sb3 import NativeVecEnv

# Training sees small rewards, and a cost for each life. The evaluation counts the game's points.
TRAINING_REWARDS = {"score": 0.01, "death": -2.0}
EVALUATION_SEED = 1 << 40


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--env", default="pacenv:ArcadePacman-v0")
    parser.add_argument("--games", type=int, default=256, help="played side by side")
    parser.add_argument("--steps", type=int, default=2_000_000, help="of all games together")
    parser.add_argument("--evaluation-games", type=int, default=256)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", type=Path, metavar="FILE", help="for the trained model")
    args = parser.parse_args()

    envs = VecMonitor(NativeVecEnv(args.env, args.games, rewards=TRAINING_REWARDS))
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=32,
        batch_size=4 * args.games,
        n_epochs=3,
        learning_rate=1e-3,
        ent_coef=0.01,
        seed=args.seed,
        device="cpu",  # A network this small is slower on a GPU.
        verbose=1,
    )
    model.learn(args.steps, log_interval=25)
    envs.close()
    if args.save:
        model.save(args.save)

    # One game in each slot, all side by side.
    unseen = VecMonitor(NativeVecEnv(args.env, args.evaluation_games))
    unseen.seed(EVALUATION_SEED)
    scores, _ = evaluate_policy(
        model, unseen, args.evaluation_games, deterministic=False, return_episode_rewards=True
    )
    unseen.close()
    print(f"mean score of {args.evaluation_games} unseen games: {np.mean(scores):.0f}")


if __name__ == "__main__":
    main()
