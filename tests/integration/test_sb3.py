"""pacenv.sb3 against Stable-Baselines3 itself."""

import copy
import pickle
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable import evaluation as maskable
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import (
    DummyVecEnv,
    VecFrameStack,
    VecMonitor,
    VecNormalize,
)

import pacenv
from pacenv.sb3 import NativeVecEnv

ARCADE = "pacenv:ArcadePacman-v0"
GAMES = 5
SHORT_PPO = {"n_steps": 16, "batch_size": 40, "n_epochs": 1, "seed": 0, "device": "cpu"}


def native(game, **options):
    return NativeVecEnv(game[0], GAMES, **game[1], **options)


def dummy(game, **options):
    return DummyVecEnv([lambda: gym.make(game[0], **game[1], **options)] * GAMES)


def assert_same(ours, theirs):
    """Values, types, shapes and dtypes, all the way down."""
    if isinstance(theirs, np.ndarray):
        np.testing.assert_array_equal(ours, theirs, strict=True)
    elif isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        for key in theirs.keys() - {"t"}:  # VecMonitor's clock.
            assert_same(ours[key], theirs[key])
    elif isinstance(theirs, list | tuple):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    else:
        assert (type(ours), ours) == (type(theirs), theirs)


def play_alike(ours, theirs, steps):
    """Returns how many episodes ended."""
    assert_same(ours.reset(), theirs.reset())
    endings = 0
    for actions in np.random.default_rng(0).integers(5, size=(steps, GAMES)):
        assert_same(ours.unwrapped.reset_infos, theirs.unwrapped.reset_infos)
        result = ours.step(actions)
        assert_same(result, theirs.step(actions))
        endings += result[2].sum()
    return endings


def seeded(*vec_envs):
    for envs in vec_envs:
        envs.seed(7)
    return vec_envs


def learn(model, steps):
    before = copy.deepcopy(model.policy.state_dict())
    after = model.learn(steps).policy.state_dict()
    assert all(weights.isfinite().all() for weights in after.values())
    assert not all(torch.equal(before[name], after[name]) for name in before)
    return model


@pytest.mark.parametrize(
    "options",
    [
        {"lives": 1},
        {"episodic_life": True, "lives": 2, "noop_max": 9, "obs_type": "state"},
        {"max_num_frames_per_episode": 90, "obs_type": "grid"},
        {"max_episode_steps": 33, "obs_type": "grayscale", "stack_num": 3},
        {"events": True, "episodic_life": True, "random_start": True, "max_episode_steps": 350},
    ],
    ids=lambda options: next(iter(options)),
)
def test_equals_dummy_vec_env(game, options):
    ours, theirs = seeded(native(game, **options), dummy(game, **options))
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert play_alike(ours, theirs, 400) >= GAMES
    play_alike(ours, theirs, 20)  # An unseeded reset goes on with each game's stream.
    assert_same(ours.env_method("action_masks"), theirs.env_method("action_masks"))


@pytest.mark.parametrize("wrap", [VecMonitor, VecNormalize, lambda envs: VecFrameStack(envs, 2)])
def test_equals_dummy_vec_env_under_wrappers_that_edit_infos(game, wrap):
    pair = [wrap(make(game, max_num_frames_per_episode=60)) for make in (native, dummy)]
    assert play_alike(*seeded(*pair), 40) >= GAMES


@pytest.mark.parametrize(
    "options",
    [
        {"rng": 5, "lives": 7, "start_level": 3, "maze": 0},
        [{"rng": 9}, {"lives": 2}, {"other": 1}, {"rng": 3, "start_level": 9}, {"lives": 5}],
    ],
)
def test_options_apply_to_the_next_reset_only(game, options):
    ours, theirs = seeded(native(game, obs_type="state"), dummy(game, obs_type="state"))
    for _ in range(2):
        ours.set_options(options)
        theirs.set_options(options)
        play_alike(ours, theirs, 3)
        play_alike(ours, theirs, 3)


