"""The agent that a command line names, and the flags that say what it observes."""

import argparse
import importlib.util
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from pacenv import agents, replay
from pacenv.cli.arguments import add_option, misuse
from pacenv.options import ObsType, Options
from pacenv.vector import BatchEnv

AGENT_HELP = (
    f"{', '.join(agents.NAMES)}, a policy file, or a function from a batch of observations to "
    "actions, as module:callable or file.py:callable"
)


def add_agent_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds --obs-type, --frameskip, --stack and --sticky, which `make_envs` then applies."""
    group = parser.add_argument_group("what the agent gets")
    for option, meaning, keywords in (
        ("obs_type", "the observation", {"choices": get_args(ObsType.__value__)}),
        ("frameskip", "frames per step", {"type": int, "metavar": "N"}),
        ("stack_num", "observations stacked", {"type": int, "metavar": "N"}),
        ("repeat_action_probability", "how often actions stick", {"type": float, "metavar": "P"}),
    ):
        add_option(group, option, f"{meaning} (default: {getattr(Options, option)})", **keywords)


def load_agent(name: str, envs: BatchEnv, seed: int | None) -> agents.Agent:
    """Builds the agent that `AGENT_HELP` describes, for a batch.

    An exception in the user's own code, on import or in a call, becomes a one-line ValueError that
    names its place.
    """
    if name.endswith((".py", ":")) or name.startswith(":"):
        raise misuse(f"name a function as module:callable or file.py:callable, not {name!r}")
    if name not in agents.NAMES and _is_replay(Path(name)):
        raise misuse(f"{name} is a replay, not an agent; open it with: pacenv replay {name}")
    if ":" not in name or Path(name).is_file():
        return agents.make(name, envs, seed)
    return _reporting_errors(name)(_import_callable(name))


def load_for_snapshots(
    name: str, envs: BatchEnv, seed: int | None
) -> Callable[[NDArray[np.uint8]], agents.Decision]:
    """Like `load_agent`, for the viewer, which holds snapshots. They are restored into `envs`."""
    agent = load_agent(name, envs, seed)
    return lambda snapshots: agents.decide(agent, envs.restore_state(snapshots))


def _is_replay(path: Path) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file():
            replay.load(path)
            return True
    return path.suffix == ".replay"


def _import_callable(name: str) -> Callable[[NDArray[Any]], Any]:
    source, _, attribute = name.rpartition(":")
    is_file = source.endswith(".py")
    # What Python itself does for a script, or for -m: neighbouring modules can be imported.
    sys.path.insert(0, str(Path(source).absolute().parent if is_file else Path.cwd()))
    with _reporting_errors(source):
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
def _reporting_errors(name: str) -> Iterator[None]:
    """Reports a fault in the user's code in one line, with its place."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        users = [
            frame
            for frame in frames
            if frame.filename != __file__
            and not any(word in frame.filename for word in ("importlib", "contextlib", "<"))
        ]
        place = f" ({users[0].filename}, line {users[0].lineno})" if users else ""
        raise ValueError(f"{name}: {type(error).__name__}: {error}{place}") from error
