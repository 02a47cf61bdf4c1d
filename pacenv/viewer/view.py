"""What the user has chosen to see."""

from dataclasses import dataclass, field

from pacenv.game import Game
from pacenv.viewer import arcade_style, munchkin_style
from pacenv.viewer.style import Style

_STYLES = {"arcade": arcade_style.STYLE, "munchkin": munchkin_style.STYLE}
_SHARED_OVERLAYS = {
    "killer": "killer at a death",
    "policy": "agent's probabilities",
    "value": "agent's value",
}


@dataclass
class View:
    overlays: set[str] = field(default_factory=set)
    panel: bool = True
    observation: bool = False
    focus: int = 0
    """The slot that the overlays, the panel, the sound and the stick belong to."""
    zoomed: bool = False
    """Whether the focus is shown alone."""


def style_of(game: Game) -> Style:
    return _STYLES[game.name]


def overlays_of(game: Game) -> dict[str, str]:
    """The name and the meaning of each overlay that a game has."""
    return {name: one.meaning for name, one in style_of(game).overlays.items()} | _SHARED_OVERLAYS
