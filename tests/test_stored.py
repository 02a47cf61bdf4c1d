"""Play and stored snapshots stay as they were released. See stored.py before changing either."""

import json

import gymnasium as gym
import pytest
import stored

EXPECTED = json.loads(stored.DIGESTS.read_text())
SAMPLES = [name for name in EXPECTED if name.endswith(".npy")]
ADVICE = "if this change is meant, read and run tests/stored.py"


@pytest.mark.parametrize("name", stored.RECORDED)
def test_a_seed_gives_the_game_on_record(name):
    assert stored.from_seed(name) == EXPECTED[name], ADVICE


@pytest.mark.parametrize("name", SAMPLES)
def test_a_stored_snapshot_opens_and_continues_as_on_record(name):
    assert stored.from_sample(stored.SAMPLES / name) == EXPECTED[name], ADVICE


def test_every_id_has_digests_and_a_sample():
    ours = {name for name, spec in gym.registry.items() if "pacenv." in str(spec.entry_point)}
    assert ours <= set(stored.RECORDED)
    assert ours == {name.partition(".")[0] for name in SAMPLES}
