"""ArcadePacman-v0: the 1980 game, equal to the machine on every frame."""

from pacenv.arcade.constants import GHOSTS
from pacenv.arcade.env import ArcadePacmanEnv, ArcadePacmanVectorEnv
from pacenv.arcade.game import Arcade

__all__ = ["GHOSTS", "Arcade", "ArcadePacmanEnv", "ArcadePacmanVectorEnv"]
