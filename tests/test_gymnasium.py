"""The batch and the single environment are what Gymnasium expects them to be."""

import inspect
import warnings
from types import MappingProxyType

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec, load_env_creator
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv
from gymnasium.vector.utils import batch_space
from gymnasium.wrappers import vector as wrappers
from playing import BRISK, assert_same, columns, play, random_actions, started

from pacenv import arcade, mazes, munchkin
from pacenv.options import BatchOptions, Keywords, Options
from pacenv.vector import BatchEnv

ARCADE = "pacenv:ArcadePacman-v0"

EPISODES = {
    "terminated": BRISK,
    "truncated": {"max_num_frames_per_episode": 50, "noop_max": 9},
    "episodic": BRISK | {"episodic_life": True, "max_num_frames_per_episode": 2000},
}


def assert_play_alike(ours, theirs, steps):
    """Returns the number of episodes that ended."""
    assert_same(ours.reset(seed=7), theirs.reset(seed=7))
    actions = random_actions(steps, ours.num_envs)
    results = play(ours, actions)
    assert_same(results, play(theirs, actions))
    return sum(np.sum(step[2] | step[3]) for step in results)


@pytest.mark.parametrize("options", EPISODES.values(), ids=EPISODES.keys())
def test_batch_equals_sync_vector_env(make_vec, make_env, autoreset_mode, options):
    ours = make_vec(5, autoreset_mode=autoreset_mode, **options)
    theirs = SyncVectorEnv([lambda: make_env(**options)] * 5, autoreset_mode=autoreset_mode)
    assert assert_play_alike(ours, theirs, 150) >= 5


def test_every_observation_equals_sync_vector_env(make_vec, make_env, autoreset_mode, obs_type):
    options = {"obs_type": obs_type, "max_num_frames_per_episode": 18, "stack_num": 2}
    ours = make_vec(2, autoreset_mode=autoreset_mode, **options)
    theirs = SyncVectorEnv([lambda: make_env(**options)] * 2, autoreset_mode=autoreset_mode)
    assert assert_play_alike(ours, theirs, 8) == 2


def test_max_episode_steps_equals_the_time_limit_wrapper(make_vec):
    ours = make_vec(3, max_episode_steps=7)
    theirs = make_vec(3, max_episode_steps=7, vectorization_mode="sync")
    assert assert_play_alike(ours, theirs, 24) == 9


def test_batch_equals_async_vector_env(make_vec):
    theirs = make_vec(2, vectorization_mode="async", **BRISK)
    try:
        assert isinstance(theirs, AsyncVectorEnv)
        assert assert_play_alike(make_vec(2, **BRISK), theirs, 150) >= 2
    finally:
        theirs.close()


def test_masked_reset_equals_sync_vector_env_and_cancels_the_autoreset(make_vec):
    pair = [
        started(make_vec(4, max_num_frames_per_episode=12, **mode), steps=3)
        for mode in ({}, {"vectorization_mode": "sync"})
    ]
    mask = np.array([True, False, False, True])
    assert_same(*(envs.reset(seed=[5, 6, 7, None], options={"reset_mask": mask}) for envs in pair))
    ours, theirs = (play(envs, random_actions(4, 4)) for envs in pair)
    assert_same(ours, theirs)
    assert_same(ours[2][3], mask)


def test_reset_leaves_the_callers_options_alone(make_vec):
    options = {"reset_mask": np.array([True, False]), "someone_elses": 1}
    started(make_vec(2)).reset(options=options)
    assert list(options) == ["reset_mask", "someone_elses"]


def test_env_checker_passes_without_a_warning(make_env, obs_type):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make_env(obs_type=obs_type), skip_render_check=True)


