"""The parts of benchmarks/ that need no other environment. Nothing here judges a time."""

import json
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import pacenv
from pacenv.bench.workloads import Setup

pytest.importorskip("benchmarks.tables", reason="benchmarks/ is only in a clone")
from benchmarks import calls, compare, sweep, tables

ROOT = Path(__file__).parents[1]


def test_the_page_shows_the_stored_results():
    page = (ROOT / "docs/performance.md").read_text(encoding="utf-8")
    results = json.loads((ROOT / "benchmarks/results.json").read_text(encoding="utf-8"))
    blank = re.sub(r"(<!-- (?!end)\w+ -->\n).*?(<!-- end -->)", r"\1\2", page, flags=re.DOTALL)
    assert tables.fill(blank, results) == page


def test_filling_replaces_only_the_named_table():
    page = "a\n<!-- one -->\nold\n<!-- end -->\nb\n<!-- two -->\nkept\n<!-- end -->\n"
    table = [{"Games": 1000, "Steps/s": 25.44e6, "Share of it": 0.5, "Note": None}]
    assert tables.fill(page, {"one": table}) == page.replace(
        "old\n",
        "\n| Games | Steps/s | Share of it | Note |\n"
        "| --: | --: | --: | --- |\n"
        "| 1,000 | 25.4 M | 50% |  |\n\n",
    )
    with pytest.raises(ValueError, match="three"):
        tables.fill(page, {"three": table})


@pytest.mark.parametrize(
    ("measured", "target", "at_most", "cells"),
    [
        (1.399, 1.4, False, ["1.39×", "≥ 1.4×", "missed"]),
        (1.4, 1.4, False, ["1.40×", "≥ 1.4×", "met"]),
        (1.001, 1, True, ["1.01×", "≤ 1×", "missed"]),
        (2, None, False, ["2.00×", "", ""]),
    ],
)
def test_a_near_miss_does_not_read_as_the_target(measured, target, at_most, cells):
    assert list(tables.verdict(measured, target, at_most=at_most).values()) == cells


@pytest.mark.skipif(sys.platform != "linux", reason="the comparison needs Linux")
def test_the_comparison_times_the_other_trees_package(tmp_path):
    shutil.copytree(Path(pacenv.__file__).parent, tmp_path / "pacenv")
    with (tmp_path / "pacenv/vector.py").open("a") as source:
        source.write("def step(*_): raise LookupError('the other tree')\nBatchEnv.step = step\n")
    (row,) = compare.compare(0.001, str(tmp_path), ["clone"], sizes=[3])
    assert (row["Games"], row["Target"]) == (3, "≥ 0.97×")
    with pytest.raises(LookupError, match="the other tree"):
        compare.compare(0.001, str(tmp_path), ["default"], sizes=[3])


@pytest.mark.parametrize(("name", "setup", "skilled"), sweep.VARIANTS)
def test_every_variant_can_be_made(name, setup, skilled):
    assert len(setup.make().reset(seed=0)[0]) == setup.games


def test_skilled_play_stays_skilled_when_the_recording_repeats(monkeypatch):
    monkeypatch.setattr(calls, "SKILLED_WARM_UP_STEPS", 50)
    monkeypatch.setattr(calls, "SKILLED_RECORDED_STEPS", 200)
    monkeypatch.setattr(calls, "Rate", lambda step, actions, _: (step, actions))
    step, actions = calls.skilled_step(Setup(16))
    first, second = np.array([step(next(actions))[1] for _ in range(400)]).reshape(2, 200, 16)
    assert np.array_equal(first, second)
    assert first.sum(axis=0).mean() > 600
