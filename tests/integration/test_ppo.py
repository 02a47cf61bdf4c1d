import re
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest
import torch

from pacenv import agents

ROOT = Path(__file__).parents[2]
SMALL = ("--num-envs", 256, "--minibatch", 1024, "--width", 32, "--eval-games", 64)


@pytest.fixture(scope="module")
def ppo():
    return SimpleNamespace(**runpy.run_path(str(ROOT / "examples/ppo.py")))


def scores_in(output):
    return [float(text.replace(",", "")) for text in re.findall(r"score ([\d,.]+\d)", output)]


@pytest.mark.parametrize("env_id", ["ArcadePacman-v0", "Munchkin-v0"])
def test_a_short_run_beats_the_random_agent(run_example, run_python, tmp_path, env_id):
    [reported] = scores_in(run_example("ppo.py", "--game", env_id, "--steps", 1_500_000, *SMALL))
    run = tmp_path / "runs/ppo"
    assert (run / "curve.png").read_bytes().startswith(b"\x89PNG")
    curve = np.loadtxt(run / "curve.csv", delimiter=",", skiprows=1)
    assert curve[-1, 1] > 2 * curve[0, 1]

    script = ROOT / "benchmarks/agent_scores.py"
    output = run_python(script, "random", run / "policy.npz", "--game", env_id, "--games", 64)
    random, trained = scores_in(output)
    assert trained == reported
    assert trained > 3 * random


def test_a_run_resumes_and_is_never_overwritten_by_accident(ppo, tmp_path, monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(
            sys, "argv", [*map(str, ("ppo", "--out", tmp_path, *SMALL, *arguments))]
        )
        ppo.main()
        return torch.load(tmp_path / "checkpoint.pt")

    with pytest.raises(SystemExit):
        run("--resume")
    first = run("--steps", 8192, "--mazes", 2)
    with pytest.raises(SystemExit):
        run("--steps", 8192)
    assert "already holds a run" in capsys.readouterr().err
    second = run("--steps", 16384, "--resume", "--muon-rate", 0)
    assert second["progress"]["steps"] == 16384
    assert second["adam"]["state"][0]["step"] == 2 * first["adam"]["state"][0]["step"]
    assert torch.equal(*(state["network"]["hidden.0.weight"] for state in (first, second)))


def test_only_a_terminated_episode_has_no_future(ppo):
    # Three games, whose first step goes on, terminates, or is truncated.
    terminated = torch.tensor([[False, True, False], [False] * 3])
    ended = torch.tensor([[False, True, True], [False] * 3])
    values = torch.tensor([[1.0] * 3, [10.0] * 3, [100.0] * 3])
    settings = ppo.Settings(discount=0.5, gae_lambda=0.5)
    advantages = ppo.estimate_advantages(
        torch.full((2, 3), 2.0), values, terminated, ended, settings
    )
    later = 2 + 50 - 10
    assert advantages.tolist() == [[2 + 5 - 1 + later / 4, 2 - 1, 2 + 5 - 1], [later] * 3]


def test_steps_that_only_reset_are_not_learned_from(ppo):
    envs = gym.make_vec("ArcadePacman-v0", 1, max_num_frames_per_episode=8)
    settings = ppo.Settings(horizon=5)
    collector, network = ppo.Collector(envs, 0, settings, ppo.Progress()), ppo.Network(envs, 8)
    assert [collector.collect(network)[1].tolist() for _ in range(2)] == [[0, 1, 3, 4], [1, 2, 4]]


def test_the_exported_policy_acts_as_the_network_does(ppo, tmp_path):
    torch.manual_seed(0)
    envs = gym.make_vec("ArcadePacman-v0", 1)
    network = ppo.Network(envs, 16)
    network.use_bfloat16 = False
    network.export(tmp_path / "policy.npz")
    observations = torch.randn(100, 64)
    actions = agents.make(tmp_path / "policy.npz", envs)(observations.numpy())
    assert actions.tolist() == network(observations)[0].argmax(0).tolist()
    assert len(set(actions)) > 2


def test_the_variants_table_has_every_row(run_python):
    output = run_python(
        ROOT / "benchmarks/agent_scores.py", "heuristic", "--variants", "--games", 4
    )
    assert len(set(scores_in(output))) == 6


def test_a_recording_scores_on_its_own_seed_alone(run_python):
    script = ROOT / "benchmarks/fixed_sequences.py"
    output = run_python(script, "--start-level", 254, "--games", 16, "--width", 128, "--moves", 5)
    exact_own, _, _, sticky_own, sticky_unseen, sticky_best = scores_in(output)
    assert min(exact_own, sticky_own) > 15_000
    assert max(sticky_unseen, sticky_best) < sticky_own / 2
