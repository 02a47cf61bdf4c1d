"""Measures, stores the results as JSON, and rewrites the tables and the plot of the page."""

import argparse
import io
import json
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib.metadata import version
from pathlib import Path

from benchmarks import costs, interfaces, path_finding, peers, plot, sweep
from benchmarks.tables import Table, fill, markdown, parse
from pacenv.bench.report import machine

RESULTS = Path(__file__).parent / "results.json"
PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
PLOT = PAGE.parent / "images" / "performance.png"

LIBRARIES = ("ale-py", "envpool", "jumanji", "jax", "stable-baselines3", "scipy", "tcod")


def _machine(_seconds: float) -> Table:
    software = (
        "{system}, compiler {compiler}, Python {python}, NumPy {numpy}, Gymnasium {gymnasium}"
    )
    parts = {
        "Processor": "{processor}, {cores} cores, {simd}".format_map(machine()),
        "Software": software.format_map(machine()),
        "Peers": ", ".join(f"{name} {version(name)}" for name in LIBRARIES),
    }
    return [{"Part": part, "Used": used} for part, used in parts.items()]


def _paths(_seconds: float) -> Table:
    with redirect_stdout(io.StringIO()) as printed:
        path_finding.main()
    return parse(printed.getvalue())


TABLES: dict[str, Callable[[float], Table]] = {
    "machine": _machine,
    "peers": peers.peers,
    "targets": sweep.targets,
    "sizes": sweep.sizes,
    "limit": costs.limit,
    "observations": sweep.observations,
    "variants": sweep.variants,
    "interfaces": interfaces.interfaces,
    "start": costs.start,
    "footprint": costs.footprint,
    "paths": _paths,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--tables",
        nargs="*",
        choices=TABLES,
        default=list(TABLES),
        help="those to measure again; with no name, only the page is rewritten (default: all)",
    )
    parser.add_argument("--seconds", type=float, default=1.0, help="most time per figure")
    args = parser.parse_args()

    results = json.loads(RESULTS.read_text(encoding="utf-8")) if RESULTS.exists() else {}
    for name in args.tables:
        began = time.perf_counter()
        results[name] = TABLES[name](args.seconds)
        print(
            f"{name} ({time.perf_counter() - began:.0f} s)\n{markdown(results[name])}", flush=True
        )
        RESULTS.write_text(json.dumps(results, indent=1) + "\n", encoding="utf-8")
    PAGE.write_text(fill(PAGE.read_text(encoding="utf-8"), results), encoding="utf-8")
    plot.draw(results, PLOT)


if __name__ == "__main__":
    main()
