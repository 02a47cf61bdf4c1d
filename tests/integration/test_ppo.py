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
SMALL = ("--num-envs", 512, "--minibatch", 512, "--width", 32, "--eval-games", 64)


@pytest.fixture(scope="module")
def ppo():
    return SimpleNamespace(**runpy.run_path(str(ROOT / "examples/ppo.py")))


def scores_in(output):
    return [float(text.replace(",", "")) for text in re.findall(r"score ([\d,.]+\d)", output)]


@pytest.mark.parametrize("env_id", ["ArcadePacman-v0", "Munchkin-v0"])
def test_a_short_run_beats_the_random_agent(run_example, run_python, tmp_path, env_id):
    [reported] = scores_in(run_example("ppo.py", "--game", env_id, "--steps", 2_500_000, *SMALL))
    run = tmp_path / "runs/ppo"
    assert (run / "curve.png").read_bytes().startswith(b"\x89PNG")
    curve = np.loadtxt(run / "curve.csv", delimiter=",", skiprows=1)
    assert curve[-1, 1] > 2 * curve[0, 1]

    script = ROOT / "benchmarks/agent_scores.py"
    output = run_python(script, "random", run / "policy.npz", "--game", env_id, "--games", 64)
    random, trained = scores_in(output)
    assert trained == reported
    assert trained > 3 * random


@pytest.fixture
def run_ppo(ppo, tmp_path, monkeypatch):
    """Runs the example in this process, and returns its checkpoint."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", [*map(str, ("ppo", "--out", tmp_path, *arguments))])
        ppo.main()
        return torch.load(tmp_path / "checkpoint.pt")

    return run


def test_a_run_resumes_under_its_own_settings(run_ppo):
    first = run_ppo(*SMALL, "--steps", 8192, "--muon-rate", 0, "--seed", 5)
    second = run_ppo("--resume", "--steps", 16384, "--seed", 5)
    assert second["progress"]["steps"] == 16384
    assert second["settings"] == first["settings"] | {"steps": 16384, "resume": True}
    assert second["adam"]["state"][0]["step"] > 1.5 * first["adam"]["state"][0]["step"]
    assert torch.equal(*(state["network"]["hidden.0.weight"] for state in (first, second)))


def test_a_run_does_not_resume_under_other_settings(run_ppo, tmp_path, capsys):
    with pytest.raises(SystemExit):
        run_ppo("--resume")
    assert "no checkpoint" in capsys.readouterr().err

    checkpoint = run_ppo(*SMALL, "--steps", 8192, "--seed", 5)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for flag, value in [("--seed", 0), ("--options", '{"lives": 1}'), ("--game", "Munchkin-v0")]:
        with pytest.raises(SystemExit):
            run_ppo("--resume", flag, value)
        assert f"has {flag} " in capsys.readouterr().err
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}

    del checkpoint["settings"]
    torch.save(checkpoint, tmp_path / "checkpoint.pt")
    with pytest.raises(SystemExit):
        run_ppo("--resume")
    assert "older ppo.py" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["policy.npz", "checkpoint.pt", "curve.csv", "curve.png"])
def test_no_output_of_another_run_is_overwritten(run_ppo, tmp_path, capsys, name):
    (tmp_path / name).write_text("precious")
    with pytest.raises(SystemExit):
        run_ppo(*SMALL, "--steps", 8192)
    assert f"already holds {name}" in capsys.readouterr().err
    assert (tmp_path / name).read_text() == "precious"


@pytest.mark.parametrize("env_id", ["ArcadePacman-v0", "Munchkin-v0"])
def test_games_draw_from_a_pool_that_is_larger_than_the_batch(ppo, env_id):
    envs = ppo.make_training_envs(ppo.Settings(game=env_id, mazes=12, num_envs=4))
    drawn = [envs.reset(seed=4 * i)[1]["maze"] for i in range(50)]
    assert np.unique(drawn).tolist() == list(range(12))


def test_a_curriculum_changes_the_games_at_its_stages_and_after_resuming(run_ppo, ppo, monkeypatch):
    levels, collect = [], ppo.Collector.collect

    def watched(self, network):
        samples = collect(self, network)
        levels.append(set(self.envs.inspect()["level"]))
        return samples

    monkeypatch.setattr(ppo.Collector, "collect", watched)
    stages = '{"0.5": {"start_level": 9}, "0": {"start_level": 3}}'
    short_games = '{"max_num_frames_per_episode": 40}'
    run_ppo(*SMALL, "--steps", 4 * 8192, "--curriculum", stages, "--options", short_games)
    run_ppo("--resume", "--steps", 5 * 8192)
    assert levels == [{3}, {3}, {9}, {9}, {9}]


@pytest.mark.parametrize("stages", ['{"0.9": {"start_level": 0}}', '{"50": {"lives": 1}}'])
def test_a_bad_curriculum_is_refused_before_training(run_ppo, tmp_path, stages):
    with pytest.raises(ValueError, match=r"start_level|share"):
        run_ppo(*SMALL, "--curriculum", stages)
    assert not any(tmp_path.iterdir())


def test_weights_undo_the_bias_of_choosing_samples(ppo):
    torch.manual_seed(0)
    advantages, usable = torch.randn(200_000), torch.rand(200_000) < 0.9
    chosen, weights = ppo.choose_samples(advantages, usable, 0.25)
    assert usable[chosen].all()
    assert len(chosen) == pytest.approx(50_000, rel=0.03)
    assert advantages[chosen].square().mean() > 1.5
    assert (weights * advantages.square())[chosen].mean() == pytest.approx(1, rel=0.03)


def test_muon_steps_as_pytorchs_does(ppo):
    torch.manual_seed(0)
    ours, theirs = (torch.zeros(16, 32, requires_grad=True) for _ in range(2))
    optimisers = ppo.Muon([ours]), torch.optim.Muon([theirs], weight_decay=0, momentum=0.9)
    for gradient in torch.randn(3, 16, 32):
        ours.grad, theirs.grad = gradient.clone(), gradient.clone()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = 1
            optimiser.step()
    assert (ours - theirs).norm() < 0.05 * theirs.norm()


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
    network = ppo.Network(envs, 8)
    collector = ppo.Collector(envs, 0, ppo.Settings(horizon=5), ppo.Progress())
    usable = [collector.collect(network)[1].tolist() for _ in range(2)]
    assert usable == [[1, 1, 0, 1, 1], [0, 1, 1, 0, 1]]


def test_the_exported_policy_acts_as_the_network_does(ppo, tmp_path):
    torch.manual_seed(0)
    envs = gym.make_vec("ArcadePacman-v0", 1)
    network = ppo.Network(envs, 16)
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


def test_the_generalisation_study_writes_its_table_and_plot(run_python, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (tmp_path / "images").mkdir()
    page = tmp_path / "training.md"
    page.write_text("<!-- generalisation -->\n<!-- end -->\n")
    small = ("--pools", 1, 16, "--seeds", 1, "--steps", 1, "--games", 8, "--docs", tmp_path)
    table = run_python("-m", "benchmarks.generalisation", *small).split("\n| Training mazes")[1]
    assert table in page.read_text()
    assert len(re.findall(r"[\d,]+; [\d.]+%", table)) == 2 * 3
    assert (tmp_path / "images/generalisation.png").read_bytes().startswith(b"\x89PNG")
