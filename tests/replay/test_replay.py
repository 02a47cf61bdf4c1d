"""Recording games and playing them again."""

import dataclasses
import pickle
from types import MappingProxyType

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from playing import BRISK, run_python

from pacenv import mazes, replay
from pacenv.arcade import Arcade
from pacenv.env import SingleEnv
from pacenv.replay import RecordReplay

ARCADE = "pacenv:ArcadePacman-v0"


def play(env, observation, steps=100_000):
    """Plays at random until the episode ends. Returns what was seen and done, and the last info."""
    seen, done = [], []
    for action in np.random.default_rng(0).integers(5, size=(steps, *env.action_space.shape)):
        seen.append(observation)
        done.append(action)
        observation, _, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            break
    return np.array(seen), np.array(done), info


def assert_gives_back(path, seen, done, info):
    game = replay.load(path)
    observations, actions = game.arrays()
    assert np.array_equal(observations, seen)
    assert np.array_equal(actions, done)
    assert game.outcome()["score"] == info["score"]
    return game


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"frameskip": 1, "repeat_action_probability": 0, "lives": 1},
        {"stack_num": 3, "noop_max": 20, "obs_type": "state", "episodic_life": True},
        {"start_level": np.array([4]), "lives": [2], "rewards": {"death": np.float32(-1)}},
        {"max_num_frames_per_episode": np.int64(50)},
        {"frameskip": np.uint8(200), "rewards": MappingProxyType({"death": np.array(-1.0)})},
    ],
    ids=str,
)
def test_a_replay_gives_back_what_was_seen_and_done(game, options, tmp_path):
    name, own = game
    env = RecordReplay(gym.make(name, **own, **options), tmp_path / "game.replay")
    played = play(env, env.reset(seed=5)[0], steps=1500)
    env.close()
    saved = assert_gives_back(tmp_path / "game.replay", *played)
    assert (saved.seed, saved.start) == (5, None)


def test_episodes_that_no_seed_gives_begin_with_a_snapshot(tmp_path):
    env = RecordReplay(gym.make(ARCADE, episodic_life=True), tmp_path / "life.replay")
    resets = [{}, {}, {"seed": 1, "options": {"rng": 99}}]
    played = [play(env, env.reset(**arguments)[0]) for arguments in resets]
    assert [path.name for path in env.paths] == ["life.replay", "life-2.replay", "life-3.replay"]
    for path, episode in zip(env.paths, played, strict=True):
        assert assert_gives_back(path, *episode).seed is None


def test_restoring_begins_a_new_replay(tmp_path):
    env = RecordReplay(gym.make(ARCADE), tmp_path / "game.replay")
    play(env, env.reset(seed=0)[0], steps=20)
    snapshot = env.unwrapped.clone_state()
    env.step(1)
    played = play(env, env.restore_state(snapshot), steps=20)
    env.reset()
    assert len(replay.load(env.paths[0]).actions) == 21
    assert_gives_back(env.paths[1], *played)


def test_a_replay_carries_its_maze_and_minds(tmp_path):
    maze = tmp_path / "maze.txt"
    maze.write_text(mazes.generate(3))
    env = gym.make(ARCADE, maze=maze, ghosts={"inky": "muncher"}, cunning=0.5)
    env = RecordReplay(env, tmp_path / "game.replay")
    played = play(env, env.reset(seed=2**70)[0])
    maze.unlink()
    assert_gives_back(env.paths[0], *played)


def test_a_replay_carries_one_of_many_mazes_and_what_reset_chose(tmp_path):
    listed = [mazes.generate(seed) for seed in range(40)]
    env = gym.make(ARCADE, maze=listed, maze_order="random", random_start=True, extra_life=False)
    env = RecordReplay(env, tmp_path / "game.replay")
    resets = [{"seed": 3}, {}, {"seed": 4, "options": {"maze": 7, "lives": 1, "start_level": 9}}]
    for arguments in resets:
        played = play(env, env.reset(**arguments)[0])
        saved = assert_gives_back(env.paths[-1], *played)
        assert saved.game.maze == (listed[played[2]["maze"]],)
        assert saved.seed == arguments.get("seed")


