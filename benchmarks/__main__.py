"""Measures, stores the results as JSON, and rewrites the tables and the plot of the page."""

import argparse
import json
import os
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from benchmarks import (
    arm,
    compare,
    costs,
    interfaces,
    jax_speed,
    path_finding,
    peers,
    plot,
    recording,
    sweep,
    targets,
)
from benchmarks.tables import Table, fill, markdown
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


def _targets(seconds: float) -> Table:
    return [row for module in (targets, jax_speed, recording) for row in module.targets(seconds)]


def _arm(against: str) -> Table:
    with compare.other_tree(against) as other:
        return arm.table(other)


def _tables(against: str) -> dict[str, Callable[[float], Table]]:
    return {
        "machine": _machine,
        "sizes": sweep.sizes,
        "peers": peers.peers,
        "observations": sweep.observations,
        "variants": sweep.variants,
        "interfaces": interfaces.interfaces,
        "stateless": sweep.stateless,
        "jax": jax_speed.table,
        "limit": costs.limit,
        "start": costs.start,
        "footprint": costs.footprint,
        "paths": path_finding.paths,
        "release": lambda seconds: compare.compare(seconds / 2, against),
        "targets": _targets,
        "arm": lambda _seconds: _arm(against),
    }


def main() -> None:
    names = list(_tables(compare.RELEASE))
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--tables",
        nargs="*",
        choices=names,
        default=names,
        help="those to measure again; with no name, only the plot is drawn (default: all)",
    )
    parser.add_argument("--skip", nargs="+", choices=names, default=(), help="tables to leave out")
    parser.add_argument("--seconds", type=float, default=1.0, help="most time per figure")
    compare.add_against(parser)
    args = parser.parse_args()

    os.environ.pop("OMP_NUM_THREADS", None)  # Each case chooses its threads.
    results = json.loads(RESULTS.read_text(encoding="utf-8"))
    for name in [name for name in args.tables if name not in args.skip]:
        began = time.perf_counter()
        results[name] = _tables(args.against)[name](args.seconds)
        print(
            f"{name} ({time.perf_counter() - began:.0f} s)\n{markdown(results[name])}", flush=True
        )
        RESULTS.write_text(json.dumps(results, indent=1) + "\n", encoding="utf-8")
        PAGE.write_text(fill(PAGE.read_text(encoding="utf-8"), results), encoding="utf-8")
    if {"peers", "sizes"} <= results.keys():
        plot.draw(results, PLOT)


if __name__ == "__main__":
    main()
