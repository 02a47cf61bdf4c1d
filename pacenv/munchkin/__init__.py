"""Munchkin-v0: moving food, changing mazes and walls that may be invisible."""

from pacenv.munchkin.env import MunchkinEnv, MunchkinVectorEnv
from pacenv.munchkin.game import Munchkin

__all__ = ["Munchkin", "MunchkinEnv", "MunchkinVectorEnv"]
