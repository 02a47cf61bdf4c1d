"""The actions and deaths of the first game in every slot of a batch."""

import dataclasses
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from pacenv.replay import Replay
from pacenv.vector import BatchEnv

DEATH = np.dtype(
    [("game", "i8"), ("step", "i8"), ("level", "i8"), ("killer", "i8"), ("tile", "i8", (2,))]
)
_CHUNK_STEPS = 64


class Recording:
    """Takes a byte for each step of each game that is still being played.

    It stores what it is given, and sorts that by game only when asked, to keep a step cheap.
    """

    def __init__(self, batch: BatchEnv, info: dict[str, Any]) -> None:
        """Begins at the reset that gave `info`."""
        self._game = batch.game
        self._options = dataclasses.replace(batch.options, episodic_life=False)
        self.mazes: NDArray[np.int64] = info.get("maze", np.zeros(batch.num_envs, np.int64)).copy()
        self._starts = batch.clone_state()
        # The step after each death then only resets, and is no part of the game.
        self._idles_after_death = (
            batch.options.episodic_life and batch.autoreset_mode == AutoresetMode.NEXT_STEP
        )
        self._latest = np.zeros((_CHUNK_STEPS, *(batch.action_space.shape or ())), np.uint8)
        self._latest_slots = np.arange(batch.num_envs, dtype=np.int32)
        self._chunks: list[tuple[NDArray[np.int32], NDArray[np.uint8]]] = []  # Slots and actions.
        self._latest_deaths: list[tuple[Any, ...]] = []  # DEATH's fields, for each step with any.
        self._deaths = bytearray()  # The earlier ones, with the slot and the batch's step.

    def add_actions(self, step: int, actions: ArrayLike, playing: NDArray[np.bool_]) -> None:
        """Steps are counted from 0. `playing` tells which slots took part in this one."""
        if step and not step % _CHUNK_STEPS:
            self._chunks.append((self._latest_slots, self._latest.take(self._latest_slots, axis=1)))
            self._latest_slots = np.flatnonzero(playing).astype(np.int32)
            self._pack_deaths()
        self._latest[step % _CHUNK_STEPS] = actions

    def add_deaths(self, step: int, info: dict[str, Any], among: NDArray[np.bool_]) -> None:
        """Notes the deaths that a step's info tells of, in the slots of a mask."""
        tiles = info["death_tile"]
        if len(slots := (among & (tiles[:, 1] >= 0)).nonzero()[0]):
            self._latest_deaths.append(
                (slots, step, info["level"][slots], info["killer"][slots], tiles.take(slots, 0))
            )

    def _pack_deaths(self) -> None:
        counts = [len(slots) for slots, *_ in self._latest_deaths]
        deaths = np.empty(sum(counts), DEATH)
        columns = zip(*self._latest_deaths, strict=True)
        for name, parts in zip(DEATH.names or (), columns, strict=False):
            deaths[name] = np.repeat(parts, counts) if name == "step" else np.concatenate(parts)
        packed, self._latest_deaths = deaths.tobytes(), []
        self._deaths += packed

    def _deaths_in(self, slots: ArrayLike) -> NDArray[np.void]:
        self._pack_deaths()
        deaths = np.frombuffer(self._deaths, DEATH)
        return deaths[np.isin(deaths["game"], slots)]

    def deaths(self, slots: NDArray[np.intp]) -> NDArray[np.void]:
        """The deaths in these slots, in order of play. `game` is an index into `slots`."""
        deaths = self._deaths_in(slots)
        deaths = deaths[deaths["game"].argsort(kind="stable")]
        deaths["game"] = slots.searchsorted(deaths["game"])
        if self._idles_after_death:
            deaths["step"] -= np.arange(len(deaths)) - deaths["game"].searchsorted(deaths["game"])
        return deaths

    def replay(self, slot: int, steps: int, seed: int | None) -> Replay:
        """The game of a slot that ended after so many of the batch's steps."""
        columns = [
            actions[:, slots.searchsorted(slot)]
            for slots, actions in self._chunks[: -(-steps // _CHUNK_STEPS)]
        ]
        actions = np.concatenate([*columns, self._latest[:, slot]])[:steps]
        if self._idles_after_death:
            idle = self._deaths_in(slot)["step"] + 1
            actions = np.delete(actions, idle[idle < steps], axis=0)
        start, maze = self._starts[slot], int(self.mazes[slot])
        return Replay.of(self._game, self._options, seed, start, actions, maze=maze)
