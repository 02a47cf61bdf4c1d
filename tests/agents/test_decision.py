"""The forms in which an agent may answer."""

import gymnasium as gym
import numpy as np
import pytest

from pacenv import agents

OBSERVATIONS = np.zeros((2, 64), np.float32)
UNIFORM = [[0.2] * 5] * 2


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (np.array([1, 4]), [[1, 4], None, None]),
        ((1, 4), [[1, 4], None, None]),
        (([1, 4], None), [[1, 4], None, None]),
        (([1, 4], UNIFORM), [[1, 4], UNIFORM, None]),
        (([1, 4], UNIFORM, [[0.5], [2]]), [[1, 4], UNIFORM, [0.5, 2]]),
        (agents.Decision([1, 4], value=[0.5, 2]), [[1, 4], None, [0.5, 2]]),
    ],
)
def test_every_form_of_answer_becomes_a_decision(answer, expected):
    decision = agents.decide(lambda _: answer, OBSERVATIONS)
    assert [None if part is None else part.tolist() for part in decision] == expected


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "an action for each game"),
        ([1, 2, 3], "an action for each game"),
        ([1.0, 2.0], "integers, not float64"),
        (([1, 4], [0.5, 2]), r"probabilities must have shape \(2, 5\)"),
        (([1, 4], None, 7), r"value must have shape \(2,\)"),
    ],
)
def test_a_malformed_answer_is_refused_with_the_cause(answer, cause):
    with pytest.raises(ValueError, match=cause):
        agents.decide(lambda _: answer, OBSERVATIONS)


def test_a_policy_file_gives_its_probabilities(tmp_path):
    shares = np.array([0.1, 0.1, 0.5, 0.2, 0.1])
    agents.save_policy(tmp_path / "policy.npz", [(np.zeros((5, 64)), np.log(shares) + 500)])
    policy = agents.make(tmp_path / "policy.npz", gym.make_vec("pacenv:ArcadePacman-v0", 2))
    decision = agents.decide(policy, OBSERVATIONS)
    assert decision.actions.tolist() == policy(OBSERVATIONS).tolist() == [2, 2]
    assert np.allclose(decision.probabilities, shares, atol=1e-4)
