"""Policy files."""

import itertools
import tracemalloc
import zipfile

import numpy as np
import pytest
from test_agents import batch, play

from pacenv import agents


def random_layers(*sizes):
    random = np.random.default_rng(0)
    return [
        (random.normal(size=(outputs, inputs)), random.normal(size=outputs))
        for inputs, outputs in itertools.pairwise(sizes)
    ]


def test_a_saved_policy_takes_the_action_that_its_network_prefers(tmp_path):
    # Hidden unit 0 is feature 0, and unit 1 would be its negative but for the ReLU.
    hidden = (np.outer([1, -1], np.eye(64)[0]), [0, 0])
    last = ([[0, 0], [0, -9], [1, 0], [0, 2], [0, 0]], [0, 0, 0, 0, 0.5])
    agents.save_policy(tmp_path / "policy", [hidden, last])
    observations = np.zeros((3, 64), np.float32)
    observations[:, 0] = [1, -1, 0]
    assert agents.make(tmp_path / "policy", batch(3))(observations).tolist() == [2, 3, 4]
    assert [path.name for path in tmp_path.iterdir()] == ["policy"]


def test_version_1_policy_files_open(tmp_path):
    np.savez(tmp_path / "p.npz", version=1, weight_0=np.zeros((5, 128)), bias_0=[0, 0, 0, 1, 0])
    envs = batch(2, stack_num=2)
    assert play(agents.make(str(tmp_path / "p.npz"), envs), envs, 1)[0].tolist() == [[3, 3]]


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        ([], "5 outputs"),
        (random_layers(64, 4), "5 outputs"),
        (random_layers(64, 8) + random_layers(9, 5), "layer 1 does not take"),
        ([(np.zeros((5, 64)), np.zeros(4))], "layer 0 has weight"),
        ([(np.full((5, 64), np.nan), np.zeros(5))], "not finite"),
    ],
)
def test_bad_layers_do_not_replace_a_good_policy(tmp_path, layers, message):
    path = tmp_path / "policy.npz"
    agents.save_policy(path, random_layers(64, 5))
    good = path.read_bytes()
    with pytest.raises(ValueError, match=message):
        agents.save_policy(path, layers)
    assert path.read_bytes() == good


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"weights": [1]}, "not a policy file"),
        ({"version": 2}, "later pacenv"),
        ({"version": 1, "weight_0": np.zeros((5, 64))}, "bias_0"),
        ({"version": 1, "weight_0": np.array([None]), "bias_0": [0]}, "pickle"),
        ({"version": 1, "weight_0": np.array([["1"]]), "bias_0": [0]}, "does not hold numbers"),
        ({"version": 1, "weight_0": np.zeros((5, 60)), "bias_0": np.zeros(5)}, "another game"),
    ],
)
def test_an_unfit_policy_file_is_refused_with_the_cause(tmp_path, arrays, message):
    np.savez(tmp_path / "policy.npz", **arrays)
    with pytest.raises(ValueError, match=message):
        agents.make(tmp_path / "policy.npz", batch())


@pytest.mark.parametrize(
    ("packing", "declared", "cause"),
    [
        (zipfile.ZIP_DEFLATED, None, "unpacks to"),
        (zipfile.ZIP_DEFLATED, 200, "CRC"),
        (zipfile.ZIP_BZIP2, 200, "not packed as NumPy"),
    ],
)
def test_a_policy_file_that_unpacks_to_far_more_is_not_unpacked(tmp_path, packing, declared, cause):
    path, envs = tmp_path / "policy.npz", batch()
    np.savez(path, version=1, bias_0=np.zeros(5))
    with zipfile.ZipFile(path, "a", packing, compresslevel=1) as archive:
        archive.writestr("weight_0.npy", bytes(40_000_000))
        archive.filelist[-1].file_size = declared or 40_000_000
    tracemalloc.start()
    with pytest.raises(ValueError, match=cause):
        agents.make(path, envs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_a_wide_network_takes_the_games_a_few_at_a_time(tmp_path, monkeypatch):
    agents.save_policy(tmp_path / "policy.npz", random_layers(64, 100, 5))
    envs = batch(7)
    expected = play(agents.make(tmp_path / "policy.npz", envs), envs, 30)[0]
    monkeypatch.setattr("pacenv.agents.policy._HIDDEN_VALUES", 300)
    assert np.array_equal(play(agents.make(tmp_path / "policy.npz", envs), envs, 30)[0], expected)


def test_a_damaged_policy_file_is_refused_or_unchanged(tmp_path):
    path, envs = tmp_path / "policy.npz", batch(4)
    agents.save_policy(path, random_layers(64, 2, 5))
    good, expected = path.read_bytes(), play(agents.make(path, envs), envs, 5)[0]
    random = np.random.default_rng(0)
    for place in random.integers(len(good), size=200):
        for damaged in (good[:place], good[:place] + random.bytes(1) + good[place + 1 :]):
            path.write_bytes(damaged)
            try:
                agent = agents.make(path, envs)
            except ValueError as error:
                assert str(path) in str(error)
            else:
                assert np.array_equal(play(agent, envs, 5)[0], expected)
