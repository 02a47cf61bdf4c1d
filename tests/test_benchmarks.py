"""The parts of benchmarks/ that need no other environment. Nothing here judges a time."""

import json
from pathlib import Path

import numpy as np
import pytest

from pacenv.bench.workloads import Setup

pytest.importorskip("benchmarks.tables", reason="benchmarks/ is only in a clone")
from benchmarks import sweep, tables

ROOT = Path(__file__).parents[1]


def test_the_page_shows_the_stored_results():
    page = (ROOT / "docs/performance.md").read_text(encoding="utf-8")
    results = json.loads((ROOT / "benchmarks/results.json").read_text(encoding="utf-8"))
    assert page.count("<!-- end -->") == len(results)
    assert tables.fill(page, results) == page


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


def test_a_table_of_text_reads_back():
    table = [{"Search": "bfs", "Lead": "2.2×"}, {"Search": "dfs", "Lead": ""}]
    assert tables.parse(tables.markdown(table)) == table


@pytest.mark.parametrize(("name", "setup", "skilled"), sweep.VARIANTS)
def test_every_variant_can_be_made(name, setup, skilled):
    assert len(setup.make().reset(seed=0)[0]) == setup.games


def test_skilled_play_stays_skilled_when_the_recording_repeats(monkeypatch):
    monkeypatch.setattr(sweep, "SKILLED_WARM_UP_STEPS", 50)
    monkeypatch.setattr(sweep, "SKILLED_RECORDED_STEPS", 200)
    monkeypatch.setattr(sweep, "Rate", lambda step, actions, _: (step, actions))
    step, actions = sweep.skilled_steps(Setup(16))
    first, second = np.array([step(next(actions))[1] for _ in range(400)]).reshape(2, 200, 16)
    assert np.array_equal(first, second)
    assert first.sum(axis=0).mean() > 600
