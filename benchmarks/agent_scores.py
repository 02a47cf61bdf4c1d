"""Evaluates agents on unseen seeds, for the tables of docs/training.md.

python benchmarks/agent_scores.py random heuristic runs/ppo/policy.npz
python benchmarks/agent_scores.py heuristic runs/ppo/policy.npz --variants
"""

import argparse
import json
from typing import Any

import gymnasium as gym

from pacenv import agents, mazes

GHOST_PRESETS = ("arcade", "remake", "random", "muncher", "search")
UNSEEN_MAZES = 100


def arcade_variants(games: int) -> dict[str, dict[str, Any]]:
    """The options for each ghost preset, and for mazes that examples/ppo.py never trains on."""
    seeds = range(agents.EVALUATION_SEED, agents.EVALUATION_SEED + min(games, UNSEEN_MAZES))
    variants: dict[str, dict[str, Any]] = {
        f"{name} ghosts": {"ghosts": name} for name in GHOST_PRESETS
    }
    return variants | {"unseen mazes": {"maze": [mazes.generate(seed) for seed in seeds]}}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("agents", nargs="+", help=f"{', '.join(agents.NAMES)}, or a policy file")
    parser.add_argument("--game", default="ArcadePacman-v0")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument(
        "--options", type=json.loads, default={}, help="for the environment, as JSON"
    )
    parser.add_argument("--variants", action="store_true", help="each ghost preset, and new mazes")
    arguments = parser.parse_args()

    variants = arcade_variants(arguments.games) if arguments.variants else {arguments.game: {}}
    for variant, options in variants.items():
        envs = gym.make_vec(arguments.game, arguments.games, **arguments.options | options)
        for name in arguments.agents:
            results = agents.evaluate(agents.make(name, envs, seed=0), envs)
            print(f"{variant}, {name}: {results}", flush=True)
        envs.close()


if __name__ == "__main__":
    main()
