"""The report on an evaluation: one HTML page, with the replays that it names beside it."""

import importlib.util

if not all(importlib.util.find_spec(name) for name in ("jinja2", "matplotlib", "PIL")):
    raise ImportError("the report needs its extra: pip install 'pacenv[report]'")

from pacenv.agents.report.page import FILE_NAME, fragment, write

__all__ = ["FILE_NAME", "fragment", "write"]
