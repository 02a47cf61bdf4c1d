"""The Ray examples. Ray is only ever started or imported where loopback is all it can reach."""

import importlib.util
import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="Ray is not installed")

PRELUDE = f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2] / 'examples')!r})"

JOIN_A_CLUSTER = """
import subprocess, ray, ray_rollouts
from ray_session import ray_session
with ray_session(None, cpus=2):
    address = ray.get_runtime_context().gcs_address
    print("cluster at", address, flush=True)
    options = "--env pacenv:Munchkin-v0 --games 64 --steps 500 --rollouts 2".split()
    subprocess.run(
        [sys.executable, ray_rollouts.__file__, "--address", address, *options], check=True
    )
"""

COUNT_RUNNERS_GAMES = """
from rllib_ppo import make_batch
envs, games = make_batch({"id": "pacenv:ArcadePacman-v0", "num_envs": 8}), set()
for runner_seed in (1, 2, 3):
    envs.reset(seed=runner_seed)
    games |= set(map(bytes, envs.unwrapped.clone_state()))
print(len(games))
"""


def test_rollouts_go_on_with_fresh_seeds_after_an_actor_is_killed(run_example):
    options = ["--games", 64, "--steps", 500, "--rollouts", 6, "--kill-after", 1]
    output = run_example("ray_rollouts.py", *options, isolated=True)
    assert output.count("an actor died") == 1
    assert re.findall(r"seeds (\d+ to \d+)", output) == ["0 to 63", "64 to 127", "128 to 191"]
    assert "192,000 steps" in output
    assert "games finished" in output


def test_the_embedded_ray_is_on_loopback_and_can_be_joined_by_address(run_python):
    output = run_python("-c", PRELUDE + JOIN_A_CLUSTER, isolated=True)
    assert "cluster at 127.0.0.1:" in output
    assert "games finished" in output


def test_rllib_trains_on_the_native_batch(run_example, tmp_path):
    options = ["--games", 2, "--batch-size", 1600, "--iterations", 2, "--save", "checkpoint"]
    output = run_example("rllib_ppo.py", *options, isolated=True)
    steps, score = re.findall(r"([\d,]+) steps, mean score (\d+)", output)[-1]
    assert int(steps.replace(",", "")) >= 3200
    assert int(score) > 0
    assert (tmp_path / "checkpoint" / "learner_group").is_dir()


def test_rllibs_runners_share_no_game(run_python):
    assert run_python("-c", PRELUDE + COUNT_RUNNERS_GAMES, isolated=True).split()[-1] == "24"
