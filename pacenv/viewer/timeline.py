"""All that has happened in a batch of games, with a cursor that moves frame by frame, both ways.

It keeps the actions and a snapshot now and then, and plays from there to wherever it is asked.
"""

import copy
import dataclasses
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from pacenv.constants import FRAMES_PER_SECOND
from pacenv.game import Game
from pacenv.options import Options
from pacenv.replay import Replay
from pacenv.vector import BatchEnv

Bytes = NDArray[np.uint8]

# What can end with a step, as bits. The engines report the first two as rewards.
DEATH, CLEARED, OVER = 1, 2, 4
_ENDINGS_AS_REWARDS = {"death": DEATH, "level_cleared": CLEARED}
_CHECKPOINT_STEPS = 128


@dataclass(frozen=True)
class Moment:
    """What the core shows of each game at the cursor."""

    screens: Bytes
    records: NDArray[np.void]
    overlays: NDArray[np.void] | None
    masks: NDArray[np.bool_]


class Timeline:
    """A game that is over starts anew with the next step, as in Gymnasium's next-step mode."""

    def __init__(self, game: Game, options: Options, start: Bytes, seed: int | None) -> None:
        self.game, self.options, self.seed = game, options, seed
        self.count = len(start)
        self.frameskip = int(options.frameskip)
        self._player = self._batch()
        self._scout = self._batch(rewards=_ENDINGS_AS_REWARDS, reward_clipping=False)
        # A step of several frames equals that many steps of one, so this finds the frames between.
        self._projector = self._batch(
            rewards=_ENDINGS_AS_REWARDS, reward_clipping=False, frameskip=1
        )
        self._actions, self._endings = bytearray(), bytearray()
        self._checkpoints = [start]
        self._last = start
        self.step = self.frame = 0
        self._frames = [start]  # The snapshots of each frame of the cursor's step.
        self._rewards = np.zeros(self.count)

    @classmethod
    def of_replay(cls, replay: Replay) -> Self:
        start = replay.make_env(obs_type="state")[0].clone_state()
        timeline = cls(replay.game, replay.options, start[None], replay.seed)
        timeline.extend(replay.actions[:, None])
        return timeline

    def _batch(self, **changes: Any) -> BatchEnv:
        options: dict[str, Any] = (
            vars(self.options) | {"obs_type": "state", "num_threads": 1} | changes
        )
        return BatchEnv(self.game, self.count, **options)

    def copy(self) -> Self:
        """Another with the same past, future and cursor."""
        twin = copy.copy(self)
        twin._actions, twin._endings = self._actions.copy(), self._endings.copy()
        twin._checkpoints = self._checkpoints.copy()
        return twin

    def starting_at(self, snapshots: Bytes) -> Timeline:
        """An empty one with the same options. Raises ValueError if the snapshots do not fit."""
        batch = self._batch(autoreset_mode=AutoresetMode.DISABLED)
        batch.restore_state(snapshots)
        start = batch.clone_state()
        if self.count == 1:  # A recording could not begin there.
            try:
                batch.step([0])
            except ResetNeeded:
                raise ValueError("its game is over") from None
        return Timeline(self.game, self.options, start, None)

    # --- The record ---

    @property
    def steps(self) -> int:
        return len(self._actions) // self.count

    @property
    def duration(self) -> int:
        """In frames. A step that its round's end cut short counts in full."""
        return self.steps * self.frameskip

    def extend(self, actions: NDArray[np.integer[Any]]) -> None:
        """Plays a (steps, games) array of actions on from the end."""
        was_at_end = self.at_end
        self._scout.restore_state(self._last)
        while len(actions):
            room = _CHECKPOINT_STEPS - self.steps % _CHECKPOINT_STEPS
            rows, actions = actions[:room], actions[room:]
            endings, terminated, truncated = self._scout.rollout(rows)
            self._actions += rows.astype(np.uint8).tobytes()
            self._endings += (endings + OVER * (terminated | truncated)).astype(np.uint8).tobytes()
            self._last = self._scout.clone_state()
            if self.steps % _CHECKPOINT_STEPS == 0:
                self._checkpoints.append(self._last)
        if was_at_end:
            self._frames = self._frames_of_step(self._frames[0])

    def forget_future(self) -> None:
        """Drops the steps that begin at the cursor or after it."""
        steps = self.step + (self.frame > 0)
        if steps < self.steps:
            self._last = self._play_to(steps)[0]
            del self._actions[steps * self.count :], self._endings[steps * self.count :]
            del self._checkpoints[steps // _CHECKPOINT_STEPS + 1 :]
            self._frames = self._frames[: 1 if self.at_end else None]

    def last_snapshots(self) -> Bytes:
        return self._last

    def last_endings(self, slot: int) -> int:
        """DEATH, CLEARED and OVER, for the last step that has been played."""
        return self._endings[slot - self.count] if self._endings else 0

    def steps_ending_in(self, ending: int, slot: int) -> NDArray[np.intp]:
        return np.flatnonzero(np.frombuffer(self._endings[slot :: self.count], np.uint8) & ending)

    def latest_replay(self) -> Replay:
        """The latest game in the first slot, as far as it has got."""
        restarts = [int(step) + 2 for step in self.steps_ending_in(OVER, 0)]
        first = max((step for step in restarts if step <= self.steps), default=0)
        game: Any = self.game
        return Replay.of(
            dataclasses.replace(game, maze=game.maze[:1]),
            self.options,
            None if first else self.seed,
            self._play_to(first)[0][0],
            self._actions[first * self.count :: self.count],
            self._last[0],
        )

    # --- The cursor ---

    @property
    def time(self) -> int:
        """In frames, on the scale of `duration`."""
        return self.step * self.frameskip + self.frame

    @property
    def at_end(self) -> bool:
        return self.step == self.steps

    def seek(self, time: int) -> None:
        step, frame = divmod(min(max(time, 0), self.duration), self.frameskip)
        if step != self.step:
            self._go_to_step(step)
        self.frame = min(frame, len(self._frames) - 1)

    def forward(self) -> None:
        within_step = self.frame + 1 < len(self._frames)
        self.seek(self.time + 1 if within_step else (self.step + 1) * self.frameskip)

    def back(self) -> None:
        self.seek(self.time - 1)

    def snapshots(self) -> Bytes:
        return self._frames[self.frame]

    def moment(self) -> Moment:
        batch = self._projector
        batch.restore_state(self.snapshots())
        overlays = batch.overlay()
        screens = batch.observe("rgb")
        return Moment(screens, batch.inspect(), overlays, batch.action_masks())

    def last_action(self, slot: int) -> int | None:
        """The action that led to this frame."""
        step = self.step - (self.frame == 0)
        return None if step < 0 else self._actions[step * self.count + slot]

    def last_reward(self, slot: int) -> float:
        """Of the last whole step."""
        return float(self._rewards[slot])

    def just_ended(self, slot: int) -> int:
        """DEATH, CLEARED and OVER, if this is the first frame after them."""
        if self.step == 0 or self.frame > 0:
            return 0
        return self._endings[(self.step - 1) * self.count + slot]

    def _rows(self, values: bytearray, first: int, stop: int) -> Bytes:
        part = values[first * self.count : stop * self.count]
        return np.frombuffer(part, np.uint8).reshape(-1, self.count)

    def _play_to(self, step: int) -> tuple[Bytes, NDArray[np.float64]]:
        """The snapshots after that many steps, and the rewards of the last."""
        if step == 0:
            return self._checkpoints[0], np.zeros(self.count)
        checkpoint = (step - 1) // _CHECKPOINT_STEPS
        first, snapshots = checkpoint * _CHECKPOINT_STEPS, self._checkpoints[checkpoint]
        if first < self.step < step:
            first, snapshots = self.step, self._frames[0]
        self._player.restore_state(snapshots)
        rewards, _, _ = self._player.rollout(self._rows(self._actions, first, step))
        return self._player.clone_state(), rewards[-1]

    def _go_to_step(self, step: int) -> None:
        snapshots, self._rewards = self._play_to(step)
        self.step, self.frame = step, 0
        self._frames = self._frames_of_step(snapshots)

    def _frames_of_step(self, first: Bytes) -> list[Bytes]:
        """A game whose round ends within the step rests on its last frame before that."""
        frames = [first]
        if self.at_end or self.frameskip == 1:
            return frames
        actions = self._rows(self._actions, self.step, self.step + 1)
        resting = np.array([self.just_ended(slot) & OVER for slot in range(self.count)], bool)
        self._projector.restore_state(first)
        while len(frames) < self.frameskip:
            endings, terminated, truncated = self._projector.rollout(actions)
            resting |= (endings[0] > 0) | terminated[0] | truncated[0]
            if resting.all():
                break
            frames.append(np.where(resting[:, None], frames[-1], self._projector.clone_state()))
        return frames


def clock(frames: int) -> str:
    """A time as minutes and seconds."""
    minutes, tenths = divmod(frames * 10 // FRAMES_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"
