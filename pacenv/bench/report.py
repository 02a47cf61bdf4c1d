"""Figures as people read them, and the machine that they were measured on."""

import platform
import re
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import pacenv
from pacenv import usable_cores
from pacenv.bench.cases import Result


def machine() -> dict[str, Any]:
    listing = Path("/proc/cpuinfo")
    text = listing.read_text() if listing.exists() else ""
    fields = dict(re.findall(r"^(model name|cpu family)\s*: (.+)$", text, re.MULTILINE))
    processor = fields.get("model name", platform.machine())
    if "cpu family" in fields:  # Virtual machines often hide the model's number.
        processor += f" (family {fields['cpu family']})"
    return {
        **pacenv.build_info(),
        "processor": processor,
        "cores": usable_cores(),
        "system": platform.system(),
        "python": platform.python_version(),
        "numpy": np.__version__,
        "gymnasium": gymnasium.__version__,
    }


def short(number: float) -> str:
    """Three significant digits, as in "25.4 M"."""
    number = float(f"{number:.3g}")
    for size, suffix in ((1e9, " G"), (1e6, " M"), (1e3, " k")):
        if number >= size:
            return f"{number / size:g}{suffix}"
    return f"{number:g}"


def figure(result: Result) -> str:
    """What was measured, with its unit, or else why nothing was."""
    measured, unit = result["measured"], result["unit"]
    if measured is None:
        return result["note"] or ""
    return f"{measured:.0%}" if unit == "%" else f"{short(measured)} {unit}"
