"""Draws the learning curve of docs/training.md beside this file. It needs matplotlib.

The arguments are output directories of examples/ppo.py, for seeds 0, 1 and so on.
"""

import sys
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from pacenv import agents
from pacenv.arcade import ArcadePacmanVectorEnv


def main(runs: list[str]) -> None:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for seed, run in enumerate(runs):
        steps, scores = np.loadtxt(Path(run, "curve.csv"), delimiter=",", skiprows=1, unpack=True)
        axes.plot(steps / 1e6, scores, label=f"PPO, seed {seed}")

    envs = ArcadePacmanVectorEnv(1000)
    for name, style in (("heuristic", "--"), ("random", ":")):
        score = agents.evaluate(agents.make(name, envs, seed=0), envs).score.mean()
        axes.axhline(score, color="gray", linestyle=style, label=name)

    axes.set(xlabel="Million steps", ylabel="Mean score of training games", xlim=0, ylim=0)
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    axes.legend(frameon=False)
    figure.savefig(Path(__file__).with_name("learning-curve.png"))


if __name__ == "__main__":
    main(sys.argv[1:])
