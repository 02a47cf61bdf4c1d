"""The documentation's code runs, and its tables are complete."""

import dataclasses
import re
import textwrap

import pytest
from playing import TESTS, run_python

from pacenv.arcade import ArcadePacmanEnv
from pacenv.options import BatchOptions

ROOT = TESTS.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PYTHON_BLOCK = re.compile(r"^ *```python\n(.*?)^ *```", re.MULTILINE | re.DOTALL)

NEEDS_TORCH = re.compile(r"import.*(torch|sb3)|from (torch|stable_baselines3|sb3_contrib|ray)")


def program_of(page):
    """The page's blocks on the lines where they stand, so that a traceback points into the page."""
    text, program = page.read_text(encoding="utf-8"), ""
    for block in PYTHON_BLOCK.finditer(text):
        program += "\n" * (text.count("\n", 0, block.start(1)) - program.count("\n"))
        program += textwrap.dedent(block[1])
    return program


def case_of(page):
    marks = [pytest.mark.torch] if NEEDS_TORCH.search(program_of(page)) else []
    return pytest.param(page, id=page.name, marks=marks)


@pytest.mark.parametrize("page", [case_of(page) for page in PAGES if program_of(page)])
def test_code_runs(page, tmp_path):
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
