"""Windows and pictures for people. They hold no rules: all that they show comes from the core."""

import importlib.util
import os

INSTALL_HINT = "install it with: pip install 'pacenv[viewer]'"

if importlib.util.find_spec("pygame") is None:
    raise ImportError(f"the viewer needs pygame-ce; {INSTALL_HINT}")

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame  # noqa: E402

if not getattr(pygame, "IS_CE", False):
    raise ImportError(f"the viewer needs pygame-ce; uninstall pygame, then {INSTALL_HINT}")
