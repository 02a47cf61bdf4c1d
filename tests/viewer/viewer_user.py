"""Someone at the viewer: keys in, games and pictures out. No window is opened."""

import gymnasium as gym
import numpy as np
import pygame
import pytest

from pacenv.agents import Decision
from pacenv.viewer.app import HUMAN_OPTIONS, new_games
from pacenv.viewer.bookmark import Bookmark
from pacenv.viewer.controls import Controls
from pacenv.viewer.scene import Scene
from pacenv.viewer.session import Session
from pacenv.viewer.sound import Speaker
from pacenv.viewer.view import View

ARCADE, MUNCHKIN = "pacenv:ArcadePacman-v0", "pacenv:Munchkin-v0"
UP, RIGHT, LEFT, DOWN = 1, 2, 3, 4
READY_FRAMES = 60


class User:
    def __init__(
        self, name=ARCADE, games=1, agent=None, snapshot=None, begin=None, seed=0, **options
    ):
        envs = gym.make_vec(name, games, **({} if agent else HUMAN_OPTIONS) | options)
        self.left, self.sounds = [], []
        self.session = Session(
            begin or new_games(envs, seed),
            View(),
            steering=not (agent or begin),
            agent=agent,
            on_game_left=lambda timeline: self.left.append(timeline.latest_replay()),
            on_sound=self.sounds.append,
        )
        self.scene, self.speaker = Scene(), Speaker(muted=False)
        self.controls = Controls(self.session, self.scene, self.speaker, Bookmark(snapshot), "")
        self.wait(READY_FRAMES)

    @property
    def timeline(self):
        return self.session.timeline

    @property
    def record(self):
        return self.timeline.core.inspect(self.timeline.snapshots())[self.session.view.focus]

    @property
    def banner(self):
        interlude = self.controls.interlude()
        return interlude.banner if interlude else ""

    @property
    def dying(self):
        interlude = self.controls.interlude()
        return interlude is not None and interlude.death is not None

    def action(self, slot=0):
        return self.timeline.current_step(slot)["action"]

    def send(self, kind, **attributes):
        self.controls.handle(pygame.event.Event(kind, attributes))

    def tap(self, *keys):
        for key in keys:
            self.hold(key, 0)

    def hold(self, key, frames):
        self.send(pygame.KEYDOWN, key=key)
        self.wait(frames)
        self.send(pygame.KEYUP, key=key)

    def wait(self, frames):
        for _ in range(frames):
            self.controls.tick()

    def wait_for(self, condition):
        for _ in range(5000):
            if condition():
                return
            self.wait(1)
        pytest.fail("it never came to pass")

    def look(self, size=(948, 600)):
        surface = pygame.Surface(size)
        self.controls.draw(surface)
        return pygame.surfarray.array3d(surface)


def always(action):
    return lambda snapshots: Decision(np.full(len(snapshots), action))
