"""What callers may pass, and that anything else raises a clear error and changes nothing."""

import array
import shutil
import subprocess
import sys
from types import MappingProxyType

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from playing import assert_same, started

ARCADE = "pacenv:ArcadePacman-v0"
ACTIONS = [1, 2, 4]


class Tensor:
    """Offers what a CPU tensor offers."""

    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return np.array(self.values, dtype)


class Growing(np.ndarray):
    """Makes each copy of itself longer than the original."""

    def __array_finalize__(self, original):
        if self.flags.owndata and original is not None:
            self.resize(100_000, refcheck=False)


FORMS = {
    **{
        code: np.array(ACTIONS, code)
        for code in ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">i8"]
    },
    "list": ACTIONS,
    "tuple": tuple(ACTIONS),
    "list of scalars": [np.int8(action) for action in ACTIONS],
    "strided": np.repeat(ACTIONS, 2)[::2],
    "reversed": np.array(ACTIONS[::-1])[::-1],
    "read-only": np.frombuffer(bytes(ACTIONS), np.uint8),
    "unaligned": np.frombuffer(b"\0" + np.array(ACTIONS, "i8").tobytes(), "i8", offset=1),
    "buffer": array.array("h", ACTIONS),
    "tensor": Tensor(ACTIONS),
    "subclass": np.repeat(ACTIONS, 2).view(Growing)[::2],
}


@pytest.fixture
def envs():
    return started(gym.make_vec(ARCADE, 3, repeat_action_probability=0), steps=5)


@pytest.fixture
def env():
    env = gym.make(ARCADE, repeat_action_probability=0).unwrapped
    env.reset(seed=0)
    return env


def assert_refused(env, call, error, message):
    before = env.clone_state()
    with pytest.raises(error, match=message):
        call()
    assert_same(env.clone_state(), before)


@pytest.mark.parametrize("actions", FORMS.values(), ids=FORMS.keys())
def test_forms_of_actions(envs, actions):
    envs.step(actions)
    assert envs.inspect()["stick"].tolist() == ACTIONS


@pytest.mark.parametrize("action", [2, np.uint8(2), np.int64(2), np.array(2)])
def test_forms_of_a_single_action(env, action):
    env.step(action)
    assert env.inspect()["stick"] == 2


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([0, 0, 5], ValueError, "actions must be from 0 to 4, not from 0 to 5"),
        ([0, -1, 0], ValueError, "not from -1 to 0"),
        (np.array([0, -1, 0], "i1"), ValueError, "not from -1 to 0"),
        (np.array([256, 0, 0], "u2"), ValueError, "to 256"),
        (np.array([2**32, 0, 0]), ValueError, "to 4294967296"),
        (np.array([1 << 56, 0, 0], ">i8"), ValueError, "from 0 to 4"),
        ([0, 0], ValueError, r"actions must have shape \(3,\), not \(2,\)"),
        ([[0], [0], [0]], ValueError, r"not \(3, 1\)"),
        (0, ValueError, r"not \(\)"),
        ([[0], 0, 0], ValueError, "inhomogeneous"),
        ([0.0, 1.0, 2.0], TypeError, "actions must be integers, not float64"),
        ([True, False, True], TypeError, "not bool"),
        ([0, 0, 2**70], TypeError, "not object"),
        ("012", TypeError, "must be integers"),
        (None, TypeError, "must be integers"),
    ],
)
def test_bad_actions(envs, actions, error, message):
    assert_refused(envs, lambda: envs.step(actions), error, message)