def test_a_replay_carries_the_actions_of_steered_ghosts(tmp_path):
    env = RecordReplay(SingleEnv(Arcade.of(ghosts={"inky": "player"})), tmp_path / "game.replay")
    played = play(env, env.reset(seed=0)[0])
    assert assert_gives_back(env.paths[0], *played).actions.shape[1] == 2


def test_no_file_is_overwritten(tmp_path):
    (tmp_path / "game.replay").write_text("mine")
    recorders = [RecordReplay(gym.make(ARCADE), tmp_path / "game.replay") for _ in range(2)]
    for env in recorders:
        play(env, env.reset(seed=0)[0], steps=3)
        env.close()
        env.close()
    assert (tmp_path / "game.replay").read_text() == "mine"
    assert {path.name for path in tmp_path.iterdir()} == {
        "game.replay",
        "game-2.replay",
        "game-3.replay",
    }


def test_a_path_that_cannot_be_written_is_refused_before_play(tmp_path):
    with pytest.raises(FileNotFoundError, match="no such folder"):
        RecordReplay(gym.make(ARCADE), tmp_path / "missing" / "game.replay")
    with pytest.raises(FileExistsError, match="not a regular file"):
        RecordReplay(gym.make(ARCADE), tmp_path)


def test_only_single_pacenv_games_can_be_recorded(tmp_path):
    for env in (gym.make("CartPole-v1"), gym.make_vec(ARCADE, 2)):
        with pytest.raises(TypeError, match="single pacenv environment"):
            RecordReplay(env, tmp_path / "game.replay")


def test_a_rejected_action_is_not_recorded(tmp_path):
    env = RecordReplay(gym.make(ARCADE), tmp_path / "game.replay")
    env.reset(seed=0)
    env.step(np.array(2))
    with pytest.raises(ValueError, match="action"):
        env.step(7)
    env.close()
    assert replay.load(env.paths[0]).actions.tolist() == [2]


def test_it_records_the_actions_that_a_wrapper_inside_it_passes_on(tmp_path):
    inner = gym.wrappers.TransformAction(gym.make(ARCADE), lambda action: 4 - action, None)
    env = RecordReplay(inner, tmp_path / "game.replay")
    seen, done, info = play(env, env.reset(seed=0)[0])
    assert_gives_back(env.paths[0], seen, 4 - done, info)


def test_it_warns_if_the_game_is_stepped_past_it(tmp_path):
    env = RecordReplay(gym.make(ARCADE), tmp_path / "game.replay")
    observation, _ = env.reset(seed=0)
    env.unwrapped.step(1)
    with pytest.warns(UserWarning, match="does not reproduce"):
        play(env, observation)


@pytest.mark.parametrize("limit", [None, 7])
def test_every_game_is_saved_with_an_autoreset_wrapper_inside(game, limit, tmp_path):
    name, own = game
    inner = gym.wrappers.Autoreset(gym.make(name, **own, **BRISK, max_episode_steps=limit))
    env = RecordReplay(inner, tmp_path / "game.replay")
    observation, _ = env.reset(seed=0)
    for number in range(3):
        played = play(env, observation)
        assert_gives_back(env.paths[number], *played)
        observation = env.step(0)[0]
    env.close()
    assert len(env.paths) == 3


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "del env",
        "raise RuntimeError",
        "env.unwrapped.close()",
        "copy.deepcopy(env)",
        "os.fork() and os.wait()",
    ],
)
def test_the_game_under_way_is_saved_once_when_the_program_ends(ending, tmp_path):
    program = (
        "import copy, os, gymnasium, pacenv.replay\n"
        f"env = pacenv.replay.RecordReplay(gymnasium.make({ARCADE!r}), 'game.replay')\n"
        f"env.reset(seed=0); env.step(3); env.step(1)\n{ending}"
    )
    run_python("-c", program, cwd=tmp_path)
    (saved,) = map(replay.load, tmp_path.iterdir())
    assert saved.actions.tolist() == [3, 1]
    assert saved.reproduces()


