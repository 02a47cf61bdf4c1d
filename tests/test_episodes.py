"""Frame skip, sticky actions, rewards, lives, time limits, random starts and masks."""

import gymnasium as gym
import numpy as np
import pytest
from playing import BRISK, assert_same, columns, play, random_actions, started

ARCADE = "pacenv:ArcadePacman-v0"
UP, RIGHT, LEFT, DOWN = 1, 2, 3, 4


def random_play(envs, steps=150):
    return columns(play(started(envs), random_actions(steps, envs.num_envs)))


def lose_a_life(env):
    terminated = False
    while not terminated:
        observation, _, terminated, _, info = env.step(LEFT)
    return observation, info


def test_a_step_holds_its_action_for_frameskip_frames(make_vec):
    actions = random_actions(8, 6)
    skipping = columns(play(started(make_vec(6, frameskip=3, obs_type="state")), actions))
    each = started(make_vec(6, frameskip=1, obs_type="state"))
    each = columns(play(each, actions.repeat(3, axis=0)))
    assert_same(skipping["obs"], each["obs"][2::3])
    assert_same(skipping["rewards"], each["rewards"].reshape(8, 3, 6).sum(axis=1))


def test_a_step_stops_when_the_round_ends(make_env):
    ends = []
    for frameskip in (1, 255):
        env = make_env(frameskip=frameskip, lives=2, episodic_life=True, obs_type="state")
        env.reset(seed=0)
        ends.append(lose_a_life(env))
    assert_same(*ends)


@pytest.mark.parametrize("probability", [0, 0.25, 0.7, 1])
def test_actions_stick_as_often_as_asked(probability):
    envs = started(gym.make_vec(ARCADE, 20_000, frameskip=1, repeat_action_probability=probability))
    for frames in (1, 2):
        envs.step(np.full(20_000, RIGHT))
        stuck = np.mean(envs.inspect()["stick"] != RIGHT)
        assert stuck == pytest.approx(probability**frames, abs=0.015 if 0 < probability < 1 else 0)


def test_start_level_and_lives_may_differ_by_slot_and_outlast_autoresets(make_vec):
    envs = make_vec(3, start_level=[1, 5, 255], lives=np.array([254, 1, 2]), max_episode_steps=1)
    for info in (envs.reset(seed=0)[1], play(envs, random_actions(2, 3))[1][4]):
        assert (info["level"].tolist(), info["lives"].tolist()) == ([1, 5, 255], [254, 1, 2])


def test_info_agrees_with_inspect(make_vec):
    envs = started(make_vec(70, **BRISK), steps=20)
    info, seen = envs.step([0] * 70)[4], envs.inspect()
    for key in ("score", "lives", "level"):
        assert np.array_equal(info[key], seen[key])


def test_game_over_is_the_last_life_lost(make_vec):
    table = random_play(make_vec(20, **BRISK))
    assert table["terminated"].any()
    assert_same(table["terminated"], table["lives"] == 0)


@pytest.mark.parametrize(("frames", "steps"), [(1, 1), (4, 1), (5, 2), (12, 3), (14, 4)])
def test_time_runs_out_on_the_very_frame(make_vec, frames, steps):
    limited = started(make_vec(1, max_num_frames_per_episode=frames, obs_type="state"))
    table = columns(play(limited, [[LEFT]] * steps))
    assert table["truncated"][:, 0].tolist() == [False] * (steps - 1) + [True]
    assert not table["terminated"].any()
    unlimited = started(make_vec(1, frameskip=frames, obs_type="state"))
    assert_same(table["obs"][-1], unlimited.step([LEFT])[0])


def test_the_default_limit_is_half_an_hour_and_none_lifts_it():
    def truncations(**options):
        envs = started(gym.make_vec(ARCADE, 1, lives=254, frameskip=1, **options))
        return np.flatnonzero(envs.rollout(random_actions(110_000, 1))[2]).tolist()

    assert truncations() == [107_999]
    assert truncations(max_num_frames_per_episode=None) == []


# --- Rewards ---


def test_rewards_are_the_points_scored(make_vec):
    table = random_play(make_vec(20, lives=99, frameskip=24))
    assert table["rewards"].any()
    assert np.array_equal(table["rewards"].cumsum(axis=0), table["score"])


def test_rewards_weigh_events_and_leave_the_score_alone(make_vec):
    usual = random_play(make_vec(20, lives=99, frameskip=24))
    weights = {"score": 0.5, "death": -100, "step": -0.25}
    shaped = random_play(make_vec(20, lives=99, frameskip=24, rewards=weights))
    deaths = np.diff(usual["lives"], axis=0, prepend=99) < 0
    assert deaths.any()
    assert_same(shaped["rewards"], usual["rewards"] * 0.5 - deaths * 100 - 0.25)
    assert_same(shaped["score"], usual["score"])


def test_arcade_events_add_up_to_the_score():
    def count(event):
        envs = gym.make_vec(ARCADE, 256, lives=99, frameskip=12, rewards={event: 1})
        return started(envs).rollout(random_actions(1500, 256))[0]

    score, ghosts, fruit, cleared = map(count, ("score", "ghost", "fruit", "level_cleared"))
    rest = score - 10 * count("dot") - 50 * count("energizer") - 100 * fruit
    assert ghosts.any()
    assert fruit.any()
    first_level = cleared.cumsum(axis=0) == 0
    assert not rest[first_level & (ghosts == 0)].any()
    assert set(rest[first_level & (ghosts == 1) & (rest > 0)]) <= {200, 400, 800, 1600}


