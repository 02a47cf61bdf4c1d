"""Results and replays in a real Jupyter kernel."""

import base64
import io
import os
import re
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from PIL import Image, ImageSequence
from playing import PATIENCE_SECONDS, run_python

import pacenv
from pacenv import agents

EVALUATE = """
import gymnasium as gym
from pacenv import agents
envs = gym.make_vec("pacenv:ArcadePacman-v0", 3, lives=1)
results = agents.evaluate(agents.make("random", envs, 0), envs, record=True)
"""


@pytest.fixture(scope="module")
def show(tmp_path_factory):
    """Runs a cell, and returns all that it displays as HTML."""
    manager = pytest.importorskip("jupyter_client").KernelManager(transport="ipc", ip="kernel")
    folder = tmp_path_factory.mktemp("kernel")
    variables = {"PYTHONPATH": str(Path(pacenv.__file__).parents[1]), "IPYTHONDIR": str(folder)}

    def show(cell):
        messages = []
        client.execute_interactive(cell, output_hook=messages.append, timeout=PATIENCE_SECONDS)
        assert [m["content"] for m in messages if m["msg_type"] == "error"] == []
        return [m["content"]["data"]["text/html"] for m in messages if "data" in m["content"]]

    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)  # The sockets' paths are relative, since they must be short.
        manager.start_kernel(env=os.environ | variables)
        client = manager.client()
        try:
            client.start_channels()
            client.wait_for_ready(PATIENCE_SECONDS)
            show(EVALUATE)
            yield show
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def test_results_show_the_report_once(show):
    (html,) = show("results")
    assert "A heat map of deaths" in html
    assert "results.replay(" in html
    (html,) = show("agents.evaluate(agents.make('random', envs), envs)")
    assert "A histogram of the scores" in html
    assert "record=True" in html


def test_a_replay_shows_its_own_screens_at_the_games_pace(show):
    (html,) = show("results.replay(1)")
    envs = gym.make_vec("pacenv:ArcadePacman-v0", 3, lives=1)
    game = agents.evaluate(agents.make("random", envs, 0), envs, record=True).replay(1)
    gif = Image.open(io.BytesIO(base64.b64decode(re.search('base64,(.*?)"', html)[1])))
    *durations, _held = (frame.info["duration"] for frame in ImageSequence.Iterator(gif))
    assert sum(durations) == pytest.approx(len(game.actions) * 4000 / 60, abs=100)
    assert np.array_equal(gif.convert("RGB"), next(game.pictures([len(game.actions)])))


def test_without_the_extra_both_say_what_to_install():
    program = (
        f"import sys; sys.modules['PIL'] = None{EVALUATE}"
        "print(results._repr_html_()); print(results.replay(0)._repr_html_())"
    )
    lines = run_python("-c", program, text=True).stdout.splitlines()
    assert ["score" in line and "pacenv[report]" in line for line in lines] == [True, True]
