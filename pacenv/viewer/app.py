"""Runs a session in a window."""

import dataclasses
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import gymnasium
import pygame

from pacenv.vector import BatchEnv
from pacenv.viewer.bookmark import Bookmark
from pacenv.viewer.controls import Controls
from pacenv.viewer.mosaic import Mosaic, size_of
from pacenv.viewer.scene import Scene, room_for_screens, window_size
from pacenv.viewer.session import Session
from pacenv.viewer.sound import Speaker
from pacenv.viewer.stick import Gamepads
from pacenv.viewer.timeline import Timeline
from pacenv.viewer.view import View
from pacenv.viewer.window import Window, desktop_size

HUMAN_OPTIONS: dict[str, Any] = {
    "frameskip": 1,
    "repeat_action_probability": 0.0,
    "max_num_frames_per_episode": None,
}


def new_games(envs: BatchEnv, seed: int | None) -> Callable[[], Timeline]:
    """Begins the games of `seed` each time, or without one, those of a seed drawn each time."""
    envs.reset(seed=seed)
    model = Timeline(envs.game, envs.options, envs.clone_state(), seed)

    def begin() -> Timeline:
        chosen = secrets.randbelow(1_000_000_000) if seed is None else seed
        envs.reset(seed=chosen)
        return model.starting_at(envs.clone_state(), chosen)

    return begin


def opening_size(
    timeline: Timeline, desktop: tuple[int, int], scale: int | None
) -> tuple[int, int]:
    """Without a scale, the largest window that fits the desktop and keeps the screens crisp."""
    screen = size_of(timeline.core.view(timeline.snapshots()[:1], "rgb"))
    mosaic = Mosaic.fitting(timeline.count, screen, room_for_screens(desktop))
    if scale:
        return window_size(dataclasses.replace(mosaic, scale=scale).size)
    width, height = window_size(mosaic.size)
    return min(width, desktop[0]), min(height, desktop[1])


def show(
    session: Session,
    *,
    scale: int | None = None,
    muted: bool = False,
    snapshot_path: Path | None = None,
    warning: str = "",
) -> None:
    """Opens a window, and returns when the user leaves it. A warning stays on screen."""
    size = opening_size(session.timeline, desktop_size(), scale)
    with Window(size, f"pacenv: {session.timeline.game.title}") as window:
        _run(window, session, muted, snapshot_path, warning)


def try_maze(window: Window, env_id: str, maze: str) -> None:
    """Lets the user play a maze in a window that is already open."""
    envs = cast("BatchEnv", gymnasium.make_vec(env_id, 1, maze=maze, **HUMAN_OPTIONS))
    _run(window, Session(new_games(envs, None), View(panel=False), steering=True), False, None, "")


def _run(
    window: Window, session: Session, muted: bool, snapshot_path: Path | None, warning: str
) -> None:
    """Returns on Esc, or when the window's close button is pressed."""
    scene, gamepads = Scene(), Gamepads()
    with Speaker(muted=muted) as speaker:
        session.on_sound = speaker.play
        controls = Controls(session, scene, speaker, Bookmark(snapshot_path), warning)
        frames = 1
        while not (window.closed or controls.done):
            for event in window.events():
                if event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
                    window.toggle_fullscreen()
                elif event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
                    gamepads.refresh()
                controls.handle(event)
            for _ in range(frames):
                controls.tick()
            controls.draw(window.surface)
            frames = window.present()
