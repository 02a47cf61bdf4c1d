"""Times this tree against another commit, alternately and on one thread, and checks the targets.

    python -m benchmarks.compare                       # every case, against release 0.1.0
    python -m benchmarks.compare default munchkin --against HEAD~1 --cpu-time

Both are timed by this tree's measuring code, on Linux. The targets are multiples of release 0.1.0.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import pacenv
from benchmarks import calls
from benchmarks.tables import Table, verdict
from pacenv.bench import timing, workloads
from pacenv.bench.processes import in_subprocess
from pacenv.bench.timing import Meter
from pacenv.bench.workloads import MUNCHKIN, Setup

ROOT = Path(__file__).parents[1]
RELEASE = "22b30d3"  # 0.1.0
NO_SLOWER = 0.97
ROUNDS = 21
NOT_SOURCE = shutil.ignore_patterns(".*", "build", "runs")


@dataclass(frozen=True)
class Case:
    """A call at several batch sizes, each with a seed of its own."""

    what: str
    sizes: tuple[int, ...]
    target: float | None = NO_SLOWER
    call: Callable[[Setup], Meter] = workloads.step
    setup: Setup = Setup(0)  # noqa: RUF009
    simd: str | None = None


def _with(**options: Any) -> Setup:
    return Setup(0, options)


CASES = {
    "default": Case("Default step", (500, 1000, 2000), 1.4),
    "skilled": Case("Skilled play", (700, 1500), 1.4, calls.skilled_step),
    "avx2": Case("AVX2", (600, 1800), 1.4, simd="avx2"),
    "large": Case("Large batches", (100_000, 400_000), 1.4),
    "mazes": Case("1,000 mazes", (1000, 2000), 1.5, setup=Setup(0, generated_mazes=1000)),
    "search": Case('`ghosts="search"`', (500, 1200), 1.5, setup=_with(ghosts="search")),
    "atari": Case(
        "Four `grayscale` frames",
        (32, 128, 1000),
        1.6,
        setup=_with(obs_type="grayscale", stack_num=4),
    ),
    "munchkin": Case("Munchkin", (500, 1500), 2.0, setup=Setup(0, env_id=MUNCHKIN)),
    "pettingzoo": Case("PettingZoo", (1,), 2.0, calls.pettingzoo),
    "functional": Case("`functional.step`", (1000,), 1.5, calls.stateless_step),
    "functional-sizes": Case("`functional.step`", (1, 32, 100_000), None, calls.stateless_step),
    "small": Case("Small batches", (1, 8, 64)),
    "portable": Case("The portable build", (256,), simd="portable"),
    "single": Case("Single env", (1,), call=workloads.single),
    "munchkin-small": Case("Small Munchkin batches", (1, 8), setup=Setup(0, env_id=MUNCHKIN)),
    "reset": Case("`reset`", (1000,), call=calls.reset),
    "clone": Case("`clone_state`", (1, 1000), call=calls.clone),
    "restore": Case("`restore_state`", (1, 1000), call=calls.restore),
    "restore-one": Case("`restore_state` of one slot", (1000,), call=calls.restore_one),
    "rollout": Case("`rollout`", (1000,), call=workloads.rollout),
    "same-step": Case("Same-step autoreset", (1000,), setup=_with(autoreset_mode="SameStep")),
    **{
        name: Case(f"`{name}`", (128,), setup=_with(obs_type=name))
        for name in ("state", "grid", "grayscale", "rgb")
    },
    **{
        name: Case(f'`ghosts="{name}"`', (1000,), setup=_with(ghosts=name))
        for name in ("remake", "muncher", "player")
    },
    "sb3": Case("SB3", (1000,), call=calls.sb3),
    "sb3-monitor": Case(
        "SB3 under `VecMonitor`", (1000,), call=partial(calls.sb3, monitor=True, read_infos=True)
    ),
}


@contextmanager
def other_tree(source: str) -> Iterator[Path]:
    """A built copy of a commit, or a copy of a built tree, with this tree's measuring code."""
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch)
        if Path(source, "pacenv").is_dir():
            shutil.copytree(source, tree, dirs_exist_ok=True, ignore=NOT_SOURCE)
        else:
            archive = subprocess.check_output(["git", "-C", ROOT, "archive", "--", source])
            subprocess.run(["tar", "-x", "-C", tree], input=archive, check=True)
            build = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
            subprocess.run(build, cwd=tree, stdout=sys.stderr, check=True)
        shutil.rmtree(tree / "benchmarks", ignore_errors=True)
        shutil.copytree(Path(timing.__file__).parent, tree / "pacenv/bench", dirs_exist_ok=True)
        (tree / "pacenv/bench/__init__.py").write_text("")  # The command needs this tree's package.
        yield tree


def measure(
    case: Case, setup: Setup, other: Path, seconds: float, cpu_time: bool
) -> tuple[float, float, float]:
    """The median rate of the other tree, that of this one, and the median of the rounds' ratios."""
    ours = {"PACENV_SIMD": case.simd} if case.simd else {}
    theirs = ours | {"PYTHONPATH": os.pathsep.join([str(other), *sys.path])}
    builder = partial(case.call, setup)
    if cpu_time:
        builder = partial(calls.by_cpu_time, builder)
    else:  # Both use the same core, since cores can differ.
        builder = partial(calls.on_cores, sorted(os.sched_getaffinity(0))[-1:], builder)
    with ExitStack() as stack:
        meters = [stack.enter_context(in_subprocess(builder, variables=v)) for v in (theirs, ours)]
        before, after = timing.samples(meters, seconds, ROUNDS)
    ratio = statistics.median(new / old for old, new in zip(before, after, strict=True))
    return statistics.median(before), statistics.median(after), ratio


def compare(
    seconds: float,
    against: str = RELEASE,
    names: Sequence[str] = tuple(CASES),
    *,
    seed: int = 0,
    sizes: Sequence[int] = (),
    cpu_time: bool = False,
) -> Table:
    """Prints each row with both rates as it is measured, and returns the table of ratios."""
    table: Table = []
    with other_tree(against) as other:
        for name in names:
            case = CASES[name]
            if case.simd not in (None, *pacenv.build_info()["simd_available"]):
                continue
            for games in sizes or case.sizes:
                setup = replace(case.setup, games=games, seed=(seed << 32) + games)
                before, after, ratio = measure(case, setup, other, seconds, cpu_time)
                row = verdict(ratio, case.target)
                table.append({"Case": case.what, "Games": games, **row})
                rates = f"{before:13,.0f} -> {after:13,.0f} a second"
                print(
                    f"{name:17}{games:8,}{rates}", *(f"{c:>14}" for c in row.values()), flush=True
                )
    return table


def add_against(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--against",
        default=RELEASE,
        metavar="COMMIT|TREE",
        help="a commit, which is built apart, or a tree that is built in place (default: 0.1.0)",
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.compare",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("cases", nargs="*", choices=CASES, metavar="CASE", help=", ".join(CASES))
    add_against(parser)
    parser.add_argument("--games", type=int, nargs="+", default=(), help="other batch sizes")
    parser.add_argument("--seed", type=int, default=0, help="for other games, mazes and actions")
    parser.add_argument("--seconds", type=float, default=0.5, help="for each side of a row")
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is not idle")
    args = parser.parse_args()
    chosen = {"seed": args.seed, "sizes": args.games, "cpu_time": args.cpu_time}
    compare(args.seconds, args.against, args.cases or tuple(CASES), **chosen)


if __name__ == "__main__":
    main()
