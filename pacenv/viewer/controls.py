"""The keys, the mouse and the gamepad's buttons, and what the window says in reply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import pygame

from pacenv.constants import FRAMES_PER_SECOND
from pacenv.viewer.bookmark import Bookmark
from pacenv.viewer.scene import Captions, Scene
from pacenv.viewer.session import Session
from pacenv.viewer.skin import Fact

_REPEAT_DELAY_FRAMES, _REPEAT_FRAMES = 18, 3
_NOTICE_FRAMES = 3 * FRAMES_PER_SECOND
_LIT = (120, 220, 140)


@dataclass(frozen=True)
class Binding:
    """A line of the list of keys."""

    keys: str
    meaning: str
    commands: Mapping[int, Callable[[], object]]
    repeats: bool = False
    lit: bool = False


class Controls:
    def __init__(self, session: Session, scene: Scene, bookmark: Bookmark, warning: str) -> None:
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
        session, view = self._session, self._session.view
        slower, faster = partial(session.change_speed, -1), partial(session.change_speed, 1)
        bindings = [
            Binding(
                "Space", "pause", dict.fromkeys((pygame.K_SPACE, pygame.K_p), session.toggle_pause)
            ),
            Binding(
                ",  .",
                "a frame back, on",
                {pygame.K_COMMA: session.step_back, pygame.K_PERIOD: session.step_forward},
                repeats=True,
            ),
            Binding("Backspace", "rewind", {pygame.K_BACKSPACE: session.rewind}),
            Binding(
                "PgUp  PgDn",
                "10 s back, on",
                {pygame.K_PAGEUP: self._skipper(-10), pygame.K_PAGEDOWN: self._skipper(10)},
                repeats=True,
            ),
            Binding(
                "Home  End",
                "start, end",
                {
                    pygame.K_HOME: partial(session.seek, 0),
                    pygame.K_END: partial(session.seek, session.timeline.duration),
                },
            ),
            Binding(
                "B  N",
                "death before, next",
                {
                    pygame.K_b: partial(self._go_to_death, later=False),
                    pygame.K_n: partial(self._go_to_death, later=True),
                },
            ),
            Binding(
                "-  +",
                "slower, faster",
                dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), slower)
                | dict.fromkeys((pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS), faster),
            ),
            Binding(
                "F5  F9", "save, load snapshot", {pygame.K_F5: self._save, pygame.K_F9: self._load}
            ),
            Binding("R", "restart", {pygame.K_r: session.restart, pygame.K_RETURN: self._go_on}),
        ]
        for index, name in enumerate(session.skin.overlays):
            toggle = partial(view.overlays.symmetric_difference_update, {name})
            bindings.append(
                Binding(
                    f"{index + 1}", name, {pygame.K_1 + index: toggle}, lit=name in view.overlays
                )
            )
        return [
            *self._steering_bindings(),
            *bindings,
            Binding("O", "all overlays", {pygame.K_o: self._toggle_overlays}),
            Binding("Tab", "panel", {pygame.K_TAB: _toggler(view, "panel")}),
            Binding("H", "these keys", {pygame.K_h: _toggler(self, "_keys_shown")}),
            Binding("F11", "full screen", {}),
            Binding("Esc", "leave", {pygame.K_ESCAPE: _toggler(self, "done")}),
        ]

    def _steering_bindings(self) -> list[Binding]:
        session = self._session
        if session.steering or session.pilot:
            bindings = [Binding("Arrows, WASD", "steer", {})]
        else:
            skips = {pygame.K_LEFT: self._skipper(-1), pygame.K_RIGHT: self._skipper(1)}
            bindings = [Binding("Left  Right", "1 s back, on", skips, repeats=True)]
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
        if session.stick.handle(event) and session.pilot:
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

    def captions(self) -> Captions:
        session, interlude = self._session, self._session.interlude
        driver = "you" if session.steering else "the agent" if session.pilot else "the replay"
        pace = f"{session.speed:g}×" if session.speed >= 1 else f"1/{1 / session.speed:g}×"
        status = [
            Fact("Steering", driver),
            Fact("Speed", f"{pace}, paused" if session.paused else pace),
        ]
        if session.timeline.count > 1:
            status.append(Fact("Slot", session.view.focus))
        keys = [Fact(key.keys, key.meaning, _LIT if key.lit else None) for key in self.bindings()]
        dying = interlude and interlude.dying and not session.paused
        return Captions(
            status=status,
            keys=keys if self._keys_shown else (),
            banner=self._banner(),
            burst=interlude.elapsed / interlude.frames if interlude and dying else None,
            notice=self._notice if self._notice_frames > 0 else self._notice_at_rest(),
        )

    def _banner(self) -> str:
        session = self._session
        if session.waiting and not session.paused:
            return f"{'GAME OVER' if session.game_over else 'THE END'}\nEnter starts again"
        if session.paused or not session.interlude:
            return ""  # Whoever pauses wants to see the maze.
        return "GAME OVER" if session.game_over else session.interlude.banner

    def _notice_at_rest(self) -> str:
        return self._warning or ("Paused" if self._session.paused else "")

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
        view, names = self._session.view, set(self._session.skin.overlays)
        view.overlays = set() if view.overlays == names else names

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
