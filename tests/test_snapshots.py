"""Snapshots, copies, pickles and rollouts."""

import copy
import pickle

import gymnasium as gym
import numpy as np
import pytest
from playing import (
    BRISK,
    INSTRUCTION_SETS,
    assert_same,
    columns,
    in_new_process,
    play,
    random_actions,
    started,
)

import pacenv

ARCADE = "pacenv:ArcadePacman-v0"

# Whatever a snapshot forgot would show under these.
STREAM = slice(8, 16)  # The bytes that hold the stream of future games.
DEMANDING = BRISK | {
    "repeat_action_probability": 0.95,
    "episodic_life": True,
    "max_num_frames_per_episode": 2000,
    "max_episode_steps": 25,
    "noop_max": 7,
    "stack_num": 2,
}


def future(envs, steps=60):
    return play(envs, random_actions(steps, envs.num_envs, seed=1))


def test_a_restored_game_continues_identically(make_vec, autoreset_mode):
    envs = started(make_vec(70, autoreset_mode=autoreset_mode, **DEMANDING), steps=40)
    snapshots = envs.clone_state()
    expected = future(envs)
    for target in (envs, make_vec(70, autoreset_mode=autoreset_mode, **DEMANDING)):
        target.restore_state(snapshots)
        assert_same(target.clone_state(), snapshots)
        assert_same(future(target), expected)


def test_everything_is_right_straight_after_restoring(make_vec, obs_type):
    options = BRISK | {"obs_type": obs_type, "stack_num": 2, "render_mode": "rgb_array"}
    envs, other = started(make_vec(6, **options), steps=15), started(make_vec(6, **options), 9, 30)
    observations = envs.step([0] * 6)[0]
    assert_same(other.restore_state(envs.clone_state()), observations)
    assert_same(other.action_masks(), envs.action_masks())
    assert_same(other.inspect(), envs.inspect())
    assert_same(other.render(), envs.render())


def test_rows_can_be_saved_and_restored_in_any_order(make_vec, tmp_path):
    envs = started(make_vec(70, **DEMANDING), steps=30)
    np.save(tmp_path / "games.npy", envs.clone_state())
    actions, rows = random_actions(60, 70), np.arange(50) * 37 % 70
    expected = columns(play(envs, actions))
    other = make_vec(50, **DEMANDING)
    other.restore_state(np.asfortranarray(np.load(tmp_path / "games.npy")[rows]))
    assert_same(
        columns(play(other, actions[:, rows])), {k: v[:, rows] for k, v in expected.items()}
    )


def test_one_row_fans_out_to_thousands_of_slots(make_vec, make_env):
    env, envs = make_env(), make_vec(3000)
    env.reset(seed=0)
    env.rollout([2] * 10)
    snapshot = env.clone_state()
    for form in (snapshot, snapshot[None], np.broadcast_to(snapshot, (3000, len(snapshot)))):
        envs.restore_state(form)
        observations = envs.step(np.arange(3000) % 5)[0]
        for action in range(5):
            env.restore_state(snapshot)
            assert (observations[action::5] == env.step(action)[0]).all()


@pytest.mark.parametrize("slots", [[3, 1], np.arange(4) % 2 == 1, 2, []], ids=str)
def test_restoring_some_slots_leaves_the_others_alone(make_vec, slots):
    envs = started(make_vec(4), steps=5)
    expected, rows = envs.clone_state(), started(make_vec(4), 9, 9).clone_state()[slots]
    streams = expected[:, STREAM].copy()
    expected[slots] = rows
    expected[:, STREAM] = streams
    observations = envs.restore_state(rows, slots)
    assert_same(envs.clone_state(), expected)
    assert_same(observations, make_vec(4).restore_state(expected))


def test_snapshots_move_between_stack_depths(make_vec):
    deep, flat = started(make_vec(2, stack_num=3), steps=5), make_vec(2)
    newest = deep.step([0, 0])[0][:, -1]
    assert_same(flat.restore_state(deep.clone_state()), newest)
    assert_same(deep.restore_state(flat.clone_state()), np.stack([newest] * 3, axis=1))


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_snapshot_of_an_ended_episode_is_followed_by_a_reset(make_vec, mode):
    ended = started(make_vec(1, obs_type="state", max_episode_steps=1), steps=1)
    envs = make_vec(1, obs_type="state", autoreset_mode=mode)
    envs.restore_state(ended.clone_state())
    assert_same(envs.step([0]), ended.step([0]))


def test_the_state_observation_is_markov(make_vec):
    """A game that gets another's state, and keeps all else of its own, plays as the other does."""
    options = {"obs_type": "state", "frameskip": 8, "lives": 99, "repeat_action_probability": 0}
    envs, other = started(make_vec(70, **options), steps=99), started(make_vec(70, **options), 500)
    states, snapshots = envs.step([0] * 70)[0], other.clone_state()
    snapshots[:, -states.shape[1] :] = states
    other.restore_state(snapshots)
    assert_same(future(other, 200), future(envs, 200))


