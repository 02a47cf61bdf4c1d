"""TorchRL's GymWrapper takes the native batch as it is."""

import gymnasium as gym
import numpy as np
import pytest
import torch
from torchrl.collectors import Collector
from torchrl.envs import GymWrapper, check_env_specs

pytestmark = pytest.mark.filterwarnings("error")

GAMES = 4
MODES = ["Disabled", "SameStep"]


def make(game, mode, **options):
    return gym.make_vec(game[0], GAMES, autoreset_mode=mode, **game[1], **options)


def wrap(envs):
    return GymWrapper(envs, categorical_action_encoding=True)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("obs_type", ["features", "grayscale"])
def test_passes_torchrls_checks(game, mode, obs_type):
    env = wrap(make(game, mode, obs_type=obs_type))
    assert env.batch_size == (GAMES,)
    check_env_specs(env)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("together", [False, True])
def test_a_rollout_holds_the_batchs_own_transitions_across_endings(game, mode, together):
    options = {"lives": 9, "max_num_frames_per_episode": 40} if together else {"lives": 1}
    env, reference = wrap(make(game, mode, **options)), make(game, "Disabled", **options)
    torch.manual_seed(0)
    first, length = env.reset(seed=3), 30 if together else 600
    steps = env.rollout(length, break_when_any_done=False, auto_reset=False, tensordict=first)

    observations, _ = reference.reset(seed=3)
    for step in steps.unbind(1):
        assert np.array_equal(step["observation"], observations)
        observations, *outcome, _ = reference.step(step["action"].numpy())
        assert np.array_equal(step["next", "observation"], observations)
        for key, values in zip(("reward", "terminated", "truncated"), outcome, strict=True):
            assert np.array_equal(step["next", key][:, 0], values)
        if (ended := outcome[1] | outcome[2]).any():
            observations, _ = reference.reset(options={"reset_mask": ended})
        if ended.all() and mode == "SameStep":
            observations, _ = reference.reset()  # TorchRL resets once more when all games end.
    done = steps["next", "done"]
    assert (done.any(0) & (done.all(0) == together)).any(), "no such ending came up"


def test_a_collector_gathers_whole_episodes(game):
    env = wrap(make(game, "Disabled", max_num_frames_per_episode=40))
    collector = Collector(env, None, frames_per_batch=25 * GAMES, total_frames=50 * GAMES)
    steps = torch.cat([batch.clone() for batch in collector], 1)
    collector.shutdown()
    assert steps.shape == (GAMES, 50)
    assert steps["next", "truncated"].sum() == 5 * GAMES


def test_torchrl_refuses_the_default_autoreset_mode(game):
    with pytest.raises(RuntimeError, match="autoreset_mode"):
        wrap(make(game, "NextStep"))
