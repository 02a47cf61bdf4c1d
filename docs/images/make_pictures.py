"""Draws the images of docs/pictures.md beside this file. It needs matplotlib."""

from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

from pacenv import mazes
from pacenv.arcade import GHOSTS, ArcadePacmanEnv, ArcadePacmanVectorEnv

HERE = Path(__file__).parent
PLANES = ("walls", "dots", "energizers", "fruit", "pac-man", *GHOSTS, "blue", "eyes")
HUNTING, BLUE, EYES = range(3)


def busy_moment() -> NDArray[np.uint8]:
    """A snapshot from random play with a fruit, eyes, a blue ghost and a hunting one."""
    envs = ArcadePacmanVectorEnv(1024, start_level=6, lives=5)
    envs.reset(seed=0)
    random = np.random.default_rng(0)
    while True:
        envs.step(random.integers(5, size=envs.num_envs))
        games = envs.inspect()
        modes = np.stack([games[f"{ghost}_mode"] for ghost in GHOSTS])
        busy = (games["fruit"] == 1) & (games["paused"] == 0) & (games["fright_ticks"] >= 256)
        apart = np.stack([abs(games[f"{ghost}_y"] - games["pac_y"]) > 16 for ghost in GHOSTS])
        for mode in (HUNTING, BLUE, EYES):
            busy &= (apart & (modes == mode)).any(axis=0)
        if busy.any():
            snapshot: NDArray[np.uint8] = envs.clone_state()[busy.argmax()]
            return snapshot


def observe(snapshot: NDArray[np.uint8], obs_type: str) -> NDArray[Any]:
    env = ArcadePacmanEnv(obs_type=obs_type)
    env.reset()
    return env.restore_state(snapshot)


def save_enlarged(name: str, picture: NDArray[Any], times: int) -> None:
    enlarged = picture.repeat(times, axis=0).repeat(times, axis=1)
    plt.imsave(HERE / name, enlarged, cmap="gray", vmin=0, vmax=255)


def save_planes(name: str, grid: NDArray[Any]) -> None:
    figure = plt.figure(figsize=(8.4, 3.7), layout="constrained")
    for index, (title, plane) in enumerate(zip(PLANES, grid, strict=True)):
        axes = figure.add_subplot(2, 6, index + 1)
        axes.imshow(plane, cmap="gray", vmin=0, vmax=255, interpolation="nearest")
        axes.set_title(f"{index} {title}")
        axes.set_axis_off()
    figure.savefig(HERE / name)


def main() -> None:
    snapshot = busy_moment()
    save_planes("obs-grid.png", observe(snapshot, "grid"))
    save_enlarged("obs-grayscale.png", observe(snapshot, "grayscale"), 4)
    generated, _ = ArcadePacmanEnv(obs_type="rgb", maze=mazes.generate(1), start_level=13).reset()
    gap = np.zeros_like(generated[:, :16])
    save_enlarged("obs-rgb.png", np.hstack([observe(snapshot, "rgb"), gap, generated]), 2)


if __name__ == "__main__":
    main()