def test_env_checker_passes_in_every_render_mode(make_env, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    check_env(make_env(render_mode="rgb_array"))


def test_make_vec_gives_the_native_batch_with_its_metadata(make_vec, autoreset_mode):
    envs = make_vec(3, autoreset_mode=autoreset_mode.value, frameskip=2)
    other = make_vec(3)
    assert isinstance(envs, BatchEnv)
    assert envs.metadata["autoreset_mode"] is envs.autoreset_mode is autoreset_mode
    assert other.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert (envs.metadata["render_fps"], other.metadata["render_fps"]) == (30, 15)


def test_spec_makes_the_same_batch_again(make_vec):
    envs = make_vec(3, **BRISK)
    assert assert_play_alike(envs, gym.make_vec(envs.spec), 150) >= 3


def test_spaces_are_batched_and_hold_what_is_played(make_vec, obs_type):
    envs = make_vec(3, obs_type=obs_type)
    assert envs.single_action_space == gym.spaces.Discrete(5)
    assert envs.action_space == batch_space(envs.single_action_space, 3)
    assert envs.observation_space == batch_space(envs.single_observation_space, 3)
    assert envs.observation_space.sample() in envs.observation_space
    assert envs.reset(seed=0)[0] in envs.observation_space
    assert envs.step(envs.action_space.sample())[0] in envs.observation_space


def test_single_env_returns_plain_python_values(make_env):
    env = make_env()
    _, first_info = env.reset(seed=0)
    _, reward, terminated, truncated, info = env.step(0)
    assert [type(value) for value in (reward, terminated, truncated)] == [float, bool, bool]
    for given in (first_info, info):
        assert {key: type(given[key]) for key in given} == {
            "score": int,
            "lives": int,
            "level": int,
        }
    assert env.get_action_meanings() == ["NOOP", "UP", "RIGHT", "LEFT", "DOWN"]


def test_render_gives_each_games_rgb_observation(make_vec, make_env):
    envs = started(make_vec(3, render_mode="rgb_array"), steps=9)
    screens = started(make_vec(3, obs_type="rgb"), steps=9).step([0] * 3)[0]
    envs.step([0] * 3)
    assert_same(envs.render(), tuple(screens))

    env = make_env(render_mode="rgb_array", obs_type="rgb")
    assert_same(env.reset(seed=0)[0], env.render())


def test_render_without_a_mode_warns(make_vec):
    with pytest.warns(UserWarning, match="render_mode"):
        assert started(make_vec(1)).render() is None


def test_episode_statistics_report_each_games_score(make_vec):
    envs = wrappers.RecordEpisodeStatistics(make_vec(8, **BRISK))
    envs.reset(seed=0)
    ends = [step[4] for step in play(envs, random_actions(150, 8)) if "episode" in step[4]]
    assert ends
    for info in ends:
        ended = info["_episode"]
        assert np.array_equal(info["episode"]["r"][ended], info["score"][ended])


@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.NormalizeObservation,
        wrappers.NormalizeReward,
        wrappers.FlattenObservation,
        wrappers.DictInfoToList,
        lambda envs: wrappers.ClipReward(envs, 0, 1),
        lambda envs: wrappers.TransformReward(envs, np.log1p),
        lambda envs: wrappers.ReshapeObservation(envs, (1, *envs.single_observation_space.shape)),
    ],
)
def test_vector_wrappers_work_as_on_sync_vector_env(make_vec, wrap):
    ours, theirs = (wrap(make_vec(2, **BRISK, **m)) for m in ({}, {"vectorization_mode": "sync"}))
    assert_play_alike(ours, theirs, 60)


def test_single_wrappers_work(make_env):
    env = make_env(obs_type="rgb", **BRISK)
    env = gym.wrappers.RecordEpisodeStatistics(gym.wrappers.GrayscaleObservation(env))
    env.reset(seed=0)
    terminated = False
    while not terminated:
        observation, _, terminated, _, info = env.step(0)
    assert observation in env.observation_space
    assert info["episode"]["r"] == info["score"]


def test_stack_equals_frame_stack_observation(make_vec, make_env, autoreset_mode, obs_type):
    options = {"obs_type": obs_type, "max_num_frames_per_episode": 20}
    ours = make_vec(2, stack_num=3, autoreset_mode=autoreset_mode, **options)
    theirs = SyncVectorEnv(
        [lambda: gym.wrappers.FrameStackObservation(make_env(**options), 3)] * 2,
        autoreset_mode=autoreset_mode,
    )
    assert ours.single_observation_space == theirs.single_observation_space
    assert assert_play_alike(ours, theirs, 12) == 4


