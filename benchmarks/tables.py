"""Tables of results, and their places in a Markdown page."""

import math
import re
from collections.abc import Mapping

from pacenv.bench.report import short

type Cell = str | int | float | None
type Table = list[dict[str, Cell]]
"""Rows that map headings to cells. An int is exact, and a float was measured."""


def _text(heading: str, cell: Cell) -> str:
    if not isinstance(cell, float):
        return f"{cell:,}" if isinstance(cell, int) else cell or ""
    if heading.startswith("Share"):
        return f"{cell:.0%}"
    if heading.startswith("Lead"):
        return f"{float(f'{cell:.3g}'):,g}×"
    return short(cell)


def markdown(table: Table) -> str:
    headings = list(table[0])
    numeric = [any(isinstance(row[key], int | float) for row in table) for key in headings]
    lines = [headings, ["--:" if flag else "---" for flag in numeric]]
    lines += [[_text(key, row[key]) for key in headings] for row in table]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def verdict(
    measured: float, target: float | None, unit: str = "×", *, at_most: bool = False
) -> dict[str, str]:
    """The cells that set a figure beside its target, which is a least value unless `at_most`."""
    # Rounded towards a miss, or a near miss would read as the target.
    shown = (math.ceil if at_most else math.floor)(round(measured * 100, 6)) / 100
    cells = {"Measured": f"{shown:,.{0 if shown >= 100 else 2}f}{unit}", "Target": "", "Result": ""}
    if target is not None:
        cells["Target"] = f"{'≤' if at_most else '≥'} {target:,g}{unit}"
        met = measured <= target if at_most else measured >= target
        cells["Result"] = "met" if met else "missed"
    return cells


def fill(page: str, tables: Mapping[str, Table]) -> str:
    """Puts each table between the lines `<!-- name -->` and `<!-- end -->`."""
    for name, table in tables.items():
        place = re.search(rf"<!-- {name} -->\n(.*?)<!-- end -->", page, re.DOTALL)
        if place is None:
            raise ValueError(f"the page has no place for the table {name!r}")
        page = f"{page[: place.start(1)]}\n{markdown(table)}\n{page[place.end(1) :]}"
    return page
