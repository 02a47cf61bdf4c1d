"""Counts the instructions of the default step on 64-bit Arm, under qemu.

    python -m benchmarks.arm [--against COMMIT]

It needs aarch64-linux-gnu-gcc and qemu-aarch64. A count is exact and repeatable, but is no timing.
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from benchmarks import compare, tables
from benchmarks.tables import Table

DRIVER = Path(__file__).with_name("arm_steps.c")
GAMES = 64  # As in the driver.
STEPS = 800  # About two random games.
TARGET = 0.7


def build(tree: Path, program: Path) -> None:
    """Compiles the driver and a tree's C core, with the extension's flags."""
    sources = [path for path in (tree / "csrc").rglob("*.c") if path.parent.name != "python"]
    if not (tree / "csrc/pacenv.h").exists():
        sources += [tree / f"tests/support/{name}.c" for name in ("rig", "worlds", "players")]
    flags = ["-std=gnu11", "-O3", "-ffp-contract=off", "-fvisibility=hidden", "-pthread", "-static"]
    includes = [f"-I{tree}/csrc", f"-I{tree}/tests/support"]
    command = ["aarch64-linux-gnu-gcc", *flags, *includes, "-o", str(program)]
    subprocess.run([*command, DRIVER, *sources, "-lm"], check=True)


def count_by_function(log: Iterable[str]) -> Counter[str]:
    """Reads qemu's log, which lists a block's instructions once and then each run of the block."""
    sizes: dict[str, int] = {}
    runs: Counter[str] = Counter()
    listed = 0
    for line in log:
        if line.startswith("0x"):
            listed += 1
        elif line.startswith("Trace"):
            if listed:
                sizes[line], listed = listed, 0
            if line.endswith(" begin_count\n"):
                runs.clear()
            runs[line] += 1
    counts: Counter[str] = Counter()
    for line, times in runs.items():
        counts[line.split()[-1]] += sizes[line] * times
    return counts


def instructions_per_step(tree: Path) -> float:
    """The mean over one game's steps, without those that draw the random actions."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "steps")
        build(tree, program)
        command = ["qemu-aarch64", "-d", "in_asm,exec,nochain", str(program), str(STEPS)]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as qemu:
            counts = count_by_function(qemu.stderr or ())
        if qemu.returncode:
            raise subprocess.CalledProcessError(qemu.returncode, command)
    return (counts.total() - counts["main"]) / (GAMES * STEPS)


def table(other: Path) -> Table:
    """This tree's count beside that of another tree."""
    before, now = (instructions_per_step(tree) for tree in (other, compare.ROOT))
    verdict = tables.verdict(now / before, TARGET, at_most=True)
    return [{"Instructions a step, before": round(before), "Now": round(now), **verdict}]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    compare.add_against(parser)
    with compare.other_tree(parser.parse_args().against) as other:
        print(tables.markdown(table(other)))


if __name__ == "__main__":
    main()
