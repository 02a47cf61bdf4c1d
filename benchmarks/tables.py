"""Tables of results, and their places in a Markdown page."""

import re
from collections.abc import Mapping

from pacenv.bench.report import short

type Cell = str | int | float | None
type Table = list[dict[str, Cell]]
"""Rows that map headings to cells. An int is exact, and a float was measured."""


def _text(heading: str, cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.0%}" if heading.startswith("Share") else short(cell)
    return f"{cell:,}" if isinstance(cell, int) else cell or ""


def markdown(table: Table) -> str:
    headings = list(table[0])
    numeric = [any(isinstance(row[key], int | float) for row in table) for key in headings]
    lines = [headings, ["--:" if flag else "---" for flag in numeric]]
    lines += [[_text(key, row[key]) for key in headings] for row in table]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def parse(text: str) -> Table:
    """Reads a Markdown table. Its cells stay text."""
    headings, _rule, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines()
    )
    return [dict(zip(headings, row, strict=True)) for row in rows]


def fill(page: str, tables: Mapping[str, Table]) -> str:
    """Puts each table between the lines `<!-- name -->` and `<!-- end -->`."""
    for name, table in tables.items():
        place = re.search(rf"<!-- {name} -->\n(.*?)<!-- end -->", page, re.DOTALL)
        if place is None:
            raise ValueError(f"the page has no place for the table {name!r}")
        page = f"{page[: place.start(1)]}\n{markdown(table)}\n{page[place.end(1) :]}"
    return page
