"""Plays a batch of arcade games at random, and prints how fast and how well it went."""

import time

import gymnasium as gym
import numpy as np

GAMES, STEPS = 1024, 10_000

envs = gym.make_vec("pacenv:ArcadePacman-v0", num_envs=GAMES)
observations, info = envs.reset(seed=0)
# Drawn ahead of time, because drawing them takes a good part of the time that playing does.
all_actions = np.random.default_rng(0).integers(5, size=(STEPS, GAMES), dtype=np.uint8)

scores = []
start = time.perf_counter()
for actions in all_actions:
    observations, rewards, terminated, truncated, info = envs.step(actions)
    scores.append(info["score"][terminated])
seconds = time.perf_counter() - start
envs.close()

finished = np.concatenate(scores)
print(f"{GAMES * STEPS / seconds / 1e6:.1f} million steps/s")
print(f"{len(finished):,} games finished, with a mean score of {finished.mean():.0f}")
