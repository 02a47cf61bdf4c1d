"""The picture at the top of docs/performance.md."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

from pacenv.bench.report import short

Rows = list[dict[str, Any]]

OURS, THEIRS = "#1f5fbf", "#9aa0a6"


def _peers(axes: Axes, rows: Rows) -> None:
    """Every row implies pacenv's rates in the same run. The first one's are drawn."""
    rates = {
        f"pacenv, {obs_type}": rows[0]["Frames/s"] * rows[0][f"Lead of `{obs_type}`"]
        for obs_type in ("features", "grayscale")
    } | {row["Environment"]: row["Frames/s"] for row in rows if row["Cores"] == 1}
    colours = [OURS if name.startswith("pacenv") else THEIRS for name in rates]
    axes.barh(list(rates), list(rates.values()), color=colours)
    axes.set(xscale="log", xlim=(1e3, None), title="Frames of play per second, one core")
    axes.grid(axis="x", alpha=0.25)
    axes.invert_yaxis()


def _sizes(axes: Axes, rows: Rows) -> None:
    for column in list(rows[0])[1:]:
        axes.plot([row["Games"] for row in rows], [row[column] for row in rows], ".-", label=column)
    axes.set(xscale="log", xlabel="games in the batch", title="pacenv's default steps per second")
    axes.set_ylim(0, axes.get_ylim()[1] * 1.2)  # Room for the legend.
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: short(value)))
    axes.grid(alpha=0.25)
    axes.legend(frameon=False, loc="upper left", ncols=2)


def draw(tables: Mapping[str, Rows], path: Path) -> None:
    figure = Figure(figsize=(11, 3.8), layout="constrained")
    left, right = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    _peers(left, tables["peers"])
    _sizes(right, tables["sizes"])
    for axes in (left, right):
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: short(value)))
        axes.xaxis.set_minor_locator(NullLocator())
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)
