"""The viewer's timeline must show exactly the games that the environment plays."""

import gymnasium as gym
import numpy as np
import pytest

pytest.importorskip("pygame")

from pacenv.viewer.app import new_games
from pacenv.viewer.timeline import DEATH, OVER, Timeline


def random_actions(steps, games, seed=0):
    return np.random.default_rng(seed).integers(5, size=(steps, games))


def test_seeking_finds_every_step_across_restarts(game):
    name, options = game
    envs = gym.make_vec(name, 3, lives=1, max_num_frames_per_episode=601, **options)
    timeline = new_games(envs, seed=4)()
    actions = random_actions(400, 3)
    timeline.extend(actions[:150])
    timeline.extend(actions[150:])
    history = []
    for row in actions:
        _, rewards, terminated, truncated, _ = envs.step(row)
        history.append((envs.clone_state(), rewards, terminated | truncated))
    assert len(timeline.steps_ending_in(OVER, 1)) > 1
    for step in np.random.default_rng(1).permutation(400).tolist():
        timeline.seek((step + 1) * 4)
        snapshots, rewards, over = history[step]
        assert np.array_equal(timeline.snapshots(), snapshots)
        assert timeline.last_action(1) == actions[step, 1]
        assert timeline.last_reward(1) == rewards[1]
        assert bool(timeline.just_ended(1) & OVER) == over[1]


def test_it_shows_every_frame_within_steps_forwards_and_back(game):
    name, options = game
    timeline = new_games(gym.make_vec(name, 1, lives=9, **options), seed=4)()
    timeline.extend(random_actions(300, 1))
    assert len(timeline.steps_ending_in(DEATH, 0))
    slow = gym.make(name, frameskip=1, obs_type="state", lives=9, **options).unwrapped
    slow.reset(seed=4)
    shown = []
    while not timeline.at_end:
        shown.append(timeline.snapshots())
        timeline.forward()
        slow.step(timeline.last_action(0))
        assert timeline.moment().records[0] == slow.inspect()
    for snapshots in reversed(shown):
        timeline.back()
        assert np.array_equal(timeline.snapshots(), snapshots)
    assert timeline.time == 0


@pytest.mark.parametrize("time", [0, 3, 511, 512, 513, 1024])
def test_a_new_future_replaces_the_old_and_is_what_gets_recorded(time):
    timeline = new_games(gym.make_vec("pacenv:ArcadePacman-v0", 1, lives=99), seed=1)()
    old, new = random_actions(300, 1), random_actions(200, 1, seed=1)
    timeline.extend(old)
    timeline.seek(time)
    before = timeline.copy()
    timeline.forget_future()
    kept = timeline.steps
    timeline.extend(new)
    replay = timeline.latest_replay()
    assert np.array_equal(replay.actions, np.vstack([old[:kept], new])[:, 0])
    assert replay.reproduces()
    timeline.seek(timeline.duration)
    assert np.array_equal(timeline.snapshots()[0], replay.end)
    assert np.array_equal(before.latest_replay().actions, old[:, 0])


def test_a_later_game_becomes_a_replay_of_its_own(game):
    name, options = game
    timeline = new_games(gym.make_vec(name, 1, max_num_frames_per_episode=40, **options), 0)()
    timeline.extend(random_actions(17, 1))  # Ten steps, one that restarts, and six.
    replay = timeline.latest_replay()
    assert (replay.seed, len(replay.actions)) == (None, 6)
    assert replay.reproduces()
    assert np.array_equal(Timeline.of_replay(replay).last_snapshots(), timeline.last_snapshots())
