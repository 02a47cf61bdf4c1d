"""Where, when and to whom an agent loses its lives."""

import itertools
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacenv.agents.report import figures
from pacenv.agents.results import Scores
from pacenv.constants import FRAMES_PER_SECOND
from pacenv.game import Game

_MAX_MAPS, _MAX_TYPICAL, _MAX_LEVEL_ROWS = 3, 3, 10
_LEAST_SHARE = 0.05  # Of the deaths, for a maze to have a heat map of its own.
_SECONDS_BEFORE = (2, 1, 0.5, 0)
_LEAD_IN_SECONDS = 5  # With which the viewer opens a death.
_BACKDROP_PICTURES = 7


@dataclass
class Picture:
    url: str
    caption: str


@dataclass
class TypicalDeath:
    game: int
    description: str
    from_seconds: float
    moments: list[Picture]


class Deaths:
    """The deaths of recorded results, as the page shows them."""

    def __init__(self, results: Scores) -> None:
        self._results, self._deaths = results, results.deaths
        self._game: Game = results.game
        self.count = len(self._deaths)
        # Words that tell apart deaths among different walls. Munchkin's can change with the level.
        self._layouts = np.array([self._layout(*row) for row in self._rows("game", "level")])

    def _rows(self, *fields: str) -> zip[tuple[Any, ...]]:
        return zip(*(self._deaths[name].tolist() for name in fields), strict=True)

    def _layout(self, game: int, level: int) -> str:
        maze = self._results.maze[game]
        if self._game.maze[maze] == "random":
            return f" on level {level} of game {game}"
        name = f" in maze {maze}" if len(self._game.maze) > 1 else ""
        return f"{name} on level {level}" if self._game.maze[maze] == "sequence" else name

    def _killer(self, index: int) -> str:
        return self._game.enemies[index].replace("_", " ").capitalize() if index >= 0 else "Bomb"

    def heat_maps(self) -> list[Picture]:
        """One for each maze with many deaths, and one of all unless those hold them all."""
        maps, shown = [], 0
        for layout, count in Counter(self._layouts.tolist()).most_common(_MAX_MAPS):
            if count >= _LEAST_SHARE * self.count:
                deaths = self._deaths[self._layouts == layout]
                url = figures.heat_map(self._game, deaths["tile"], self._backdrop(deaths))
                maps.append(Picture(url, f"Where {count:,} lives were lost{layout}."))
                shown += count
        if shown < self.count:
            blank = np.zeros_like(self._backdrop(self._deaths[:1]))
            url = figures.heat_map(self._game, self._deaths["tile"], blank)
            maps.append(Picture(url, f"All {self.count:,} deaths, whatever the maze."))
        return maps

    def _backdrop(self, deaths: NDArray[np.void]) -> NDArray[np.uint8]:
        """What the screens of several deaths have in common, which is mainly the walls."""
        pictures = [
            next(self._results.replay(death["game"]).pictures([death["step"]]))
            for death in deaths[:: -(-len(deaths) // _BACKDROP_PICTURES)]
        ]
        return np.asarray(np.min(pictures, axis=0))

    def by_killer_and_level(self) -> tuple[list[str], list[tuple[str, list[int]]]]:
        """The killers' names, and their counts for each level or range of levels."""
        killers, levels = np.unique(self._deaths["killer"]), self._deaths["level"]
        span = -(-(np.ptp(levels) + 1) // _MAX_LEVEL_ROWS)
        rows = []
        for group in itertools.batched(range(levels.min(), levels.max() + 1), span, strict=False):
            chosen = self._deaths["killer"][np.isin(levels, group)]
            name = f"{group[0]} to {group[-1]}" if len(group) > 1 else f"{group[0]}"
            rows.append((name, [int(np.sum(chosen == killer)) for killer in killers]))
        return [self._killer(killer) for killer in killers], rows

    def typical(self) -> list[TypicalDeath]:
        """An example of each of the commonest kinds, by maze, tile and killer."""
        kinds = [
            (layout, *tile, killer)
            for layout, (tile, killer) in zip(
                self._layouts, self._rows("tile", "killer"), strict=True
            )
        ]
        return [
            self._example(kinds.index(kind), count)
            for kind, count in Counter(kinds).most_common(_MAX_TYPICAL)
        ]

    def _example(self, index: int, count: int) -> TypicalDeath:
        game, step, level, killer, (column, row) = self._deaths[index].item()
        replay = self._results.replay(game)
        step_seconds = int(replay.options.frameskip) / FRAMES_PER_SECOND
        earlier = self._deaths[:index]
        life_began = earlier["step"][earlier["game"] == game].max(initial=-1) + 1
        steps = sorted({max(life_began, step - round(s / step_seconds)) for s in _SECONDS_BEFORE})
        captions = [f"{(step - shown) * step_seconds:.1f} s earlier" for shown in steps[:-1]]
        return TypicalDeath(
            game,
            f"{self._killer(killer)} at column {column}, row {row}{self._layouts[index]}: "
            f"{count:,} of {self.count:,} deaths. Here: game {game}, level {level}.",
            max(0, step * step_seconds - _LEAD_IN_SECONDS),
            [
                Picture(figures.screen(picture), caption)
                for picture, caption in zip(
                    replay.pictures(steps), [*captions, "The last step"], strict=True
                )
            ],
        )