def test_stack_restarts_in_each_slot_by_itself(make_vec, make_env, autoreset_mode):
    options = BRISK | {"episodic_life": True}
    ours = make_vec(4, stack_num=4, autoreset_mode=autoreset_mode, **options)
    theirs = SyncVectorEnv(
        [lambda: gym.wrappers.FrameStackObservation(make_env(**options), 4)] * 4,
        autoreset_mode=autoreset_mode,
    )
    assert assert_play_alike(ours, theirs, 100) >= 4


def test_every_observation_type_shows_the_same_game(make_vec, obs_type):
    usual, other = (
        columns(play(started(make_vec(2, obs_type=kind, **BRISK)), random_actions(40, 2)))
        for kind in ("features", obs_type)
    )
    assert_same(usual | {"obs": None}, other | {"obs": None})


def test_several_players_have_the_batched_action_space():
    envs = gym.make_vec(ARCADE, 3, ghosts="player")
    assert envs.action_space == batch_space(envs.single_action_space, 3)
    envs.reset()
    assert len(envs.step(envs.action_space.sample())[1]) == 3


@pytest.mark.parametrize("frameskip", [1, 7, 255])
def test_render_fps_is_a_whole_number(make_env, frameskip):
    fps = make_env(frameskip=frameskip).metadata["render_fps"]
    assert type(fps) is int and fps >= 1


def test_make_vec_takes_what_make_takes(make_vec):
    envs = make_vec(2, disable_env_checker=True, max_episode_steps=-1)
    assert assert_play_alike(envs, make_vec(2), 5) == 0


def test_specs_take_options_of_every_type(tmp_path):
    (path := tmp_path / "maze.txt").write_text(mazes.generate(0))
    options = {
        "maze": (path, "arcade"),
        "maze_order": np.str_("random"),
        "ghosts": np.array(["bfs", "none", "arcade", "random"]),
        "rewards": MappingProxyType({"dot": np.float32(2)}),
        "frameskip": np.int64(48),
        "events": np.True_,
    }
    env = gym.make(ARCADE, **options)
    for spec in (env.spec, EnvSpec.from_json(env.spec.to_json())):
        assert_same(gym.make(spec).reset(seed=1), env.reset(seed=1))
        assert_play_alike(gym.make_vec(spec, 2), gym.make_vec(ARCADE, 2, **options), 5)

    options |= {"lives": np.array([1, 2]), "start_level": range(1, 3)}
    envs = gym.make_vec(ARCADE, 2, autoreset_mode=AutoresetMode.SAME_STEP, **options)
    for spec in (envs.spec, EnvSpec.from_json(envs.spec.to_json())):
        assert assert_play_alike(gym.make_vec(spec), envs, 60) > 0


def test_lists_of_frames_equal_sync_vector_envs(make_vec, autoreset_mode):
    options = {"render_mode": "rgb_array_list", "max_episode_steps": 4}
    ours = make_vec(2, autoreset_mode=autoreset_mode, **options)
    theirs = make_vec(
        2, vectorization_mode="sync", vector_kwargs={"autoreset_mode": autoreset_mode}, **options
    )
    for steps in (2, 4, 6):
        assert_play_alike(ours, theirs, steps)
        assert_same(ours.render(), theirs.render())
    assert_same(ours.render(), ([], []))


@pytest.mark.parametrize("game_class", [arcade.Arcade, munchkin.Munchkin])
def test_constructors_show_every_option_with_its_default(game_class):
    spec = gym.spec(game_class.env_id.removeprefix("pacenv:"))
    for entry, shared in ((spec.entry_point, Options), (spec.vector_entry_point, BatchOptions)):
        shown = inspect.signature(load_env_creator(entry)).parameters
        wanted = inspect.signature(game_class.of).parameters | inspect.signature(shared).parameters
        for name, parameter in wanted.items():
            if (game_class.name, name) != ("munchkin", "lives"):  # Those depend on the mode.
                assert shown[name].default == parameter.default, name
            assert name in Keywords.__annotations__ or name in ("autoreset_mode", "copy")