def test_a_changing_world_equals_dummy_vec_env(game):
    generate = native(game).batch.game.generate_maze
    options = {"maze": [generate(seed) for seed in range(7)], "maze_order": "random", "lives": 1}
    pair = seeded(*(make(game, max_episode_steps=20, **options) for make in (native, dummy)))
    play_alike(*pair, 50)
    for envs in pair:
        assert envs.env_method("configure", start_level=6, maze=4, indices=[1, 3]) == [None, None]
        envs.env_method("configure", maze_weights=[1, 0, 0, 0, 0, 0, 1])
    play_alike(*pair, 50)
    infos = pair[0].reset_infos
    assert [(info["level"], info["maze"] % 6) for info in infos[:2]] == [(1, 0), (6, 4)]
    with pytest.raises(ValueError, match="whole batch"):
        pair[0].env_method("configure", maze_weights=[1] * 7, indices=0)

    snapshot = pair[0].env_method("clone_state", indices=4)[0]
    assert_same(*(e.env_method("restore_state", snapshot, seed=3, indices=[0, 2]) for e in pair))
    assert_same(*(envs.env_method("clone_state") for envs in pair))


def test_get_attr_gives_each_games_own_values():
    mazes = [pacenv.mazes.generate(seed) for seed in range(2)]
    shared = {"max_episode_steps": 9, "render_mode": "rgb_array"}
    ours = NativeVecEnv(ARCADE, 3, start_level=[1, 2, 3], maze=mazes, **shared)
    theirs = DummyVecEnv(
        [
            partial(gym.make, ARCADE, start_level=i + 1, maze=mazes[i % 2], **shared)
            for i in range(3)
        ]
    )
    for envs in seeded(ours, theirs):
        envs.reset()
    for name in ("options", "game", "metadata", "action_space", "players", "np_random_seed"):
        assert ours.get_attr(name) == theirs.get_attr(name), name
    for name, read in {
        "spec": lambda spec: (spec.id, spec.kwargs, spec.max_episode_steps),
        "np_random": lambda generator: generator.random(),
        "action_masks": lambda method: method(),
    }.items():
        assert_same(*([*map(read, envs.get_attr(name))] for envs in (ours, theirs)))
    for name in ("num_envs", "single_action_space", "autoreset_mode"):
        assert ours.has_attr(name) == theirs.has_attr(name)


def test_results_outlive_later_steps_even_if_read_late(game):
    pair = seeded(native(game, events=True), dummy(game, events=True))
    actions = np.random.default_rng(0).integers(5, size=(50, GAMES))
    ours, theirs = ([envs.reset(), *map(envs.step, actions)] for envs in pair)
    assert_same(ours[::-1], theirs[::-1])


def test_editing_an_info_changes_no_later_one():
    envs = NativeVecEnv(ARCADE, 2, events=True)
    envs.reset()
    info = envs.step([0, 0])[3][0]
    info["lives"] = info["events"]["death"] = info["mark"] = 99
    later = envs.step([0, 0])[3][0]
    assert (later["lives"], later["events"]["death"], "mark" in later) == (3, 0, False)


def test_infos_keep_edits_like_a_list():
    envs = NativeVecEnv(ARCADE, 3, max_num_frames_per_episode=4)
    envs.reset()
    infos = envs.step(np.zeros(3, int))[3]
    infos[2]["mark"] = 1
    infos[0] = {"replaced": True}
    assert (infos[-1]["mark"], infos[0], len(infos[1:])) == (1, {"replaced": True}, 2)
    assert pickle.loads(pickle.dumps(infos))[2]["mark"] == 1
    with pytest.raises(IndexError):
        infos[3]


@pytest.mark.parametrize("frame_limit", [None, 700])
def test_with_episodic_life_no_return_merges_two_games(game, frame_limit):
    envs = VecMonitor(native(game, episodic_life=True, max_num_frames_per_episode=frame_limit))
    envs.seed(0)
    envs.reset()
    reported, games = np.zeros(GAMES), 0
    for actions in np.random.default_rng(0).integers(5, size=(2000, GAMES)):
        _, _, dones, infos = envs.step(actions)
        for slot in np.flatnonzero(dones):
            info = infos[slot]
            reported[slot] += info["episode"]["r"]
            assert reported[slot] == info["score"]
            if envs.unwrapped.reset_infos[slot]["score"] == 0:
                reported[slot], games = 0, games + 1
    assert games >= 2 * GAMES


