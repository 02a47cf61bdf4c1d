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
    names = [row["Environment"] for row in rows]
    rates = [row["Frames/s"] for row in rows]
    colours = [OURS if name.startswith("pacenv") else THEIRS for name in names]
    axes.bar_label(axes.barh(names, rates, color=colours), [short(r) for r in rates], padding=3)
    axes.set(xscale="log", xlim=(1e3, max(rates) * 8), title="Frames of play per second, one core")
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
