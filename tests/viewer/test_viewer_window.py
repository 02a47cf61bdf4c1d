"""`pacenv play` in a real window, with real key presses."""

import os
import shutil
import subprocess
import sys
import time

import gymnasium as gym
import numpy as np
import pytest

from pacenv import replay

pytest.importorskip("pygame")
pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)

PATIENCE_SECONDS = 60


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            yield os.environ | {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
        finally:
            server.terminate()


def test_keys_steer_step_save_and_leave(display, tmp_path):
    recording, snapshot = tmp_path / "game.replay", tmp_path / "moment.npy"

    def xdotool(line):
        subprocess.run(
            ["xdotool", *line.split()], env=display, check=True, timeout=PATIENCE_SECONDS
        )

    def press_until_saved(keys):
        """Keys that arrive before the window has the focus are lost."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not snapshot.exists():
            assert time.monotonic() < deadline
            xdotool(f"key {keys} sleep 0.1")

    command = [
        sys.executable,
        "-m",
        "pacenv",
        "play",
        "--record",
        recording,
        "--snapshot",
        snapshot,
    ]
    with subprocess.Popen(command, env=display) as viewer:
        try:
            xdotool("search --sync --onlyvisible --class . windowfocus --sync windowsize 800 400")
            press_until_saved("F5")
            # Pausing and going to the start make the rest independent of the machine's speed.
            xdotool(
                f"key comma Home keydown d key {'period ' * 8} keyup d key comma comma F5 Escape"
            )
            assert viewer.wait(PATIENCE_SECONDS) == 0
        finally:
            viewer.kill()

    game = replay.load(recording)
    assert game.actions.tolist() == [2] * 8
    assert game.reproduces()
    env = gym.make("pacenv:ArcadePacman-v0", obs_type="state").unwrapped
    assert np.array_equal(env.restore_state(np.load(snapshot)), game.arrays(obs_type="state")[0][6])
