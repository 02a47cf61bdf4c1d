"""The render modes, alone and under Gymnasium's own tools."""

import os
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest

pygame = pytest.importorskip("pygame")

from pacenv.viewer.mosaic import Mosaic  # noqa: E402
from pacenv.viewer.window import Window  # noqa: E402


@pytest.fixture(autouse=True)
def headless(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    yield
    pygame.quit()


def pixels(window):
    return pygame.surfarray.array3d(window.surface).swapaxes(0, 1)


def test_the_window_shows_the_screen_enlarged_without_blur(game):
    name, options = game
    with gym.make(name, render_mode="human", **options) as env:
        env.reset(seed=0)
        env.step(3)
        (window,) = Window._open
        screen = env.unwrapped.observe("rgb")
        scale = window.surface.width // screen.shape[1]
        assert scale > 1
        assert np.array_equal(pixels(window), screen.repeat(scale, 0).repeat(scale, 1))
    assert not Window._open


def test_a_batch_shows_a_mosaic(game):
    name, options = game
    envs = gym.make_vec(name, num_envs=2, render_mode="human", **options)
    envs.reset(seed=0)
    envs.step(np.array([2, 3]))
    shown = pixels(Window._open[0])
    first, second = envs.observe("rgb")
    envs.close()
    height, width, _ = first.shape
    scale = shown.shape[0] // height
    assert np.array_equal(shown[::scale, : width * scale : scale], first)
    assert np.array_equal(shown[::scale, -width * scale :: scale], second)


def test_closing_one_window_leaves_its_game_and_other_windows_running():
    first, second = (gym.make("pacenv:ArcadePacman-v0", render_mode="human") for _ in range(2))
    first.reset(seed=0)
    second.reset(seed=0)
    closing, staying = Window._open
    pygame.event.post(pygame.Event(pygame.WINDOWCLOSE, window=closing._native))
    for env in (second, first, first):
        env.step(0)
    assert Window._open == [staying]
    pygame.quit()  # As other libraries do when they close.
    second.step(0)
    assert not Window._open


@pytest.mark.parametrize("count", [1, 2, 7, 64])
@pytest.mark.parametrize("room", [(100, 90), (700, 900), (1900, 500)])
def test_a_mosaic_fits_its_room(count, room):
    mosaic = Mosaic.fitting(count, (224, 288), room)
    assert mosaic.size[0] <= room[0]
    assert mosaic.size[1] <= room[1]
    assert mosaic.scale < 1 or mosaic.scale == int(mosaic.scale)


def run_human_mode(preamble):
    code = f"{preamble}\nimport gymnasium\n"
    code += "gymnasium.make('pacenv:ArcadePacman-v0', render_mode='human').reset()"
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    return subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_warns_and_goes_on():
    result = run_human_mode("")
    assert result.returncode == 0
    assert "no display" in result.stderr


def test_without_pygame_it_says_what_to_install():
    result = run_human_mode("import sys; sys.modules['pygame'] = None")
    assert "pip install 'pacenv[viewer]'" in result.stderr


def test_gymnasium_play_steers_with_wasd(game):
    from gymnasium.utils.play import play

    name, options = game
    actions = []

    def after_step(before, after, action, *outcome):
        actions.append(action)
        kind = pygame.KEYDOWN if len(actions) < 2 else pygame.QUIT
        pygame.event.post(pygame.event.Event(kind, key=pygame.K_d))

    play(gym.make(name, render_mode="rgb_array", **options), callback=after_step)
    assert actions == [0, 2]


def test_a_window_that_draws_slowly_skips_frames_to_keep_the_pace(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("time.perf_counter", lambda: now[0])
    monkeypatch.setattr("time.sleep", lambda seconds: now.append(now.pop() + seconds))
    with Window((10, 10), "") as window:
        window.surface.fill("black")
        for drawing_seconds, frames in ((0.001, 60), (0.04, 144), (9, 360)):
            passed = 0
            for _ in range(60):
                now[0] += drawing_seconds
                passed += window.present()
            assert passed == pytest.approx(frames, abs=1)
