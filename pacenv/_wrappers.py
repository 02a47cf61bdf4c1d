"""Lets a recorder see the calls that really reach a game, whatever wrappers stand around it."""

from typing import Any


def insert_innermost(outermost: Any, wrapper: Any) -> Any:
    """Puts `wrapper`, which wraps the bare environment, inside all the wrappers of `outermost`.

    It serves single and vector environments. Returns what is now the outermost.
    """
    return _replace(outermost, outermost.unwrapped, wrapper)


def remove(outermost: Any, wrapper: Any) -> None:
    """Takes out what `insert_innermost` put in."""
    _replace(outermost, wrapper, wrapper.env)


def _replace(outermost: Any, old: Any, new: Any) -> Any:
    if outermost is old:
        return new
    outermost.env = _replace(outermost.env, old, new)
    return outermost
