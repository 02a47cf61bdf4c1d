"""The documentation's code runs, and its tables are complete."""

import dataclasses
import doctest
import importlib
import re
import textwrap

import gymnasium
import numpy as np
import pytest
from playing import TESTS, run_python

import pacenv
from pacenv.arcade import ArcadePacmanEnv
from pacenv.options import BatchOptions

ROOT = TESTS.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PYTHON_BLOCK = re.compile(r"^ *```python\n(.*?)^ *```", re.MULTILINE | re.DOTALL)

# By the words that show a page to need them: the libraries that `make test` does not install.
MARKS = {"torch": {"torch", "torchrl", "sb3", "stable_baselines3"}, "jax": {"jax", "mctx"}}
# These have no build for some Pythons.
UNCERTAIN = {"pettingzoo", "ray"}


def program_of(page):
    """The page's blocks on the lines where they stand, so that a traceback points into the page."""
    text, program = page.read_text(encoding="utf-8"), ""
    for block in PYTHON_BLOCK.finditer(text):
        program += "\n" * (text.count("\n", 0, block.start(1)) - program.count("\n"))
        program += textwrap.dedent(block[1])
    return program


def imported_by(page):
    lines = re.findall(r"^(?:import|from) .*", program_of(page), re.MULTILINE)
    return set(re.findall(r"\w+", " ".join(lines)))


def case_of(page):
    marks = [getattr(pytest.mark, mark) for mark in MARKS if MARKS[mark] & imported_by(page)]
    return pytest.param(page, id=page.name, marks=marks)


@pytest.mark.parametrize("page", [case_of(page) for page in PAGES if program_of(page)])
def test_code_runs(page, tmp_path):
    for library in UNCERTAIN & imported_by(page):
        pytest.importorskip(library)
    script = tmp_path / f"page_{page.stem}.py"
    script.write_text(program_of(page), encoding="utf-8")
    headless = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "MPLBACKEND": "agg"}
    done = run_python(script, cwd=tmp_path, variables=headless, text=True)
    assert done.returncode == 0, done.stderr


def test_every_option_and_field_is_documented():
    env = ArcadePacmanEnv()
    env.reset()
    options = [option.name for option in dataclasses.fields(BatchOptions)]
    names = {
        "environment.md": [*options, *env.inspect().dtype.names],
        "observations.md": env.state_dtype.names,
    }
    for page, wanted in names.items():
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        # Blinky's fields stand for every ghost's.
        missing = [
            name
            for name in wanted
            if f"`{name}`" not in text and not name.startswith(("pinky_", "inky_", "clyde_"))
        ]
        assert missing == [], page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_a_page_names_exist(page):
    folders = "benchmarks|csrc|docs|examples|pacenv|tests"
    named = re.findall(rf"`((?:{folders})/[\w./*]*)`", page.read_text(encoding="utf-8"))
    assert [name for name in named if not any(ROOT.glob(name))] == []


def module_case(path):
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    marks = [getattr(pytest.mark, mark) for mark in MARKS if path.stem in MARKS[mark]]
    return pytest.param(name, id=name, marks=marks)


@pytest.mark.parametrize(
    "name",
    [
        module_case(path)
        for path in sorted(ROOT.glob("pacenv/**/*.py"))
        if b">>>" in path.read_bytes()
    ],
)
def test_the_examples_in_docstrings_run(name, tmp_path, monkeypatch):
    for library in UNCERTAIN.intersection(name.split(".")):
        pytest.importorskip(library)
    monkeypatch.chdir(tmp_path)
    assumed = {"gymnasium": gymnasium, "np": np, "pacenv": pacenv, "functional": pacenv.functional}
    results = doctest.testmod(importlib.import_module(name), extraglobs=assumed)
    assert results.failed == 0 < results.attempted