def test_attributes_methods_and_pictures_are_per_game(game):
    ours, theirs = seeded(*(make(game, render_mode="rgb_array") for make in (native, dummy)))
    play_alike(ours, theirs, 30)
    snapshot = ours.env_method("clone_state", indices=4)[0]

    def use(envs):
        envs.set_attr("note", "kept", indices=[1])
        return [
            envs.get_attr("note", 1),
            envs.get_attr("render_mode", [0, -1]),
            envs.get_attr("action_space"),
            [envs.has_attr(name) for name in ("action_masks", "note", "absent")],
            envs.env_is_wrapped(gym.wrappers.ClipReward, [0, 2]),
            envs.env_method("restore_state", snapshot, indices=[0, 2]),
            envs.env_method("inspect", indices=[2, 1]),
            envs.render(),
        ]

    assert_same(use(ours), use(theirs))
    with pytest.raises(AttributeError, match="absent"):
        ours.env_method("absent")


@pytest.mark.parametrize("option", [{"copy": False}, {"autoreset_mode": "NextStep"}])
def test_options_that_would_corrupt_training_are_refused(option):
    with pytest.raises(TypeError, match=f"{next(iter(option))} cannot be chosen"):
        NativeVecEnv(ARCADE, 2, **option)


def test_ppo_logs_episodes_and_evaluates_as_on_dummy_vec_env(game):
    envs = VecMonitor(native(game, max_num_frames_per_episode=100))
    model = learn(PPO("MlpPolicy", envs, **SHORT_PPO), 200)
    assert len(model.ep_info_buffer) >= GAMES
    pair = seeded(*(VecMonitor(make(game, lives=1)) for make in (native, dummy)))
    ours, theirs = (evaluate_policy(model, each, 8, return_episode_rewards=True) for each in pair)
    assert len(ours[0]) == 8
    assert ours == theirs


def test_dqn_fills_its_buffer_as_on_dummy_vec_env(game):
    def buffer(make):
        envs = make(game, max_num_frames_per_episode=100)
        model = DQN("MlpPolicy", envs, buffer_size=500, learning_starts=50, seed=0, device="cpu")
        return learn(model, 300).replay_buffer

    ours, theirs = buffer(native), buffer(dummy)
    assert ours.timeouts.any()
    for name in ("observations", "next_observations", "actions", "rewards", "dones", "timeouts"):
        assert_same(getattr(ours, name), getattr(theirs, name))


def test_maskable_ppo_takes_only_allowed_actions(game):
    envs = VecMonitor(native(game, lives=1))
    model = learn(MaskablePPO("MlpPolicy", envs, **SHORT_PPO), 200)
    masks = model.rollout_buffer.action_masks.reshape(-1, 5)
    actions = model.rollout_buffer.actions.ravel().astype(int)
    assert not masks.all()
    assert masks[np.arange(len(masks)), actions].all()
    assert len(maskable.evaluate_policy(model, envs, GAMES, return_episode_rewards=True)[0]) == 5


def test_maskable_ppo_can_steer_ghosts_too():
    envs = NativeVecEnv(ARCADE, GAMES, ghosts={"inky": "player"})
    model = learn(MaskablePPO("MlpPolicy", envs, **SHORT_PPO), 80)
    assert model.predict(envs.reset())[0].shape == (GAMES, 2)


@pytest.mark.parametrize("stack_num", [1, 4])
def test_cnn_policy_learns_from_grayscale(game, stack_num):
    envs = native(game, obs_type="grayscale", stack_num=stack_num, max_num_frames_per_episode=40)
    assert envs.observation_space.shape == (stack_num, 84, 84)
    learn(PPO("CnnPolicy", envs, **SHORT_PPO), 80)


def test_the_example_trains_saves_and_evaluates(run_example, tmp_path):
    output = run_example(
        "sb3_ppo.py",
        *("--games", 16, "--steps", 1024, "--evaluation-games", 4, "--save", "model.zip"),
    )
    assert float(output.rpartition("unseen games:")[2]) > 0
    assert PPO.load(tmp_path / "model.zip").num_timesteps == 1024