@pytest.mark.parametrize(
    ("action", "error"),
    [(5, ValueError), (-1, ValueError), (2**70, ValueError)]
    + [(action, TypeError) for action in (1.0, True, None, "1", [1], np.array([1, 2]))],
)
def test_bad_single_actions(env, action, error):
    assert_refused(env, lambda: env.step(action), error, "action must be")


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([[0, 0, 0]] * 9 + [[0, 0, 9]], ValueError, "from 0 to 4"),
        ([0, 0, 0], ValueError, r"shape \(steps, 3\)"),
        (np.zeros((3, 2), int), ValueError, r"shape \(steps, 3\)"),
        (np.zeros((2, 3)), TypeError, "integers"),
        (np.broadcast_to(0, (10**15, 3)), MemoryError, "this rollout would take"),
    ],
)
def test_bad_rollouts(envs, actions, error, message):
    assert_refused(envs, lambda: envs.rollout(actions), error, message)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"seed": -1}, ValueError, "seed must not be negative"),
        ({"seed": [1, 2, -(2**70)]}, ValueError, "seed must not be negative"),
        ({"seed": 1.5}, TypeError, "seed must be an integer, not float"),
        ({"seed": "123"}, TypeError, "seed must be an integer, not str"),
        ({"seed": [1]}, ValueError, "seed needs a value for each of the 3 slots, but lists 1"),
        ({"seed": range(10**15)}, ValueError, "each of the 3 slots"),
        ({"options": 3}, TypeError, "options must be a dict"),
        ({"seed": 1, "options": {"rng": 0}}, ValueError, "rng must be from 1 to 4294967295"),
        ({"options": {"rng": [1, 1, 2**32]}}, ValueError, "rng must be from 1"),
        ({"options": {"rng": [1, 1]}}, ValueError, "rng needs a value for each"),
        ({"options": {"reset_mask": np.ones(3, int)}}, TypeError, "reset_mask must be bool"),
        ({"options": {"reset_mask": np.ones(2, bool)}}, ValueError, r"shape \(3,\)"),
        ({"options": {"reset_mask": np.zeros(3, bool)}}, ValueError, "at least one"),
    ],
)
def test_bad_resets(envs, arguments, error, message):
    assert_refused(envs, lambda: envs.reset(**arguments), error, message)


BAD_OPTIONS = {
    "num_envs": [0, -1, 2**24 + 1, 10**30, 2.0, None],
    "obs_type": ["ram", "masks", None],
    "frameskip": [0, 256, (2, 5), 4.0, True],
    "repeat_action_probability": [-0.1, 1.1, 10**400, float("nan"), "0", None],
    "start_level": [0, 256, [1, 2], [1, 2, 0], "1", None],
    "lives": [0, 255, 2**70, np.full(3, -(2**63)), [[1], [1], [1]]],
    "max_num_frames_per_episode": [0, 2**32, 1e5],
    "max_episode_steps": [0],
    "episodic_life": [1, "False"],
    "rewards": [{"dots": 1}, {"step": "1"}, {"step": float("inf")}, {"step": float("nan")}, 1],
    "reward_clipping": [None],
    "stack_num": [0, 65],
    "noop_max": [-1, 10_001],
    "autoreset_mode": ["same", None],
    "num_threads": [0, 257],
    "copy": ["no"],
    "render_mode": ["depth_array"],
    "events": [1],
    "extra_life": [0],
    "random_start": [None],
    "maze_order": ["shuffled", None],
    "full_action_space": [True],
}


@pytest.mark.parametrize("name", BAD_OPTIONS)
def test_bad_options_are_named(make_vec, name):
    for value in BAD_OPTIONS[name]:
        with pytest.raises((TypeError, ValueError), match=name):
            make_vec(**{"num_envs": 3, name: value})


@pytest.mark.parametrize("name", ["autoreset_mode", "num_threads", "copy"])
def test_single_env_refuses_the_batchs_options(make_env, name):
    with pytest.raises(TypeError, match=f"unexpected keyword argument '{name}'"):
        make_env(**{name: 1})


def test_a_mistyped_option_is_answered_with_the_real_one(make_vec, make_env):
    for make in (make_env, lambda **options: make_vec(2, **options)):
        with pytest.raises(TypeError, match=r"'frame_skip'. Did you mean 'frameskip'"):
            make(frame_skip=2)


def test_a_mistyped_mind_is_answered_with_every_preset():
    with pytest.raises(ValueError, match=r"'search'.*'muncher'.*not 'serach'"):
        gym.make_vec(ARCADE, 1, ghosts="serach")


def test_minds_and_mazes_may_be_arrays():
    lists = {"ghosts": ["bfs", "search", "random", "arcade"], "maze": ["arcade", "arcade"]}
    arrays = {name: np.array(values) for name, values in lists.items()}
    one, other = (gym.make_vec(ARCADE, 2, **given) for given in (lists, arrays))
    assert one.game == other.game