@pytest.mark.parametrize("played", [False, True])
def test_ctrl_c_within_a_step_leaves_a_replay_that_reproduces(played, tmp_path):
    env = RecordReplay(gym.make(ARCADE), tmp_path / "game.replay")
    env.reset(seed=0)
    env.step(3)
    step = env.unwrapped.step

    def interrupted(action):
        if played:
            step(action)
        raise KeyboardInterrupt

    env.unwrapped.step = interrupted
    with pytest.raises(KeyboardInterrupt):
        env.step(1)
    env.close()
    assert replay.load(env.paths[0]).actions.tolist() == ([3, 1] if played else [3])


def test_a_game_whose_write_failed_is_written_with_the_next(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("no space")

    env = RecordReplay(gym.make(ARCADE), tmp_path / "game.replay")
    first = play(env, env.reset(seed=0)[0], steps=5)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        with pytest.raises(OSError, match="no space"):
            env.reset()
    assert (len(env.unsaved), list(tmp_path.iterdir())) == (1, [])
    second = play(env, env.reset(seed=1)[0], steps=9)
    env.close()
    assert_gives_back(tmp_path / "game.replay", *first)
    assert_gives_back(tmp_path / "game-2.replay", *second)


def test_a_game_too_long_for_one_file_goes_on_in_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr("pacenv.replay._recording.MAX_FRAMES", 40)
    env = RecordReplay(gym.make(ARCADE), tmp_path / "game.replay")
    play(env, env.reset(seed=0)[0], steps=15)
    env.close()
    first, second = map(replay.load, env.paths)
    assert (len(first.actions), len(second.actions)) == (10, 5)
    assert np.array_equal(first.end, second.start)


def test_its_spec_makes_it_again(tmp_path):
    env = RecordReplay(gym.make(ARCADE, lives=1), tmp_path / "game.replay")
    for spec in (env.spec, EnvSpec.from_json(env.spec.to_json())):
        again = gym.make(spec)
        assert again.spec == spec
        played = play(again, again.reset(seed=0)[0])
        assert_gives_back(again.paths[0], *played)


@pytest.fixture
def recorded(tmp_path):
    env = RecordReplay(gym.make(ARCADE, lives=1), tmp_path / "game.replay")
    play(env, env.reset(seed=0)[0])
    return replay.load(env.paths[0])


def test_a_changed_replay_does_not_reproduce(recorded):
    assert recorded.reproduces()
    for change in (
        {"seed": 1},
        {"actions": recorded.actions[:-1]},
        {"actions": np.append(recorded.actions, np.uint8(0))},
        {"actions": recorded.actions[::-1]},
    ):
        changed = dataclasses.replace(recorded, **change)
        assert not changed.reproduces()
        with pytest.raises(ValueError, match="does not reproduce"):
            changed.arrays()


def test_arrays_can_show_the_game_another_way(recorded):
    grids, actions = recorded.arrays(obs_type="grid")
    stacks, some = recorded.arrays(obs_type="grid", stack_num=2, every=4)
    assert np.array_equal(stacks[:, -1], grids[::4])
    assert np.array_equal(some, actions[::4])
    with pytest.raises(TypeError, match="frameskip"):
        recorded.arrays(frameskip=2)
    with pytest.raises(ValueError, match="every"):
        recorded.arrays(every=0)


def test_a_replay_can_be_sent_to_another_process(recorded):
    assert pickle.loads(pickle.dumps(recorded)).reproduces()


def test_pictures_show_the_screen_after_chosen_steps(recorded):
    screens, _ = recorded.arrays(obs_type="rgb")
    assert np.array_equal(list(recorded.pictures([0, 9, 9, 50])), screens[[0, 9, 9, 50]])
    for steps in ([5, 4], [-1], [len(screens) + 1]):
        with pytest.raises(ValueError, match="steps must rise"):
            list(recorded.pictures(steps))
