"""Saves episodes as they are played."""

import itertools
import operator
import os
import warnings
from pathlib import Path
from typing import Any, SupportsFloat, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from pacenv._files import check_writable, replacing
from pacenv.env import SingleEnv
from pacenv.replay._file import encode
from pacenv.replay._replay import Replay


class ReplayFiles:
    """Saves to game.replay, game-2.replay and so on, passing over the names that are taken."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._first = Path(path).absolute()
        self._number = 0
        self.paths: list[Path] = []
        check_writable(self._free_path())

    def save(self, replay: Replay) -> Path:
        content = encode(replay)
        while True:
            path = self._free_path()
            try:
                with replacing(path) as scratch:
                    scratch.write_bytes(content)
                    path.touch(exist_ok=False)  # Another process may be saving to the same names.
            except FileExistsError:
                self._number += 1
            else:
                self.paths.append(path)
                return path

    def _free_path(self) -> Path:
        for self._number in itertools.count(self._number):  # noqa: B020
            suffix = f"-{self._number + 1}" if self._number else ""
            path = self._first.with_stem(self._first.stem + suffix)
            if not path.is_file() and not path.is_symlink():
                break
        return path


class RecordReplay(gymnasium.Wrapper[Any, SupportsIndex, Any, SupportsIndex]):
    """Saves each episode when it ends, or when `reset` or `close` cuts it short.

    The first goes to `path` and the next to numbered files beside it; none is ever overwritten.
    Wrappers that change actions or take steps of their own belong outside this one.
    """

    def __init__(self, env: gymnasium.Env[Any, SupportsIndex], path: str | os.PathLike[str]):
        if not isinstance(getattr(env, "unwrapped", None), SingleEnv):
            raise TypeError(f"RecordReplay needs a single pacenv environment, not {env}")
        super().__init__(env)
        self._files = ReplayFiles(path)
        self._seed: int | None = None
        self._start: NDArray[np.uint8] | None = None
        self._actions = bytearray()

    @property
    def paths(self) -> list[Path]:
        """The files saved so far."""
        return list(self._files.paths)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        self._save()
        result = self.env.reset(seed=seed, options=options)
        self._seed = None if seed is None else operator.index(seed)
        self._start = self._game().clone_state()
        return result

    def step(self, action: SupportsIndex) -> tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]:
        if self._start is None:  # The episode was under way when it was wrapped, or last saved.
            self._seed, self._start = None, self._game().clone_state()
        result = self.env.step(action)
        self._actions.append(np.asarray(action).item())
        if result[2] or result[3]:
            self._save()
        return result

    def restore_state(self, snapshot: NDArray[np.uint8]) -> NDArray[Any]:
        """Saves what has been played, and begins a new replay at the snapshot."""
        self._save()
        return self._game().restore_state(snapshot)

    def close(self) -> None:
        try:
            self._save()
        finally:
            super().close()

    def _game(self) -> SingleEnv:
        game = self.env.unwrapped
        assert isinstance(game, SingleEnv)
        return game

    def _save(self) -> None:
        start, actions = self._start, self._actions
        self._start, self._actions = None, bytearray()
        if start is None or not actions:
            return
        env, end = self._game(), self._game().clone_state()
        replay = Replay.of(env.game, env.options, self._seed, start, actions, end)
        path = self._files.save(replay)
        if not replay.reproduces():
            warnings.warn(
                f"{path} does not reproduce: the game was stepped or restored past RecordReplay, "
                "or a wrapper inside it changed the actions",
                stacklevel=3,
            )