def test_an_empty_plan_plays_nothing(make_env):
    env = make_env()
    env.reset(seed=0)
    before = env.clone_state()
    assert [len(column) for column in env.rollout([])] == [0, 0, 0]
    assert np.array_equal(env.clone_state(), before)


def test_options_may_be_numpy_values_and_any_mapping(make_vec):
    numpy = make_vec(
        np.int64(2),
        frameskip=np.uint8(9),
        lives=np.array(1),
        episodic_life=np.True_,
        rewards=MappingProxyType({"step": np.float32(2)}),
    )
    plain = make_vec(2, frameskip=9, lives=1, episodic_life=True, rewards={"step": 2})
    assert_same(started(numpy).step([1, 2]), started(plain).step([1, 2]))


def test_an_impossible_size_is_refused(make_vec):
    with pytest.raises(MemoryError, match=r"would take \d+ MiB, and this machine has \d+ MiB"):
        make_vec(2**24, obs_type="rgb", stack_num=64)


@pytest.mark.parametrize("limit", ["memory.max", "memory/memory.limit_in_bytes"])
def test_a_size_beyond_a_container_is_refused(limit):
    def in_pretend_container(*command):
        script = (
            "mount -t tmpfs none /sys/fs/cgroup && mkdir /sys/fs/cgroup/memory && "
            f'echo {100 * 2**20} > /sys/fs/cgroup/{limit} && exec "$@"'
        )
        prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
        return subprocess.run([*prefix, *command], capture_output=True, text=True)

    if not shutil.which("unshare") or in_pretend_container("true").returncode:
        pytest.skip("needs a mount namespace")
    program = f"import gymnasium; gymnasium.make_vec({ARCADE!r}, 1_000_000)"
    assert "has 100 MiB" in in_pretend_container(sys.executable, "-c", program).stderr


CALLS = {
    "step": lambda env, actions: env.step(actions),
    "rollout": lambda env, actions: env.rollout([actions]),
    "inspect": lambda env, _: env.inspect(),
    "action_masks": lambda env, _: env.action_masks(),
    "clone_state": lambda env, _: env.clone_state(),
    "render": lambda env, _: env.render(),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS.keys())
def test_calls_before_reset_and_after_close(make_vec, make_env, call):
    shown = {"render_mode": "rgb_array"}
    for env, actions in [(make_vec(2, **shown), [0, 0]), (make_env(**shown), 0)]:
        with pytest.raises(ResetNeeded, match=r"call reset\(\) first"):
            call(env, actions)
        env.reset()
        call(env, actions)
        env.close()
        env.close()
        with pytest.raises(ClosedEnvironmentError):
            call(env, actions)
        with pytest.raises(ClosedEnvironmentError):
            env.reset()


def test_the_first_reset_cannot_be_partial(make_vec):
    with pytest.raises(ResetNeeded, match="must start all games"):
        make_vec(2).reset(options={"reset_mask": np.array([True, False])})


def test_stepping_an_ended_episode_without_autoreset(make_vec, make_env):
    envs = started(make_vec(70, autoreset_mode="Disabled", max_num_frames_per_episode=1))
    envs.step([0] * 70)
    envs.reset(options={"reset_mask": np.arange(70) != 66})
    assert_refused(envs, lambda: envs.step([0] * 70), ResetNeeded, "slot 66's episode has ended")

    env = make_env(max_num_frames_per_episode=1)
    env.reset()
    env.step(0)
    assert_refused(env, lambda: env.step(0), ResetNeeded, "the episode has ended")


@pytest.mark.torch
def test_real_tensors(envs, env):
    import torch

    envs.step(torch.tensor([ACTIONS, ACTIONS]).T[:, 0])
    assert envs.inspect()["stick"].tolist() == ACTIONS
    env.step(torch.tensor(2))
    assert env.inspect()["stick"] == 2
    assert_refused(envs, lambda: envs.step(torch.zeros(3)), TypeError, "must be integers")

    kept = torch.from_numpy(envs.step(ACTIONS)[0])
    before = kept.clone()
    envs.rollout(torch.ones((5, 3), dtype=torch.uint8))
    envs.reset(seed=torch.arange(3), options={"reset_mask": torch.tensor([True, False, True])})
    assert torch.equal(kept, before)
