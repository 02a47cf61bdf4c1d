"""Draws the images of docs/observations.md beside this file. It needs matplotlib."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from make_pictures import HERE, observe
from numpy.typing import NDArray

from pacenv.arcade import GHOSTS, ArcadePacmanEnv, ArcadePacmanVectorEnv

WAYS = ("right", "down", "left", "up")
OF_A_GHOST = ("x", "y", "heading x", "heading y", "mode", "nearness")

# A row of the picture each, in the order of the features.
FEATURE_ROWS = {
    **dict.fromkeys(("open", "dot", "energizer", "hunter", "blue ghost", "fruit"), WAYS),
    **dict.fromkeys(GHOSTS, OF_A_GHOST),
    "pac-man": ("x", "y", "x in tile", "y in tile", "heading x", "heading y"),
    "dots left": ("top left", "top right", "bottom left", "bottom right"),
    "game": ("fright", "wave", "chain", "elroy", "level", "lives"),
}

# Each part of the state, with its first field and its colour.
STATE_PARTS = {
    "pac-man": ("pac_x", "#fff08a"),
    "blinky": ("blinky_x", "#ffa59c"),
    "pinky": ("pinky_x", "#ffd4f4"),
    "inky": ("inky_x", "#aef3f3"),
    "clyde": ("clyde_x", "#ffd299"),
    "game": ("level", "#c6e9b8"),
    "maze digest": ("maze_digest", "#c3c8f5"),
    "uneaten dots": ("uneaten", "#e8e8e8"),
}
BYTES_IN_A_ROW = 19


def telling_moment() -> NDArray[np.uint8]:
    """A snapshot from random play in which Pac-Man senses one of everything, none too close."""
    envs = ArcadePacmanVectorEnv(1024, lives=5)
    envs.reset(seed=0)
    random = np.random.default_rng(0)
    while True:
        features = envs.step(random.integers(5, size=envs.num_envs))[0]
        nearest = features[:, 4:24].reshape(envs.num_envs, -1, len(WAYS)).max(axis=2)
        telling = ((nearest > 0.15) & (nearest < 0.6)).all(axis=1) & (envs.inspect()["paused"] == 0)
        if telling.any():
            snapshot: NDArray[np.uint8] = envs.clone_state()[telling.argmax()]
            return snapshot


def draw_cell(axes: Any, col: int, row: int, text: str, colour: Any) -> None:
    axes.bar(col, 0.92, 0.96, row - 0.46, color=colour)
    axes.text(col, row, text, ha="center", va="center", fontsize=8)


def save_features(name: str, features: NDArray[Any], screen: NDArray[Any]) -> None:
    figure, (left, right) = plt.subplots(
        1, 2, figsize=(9.6, 5.2), width_ratios=(2, 3), layout="constrained"
    )
    left.imshow(screen, interpolation="nearest")
    left.set_axis_off()
    shades, labels, first = plt.get_cmap("RdBu"), [], 0
    for row, (group, entries) in enumerate(FEATURE_ROWS.items()):
        labels.append(f"{group}  {first}")
        for col, entry in enumerate(entries):
            value = features[first + col]
            draw_cell(right, col, row, f"{entry}\n{value:.2f}", shades(0.5 + value / 3.5))
        first += len(entries)
    assert first == len(features)
    right.set(xticks=[], yticks=range(len(labels)), yticklabels=labels, frame_on=False)
    right.set_ylim(len(labels) - 0.5, -0.5)
    figure.savefig(HERE / name)


def save_state(name: str, state: NDArray[Any]) -> None:
    fields = ArcadePacmanEnv().state_dtype.fields
    assert fields
    starts = [fields[first][1] for first, _ in STATE_PARTS.values()]
    figure, axes = plt.subplots(figsize=(8.4, 3.8), layout="constrained")
    labels: list[str] = []
    for (part, (_, colour)), start, end in zip(
        STATE_PARTS.items(), starts, [*starts[1:], len(state)], strict=True
    ):
        for first in range(start, end, BYTES_IN_A_ROW):
            for col, value in enumerate(state[first : min(first + BYTES_IN_A_ROW, end)]):
                draw_cell(axes, col, len(labels), str(value), colour)
            labels.append(f"{part if first == start else ''}  {first}")
    axes.set(xticks=[], yticks=range(len(labels)), yticklabels=labels, frame_on=False)
    axes.set(xlim=(-0.5, BYTES_IN_A_ROW - 0.5), ylim=(len(labels) - 0.5, -0.5))
    figure.savefig(HERE / name)


def main() -> None:
    snapshot = telling_moment()
    save_features("obs-features.png", observe(snapshot, "features"), observe(snapshot, "rgb"))
    save_state("obs-state.png", observe(snapshot, "state"))


if __name__ == "__main__":
    main()
