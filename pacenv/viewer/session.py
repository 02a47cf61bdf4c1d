"""Moves a timeline on in real time: who steers, how fast, and the pauses between rounds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacenv.constants import FRAMES_PER_SECOND
from pacenv.viewer.scene import View, skin_of
from pacenv.viewer.stick import Stick
from pacenv.viewer.timeline import CLEARED, DEATH, OVER, Bytes, Timeline

type Pilot = Callable[[Bytes], NDArray[Any]]
"""Chooses an action for each game of a batch of snapshots."""

SPEEDS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16)
_REWIND_FRAMES = 3


@dataclass
class Interlude:
    """A pause in which the games stand still. The rules know nothing of it."""

    banner: str = ""
    frames: int = FRAMES_PER_SECOND
    dying: bool = False
    leads_on: bool = False
    """Whether it rests on the last frame of a round, and is followed by the next round's READY!"""
    elapsed: int = 0


@dataclass
class Session:
    begin: Callable[[], Timeline]
    """Makes the first timeline, and another at each restart."""
    view: View
    steering: bool
    """Whether a person has the stick of the game in focus."""
    pilot: Pilot | None = None
    on_game_left: Callable[[Timeline], None] = lambda timeline: None
    """Called when the first slot's game is over, or about to be dropped."""

    stick: Stick = field(default_factory=Stick)
    paused: bool = False
    speed: float = 1
    interlude: Interlude | None = None
    _frames_owed: float = 0

    def __post_init__(self) -> None:
        self.timeline = self.begin()
        self.skin = skin_of(self.timeline.game)
        self._get_ready()

    @property
    def waiting(self) -> bool:
        """Whether there is nothing more to show until the user restarts or goes back."""
        if self.pilot:
            return False
        return self.game_over if self.steering else self.timeline.at_end

    @property
    def game_over(self) -> bool:
        return bool(self.timeline.just_ended(self.view.focus) & OVER)

    def tick(self) -> None:
        """Lets a sixtieth of a second pass."""
        if self.paused:
            return
        self._frames_owed += self.speed
        while self._frames_owed >= 1:
            self._frames_owed -= 1
            if self.interlude:
                self._sit_out(self.interlude)
            elif not self.waiting:
                self._advance(rewrite=self.steering)
                self._notice_endings()

    # --- Commands ---

    def restart(self) -> None:
        self.switch_to(self.begin())
        self.paused = False

    def switch_to(self, timeline: Timeline) -> None:
        self.on_game_left(self.timeline)
        self.timeline = timeline
        self._get_ready()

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

    def seek(self, time: int) -> None:
        self.timeline.seek(time)
        self.stick.forget_tap()
        # A person needs a moment to take in where the game now is.
        catching_up = self.steering and not self.paused and not self.waiting
        self.interlude = Interlude(frames=FRAMES_PER_SECOND // 2) if catching_up else None

    def go_to_death(self, *, later: bool) -> bool:
        """Pauses on the last frame before the nearest death that way, if there is one."""
        timeline = self.timeline
        steps = timeline.steps_ending_in(DEATH, self.view.focus)
        steps = steps[steps > timeline.step] if later else steps[steps < timeline.step][::-1]
        if len(steps):
            self.paused = True
            self.seek((int(steps[0]) + 1) * timeline.frameskip - 1)
        return len(steps) > 0

    # --- Time passing ---

    def _advance(self, *, rewrite: bool) -> None:
        timeline = self.timeline
        if rewrite:
            timeline.forget_future()
        if timeline.at_end:
            timeline.extend(self._choose_actions()[None])
            if timeline.last_endings(0) & OVER:
                self.on_game_left(timeline)
        timeline.forward()

    def _choose_actions(self) -> NDArray[Any]:
        timeline, focus = self.timeline, self.view.focus
        actions = self.pilot(timeline.snapshots()) if self.pilot else np.zeros(timeline.count, int)
        if self.steering:
            moment = timeline.moment()
            player = self.skin.player(moment.records[focus])
            actions[focus] = self.stick.action(player, moment.masks[focus])
        return actions

    def _notice_endings(self) -> None:
        timeline = self.timeline
        if timeline.count > 1 and not (self.view.zoomed or self.steering):
            return  # A mosaic does not wait for one of its games.
        ended = timeline.just_ended(self.view.focus)
        if ended & OVER:
            self.interlude = Interlude(
                frames=2 * FRAMES_PER_SECOND, dying=bool(ended & DEATH), leads_on=bool(self.pilot)
            )
        elif ended:
            timeline.back()  # The step has already set up the next round.
            banner = "CLEARED!" if ended & CLEARED else ""
            self.interlude = Interlude(banner, dying=not banner, leads_on=True)

    def _sit_out(self, interlude: Interlude) -> None:
        interlude.elapsed += 1
        if interlude.elapsed >= interlude.frames:
            self.interlude = None
            if interlude.leads_on:
                self._advance(rewrite=False)
                self._get_ready()

    def _get_ready(self) -> None:
        self.stick.forget_tap()
        self.interlude = Interlude("READY!")
