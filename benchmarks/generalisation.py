"""Trains examples/ppo.py on pools of generated mazes, and tests it in mazes that it has not seen.

    python -m benchmarks.generalisation --docs docs

Runs that are already in --runs are resumed or reused.
"""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import gymnasium as gym
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from benchmarks.tables import Table, fill, markdown
from pacenv import agents, mazes

PPO = Path(__file__).parents[1] / "examples/ppo.py"
TESTS = ("Its own mazes", "Unseen mazes", "The arcade's maze")


def train(runs: Path, steps: int, pool: int, seed: int) -> Path:
    """Returns the policy file."""
    out = runs / f"{steps}-steps-{pool}-mazes-seed-{seed}"
    if not (out / "curve.png").exists():
        settings = {"out": out, "steps": steps, "mazes": pool, "seed": seed, "eval-games": 1}
        flags = [f"--{name}={value}" for name, value in settings.items()]
        flags += ["--resume"] * (out / "checkpoint.pt").exists()
        subprocess.run([sys.executable, PPO, *flags], check=True)
    return out / "policy.npz"


def evaluate(agent: str | Path, maze: list[str], games: int) -> tuple[float, float]:
    """Returns the mean score, and the share of games that clear level 1."""
    envs = gym.make_vec("ArcadePacman-v0", games, maze=maze[:games], num_threads=1)
    results = agents.evaluate(agents.make(agent, envs), envs)
    return results.score.mean(), np.mean(results.levels_cleared > 0).item()


def cell(results: NDArray[np.float64]) -> str:
    """Sums up (seeds, 2) results as means, with the range of the share over several seeds."""
    scores, shares = results.T
    spread = f" ({shares.min():.0%} to {shares.max():.0%})" if len(shares) > 1 else ""
    return f"{scores.mean():,.0f}; {shares.mean():.1%}{spread}"


def plot(pools: list[int], results: NDArray[np.float64], path: Path) -> None:
    """Draws (pools, seeds, tests, 2) results: the mean over the seeds, and their range."""
    figure = Figure(figsize=(8, 3.4), layout="constrained")
    panels = (("Mean score", "{x:,.0f}"), ("Games that clear level 1", "{x:.0%}"))
    for axes, (label, style), values in zip(figure.subplots(1, 2), panels, results.T, strict=True):
        for test, by_seed in zip(TESTS, values, strict=True):
            axes.plot(pools, by_seed.mean(0), marker="o", label=test)
            axes.fill_between(pools, by_seed.min(0), by_seed.max(0), alpha=0.15)
        axes.set(xscale="log", xlabel="Training mazes", ylabel=label)
        axes.set_xticks(pools, [f"{pool:,}" for pool in pools])
        axes.minorticks_off()
        axes.yaxis.set_major_formatter(style)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.3)
    axes.legend(frameon=False)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--pools", type=int, nargs="+", default=[1, 16, 256, 4096])
    parser.add_argument("--seeds", type=int, default=3, help="training runs for each pool")
    parser.add_argument("--steps", type=int, default=20_000_000, help="of each run")
    parser.add_argument("--games", type=int, default=1000, help="in each test")
    parser.add_argument("--jobs", type=int, default=2, help="runs that train at once")
    parser.add_argument("--runs", type=Path, default=Path("runs/generalisation"))
    parser.add_argument("--docs", type=Path, help="gets the table in training.md, and the plot")
    given = parser.parse_args()

    with ThreadPoolExecutor(given.jobs) as executor:
        policies = {
            run: executor.submit(train, given.runs, given.steps, *run)
            for run in product(given.pools, range(given.seeds))
        }
    own = [mazes.generate(seed) for seed in range(min(max(given.pools), given.games))]
    unseen = [mazes.generate(agents.EVALUATION_SEED + seed) for seed in range(given.games)]
    results = np.reshape(
        [
            evaluate(policy.result(), maze, given.games)
            for (pool, _), policy in policies.items()
            for maze in (own[:pool], unseen, ["arcade"])
        ],
        (len(given.pools), given.seeds, len(TESTS), 2),
    )

    table: Table = [
        {"Training mazes": pool, **{test: cell(rows[:, i]) for i, test in enumerate(TESTS)}}
        for pool, rows in zip(given.pools, results, strict=True)
    ]
    print(markdown(table))
    if given.docs:
        page = given.docs / "training.md"
        page.write_text(fill(page.read_text("utf-8"), {"generalisation": table}), "utf-8")
        plot(given.pools, results, given.docs / "images/generalisation.png")


if __name__ == "__main__":
    main()
