"""Runs a session in a window."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import gymnasium
import numpy as np
import pygame

from pacenv.vector import BatchEnv
from pacenv.viewer.bookmark import Bookmark
from pacenv.viewer.controls import Controls
from pacenv.viewer.mosaic import Mosaic, size_of
from pacenv.viewer.scene import BAR_PX, COLUMN_PX, Scene, View
from pacenv.viewer.session import Session
from pacenv.viewer.stick import Gamepads
from pacenv.viewer.timeline import Timeline
from pacenv.viewer.window import Window, desktop_size

HUMAN_OPTIONS: dict[str, Any] = {
    "frameskip": 1,
    "repeat_action_probability": 0.0,
    "max_num_frames_per_episode": None,
}


def new_games(envs: BatchEnv, seed: int | None) -> Callable[[], Timeline]:
    """Begins the games of `seed` each time, or without one, those of a seed drawn each time."""

    def begin() -> Timeline:
        chosen = secrets.randbelow(1_000_000_000) if seed is None else seed
        envs.reset(seed=chosen)
        return Timeline(envs.game, envs.options, envs.clone_state(), chosen)

    return begin


def show(session: Session, snapshot_path: Path | None = None, warning: str = "") -> None:
    """Opens a window, and returns when the user leaves it. A warning stays on screen."""
    screens = session.timeline.moment().screens
    extra = np.array([2 * COLUMN_PX, BAR_PX])
    width, height = np.maximum(desktop_size() - extra, 1).tolist()
    mosaic = Mosaic.opening(len(screens), size_of(screens), (width, height))
    width, height = (mosaic.size + extra).tolist()
    with Window((width, height), f"pacenv: {session.skin.title}") as window:
        run(window, session, snapshot_path, warning)


def run(
    window: Window, session: Session, snapshot_path: Path | None = None, warning: str = ""
) -> None:
    """Returns on Esc, or when the window's close button is pressed."""
    scene, gamepads = Scene(), Gamepads()
    controls = Controls(session, scene, Bookmark(snapshot_path), warning)
    try:
        while not (window.closed or controls.done):
            for event in window.events():
                if event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
                    window.toggle_fullscreen()
                elif event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
                    gamepads.refresh()
                controls.handle(event)
            controls.tick()
            scene.draw(window.surface, session.timeline, session.view, controls.captions())
            window.present()
    finally:
        session.on_game_left(session.timeline)


def try_maze(window: Window, env_id: str, maze: str) -> None:
    """Lets the user play a maze in a window that is already open."""
    envs = cast("BatchEnv", gymnasium.make_vec(env_id, 1, maze=maze, **HUMAN_OPTIONS))
    run(window, Session(new_games(envs, None), View(panel=False), steering=True))
