"""All that has happened in a batch of games, with a cursor that moves frame by frame, both ways.

It keeps a log of the steps and a snapshot now and then, and plays from there to wherever it is
asked. A game that is over starts anew with the next step, as in Gymnasium's next-step mode.
"""

import copy
import dataclasses
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pacenv import functional
from pacenv.agents import Decision
from pacenv.constants import FRAMES_PER_SECOND, Action
from pacenv.game import Game
from pacenv.options import Options
from pacenv.replay import Replay
from pacenv.vector import BatchEnv

type Bytes = NDArray[np.uint8]
type Log = NDArray[np.void]

_CHECKPOINT_STEPS = 128
_LOG_FIELDS = [
    ("action", "u1"),  # Pac-Man's. The field "actions" has those of steered ghosts too.
    ("probabilities", "f4", len(Action)),  # These and the value are NaN if the agent offers none.
    ("value", "f4"),
    ("reward", "f4"),
    ("score", "i4"),
    ("killer", "i1"),
    ("over", "?"),
    ("truncated", "?"),
]


class Timeline:
    """The past of some games. `step` and `frame` are the cursor, and `steps` is the length."""

    def __init__(self, game: Game, options: Options, start: Bytes, seed: int | None) -> None:
        self.game, self.options, self.count = game, options, len(start)
        self.frameskip = int(options.frameskip)
        shared = {field.name: getattr(options, field.name) for field in dataclasses.fields(Options)}
        shared |= {"events": True, "num_threads": 1}
        self._batch = BatchEnv(game, self.count, **shared | {"obs_type": "state"})
        self.core = functional.Game(game, **shared | {"frameskip": 1})
        """Shows snapshots. Its steps are single frames, so it also finds those within a step."""
        self.events = [name for name in self._batch.reset()[1]["events"] if name[0] != "_"]
        self._begin(start, seed)

    def _begin(self, start: Bytes, seed: int | None) -> None:
        self.seed = seed
        self.steps = self.step = self.frame = 0
        actions = ("actions", "u1", self._batch.single_action_space.shape)
        fields = [*_LOG_FIELDS, actions, *((event, "?") for event in self.events)]
        self._log = np.zeros((_CHECKPOINT_STEPS, self.count), fields)
        self._checkpoints = [start]
        self.last_snapshots = start
        self._frames = [start]  # The snapshots of each frame of the cursor's step.

    def copy(self) -> Self:
        """Another with the same past, future and cursor."""
        twin = copy.copy(self)
        twin._log, twin._checkpoints = self._log.copy(), self._checkpoints.copy()
        return twin

    def starting_at(self, snapshots: Bytes, seed: int | None = None) -> Self:
        """An empty one with the same options. Raises ValueError if the snapshots do not fit."""
        self._batch.restore_state(snapshots)
        start = self._batch.clone_state()
        if self.count == 1 and np.array_equal(
            self.core.step(start, self.no_actions()).states, start
        ):
            raise ValueError("its game is over")  # A recording could not begin there.
        other = copy.copy(self)
        other._begin(start, seed)
        return other

    # --- The record ---

    @property
    def log(self) -> Log:
        """A (steps, games) array with the fields of `_LOG_FIELDS` and a flag for each event."""
        return self._log[: self.steps]

    @property
    def duration(self) -> int:
        """In frames. A step that its round's end cut short counts in full."""
        return self.steps * self.frameskip

    def no_actions(self) -> Bytes:
        """A new array in which every player of every game has released the stick."""
        return np.zeros(self._log["actions"].shape[1:], np.uint8)

    def append(self, decision: Decision) -> None:
        """Plays one more step at the end."""
        self._batch.restore_state(self.last_snapshots)
        _, rewards, terminated, truncated, info = self._batch.step(decision.actions)
        if self.steps == len(self._log):
            self._log = np.concatenate([self._log, self._log])
        row = self._log[self.steps]
        row["actions"], row["reward"] = decision.actions, rewards
        row["action"] = row["actions"].reshape(self.count, -1)[:, 0]
        row["probabilities"] = np.nan if decision.probabilities is None else decision.probabilities
        row["value"] = np.nan if decision.value is None else decision.value
        row["score"], row["killer"] = info["score"], info["killer"]
        row["over"], row["truncated"] = terminated | truncated, truncated
        for event in self.events:
            row[event] = info["events"][event]
        self.last_snapshots = self._batch.clone_state()
        if (self.steps + 1) % _CHECKPOINT_STEPS == 0:
            self._checkpoints.append(self.last_snapshots)
        self.steps += 1  # Last, so that an interrupt leaves only whole steps to be recorded.
        if self.step == self.steps - 1:
            self._frames = self._frames_of_step(self._frames[0])

    def forget_future(self) -> None:
        """Drops the steps that begin at the cursor or after it."""
        steps = self.step + (self.frame > 0)
        if steps < self.steps:
            self.steps, self.last_snapshots = steps, self._snapshots_after(steps)
            del self._checkpoints[steps // _CHECKPOINT_STEPS + 1 :]
            self._frames = self._frames[: 1 if self.at_end else None]

    def steps_with(self, flag: str, slot: int) -> NDArray[np.intp]:
        """The steps in which a game had an event, or was "over"."""
        return np.flatnonzero(self.log[flag][:, slot])

    def latest_replay(self) -> Replay:
        """The latest game in the first slot, as far as it has got."""
        restarts = (self.steps_with("over", 0) + 2).tolist()
        first = max((step for step in restarts if step <= self.steps), default=0)
        start = self._snapshots_after(first)[0]
        return Replay.of(
            self.game,
            self.options,
            None if first else self.seed,
            start,
            self.log["actions"][first:, 0],
            self._snapshots_after(self.steps)[0],
            maze=int(self.core.inspect(start)["maze"]),
        )

    # --- The cursor ---

    @property
    def time(self) -> int:
        """In frames, on the scale of `duration`."""
        return self.step * self.frameskip + self.frame

    @property
    def at_end(self) -> bool:
        return self.step == self.steps

    @property
    def at_last_frame(self) -> bool:
        """Whether the next frame belongs to the next step."""
        return self.frame + 1 == len(self._frames)

    def seek(self, time: int) -> None:
        step, frame = divmod(min(max(time, 0), self.duration), self.frameskip)
        if step != self.step:
            snapshots = self._snapshots_after(step)
            self.step = step
            self._frames = self._frames_of_step(snapshots)
        self.frame = min(frame, len(self._frames) - 1)

    def forward(self) -> None:
        self.seek((self.step + 1) * self.frameskip if self.at_last_frame else self.time + 1)

    def back(self) -> None:
        self.seek(self.time - 1)

    def snapshots(self) -> Bytes:
        return self._frames[self.frame]

    def current_step(self, slot: int) -> np.void | None:
        """The log of the step under way. At the end, that of the last one."""
        return self._log[min(self.step, self.steps - 1), slot] if self.steps else None

    def observation(self, slot: int) -> NDArray[Any]:
        """What an agent had to go on when it chose the action of `current_step`."""
        snapshots = self._snapshots_after(max(0, min(self.step, self.steps - 1)))
        return self.core.observe(snapshots[slot])

    def just_ended(self, flag: str, slot: int) -> bool:
        """Whether this is the first frame after a step with that flag."""
        return self.step > 0 and self.frame == 0 and bool(self._log[self.step - 1, slot][flag])

    def recent_snapshots(self, slot: int, frames: int) -> Bytes:
        """One for each step of the last `frames` frames within this round, and the cursor's."""
        first = max(0, self.step - frames // self.frameskip)
        past = self.log[first : max(0, self.step - 1), slot]
        breaks = np.flatnonzero(past["death"] | past["level_cleared"] | past["over"])
        first += int(breaks[-1]) + 2 if len(breaks) else 0
        self._batch.restore_state(self._snapshots_after(first))
        rows = []
        for actions in self.log["actions"][first : self.step]:
            self._batch.step(actions)
            rows.append(self._batch.clone_state()[slot])
        return np.array([*rows, self.snapshots()[slot]])

    def _snapshots_after(self, steps: int) -> Bytes:
        checkpoint = steps // _CHECKPOINT_STEPS
        first, snapshots = checkpoint * _CHECKPOINT_STEPS, self._checkpoints[checkpoint]
        self._batch.restore_state(snapshots)
        self._batch.rollout(self._log["actions"][first:steps])
        return self._batch.clone_state()

    def _frames_of_step(self, first: Bytes) -> list[Bytes]:
        """A game whose round ends within the step rests on its last frame before that."""
        frames = [first]
        resting = np.zeros(self.count, bool)
        while not self.at_end and len(frames) < self.frameskip:
            frame = self.core.step(frames[-1], self._log["actions"][self.step])
            events = frame.info["events"]
            resting |= frame.terminated | frame.truncated
            resting |= (events["death"] | events["level_cleared"]) > 0
            if resting.all():
                break
            frames.append(np.where(resting[:, None], frames[-1], frame.states))
        return frames


def clock(frames: int) -> str:
    """A time as minutes and seconds."""
    minutes, tenths = divmod(frames * 10 // FRAMES_PER_SECOND, 600)
    return f"{minutes}:{tenths / 10:04.1f}"