def test_clearing_a_level_is_an_event_and_clearing_the_last_ends_the_game():
    lines = gym.make(ARCADE).unwrapped.game.maze[0].replace(".", " ").replace("o", " ")
    lines = lines.splitlines()
    lines[23] = lines[23][:10] + "." + lines[23][11:]
    options = {"maze": "\n".join(lines), "rewards": {"level_cleared": 7}, "frameskip": 100}
    envs = started(gym.make_vec(ARCADE, 2, start_level=[1, 255], **options))
    _, rewards, terminated, _, info = envs.step([LEFT, LEFT])
    assert (rewards.tolist(), terminated.tolist()) == ([7, 7], [False, True])
    assert info["level"].tolist() == [2, 255]


def test_clipping_keeps_the_sign_of_the_sum(make_vec):
    options = BRISK | {"rewards": {"score": 0.01, "death": -1000}}
    plain, clipped = (
        random_play(make_vec(20, reward_clipping=flag, **options)) for flag in (False, True)
    )
    assert set(clipped["rewards"].flat) == {-1, 0, 1}
    assert_same(clipped["rewards"], np.sign(plain["rewards"]))


def test_the_autoreset_step_earns_nothing(make_vec):
    table = random_play(make_vec(1, rewards={"step": -1}, max_episode_steps=2), 6)
    assert table["rewards"][:, 0].tolist() == [-1, -1, 0, -1, -1, 0]


# --- episodic_life ---


def test_episodic_life_only_cuts_the_same_games_into_lives(make_vec):
    options = BRISK | {"autoreset_mode": "SameStep", "obs_type": "state"}
    whole, cut = (random_play(make_vec(20, episodic_life=on, **options)) for on in (False, True))
    life_lost = np.diff(whole["lives"], axis=0, prepend=2) < 0
    assert life_lost.any()
    assert whole["terminated"].any()
    assert_same(cut, whole | {"terminated": whole["terminated"] | life_lost})


@pytest.fixture
def after_a_life(make_env):
    env = make_env(episodic_life=True, lives=3, obs_type="state", noop_max=5)
    env.reset(seed=0)
    return env, *lose_a_life(env)


def test_unseeded_reset_after_a_lost_life_carries_on(after_a_life):
    env, observation, info = after_a_life
    assert info["lives"] == 2
    assert_same(env.reset(), (observation, info))


@pytest.mark.parametrize("arguments", [{"seed": 1}, {"options": {"rng": 1}}])
def test_seeded_reset_after_a_lost_life_starts_a_new_game(after_a_life, arguments):
    assert after_a_life[0].reset(**arguments)[1]["lives"] == 3


def test_reset_in_mid_life_starts_a_new_game(after_a_life):
    env = after_a_life[0]
    env.reset()
    env.step(0)
    assert env.reset()[1]["lives"] == 3


def test_a_time_out_counts_all_lives_and_starts_a_new_game(make_vec):
    options = {"lives": 99, "frameskip": 24, "max_num_frames_per_episode": 2400}
    table = random_play(make_vec(20, episodic_life=True, **options), 300)
    timed_out = table["truncated"][:-1]
    assert (table["lives"][:-1][timed_out] < 99).any()
    assert (table["lives"][1:][timed_out] == 99).all()
    assert (table["score"][1:][timed_out] == 0).all()


def test_reported_returns_never_merge_two_games(make_vec):
    batch = make_vec(8, episodic_life=True, max_num_frames_per_episode=1500, **BRISK)
    envs = gym.wrappers.vector.RecordEpisodeStatistics(batch)
    envs.reset(seed=0)
    reported, games = np.zeros(8), 0
    for _, _, _, truncated, info in play(envs, random_actions(200, 8)):
        if "episode" in info:
            reported += info["episode"]["r"]
            over = info["_episode"] & (truncated | (info["lives"] == 0))
            assert np.array_equal(reported[over], info["score"][over])
            reported[over] = 0
            games += over.sum()
    assert games >= 8


# --- noop_max ---


def test_noop_max_idles_for_0_to_that_many_frames(make_vec):
    idled = make_vec(200, noop_max=6, obs_type="state").reset(seed=0, options={"rng": 1})[0]
    plain = make_vec(1, frameskip=1, obs_type="state")
    first = plain.reset(options={"rng": 1})[0]
    by_frames = [first, *(plain.step([0])[0] for _ in range(6))]
    assert {row.tobytes() for row in idled} == {state.tobytes() for state in by_frames}


def test_even_the_longest_idling_costs_no_life(make_vec):
    _, info = make_vec(20, noop_max=10_000, lives=1).reset(seed=0)
    assert (info["lives"] >= 1).all()
    assert (info["level"] == 1).all()


# --- Masks ---


def test_masks_are_never_all_false_and_equal_the_single_envs(make_vec, make_env, autoreset_mode):
    envs, env = started(make_vec(70, autoreset_mode=autoreset_mode, **BRISK)), make_env()
    for actions in random_actions(60, 70):
        play(envs, [actions])
        masks = envs.action_masks()
        assert (masks.shape, masks.dtype) == ((70, 5), bool)
        assert masks[:, 0].all()
        env.restore_state(envs.clone_state()[69])
        assert_same(env.action_masks(), masks[69])


def test_masks_describe_the_observation_just_returned(autoreset_mode):
    envs = started(gym.make_vec(ARCADE, 70, autoreset_mode=autoreset_mode, **BRISK))
    for actions in random_actions(100, 70):
        result = play(envs, [actions])[0]
        features = result[5] if len(result) > 5 else result[0]
        assert_same(envs.action_masks()[:, [RIGHT, DOWN, LEFT, UP]], features[:, :4] == 1)
