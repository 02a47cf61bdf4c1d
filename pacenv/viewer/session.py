"""Moves a timeline on in real time: who steers, how fast, and the pauses between rounds."""

import itertools
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pacenv.agents import Decision
from pacenv.constants import FRAMES_PER_SECOND
from pacenv.viewer.stick import Stick
from pacenv.viewer.timeline import Bytes, Timeline
from pacenv.viewer.view import View, style_of

SPEEDS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16)
DEATH_FRAMES, GAME_OVER_FRAMES = 90, 120
_REWIND_FRAMES = 3
_FASTEST_WITH_SOUND = 2


class Interlude(NamedTuple):
    """One frame of a pause in which the games stand still. The rules know nothing of it."""

    banner: str = ""
    death: float | None = None
    """How far the player's death has got, from 0 to 1."""


@dataclass
class Session:
    """One sitting at the viewer. Without a person or an agent, it shows what has been played."""

    begin: Callable[[], Timeline]
    """Makes the first timeline, and another at each restart."""
    view: View
    steering: bool
    """Whether a person has the stick of the game in focus."""
    agent: Callable[[Bytes], Decision] | None = None
    """Decides for a batch of snapshots."""
    on_game_left: Callable[[Timeline], None] = lambda timeline: None
    """Called when the first slot's game is over, or about to be dropped."""
    on_sound: Callable[[str], None] = lambda name: None
    """Called with the name of each event as it is shown, and with "start" and "over"."""

    stick: Stick = field(default_factory=Stick)
    paused: bool = False
    speed: float = 1
    searching: bool = False
    """Whether the agent is playing on, unseen, to its next death."""
    interlude: Interlude | None = None
    _frames_owed: float = 0

    def __post_init__(self) -> None:
        self.timeline = self.begin()
        self.style = style_of(self.timeline.game)
        self._insert(self._get_ready())

    @property
    def waiting(self) -> bool:
        """Whether there is nothing more to show until the user restarts or goes back."""
        if self.agent:
            return False
        return self.game_over if self.steering else self.timeline.at_end

    @property
    def game_over(self) -> bool:
        return self.timeline.just_ended("over", self.view.focus)

    def tick(self) -> None:
        """Lets a sixtieth of a second pass."""
        if self.searching:
            self._search()
        if self.paused:
            return
        self._frames_owed += self.speed
        while self._frames_owed >= 1:
            self._frames_owed -= 1
            if self.interlude:
                self.interlude = next(self._interludes, None)
            elif not self.waiting:
                self._advance(rewrite=self.steering)
                self._react()

    def play_step(self) -> None:
        """Adds a step at the timeline's end, and leaves the cursor where it is."""
        timeline, focus = self.timeline, self.view.focus
        snapshots = timeline.last_snapshots
        decision = self.agent(snapshots) if self.agent else Decision(timeline.no_actions())
        if self.steering:
            player = self.style.player(timeline.core.inspect(snapshots)[focus])
            mask = np.atleast_2d(timeline.core.action_masks(snapshots)[focus])[0]
            actions = np.array(decision.actions)
            actions.reshape(timeline.count, -1)[focus, 0] = self.stick.action(player, mask)
            decision = decision._replace(actions=actions)
        timeline.append(decision)
        if timeline.log[-1, 0]["over"]:
            self.on_game_left(timeline)

    def ending(self) -> Interlude:
        """What to show on a game's last frame, or on a replay's."""
        record = self.timeline.core.inspect(self.timeline.snapshots())[self.view.focus]
        if record["end"]:
            title = "GAME OVER"
        else:
            title = "TIME UP" if self._just_ended("truncated") else "THE END"
        died = record["end"] and self._just_ended("death")
        return Interlude(f"{title}\nSCORE {record['score']}", 1 if died else None)

    # --- Commands ---

    def restart(self) -> None:
        self.paused = False
        self.switch_to(self.begin())

    def switch_to(self, timeline: Timeline) -> None:
        self.on_game_left(self.timeline)
        self.timeline = timeline
        self._insert(self._get_ready())

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def toggle_steering(self) -> None:
        self.steering = not self.steering
        self.stick.forget_tap()

    def step_forward(self) -> None:
        """Repeats what was played before, unless the user now pushes the stick."""
        self.paused, self.interlude = True, None
        if not self.waiting:
            self._advance(rewrite=self.steering and self.stick.touched)

    def step_back(self) -> None:
        self.paused = True
        self.seek(self.timeline.time - 1)

    def rewind(self) -> None:
        self.seek(self.timeline.time - round(_REWIND_FRAMES * max(self.speed, 1)))

    def seek(self, frames: int) -> None:
        self.timeline.seek(frames)
        self.stick.forget_tap()
        # A person needs a moment to take in where the game now is.
        catching_up = self.steering and not self.paused and not self.waiting
        self._insert(itertools.repeat(Interlude(), catching_up * FRAMES_PER_SECOND // 2))

    def go_to_death(self, *, later: bool) -> bool:
        """Pauses on the last frame before the nearest death that way, if there is one.

        An agent plays on to find the next.
        """
        timeline = self.timeline
        steps = timeline.steps_with("death", self.view.focus)
        if later:
            steps = steps[steps >= timeline.step + timeline.at_last_frame]
        else:
            steps = steps[steps < timeline.step][::-1]
        self.searching = later and not len(steps) and self.agent is not None
        if len(steps):
            self.paused = True
            self.seek((int(steps[0]) + 1) * timeline.frameskip - 1)
        elif self.searching:
            self.paused, self.steering = True, False
        return len(steps) > 0 or self.searching

    # --- Time passing ---

    def _search(self) -> None:
        """Plays for a frame's time, so that the window still answers."""
        timeline, deadline = self.timeline, time.monotonic() + 1 / FRAMES_PER_SECOND
        while self.searching and time.monotonic() < deadline:
            self.play_step()
            self.searching = not timeline.log[-1, self.view.focus]["death"]
        self.seek(timeline.duration - 1)

    def _advance(self, *, rewrite: bool) -> None:
        if rewrite:
            self.timeline.forget_future()
        if self.timeline.at_end:
            self.play_step()
        self.timeline.forward()

    def _just_ended(self, flag: str) -> bool:
        return self.timeline.just_ended(flag, self.view.focus)

    def _sound(self, name: str) -> None:
        if self.speed <= _FASTEST_WITH_SOUND and not self.paused:
            self.on_sound(name)

    def _react(self) -> None:
        if self.timeline.count > 1 and not (self.view.zoomed or self.steering):
            return  # A mosaic does not wait for one of its games, and is silent.
        for event in filter(self._just_ended, self.timeline.events):
            self._sound(event)
        if any(map(self._just_ended, ("death", "level_cleared", "over"))):
            self._insert(self._end_round())

    def _insert(self, interludes: Iterator[Interlude]) -> None:
        self._interludes = interludes
        self.interlude = next(interludes, None)

    def _end_round(self) -> Iterator[Interlude]:
        timeline, died = self.timeline, self._just_ended("death")
        if died or self._just_ended("level_cleared"):
            timeline.back()  # The step has already set up the next round.
            for frame in range(DEATH_FRAMES):
                yield Interlude(death=frame / DEATH_FRAMES) if died else Interlude("CLEARED")
            timeline.forward()
        if self.game_over:
            self._sound("over")
            yield from itertools.repeat(self.ending(), GAME_OVER_FRAMES)
            if self.waiting or not self.game_over:  # The user may have chosen another game.
                return
            self._advance(rewrite=False)
        yield from self._get_ready()

    def _get_ready(self) -> Iterator[Interlude]:
        timeline = self.timeline
        self.stick.forget_tap()
        ends = timeline.steps_with("over", self.view.focus).tolist()
        is_next_game = timeline.step - 2 in ends
        title = f"GAME {ends.index(timeline.step - 2) + 2}\n" if is_next_game else ""
        yield Interlude(f"{title}READY")
        if is_next_game or timeline.step == 0:
            self._sound("start")
        yield from itertools.repeat(Interlude(f"{title}READY"), FRAMES_PER_SECOND - 1)
