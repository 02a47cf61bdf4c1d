"""The keys, the mouse and the gamepad's buttons, and what the window says in reply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import pygame

from pacenv.constants import FRAMES_PER_SECOND
from pacenv.viewer.agent_view import offers
from pacenv.viewer.bookmark import Bookmark
from pacenv.viewer.pen import GREEN
from pacenv.viewer.scene import Captions, Scene
from pacenv.viewer.session import Interlude, Session
from pacenv.viewer.sound import Speaker
from pacenv.viewer.style import Line
from pacenv.viewer.view import overlays_of

_REPEAT_DELAY_FRAMES, _REPEAT_FRAMES = 18, 3
_NOTICE_FRAMES = 3 * FRAMES_PER_SECOND
_OVERLAYS_OF_AGENTS = {"policy": "probabilities", "value": "value"}


@dataclass(frozen=True)
class Binding:
    """A line of the list of keys."""

    keys: str
    meaning: str
    commands: Mapping[int, Callable[[], object]]
    repeats: bool = False
    lit: bool = False


class Controls:
    """Turns a window's events into a session's commands. `done` is set when the user leaves."""

    def __init__(
        self, session: Session, scene: Scene, speaker: Speaker, bookmark: Bookmark, warning: str
    ) -> None:
        self._speaker = speaker
        self._session, self._scene, self._bookmark = session, scene, bookmark
        self._warning = warning
        self._solo = session.steering  # Nobody else could take the stick.
        self._held: dict[int, int] = {}  # For how many frames each key has been down.
        self._dragging = False
        self._notice, self._notice_frames = "", 0
        self._keys_shown = True
        self.done = False

    def bindings(self) -> list[Binding]:
        """The keys that do something at present."""
        session = self._session
        slower, faster = partial(session.change_speed, -1), partial(session.change_speed, 1)
        return [
            *self._steering_bindings(),
            Binding(
                "Space", "pause", dict.fromkeys((pygame.K_SPACE, pygame.K_p), session.toggle_pause)
            ),
            Binding(
                ",  .",
                "a frame back / ahead",
                {pygame.K_COMMA: session.step_back, pygame.K_PERIOD: session.step_forward},
                repeats=True,
            ),
            Binding("Backspace", "rewind", {pygame.K_BACKSPACE: session.rewind}),
            Binding(
                "PgUp  PgDn",
                "10 s back / ahead",
                {pygame.K_PAGEUP: self._skipper(-10), pygame.K_PAGEDOWN: self._skipper(10)},
                repeats=True,
            ),
            Binding(
                "Home  End",
                "start / end",
                {
                    pygame.K_HOME: partial(session.seek, 0),
                    pygame.K_END: partial(session.seek, session.timeline.duration),
                },
            ),
            Binding(
                "B  N",
                "previous / next death",
                {
                    pygame.K_b: partial(self._go_to_death, later=False),
                    pygame.K_n: partial(self._go_to_death, later=True),
                },
            ),
            Binding(
                "-  +",
                "slower / faster",
                dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), slower)
                | dict.fromkeys((pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS), faster),
            ),
            Binding(
                "F5  F9",
                "save / load this moment",
                {pygame.K_F5: self._save, pygame.K_F9: self._load},
            ),
            Binding("R", "restart", {pygame.K_r: session.restart, pygame.K_RETURN: self._go_on}),
            *self._view_bindings(),
            Binding("H", "this list of keys", {pygame.K_h: _toggler(self, "_keys_shown")}),
            Binding("F11", "full screen", {}),
            Binding("Esc", "leave", {pygame.K_ESCAPE: _toggler(self, "done")}),
        ]

    def _view_bindings(self) -> list[Binding]:
        timeline, view, speaker = self._session.timeline, self._session.view, self._speaker
        bindings = [Binding("", "", {})]
        for index, (name, meaning) in enumerate(overlays_of(timeline.game).items()):
            if name not in _OVERLAYS_OF_AGENTS or offers(timeline, _OVERLAYS_OF_AGENTS[name]):
                toggle = partial(view.overlays.symmetric_difference_update, {name})
                commands = {pygame.K_1 + index: toggle}
                bindings.append(
                    Binding(f"{index + 1}", meaning, commands, lit=name in view.overlays)
                )
        sound = "sound on / off" if speaker.available else "no audio device"
        heard = speaker.available and not speaker.muted
        return [
            *bindings,
            Binding("O", "all of these", {pygame.K_o: self._toggle_overlays}),
            Binding("", "", {}),
            Binding("V", "agent's observation", {pygame.K_v: self._toggle_observation}),
            Binding("Tab", "panel", {pygame.K_TAB: _toggler(view, "panel")}, lit=view.panel),
            Binding("M", sound, {pygame.K_m: speaker.toggle_mute}, lit=heard),
        ]

    def _steering_bindings(self) -> list[Binding]:
        session = self._session
        if session.steering or session.agent:
            bindings = [Binding("Arrows, WASD", "steer", {})]
        else:
            skips = {pygame.K_LEFT: self._skipper(-1), pygame.K_RIGHT: self._skipper(1)}
            bindings = [Binding("Left  Right", "1 s back / ahead", skips, repeats=True)]
        if not self._solo:
            meaning = "give the stick back" if session.steering else "take the stick"
            commands = {pygame.K_t: session.toggle_steering}
            bindings.append(Binding("T", meaning, commands, lit=session.steering))
        if session.timeline.count > 1:
            zoom = {pygame.K_z: _toggler(session.view, "zoomed")}
            bindings.append(Binding("G, click", "choose a game", {pygame.K_g: self._next_game}))
            bindings.append(Binding("Z", "zoom in on it", zoom, lit=session.view.zoomed))
        return bindings

    def handle(self, event: pygame.event.Event) -> None:
        session = self._session
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN):
            session.searching = False
        if session.stick.handle(event) and session.agent:
            session.steering = True
        if event.type == pygame.KEYDOWN and event.key not in self._held:
            self._held[event.key] = 0
            self._press(event.key, repeat=False)
        elif event.type == pygame.KEYUP:
            self._held.pop(event.key, None)
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            if event.button in (pygame.CONTROLLER_BUTTON_START, pygame.CONTROLLER_BUTTON_A):
                (session.restart if session.waiting else session.toggle_pause)()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._dragging = self._scene.bar.collidepoint(event.pos)
            for slot, cell in self._scene.cells.items():
                if cell.collidepoint(event.pos):
                    session.view.focus = slot
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = False
        if self._dragging and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            share = (event.pos[0] - self._scene.bar.left) / self._scene.bar.width
            session.seek(round(share * session.timeline.duration))

    def tick(self) -> None:
        """Lets a sixtieth of a second pass."""
        self._notice_frames -= 1
        for key in self._held:
            self._held[key] += 1
            if self._held[key] >= _REPEAT_DELAY_FRAMES and self._held[key] % _REPEAT_FRAMES == 0:
                self._press(key, repeat=True)
        if pygame.K_BACKSPACE in self._held:
            self._session.rewind()
        elif not self._dragging:
            self._session.tick()

    def tell(self, notice: str) -> None:
        self._notice, self._notice_frames = notice, _NOTICE_FRAMES

    def draw(self, surface: pygame.Surface) -> None:
        session = self._session
        self._scene.draw(surface, session.timeline, session.view, self.interlude(), self.captions())

    def interlude(self) -> Interlude | None:
        """What is shown over the game while it stands still. None while it moves."""
        session = self._session
        if session.paused or self._dragging:
            return Interlude()  # Whoever pauses wants to see the maze.
        if session.waiting:
            ending = session.ending()
            return ending._replace(banner=f"{ending.banner}\nENTER STARTS AGAIN")
        return session.interlude

    def captions(self) -> Captions:
        session = self._session
        driver = "you" if session.steering else "the agent" if session.agent else "the replay"
        pace = f"{session.speed:g}×" if session.speed >= 1 else f"1/{1 / session.speed:g}×"
        status = [
            Line("Steered by", driver),
            Line("Speed", f"{pace}, paused" if session.paused else pace),
        ]
        if session.timeline.count > 1:
            status.append(Line("Slot", session.view.focus))
        keys = [Line(key.keys, key.meaning, GREEN if key.lit else None) for key in self.bindings()]
        if session.searching:
            notice = "Playing on to the next death. Any key stops."
        elif self._notice_frames > 0:
            notice = self._notice
        else:
            notice = self._warning or ("Paused" if session.paused else "")
        return Captions(status, keys if self._keys_shown else (), notice)

    def _press(self, key: int, *, repeat: bool) -> None:
        for binding in self.bindings():
            if key in binding.commands and (binding.repeats or not repeat):
                binding.commands[key]()

    def _go_on(self) -> None:
        if self._session.waiting:
            self._session.restart()

    def _skipper(self, seconds: int) -> Callable[[], None]:
        time = self._session.timeline.time + seconds * FRAMES_PER_SECOND
        return partial(self._session.seek, time)

    def _go_to_death(self, *, later: bool) -> None:
        if not self._session.go_to_death(later=later):
            self.tell(f"No death {'after' if later else 'before'} this")

    def _next_game(self) -> None:
        view = self._session.view
        view.focus = (view.focus + 1) % self._session.timeline.count

    def _toggle_overlays(self) -> None:
        view, names = self._session.view, set(overlays_of(self._session.timeline.game))
        view.overlays = set() if view.overlays == names else names

    def _toggle_observation(self) -> None:
        view = self._session.view
        view.observation = not view.observation
        self.tell("V closes the observation" if view.observation else "")

    def _save(self) -> None:
        try:
            self._bookmark.save(self._session.timeline)
            self.tell(f"Snapshot saved to {self._bookmark.path or 'memory'}")
        except OSError as error:
            self.tell(f"Snapshot saved to memory only: {error}")

    def _load(self) -> None:
        try:
            timeline = self._bookmark.load(self._session.timeline)
        except (ValueError, OSError) as error:
            self.tell(f"Cannot load: {error}")
        else:
            self._session.switch_to(timeline)
            self.tell("Snapshot loaded")


def _toggler(owner: object, flag: str) -> Callable[[], None]:
    return lambda: setattr(owner, flag, not getattr(owner, flag))
