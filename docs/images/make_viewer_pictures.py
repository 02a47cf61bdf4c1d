"""Draws viewer.gif and agent-view.png beside this file, with the `pacenv` command."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacenv.agents import Decision
from pacenv.cli import main

HERE = Path(__file__).parent


def act(observations: NDArray[Any]) -> Decision:
    """The agent of docs/viewer.md."""
    appeal = observations[:, 0:4] + observations[:, 4:8] - 2 * observations[:, 12:16]
    weights = np.zeros((len(observations), 5))
    weights[:, [2, 4, 3, 1]] = np.exp(4 * appeal)
    probabilities = weights / weights.sum(axis=1, keepdims=True)
    return Decision(probabilities.argmax(axis=1), probabilities, value=appeal.max(axis=1))


if __name__ == "__main__":
    chase = "--seed 1 --from 5 --to 16 --overlays targets,paths,constructions,killer --panel"
    main(["watch", *chase.split(), "-o", str(HERE / "viewer.gif")])
    death = "--seed 4 --lives 1 --overlays killer,policy,value --observation"
    main(["watch", f"{__file__}:act", *death.split(), "-o", str(HERE / "agent-view.png")])
