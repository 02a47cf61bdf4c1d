"""The viewer's timeline must show exactly the games that the environment plays."""

import gymnasium as gym
import numpy as np
import pytest

pytest.importorskip("pygame")

from pacenv import mazes
from pacenv.agents import Decision
from pacenv.viewer.app import new_games


def random_actions(steps, games, seed=0):
    return np.random.default_rng(seed).integers(5, size=(steps, games))


def extend(timeline, actions):
    for row in actions:
        timeline.append(Decision(row))


def test_seeking_finds_every_step_across_restarts(game):
    name, options = game
    envs = gym.make_vec(name, 3, lives=1, max_num_frames_per_episode=601, **options)
    timeline = new_games(envs, seed=4)()
    actions = random_actions(400, 3)
    extend(timeline, actions[:150])
    extend(timeline, actions[150:])
    history = []
    for row in actions:
        _, rewards, terminated, truncated, _ = envs.step(row)
        history.append((envs.clone_state(), rewards, terminated | truncated))
    assert len(timeline.steps_with("over", 1)) > 1
    for step in np.random.default_rng(1).permutation(400).tolist():
        timeline.seek((step + 1) * 4)
        snapshots, rewards, over = history[step]
        assert np.array_equal(timeline.snapshots(), snapshots)
        assert timeline.just_ended("over", 1) == over[1]
        timeline.back()
        assert timeline.current_step(1)[["action", "reward"]].item() == (
            actions[step, 1],
            rewards[1],
        )


def test_it_shows_every_frame_within_steps_forwards_and_back(game):
    name, options = game
    timeline = new_games(gym.make_vec(name, 1, lives=9, **options), seed=4)()
    extend(timeline, random_actions(300, 1))
    assert len(timeline.steps_with("death", 0))
    slow = gym.make(name, frameskip=1, obs_type="state", lives=9, **options).unwrapped
    slow.reset(seed=4)
    shown = []
    while not timeline.at_end:
        shown.append(timeline.snapshots())
        slow.step(timeline.current_step(0)["action"])
        timeline.forward()
        assert timeline.core.inspect(timeline.snapshots())[0] == slow.inspect()
    for snapshots in reversed(shown):
        timeline.back()
        assert np.array_equal(timeline.snapshots(), snapshots)
    assert timeline.time == 0


@pytest.mark.parametrize("time", [0, 3, 511, 512, 513, 1024])
def test_a_new_future_replaces_the_old_and_is_what_gets_recorded(time):
    timeline = new_games(gym.make_vec("pacenv:ArcadePacman-v0", 1, lives=99), seed=1)()
    old, new = random_actions(300, 1), random_actions(200, 1, seed=1)
    extend(timeline, old)
    timeline.seek(time)
    before = timeline.copy()
    timeline.forget_future()
    kept = timeline.steps
    extend(timeline, new)
    replay = timeline.latest_replay()
    assert np.array_equal(replay.actions, np.vstack([old[:kept], new])[:, 0])
    assert replay.reproduces()
    timeline.seek(timeline.duration)
    assert np.array_equal(timeline.snapshots()[0], replay.end)
    assert np.array_equal(before.latest_replay().actions, old[:, 0])


def test_a_later_game_becomes_a_replay_of_its_own(game):
    name, options = game
    timeline = new_games(gym.make_vec(name, 1, max_num_frames_per_episode=40, **options), 0)()
    extend(timeline, random_actions(17, 1))  # Ten steps, one that restarts, and six.
    replay = timeline.latest_replay()
    assert (replay.seed, len(replay.actions)) == (None, 6)
    assert replay.reproduces()


def test_each_game_is_recorded_with_the_maze_that_it_drew():
    pool = [mazes.generate(seed) for seed in range(8)]
    envs = gym.make_vec(
        "pacenv:ArcadePacman-v0", 1, maze=pool, maze_order="random", max_num_frames_per_episode=40
    )
    timeline, recorded = new_games(envs, seed=0)(), set()
    for seed in range(6):
        extend(timeline, random_actions(11 if seed else 10, 1, seed))
        replay = timeline.latest_replay()
        assert replay.reproduces()
        recorded |= set(replay.game.maze)
    assert len(recorded) > 1


def test_the_observation_is_the_one_that_the_agent_got(game, obs_type):
    name, options = game
    envs = gym.make_vec(name, 2, obs_type=obs_type, stack_num=3, **options)
    timeline, actions = new_games(envs, seed=1)(), random_actions(9, 2)
    extend(timeline, actions)
    for step, row in enumerate(actions[:-1], 1):
        observations = envs.step(row)[0]
        timeline.seek(4 * step + 2)
        assert np.array_equal(timeline.observation(1), observations[1])
