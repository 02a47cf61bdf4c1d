"""Finds the agent that the user names, and lets it steer the viewer's games."""

import importlib.util
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacenv import agents
from pacenv.cli.arguments import misuse
from pacenv.vector import BatchEnv


def make_pilot(
    name: str, envs: BatchEnv, seed: int | None
) -> Callable[[NDArray[np.uint8]], NDArray[Any]]:
    """Returns a function from a snapshot of each game to the agent's actions."""
    if name.endswith((".py", ":")) or name.startswith(":"):
        raise misuse(f"name a function as module:callable or file.py:callable, not {name!r}")
    is_callable = ":" in name and not Path(name).is_file()
    agent = _import_callable(name) if is_callable else agents.make(name, envs, seed)

    def pilot(snapshots: NDArray[np.uint8]) -> NDArray[Any]:
        observations = envs.restore_state(snapshots)
        with _blaming(name):
            actions = np.array(agent(observations))
        if actions.shape != (envs.num_envs,):
            raise ValueError(
                f"{name} must return an action for each game, in shape ({envs.num_envs},), "
                f"not {actions.shape}"
            )
        if actions.dtype.kind not in "iu":
            raise ValueError(f"{name} must return integers, not {actions.dtype}")
        return actions

    return pilot


def _import_callable(name: str) -> Callable[[NDArray[Any]], Any]:
    source, _, attribute = name.rpartition(":")
    is_file = source.endswith(".py")
    # What Python itself does for a script, or for -m: neighbouring modules can be imported.
    sys.path.insert(0, str(Path(source).absolute().parent if is_file else Path.cwd()))
    with _blaming(source):
        module = _import_file(Path(source)) if is_file else importlib.import_module(source)
    try:
        found: object = reduce(getattr, attribute.split("."), module)
    except AttributeError:
        raise ValueError(f"{source} has no {attribute!r}") from None
    if not callable(found):
        raise ValueError(f"{name} is not callable")
    return found


def _import_file(path: Path) -> ModuleType:
    """Not by its name, which may be that of another module, as random.py is."""
    spec = importlib.util.spec_from_file_location("pacenv_agent", path)
    assert spec and spec.loader
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """Reports a fault in the user's code in one line, with its place."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [
            frame
            for frame in frames
            if frame.filename != __file__
            and not any(word in frame.filename for word in ("importlib", "contextlib", "<"))
        ]
        place = f" ({theirs[0].filename}, line {theirs[0].lineno})" if theirs else ""
        raise ValueError(f"{name}: {type(error).__name__}: {error}{place}") from error
