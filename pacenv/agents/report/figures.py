"""The report's pictures, as data URLs.

None holds an agent's name, in which Matplotlib would read markup. The page has the legend.
"""

import base64
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray
from PIL import Image

from pacenv.agents.results import Scores
from pacenv.game import Game

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_STYLE = {"axes.spines.top": False, "axes.spines.right": False, "svg.hashsalt": "pacenv"}


def colour(agent_index: int) -> str:
    return _COLOURS[agent_index % len(_COLOURS)]


def _url(kind: str, file: io.BytesIO) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


@contextmanager
def _figure(width: float = 4.6, height: float = 3) -> Iterator[Figure]:
    """In our own style, whatever the user's, and unknown to pyplot."""
    with matplotlib.style.context(["default", _STYLE]):
        yield Figure((width, height), layout="constrained")


def _svg(figure: Figure) -> str:
    file = io.BytesIO()
    figure.savefig(file, format="svg", metadata={"Date": None}, dpi=200)
    return _url("svg+xml", file)


def screen(picture: NDArray[np.uint8]) -> str:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "PNG")
    return _url("png", file)


def score_distribution(agents: Sequence[Scores]) -> str:
    scores = np.concatenate([results.score for results in agents])
    # Whole, round widths, so that no bin holds more of the possible scores than another.
    locator = MaxNLocator(min(40, 5 + len(scores) // 5), integer=True, steps=[1, 2, 5, 10])
    edges = locator.tick_values(scores.min(), scores.max() + 1)
    with _figure(height=max(3, len(agents))) as figure:
        rows = figure.subplots(len(agents), sharex=True, squeeze=False)[:, 0]
        for index, (axes, results) in enumerate(zip(rows, agents, strict=True)):
            shares = np.histogram(results.score, edges)[0] / len(results.score)
            axes.stairs(shares, edges, fill=True, color=colour(index))
            axes.axvline(results.mean.value, color="black", linestyle="--", linewidth=1)
            axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
            axes.set_ylabel("Games")
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set_xlabel("Score")
        return _svg(figure)


def levels_reached(agents: Sequence[Scores]) -> str:
    reached = np.concatenate([results.level for results in agents])
    levels, width = np.arange(reached.min(), reached.max() + 1), 0.8 / len(agents)
    with _figure() as figure:
        axes = figure.subplots()
        for index, results in enumerate(agents):
            shares = [np.mean(results.level >= level) for level in levels]
            axes.bar(levels - 0.4 + index * width, shares, width, align="edge", color=colour(index))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set(xlabel="Level", ylabel="Games that reach it", ylim=(0, 1))
        axes.set_xlim(levels[0] - 0.9, levels[-1] + 0.9)
        return _svg(figure)


def heat_map(game: Game, tiles: NDArray[np.int64], backdrop: NDArray[Any]) -> str:
    """Counts deaths by tile, over a picture of the screen's size."""
    height, width, _ = backdrop.shape
    origin, size = np.array(game.tile_origin_px), game.tile_px
    last = (np.array([width, height]) - origin) // size - 1
    tiles = tiles.clip(0, last)  # The hidden part of a tunnel counts for its mouth.
    counts = np.zeros(last[::-1] + 1)
    np.add.at(counts, (tiles[:, 1], tiles[:, 0]), 1)
    xs, ys = (origin[axis] + size * np.arange(last[axis] + 2) for axis in (0, 1))
    # Blank rows of pixels part the maze from the score above it and the lives below.
    grey = backdrop.max(axis=2)
    blank = np.flatnonzero(~grey.any(axis=1))
    top = blank[blank < ys[tiles[:, 1].min()]].max(initial=0)
    bottom = blank[blank > ys[tiles[:, 1].max() + 1]].min(initial=height)
    with _figure(4.2, max(2, 3.4 * (bottom - top) / width)) as figure:
        axes = figure.subplots()
        norm = PowerNorm(0.5, 0, max(2, counts.max()))
        shown = np.ma.masked_equal(counts, 0)
        mesh = axes.pcolormesh(xs, ys, shown, cmap="YlOrRd", norm=norm)
        ink = np.dstack([np.zeros_like(backdrop), grey // 2])  # Black, and clear where no wall is.
        axes.imshow(ink, extent=(0, width, height, 0), zorder=2)
        figure.colorbar(mesh, label="Deaths", shrink=0.6, ticks=MaxNLocator(5, integer=True))
        axes.set_ylim(bottom, top - 1)
        axes.set_axis_off()
        return _svg(figure)
