"""The evaluation protocol of docs/training.md."""

import time
from dataclasses import dataclass

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from pacenv.agents.base import Agent, Envs, native

# Slot i plays seed + i, so training with small seeds never meets these games.
EVALUATION_SEED = 1_000_000_000


@dataclass(frozen=True)
class Results:
    """How each game ended."""

    score: NDArray[np.int64]
    level: NDArray[np.int64]
    levels_cleared: NDArray[np.int64]
    truncated: NDArray[np.bool_]
    seconds: float

    def __str__(self) -> str:
        games = len(self.score)
        error = f" ± {self.score.std(ddof=1) / games**0.5:,.1f}" if games > 1 else ""
        return (
            f"games {games:,}, score {self.score.mean():,.1f}{error}, "
            f"level reached {self.level.mean():.2f} (best {self.level.max()}), "
            f"cleared a level {np.mean(self.levels_cleared > 0):.1%}, "
            f"truncated {self.truncated.mean():.1%}, {self.seconds:.1f} s"
        )


def evaluate(agent: Agent, envs: Envs, seed: int = EVALUATION_SEED) -> Results:
    """Plays the first game of every slot to its end.

    Taking the first games to finish instead would favour the short ones.
    """
    batch = native(envs)
    if batch.autoreset_mode != AutoresetMode.NEXT_STEP or batch.options.episodic_life:
        raise ValueError("evaluate needs the default autoreset_mode and episodic_life")
    start = time.perf_counter()
    observations, info = envs.reset(seed=seed)
    first_level = info["level"].copy()
    score, level, lives = np.zeros((3, envs.num_envs), np.int64)
    cut_short = np.zeros(envs.num_envs, bool)
    playing = np.ones(envs.num_envs, bool)
    while playing.any():
        observations, _, terminated, truncated, info = envs.step(agent(observations))
        ended = playing & (terminated | truncated)
        if ended.any():
            score[ended] = info["score"][ended]
            level[ended] = info["level"][ended]
            lives[ended] = info["lives"][ended]
            cut_short |= ended & ~terminated
            playing &= ~ended
    won = ~cut_short & (lives > 0)  # The last level has no next one to show that it was cleared.
    return Results(score, level, level - first_level + won, cut_short, time.perf_counter() - start)
