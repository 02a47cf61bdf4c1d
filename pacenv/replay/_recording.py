"""Saves episodes as they are played."""

import atexit
import dataclasses
import operator
import os
import warnings
from pathlib import Path
from typing import Any, SupportsFloat, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils import RecordConstructorArgs
from numpy.typing import NDArray

from pacenv._signals import uninterrupted
from pacenv._wrappers import insert_innermost
from pacenv.env import SingleEnv
from pacenv.replay._file import MAX_FRAMES, ReplayFiles
from pacenv.replay._replay import Replay, Snapshot, steps_between

type _Step = tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]


@dataclasses.dataclass
class _Episode:
    seed: int | None
    start: Snapshot
    maze: int
    owner: tuple[int, int]  # The process and the recorder. A fork or a copy does not inherit it.
    actions: bytearray = dataclasses.field(default_factory=bytearray)  # Each player's, in turn.


class _Recorder(gymnasium.Wrapper[Any, SupportsIndex, Any, SupportsIndex]):
    """The innermost wrapper, which sees every step and reset that the others make."""

    env: SingleEnv

    def __init__(self, env: SingleEnv, files: ReplayFiles) -> None:
        super().__init__(env)
        self.files = files
        self.unsaved: list[Replay] = []
        self._episode: _Episode | None = None
        self._max_actions = MAX_FRAMES // int(env.options.frameskip)

    @property
    def spec(self) -> EnvSpec | None:  # type: ignore[override]
        """Leaves this wrapper out, since RecordReplay adds it."""
        return self.env.spec

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        self.save()
        result = self.env.reset(seed=seed, options=options)
        self._begin(None if seed is None else operator.index(seed))
        return result

    def step(self, action: SupportsIndex) -> _Step:
        episode = self._episode or self._begin(None)  # It may have been wrapped in mid-game.
        try:
            result = self.env.step(action)
            episode.actions += np.asarray(action, np.uint8).tobytes()
        except KeyboardInterrupt:  # It may have come just after the step was played.
            played = steps_between(episode.start, self.env.clone_state())
            if played * self.env.players > len(episode.actions):
                episode.actions += np.asarray(action, np.uint8).tobytes()
            raise
        if result[2] or result[3] or len(episode.actions) + self.env.players > self._max_actions:
            self.save()
        return result

    def close(self) -> None:
        try:
            self.save()
        finally:
            super().close()

    def _begin(self, seed: int | None) -> _Episode:
        maze = int(self.env.inspect()["maze"]) if len(self.env.game.maze) > 1 else 0
        self._episode = _Episode(seed, self.env.clone_state(), maze, (os.getpid(), id(self)))
        atexit.register(self.save_at_exit)
        return self._episode

    def save_at_exit(self) -> None:
        """Saves, unless this is a copy of a recorder whose episode it is."""
        if self._episode is None or self._episode.owner == (os.getpid(), id(self)):
            self.save()

    def save(self) -> None:
        """Ends the episode under way, and writes it after any whose writing has failed before."""
        with uninterrupted():
            if (episode := self._episode) and episode.actions:
                env, seed, start = self.env, episode.seed, episode.start
                end = env.clone_state() if env.started else None
                actions = np.reshape(episode.actions, (-1, *(env.action_space.shape or ())))
                self.unsaved.append(
                    Replay.of(env.game, env.options, seed, start, actions, end, maze=episode.maze)
                )
            self._episode = None
            while self.unsaved:
                path = self.files.save(self.unsaved[0])
                if not self.unsaved.pop(0).reproduces():
                    warnings.warn(
                        f"{path} does not reproduce: the game was stepped or restored through "
                        "`unwrapped`, where RecordReplay cannot see it",
                        stacklevel=3,
                    )
            atexit.unregister(self.save_at_exit)


class RecordReplay(
    gymnasium.Wrapper[Any, SupportsIndex, Any, SupportsIndex], RecordConstructorArgs
):
    """Saves each episode when it ends, or when `reset`, `close` or the program's end cuts it short.

    It records the actions that reach the game, so any wrappers may stand inside or outside it.

    Args:
        env: A single pacenv environment.
        path: The first episode's file. The next go to numbered files beside it, and none is ever
            overwritten.

    Raises:
        TypeError: `env` is a batch, or not pacenv's.
        OSError: `path` cannot be written. If a write fails later, the call that made it raises,
            and the episode stays in `unsaved` until the next save.

    Example::

        env = RecordReplay(gymnasium.make("pacenv:ArcadePacman-v0"), "game.replay")
    """

    def __init__(self, env: gymnasium.Env[Any, SupportsIndex], path: str | os.PathLike[str]):
        bare = getattr(env, "unwrapped", None)
        if not isinstance(bare, SingleEnv):
            raise TypeError(f"RecordReplay needs a single pacenv environment, not {env}")
        RecordConstructorArgs.__init__(self, path=os.fspath(path))
        self._recorder = _Recorder(bare, ReplayFiles(path))
        super().__init__(insert_innermost(env, self._recorder))

    def __del__(self) -> None:
        if "_recorder" in vars(self):
            self._recorder.save_at_exit()

    @property
    def paths(self) -> list[Path]:
        """The files saved so far."""
        return list(self._recorder.files.paths)

    @property
    def unsaved(self) -> list[Replay]:
        """The episodes whose writing has failed. Take them out of this list to give them up."""
        return self._recorder.unsaved

    def step(self, action: SupportsIndex) -> _Step:
        """Plays a step. A wrapper inside this one may end the episode too, as `TimeLimit` does."""
        result = self.env.step(action)
        if result[2] or result[3]:
            self._recorder.save()
        return result

    def restore_state(self, snapshot: Snapshot, *, seed: int | None = None) -> NDArray[Any]:
        """Saves what has been played, and begins a new replay at the snapshot."""
        self._recorder.save()
        return self._recorder.env.restore_state(snapshot, seed=seed)
