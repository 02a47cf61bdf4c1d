"""What an evaluation gives."""

import operator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacenv.agents.recording import Recording
from pacenv.agents.statistics import Estimate, trimmed_mean
from pacenv.game import Game
from pacenv.options import Options
from pacenv.replay import Replay


@dataclass(frozen=True, eq=False)
class Scores:
    """How each game ended. Every array has shape (games,).

    Attributes:
        score: The game's own points, whatever the rewards.
        level: The level reached.
        levels_cleared: How many the agent cleared.
        truncated: Whether a time limit ended the game.
        seconds: The time that the evaluation took.
        seed: The seed of the batch's slot 0.
        slot: The slot that played each game. Its seed is `seed + slot`. It is the game's own
            index, unless the evaluation was stopped.
        unfinished: The games that are left out because the evaluation was stopped.
        game: The batch's `game`, whose `enemies` name the killers.
        options: The batch's `options`.
    """

    score: NDArray[np.int64]
    level: NDArray[np.int64]
    levels_cleared: NDArray[np.int64]
    truncated: NDArray[np.bool_]
    seconds: float
    seed: int
    slot: NDArray[np.intp]
    unfinished: int
    game: Game = field(repr=False)
    options: Options = field(repr=False)
    _steps: NDArray[np.int64] = field(repr=False)
    _recording: Recording | None = field(repr=False)

    @cached_property
    def mean(self) -> Estimate:
        """The mean score, with its 95% confidence interval."""
        return trimmed_mean(self.score)

    @cached_property
    def interquartile_mean(self) -> Estimate:
        """The mean of the middle half of the scores, with its 95% confidence interval."""
        return trimmed_mean(self.score, 0.25)

    @property
    def recorded(self) -> bool:
        """Whether `deaths`, `maze` and `replay` are available."""
        return self._recording is not None

    @cached_property
    def deaths(self) -> NDArray[np.void]:
        """Every life lost, in order of game and step, as a structured array of int64.

        The fields are `game`, an index into these results; `step`, the index in that game's
        `replay(game).actions` of the action under which the life was lost; `level`; `killer`, an
        index into the game's `enemies` or -1; and `tile`, a column and a row.

        Raises:
            ValueError: The games were not recorded.
        """
        return self._recorded().deaths(self.slot)

    @cached_property
    def maze(self) -> NDArray[np.int64]:
        """Each game's index in the `maze` option. Raises ValueError unless they were recorded."""
        return self._recorded().mazes[self.slot]

    def replay(self, game: int) -> Replay:
        """Returns the replay of a game, which is played once to check it.

        Args:
            game: An index into these results.

        Raises:
            IndexError: There is no such game.
            ValueError: The games were not recorded, or the agent changed this one by other means
                than its actions.

        Example::

            pacenv.replay.save(results.replay(results.score.argmin()), "worst.replay")
        """
        game = operator.index(game)
        slot = int(self.slot[game])
        seed = self.seed + slot if isinstance(self.seed, int) else None
        replay = self._recorded().replay(slot, int(self._steps[game]), seed)
        end = replay.outcome()
        as_played = (end["score"], end["level"]) == (self.score[game], self.level[game])
        if not (as_played and (end["end"] or self.truncated[game]) and replay.reproduces()):
            raise ValueError(
                f"game {game} cannot be replayed: it was stepped or restored through `unwrapped`"
            )
        return replay

    def _recorded(self) -> Recording:
        if self._recording is None:
            raise ValueError("deaths and replays need evaluate(..., record=True)")
        return self._recording

    def summary(self) -> dict[str, Any]:
        """Returns the main figures as plain numbers, as `pacenv evaluate --json` prints them."""
        return {
            "games": len(self.score),
            "unfinished": self.unfinished,
            "mean": self.mean._asdict(),
            "interquartile_mean": self.interquartile_mean._asdict(),
            "worst": int(self.score.min()),
            "median": float(np.median(self.score)),
            "best": int(self.score.max()),
            "mean_level": float(self.level.mean()),
            "best_level": int(self.level.max()),
            "cleared_a_level": float(np.mean(self.levels_cleared > 0)),
            "truncated": float(self.truncated.mean()),
            "seconds": self.seconds,
        }

    def difference(self, other: Scores) -> Estimate | None:
        """Returns the mean of these scores less the other's, paired by seed.

        It is None if they have no seed in common.
        """
        _, ours, theirs = np.intersect1d(self.slot, other.slot, return_indices=True)
        if self.seed != other.seed or not len(ours):
            return None
        return trimmed_mean(self.score[ours] - other.score[theirs])

    def __str__(self) -> str:
        games = len(self.score)
        error = f" ± {self.score.std(ddof=1) / games**0.5:,.1f}" if games > 1 else ""
        planned = f" of {games + self.unfinished:,}" if self.unfinished else ""
        return (
            f"games {games:,}{planned}, score {self.score.mean():,.1f}{error}, "
            f"level reached {self.level.mean():.2f} (best {self.level.max()}), "
            f"cleared a level {np.mean(self.levels_cleared > 0):.1%}, "
            f"truncated {self.truncated.mean():.1%}, {self.seconds:.1f} s"
        )