# --- Copies and pickles ---


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_keep_the_games_and_are_independent(game, make_vec, duplicate):
    envs = started(make_vec(5, **DEMANDING | {"lives": [1, 2, 3, 4, 5]}), steps=20)
    twin = duplicate(envs)
    assert twin.observation_space == envs.observation_space
    assert_same(future(twin), future(envs))

    env = gym.make(game[0], **game[1])
    assert_same(duplicate(env).reset(seed=0), env.reset(seed=0))
    env.step(2)
    twin = duplicate(env)
    assert_same(*([each.step(action) for action in (1, 3, 4)] for each in (twin, env)))


def test_a_copy_ignores_later_changes_to_the_callers_options(make_vec):
    lives, rewards = [1, 2], {"step": 1}
    envs = started(make_vec(2, lives=lives, rewards=rewards, max_episode_steps=2))
    lives[0], rewards["step"] = 9, 9
    assert_same(future(copy.deepcopy(envs), 5), future(envs, 5))


def test_a_pickle_holds_its_maze_and_not_the_file_name(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_text(pacenv.mazes.generate(1))
    envs = started(gym.make_vec(ARCADE, 2, maze=path), steps=5)
    pickled = pickle.dumps(envs)
    path.unlink()
    assert_same(future(pickle.loads(pickled)), future(envs))


def test_a_pickle_grows_with_the_games_and_not_their_pictures(make_vec):
    small, large = (len(pickle.dumps(started(make_vec(n, obs_type="rgb")))) for n in (1, 101))
    assert large - small < 100 * 1000


def futures(batches):
    return [future(envs, 30) for envs in batches]


def continue_and_return(batches):
    return futures(batches), batches


@pytest.mark.parametrize("simd", INSTRUCTION_SETS)
def test_pickles_cross_processes_and_instruction_sets(games, simd):
    batches = [started(gym.make_vec(name, 70, **own | DEMANDING), steps=30) for name, own in games]
    played, returned = in_new_process(continue_and_return, batches, PACENV_SIMD=simd)
    assert_same(played, futures(batches))
    assert_same(futures(returned), futures(batches))


# --- Snapshots that are not ours ---


def with_byte(snapshots, index, value):
    snapshots = snapshots.copy()
    snapshots[-1, index] = value
    return snapshots


@pytest.mark.parametrize(
    ("damage", "error", "message"),
    [
        (lambda s: with_byte(s, 0, 0), ValueError, "snapshot 2: it is not a snapshot of this game"),
        (lambda s: with_byte(s, 4, 99), ValueError, "format version is unknown"),
        (lambda s: with_byte(s, 5, 99), ValueError, "format version is unknown"),
        (lambda s: with_byte(s, 6, 2), ValueError, "length is wrong"),
        (lambda s: with_byte(s, slice(30, None), 255), ValueError, "cannot restore snapshot 2"),
        (lambda s: s[:, :-1], ValueError, "length is wrong"),
        (lambda s: s[:, :0], ValueError, "not a snapshot"),
        (lambda s: s[:2], ValueError, r"shape \(3, bytes\)"),
        (lambda s: s[None], ValueError, r"shape \(3, bytes\)"),
        (lambda s: np.broadcast_to(s[0, 0], 10**12), ValueError, "longer than any snapshot"),
        (lambda s: s.astype(int), TypeError, "must be uint8"),
        (lambda s: None, TypeError, "must be uint8"),
    ],
)
def test_bad_snapshots_are_refused_and_restore_no_row(make_vec, damage, error, message):
    envs = started(make_vec(3))
    bad = damage(envs.clone_state())
    before = started(envs, 5, steps=5).clone_state()
    with pytest.raises(error, match=message):
        envs.restore_state(bad)
    assert_same(envs.clone_state(), before)


@pytest.mark.parametrize(
    ("slots", "error", "message"),
    [
        ([0, 3], ValueError, "slots must be from 0 to 2"),
        ([0, -1], ValueError, "slots must be from 0 to 2"),
        ([0.0, 1.0], TypeError, "slots must be a list of integers"),
        ([True, True], TypeError, r"a mask of shape \(3,\)"),
        ([0, 1, 2], ValueError, r"snapshots must have shape \(3, bytes\)"),
    ],
)
def test_bad_slots_are_refused(slots, error, message):
    envs = started(gym.make_vec(ARCADE, 3))
    with pytest.raises(error, match=message):
        envs.restore_state(envs.clone_state()[:2], slots)


def test_snapshots_of_another_game_or_maze_are_refused():
    snapshot = started(gym.make_vec(ARCADE, 1)).clone_state()
    with pytest.raises(ValueError, match="not a snapshot of this game"):
        gym.make_vec("pacenv:Munchkin-v0", 1).restore_state(snapshot)
    with pytest.raises(ValueError, match="its maze is not one of"):
        gym.make_vec(ARCADE, 1, maze=pacenv.mazes.generate(1)).restore_state(snapshot)


def test_damage_to_any_byte_is_refused_or_harmless(make_vec):
    rng = np.random.default_rng(0)
    sound = started(make_vec(16, **BRISK), steps=20).clone_state()
    judge, accepted = make_vec(1), []
    for index in range(sound.shape[1]):
        for value in (0, 1, 127, 128, 255, *rng.integers(256, size=3)):
            damaged = with_byte(sound[[rng.integers(16)]], index, value)
            try:
                judge.restore_state(damaged)
            except ValueError:
                continue
            accepted.append(damaged[0])
    assert 0 < len(accepted) < 8 * sound.shape[1]

    for obs_type in ("features", "grid", "grayscale"):
        envs = make_vec(len(accepted), obs_type=obs_type, **BRISK)
        assert envs.restore_state(np.stack(accepted)) in envs.observation_space
        for actions in random_actions(3, len(accepted)):
            envs.rollout([actions] * 4)
            assert envs.step(actions)[0] in envs.observation_space
            assert envs.action_masks().any(axis=1).all()


# --- Rollouts ---


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("num_threads", [1, 2])
def test_rollout_equals_steps(make_vec, mode, num_threads):
    options = DEMANDING | {"autoreset_mode": mode, "rewards": {"score": 0.1, "step": -1}}
    stepped = started(make_vec(130, **options))
    rolled = started(make_vec(130, num_threads=num_threads, **options))
    actions = random_actions(200, 130)  # Long enough to be played in several stretches.
    table = columns(play(stepped, actions))
    assert_same(
        rolled.rollout(np.asfortranarray(actions)),
        (table["rewards"], table["terminated"], table["truncated"]),
    )
    assert_same(rolled.clone_state(), stepped.clone_state())
    assert_same(future(rolled, 2), future(stepped, 2))


def test_without_autoreset_ended_games_sit_out_a_rollout(make_vec, make_env):
    options = {"max_num_frames_per_episode": 8, "rewards": {"step": 1}}
    envs, env = started(make_vec(1, autoreset_mode="Disabled", **options)), make_env(**options)
    env.reset(seed=0)
    rewards, terminated, truncated = env.rollout([2, 2, 2, 2])
    assert (rewards.tolist(), truncated.tolist()) == ([1, 1, 0, 0], [False, True, False, False])
    assert_same(
        envs.rollout([[2]] * 4), (rewards[:, None], terminated[:, None], truncated[:, None])
    )


def test_a_rollout_of_no_steps_changes_nothing(make_vec):
    envs = started(make_vec(2))
    before = envs.clone_state()
    assert [array.shape for array in envs.rollout(np.zeros((0, 2), int))] == [(0, 2)] * 3
    assert_same(envs.clone_state(), before)


@pytest.mark.parametrize(
    ("rows", "slots"),
    [(0, None), ([0, 1, 1], None), ([0, 1], [2, 0]), ([0, 1, 2], [0, 0, 1])],
    ids=["one row", "shared streams", "some slots", "a slot twice"],
)
def test_slots_keep_their_own_future_games(make_vec, rows, slots):
    envs, untouched = started(make_vec(3)), started(make_vec(3))
    envs.restore_state(started(make_vec(3), seed=9).clone_state()[rows], slots)
    envs.reset(), untouched.reset()
    assert_same(envs.clone_state(), untouched.clone_state())


@pytest.mark.parametrize("slots", [None, [2, 0, 1]])
def test_restoring_every_slot_from_its_own_stream_takes_over_the_future_games(make_vec, slots):
    envs, source = make_vec(3), started(make_vec(3), seed=9)
    envs.restore_state(source.clone_state()[slots or ...], slots)
    envs.reset(), source.reset()
    assert_same(envs.clone_state(), source.clone_state())


def test_a_seed_gives_each_restored_slot_the_luck_of_its_own_number(make_vec, make_env):
    envs, env = started(make_vec(70), steps=3), make_env()
    expected = envs.clone_state()
    envs.restore_state(expected[0], [69, 3], seed=100)
    envs.restore_state(expected[0], [40], seed=[5])
    for slot, seed in ((69, 169), (3, 103), (40, 5)):
        env.restore_state(expected[0], seed=seed)
        expected[slot] = env.clone_state()
    assert_same(envs.clone_state(), expected)


def test_a_ghost_moved_by_its_bytes_is_refused():
    env = gym.make(ARCADE).unwrapped
    env.reset(seed=0)
    snapshot = env.clone_state()
    snapshot[30:].view(env.state_dtype)[["blinky_x", "blinky_y"]] = (67, 52)
    with pytest.raises(ValueError, match="cannot restore snapshot 0"):
        env.restore_state(snapshot)
