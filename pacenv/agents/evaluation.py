"""The evaluation protocol of docs/evaluation.md."""

import html
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorWrapper
from numpy.typing import ArrayLike, NDArray

from pacenv import _wrappers
from pacenv.agents.base import Agent, Envs, native
from pacenv.agents.decision import unpack
from pacenv.agents.recording import Recording
from pacenv.agents.results import Scores
from pacenv.vector import BatchEnv

# Slot i plays seed + i, so training with small seeds never meets these games.
EVALUATION_SEED = 1_000_000_000

type _Mask = NDArray[np.bool_]


class Results(Scores):
    """What `evaluate` returns. In Jupyter it shows the figures of the report.

    `score`, `level`, `levels_cleared` and `truncated` have an element for each game.
    """

    def _repr_html_(self) -> str:
        try:
            from pacenv.agents import report
        except ImportError as error:
            return f"<p>{html.escape(str(self))}</p><p>{html.escape(str(error))}</p>"
        return report.fragment(self)


class _FirstGames(VectorWrapper[Any, Any, Any]):
    """Follows the first game of every slot.

    It is the innermost wrapper, so it sees the actions and infos that the others may change.
    """

    env: BatchEnv

    def __init__(self, batch: BatchEnv, record: bool) -> None:
        super().__init__(batch)
        self._record = record
        self._began = time.perf_counter()
        self._step = 0
        self._recording: Recording | None = None
        self._ends = {
            name: np.zeros(self.num_envs, np.int64) for name in ("score", "level", "lives")
        }
        self._first_level, self._steps = np.zeros((2, self.num_envs), np.int64)
        self._truncated = np.zeros(self.num_envs, bool)
        self.playing = np.ones(self.num_envs, bool)
        self.games_left = self.num_envs
        self.episode_ended = np.zeros(self.num_envs, bool)  # In the last step.

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if self._step:
            self.truncate((options or {}).get("reset_mask", True) & ~self.episode_ended)
        observations, info = self.env.reset(seed=seed, options=options)
        if not self._step:
            self._first_level = info["level"].copy()
            self._recording = Recording(self.env, info) if self._record else None
        return observations, info

    def step(self, actions: ArrayLike) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        result = self.env.step(actions)
        _, _, terminated, truncated, info = result
        self.episode_ended = terminated | truncated
        final = info.get("final_info", info)  # What same-step autoreset has put aside.
        ended = self.playing & self.episode_ended
        if self._recording:
            self._recording.add_actions(self._step, actions, self.playing)
            self._recording.add_deaths(self._step, info, self.playing)
            if final is not info:
                self._recording.add_deaths(self._step, final, ended)
        self._step += 1
        if self.env.options.episodic_life:
            terminated = terminated & final["game_over"] & (~truncated | (final["lives"] == 0))
            ended &= terminated | truncated
        if len(slots := ended.nonzero()[0]):
            self._finish(slots, final, ~terminated[slots])
        return result

    def truncate(self, chosen: _Mask) -> None:
        """Ends games at a wrapper's word, before the rules have."""
        if len(slots := (chosen & self.playing).nonzero()[0]):
            self._finish(slots, self.env.inspect(), True)

    def _finish(self, slots: NDArray[np.intp], numbers: Any, truncated: _Mask | bool) -> None:
        for name, column in self._ends.items():
            column[slots] = numbers[name][slots]
        self._truncated[slots] = truncated
        self._steps[slots] = self._step
        self.playing[slots] = False  # Last, so that Ctrl-C leaves no game half counted.
        self.games_left -= len(slots)

    def results(self, seed: int) -> Results:
        """Of the games that have ended."""
        slots = np.flatnonzero(~self.playing)
        score, level, lives = (column[slots] for column in self._ends.values())
        truncated = self._truncated[slots]
        # The last level has no next one to show that it was cleared.
        won = ~truncated & (lives > 0)
        return Results(
            score=score,
            level=level,
            levels_cleared=level - self._first_level[slots] + won,
            truncated=truncated,
            seconds=time.perf_counter() - self._began,
            seed=int(seed) if isinstance(seed, np.integer) else seed,
            slot=slots,
            unfinished=self.num_envs - len(slots),
            game=self.env.game,
            options=self.env.options,
            _steps=self._steps[slots],
            _recording=self._recording,
        )


def evaluate(
    agent: Agent,
    envs: Envs,
    seed: int = EVALUATION_SEED,
    *,
    record: bool = False,
    progress: Callable[[int], object] | None = None,
) -> Results:
    """Plays the first game of every slot to its end.

    Taking the first games to finish instead would favour the short ones. With `episodic_life`, a
    game is still played to its last life.

    Args:
        agent: From a batch of observations to actions, or to a `Decision`.
        envs: A pacenv batch with any options, under any vector wrappers.
        seed: Slot i plays the game of `seed + i`.
        record: Whether to keep the replays and the deaths, at about a byte a step.
        progress: Called after each step with the number of games that have ended.

    Returns:
        A game for each slot, in order.

    Raises:
        TypeError: `envs` is not a pacenv batch.
        BaseException: Whatever stops the agent, Ctrl-C included. If any games had ended, it has
            their `Results` as its attribute `results`.

    Example::

        envs = gymnasium.make_vec("pacenv:ArcadePacman-v0", num_envs=1000)
        results = agents.evaluate(agents.make("heuristic", envs), envs, record=True)
        worst = results.replay(results.score.argmin())
    """
    batch = native(envs)
    games, reported_deaths = _FirstGames(batch, record), batch.report_deaths
    must_reset = batch.autoreset_mode == AutoresetMode.DISABLED
    outermost = _wrappers.insert_innermost(envs, games)
    batch.report_deaths = reported_deaths or record
    try:
        observations, _ = outermost.reset(seed=seed)
        while games.games_left:
            if isinstance(actions := agent(observations), tuple):
                actions = unpack(actions, batch.num_envs).actions
            observations, _, terminated, truncated, _ = outermost.step(actions)
            if outermost is not games:
                games.truncate(np.asarray(terminated | truncated) & ~games.episode_ended)
            if must_reset and games.episode_ended.any():
                observations, _ = outermost.reset(options={"reset_mask": games.episode_ended})
            if progress:
                progress(batch.num_envs - games.games_left)
    except BaseException as error:
        if ended := np.count_nonzero(~games.playing):
            vars(error)["results"] = games.results(seed)
            error.add_note(
                f"{ended:,} of {batch.num_envs:,} games had ended. They are this exception's "
                "attribute `results`."
            )
        raise
    finally:
        batch.report_deaths = reported_deaths
        _wrappers.remove(outermost, games)
    return games.results(seed)
