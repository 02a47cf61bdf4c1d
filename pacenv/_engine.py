"""The native batch, together with all that is needed to build it again."""

import copy
import dataclasses
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from pacenv import _core
from pacenv.game import Game
from pacenv.options import BatchOptions


def usable_cores() -> int:
    """The cores that this process may run on, within OMP_NUM_THREADS."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    outermost = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return max(1, min(cores, int(outermost))) if outermost.isdecimal() else cores


class Engine:
    """Serves the batch and the single environment alike. Copies and pickles keep the games."""

    def __init__(self, game: Game, num_envs: int, options: BatchOptions) -> None:
        if isinstance(options.rewards, Mapping):
            options = dataclasses.replace(options, rewards=dict(options.rewards))
        keywords = dict(vars(options))
        if isinstance(options.autoreset_mode, AutoresetMode):
            keywords["autoreset_mode"] = options.autoreset_mode.value
        self.batch = _core.Batch(
            game.create_world(),
            num_envs=num_envs,
            cores=usable_cores(),
            entropy=int.from_bytes(os.urandom(8)) >> 1,
            **keywords,
        )
        self.game = game
        self.options = copy.deepcopy(options)  # The caller may go on to change its lists.
        self.description = self.batch.describe()
        self.num_envs = self.description["num_envs"]

    def __getstate__(self) -> tuple[Game, int, BatchOptions, NDArray[np.uint8] | None]:
        snapshots = self.batch.clone() if self.batch.started() else None
        return self.game, self.num_envs, self.options, snapshots

    def __setstate__(self, state: tuple[Game, int, BatchOptions, NDArray[np.uint8] | None]) -> None:
        game, num_envs, options, snapshots = state
        Engine.__init__(self, game, num_envs, options)
        if snapshots is not None:
            self.batch.restore(snapshots)

    def observation_space(self) -> Box:
        dtype = self.description["observation_dtype"]
        low, high = (-1, 1) if dtype == np.float32 else (0, 255)
        return Box(low, high, self.description["observation_shape"], dtype.type)

    def reset(
        self, seed: object, options: Mapping[str, Any] | None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        # Other keys are not errors: wrappers and test suites pass options of their own through.
        if options is not None and not isinstance(options, Mapping):
            raise TypeError(f"options must be a dict, not {type(options).__name__}")
        options = options or {}
        return self.batch.reset(seed, options.get("reset_mask"), options.get("rng"))

    def inspect(self) -> NDArray[np.void]:
        rows = self.batch.view("inspection", self.num_envs)
        return rows.view(self.description["inspection_dtype"])[:, 0]

    def overlay(self, count: int) -> NDArray[np.void]:
        rows, dtype = self.batch.view("overlay", count), self.description["overlay_dtype"]
        assert dtype is not None  # For a game without overlays, the view has raised.
        return rows.view(dtype)[:, 0]

    def action_masks(self) -> NDArray[np.bool_]:
        masks = self.batch.view("masks", self.num_envs)
        return masks[:, 0] if self.description["players"] == 1 else masks

    def restore(self, snapshots: ArrayLike, slots: ArrayLike | None = None) -> NDArray[Any]:
        if slots is None:
            return self.batch.restore(snapshots)
        chosen = self._indices(slots)
        given, merged = np.asarray(snapshots), self.batch.clone()
        if given.dtype != merged.dtype:
            raise TypeError(f"snapshots must be uint8, not {given.dtype}")
        width = merged.shape[1]
        if given.shape not in ((len(chosen), width), (1, width), (width,)):
            raise ValueError(
                f"snapshots for these slots must have shape {(len(chosen), width)} or {(width,)}, "
                f"not {given.shape}"
            )
        merged[chosen] = given
        return self.batch.restore(merged)

    def _indices(self, slots: ArrayLike) -> NDArray[np.integer[Any]]:
        """Slots given as a number, a list of numbers or a mask."""
        given = np.atleast_1d(slots)
        if given.shape == (self.num_envs,) and given.dtype == np.bool_:
            return np.flatnonzero(given)
        if given.size == 0:
            return np.empty(0, np.intp)
        if given.ndim != 1 or given.dtype.kind not in "iu":
            raise TypeError(
                f"slots must be a list of integers or a mask of shape ({self.num_envs},), "
                f"not {given.dtype} of shape {given.shape}"
            )
        if given.min() < 0 or given.max() >= self.num_envs:
            raise ValueError(f"slots must be from 0 to {self.num_envs - 1}, not {given}")
        return given
