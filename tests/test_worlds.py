"""A new world for each game: drawn mazes, `configure`, the options of `reset`, and events."""

import copy
import pickle

import gymnasium as gym
import numpy as np
import pytest
from playing import BRISK, assert_same, columns, play, random_actions, started

from pacenv import functional, mazes, munchkin_mazes

ARCADE, MUNCHKIN = "pacenv:ArcadePacman-v0", "pacenv:Munchkin-v0"
MINDS = ["arcade", "none", "search", {"blinky": "none", "inky": "remake"}, "muncher", "random"]


@pytest.fixture
def pool(game):
    generate = mazes.generate if game[0] == ARCADE else munchkin_mazes.generate
    return {"maze": [generate(seed) for seed in range(4)], "maze_order": "random"}


def test_each_game_draws_its_maze_and_plays_as_it_would_in_that_one(make_vec, make_env, pool):
    envs = make_vec(400, **pool)
    observations, info = envs.reset(seed=0)
    assert np.bincount(info["maze"]).min() > 70
    assert 0.65 < np.mean(envs.reset()[1]["maze"] != info["maze"]) < 0.85
    for slot in range(4):
        alone = make_env(maze=pool["maze"][info["maze"][slot]])
        assert_same(alone.reset(seed=slot)[0], observations[slot])


def test_a_restored_game_reports_its_maze(make_vec, pool):
    envs, other = make_vec(20, **pool), make_vec(20, **pool)
    drawn = envs.reset(seed=0)[1]["maze"]
    other.restore_state(envs.clone_state())
    assert_same(other.step([0] * 20)[4]["maze"], drawn)


def test_weights_steer_the_draws_and_a_slot_can_be_pinned(make_vec, pool):
    envs = make_vec(2000, **pool)
    envs.configure(maze_weights=[0, 3e300, 1e300, 0])
    envs.configure([5, 6], maze=[0, 3])
    drawn = envs.reset(seed=0)[1]["maze"]
    assert np.flatnonzero(drawn % 3 == 0).tolist() == [5, 6]
    assert 0.7 < np.mean(drawn == 1) < 0.8
    envs.configure(maze="random")
    assert set(envs.reset()[1]["maze"]) == {1, 2}


def test_configure_changes_only_the_next_games_of_the_chosen_slots(make_vec):
    envs, untouched = (started(make_vec(3, max_episode_steps=5), steps=2) for _ in range(2))
    envs.configure(np.array([True, False, True]), start_level=[4, 9], lives=7)
    assert_same(*(play(each, random_actions(3, 3)) for each in (envs, untouched)))
    info = envs.step([0, 0, 0])[4]
    assert info["level"].tolist() == [4, 1, 9]
    assert info["lives"][[0, 2]].tolist() == [7, 7]


def mixed_batch(**options):
    envs = gym.make_vec(ARCADE, len(MINDS), **BRISK | options)
    for slot, ghosts in enumerate(MINDS):
        envs.configure(slot, ghosts=ghosts, **{"cunning": 0.9} if ghosts == "muncher" else {})
    return envs


def test_slots_with_different_minds_each_play_the_game_that_they_would_alone():
    actions = random_actions(150, len(MINDS))
    together = columns(play(started(mixed_batch(stack_num=2)), actions))
    for slot, ghosts in enumerate(MINDS):
        own = {"ghosts": ghosts, "cunning": 0.9 if ghosts == "muncher" else None}
        alone = started(gym.make_vec(ARCADE, 1, stack_num=2, **BRISK | own), seed=slot)
        expected = {name: column[:, [slot]] for name, column in together.items()}
        assert_same(columns(play(alone, actions[:, [slot]])), expected)


def test_munchkins_cunning_can_be_configured():
    configured = gym.make_vec(MUNCHKIN, 4, mode="arcade", **BRISK)
    configured.configure(cunning=1)
    made_so = gym.make_vec(MUNCHKIN, 4, mode="arcade", cunning=1, **BRISK)
    assert_same(*(play(started(each), random_actions(50, 4)) for each in (configured, made_so)))


def test_a_snapshot_carries_configured_minds():
    envs, plain = (
        started(mixed_batch(lives=200), steps=5),
        gym.make_vec(ARCADE, len(MINDS), **BRISK),
    )
    plain.restore_state(envs.clone_state())
    assert_same(*(play(each, random_actions(20, len(MINDS))) for each in (envs, plain)))
    with pytest.raises(ValueError, match="other players"):
        gym.make_vec(ARCADE, 1, ghosts="player").restore_state(envs.clone_state()[1])


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))]
)
@pytest.mark.parametrize("begun", [False, True])
def test_copies_keep_the_configuration(duplicate, begun):
    envs = mixed_batch(maze=[mazes.generate(seed) for seed in range(3)], maze_order="random")
    if begun:
        envs.reset(seed=[1] * len(MINDS))  # Even streams that slots share are kept.
    envs.configure(
        [0, 4], ghosts="bfs", maze=2, lives=1, start_level=[3, 5], maze_weights=[1, 5, 0]
    )
    pair = [each if begun else started(each) for each in (envs, duplicate(envs))]
    assert_same(*(play(each, random_actions(150, len(MINDS))) for each in pair))


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"slots": [3]}, ValueError, "slots must be from 0 to 2"),
        ({"slots": [0.5]}, TypeError, "slots must be"),
        ({"maze": 2}, ValueError, "maze must be from 0 to 1"),
        ({"maze": -1}, ValueError, "maze must be from 0 to 1"),
        ({"maze": "arcade"}, TypeError, "maze must be an integer"),
        ({"start_level": [1, 2, 0]}, ValueError, "start_level must be from"),
        ({"start_level": [1, 2]}, ValueError, "each of the 3 slots"),
        ({"maze_weights": [1]}, ValueError, r"maze_weights must have shape \(2,\)"),
        ({"maze_weights": [0, 0]}, ValueError, "not all be 0"),
        ({"maze_weights": [1, -1]}, ValueError, "maze_weights must be from 0"),
        ({"maze_weights": [1, np.nan]}, ValueError, "maze_weights must be from 0"),
        ({"maze_weights": ["1", "2"]}, TypeError, "maze_weights must be numbers"),
        ({"ghosts": "player"}, ValueError, 'who is a "player"'),
        ({"ghosts": "clever"}, ValueError, "not 'clever'"),
        ({"cunning": 0.5}, ValueError, "there are none"),
        ({"ghosts": "muncher", "cunning": 2, "maze_weights": [0, 1]}, ValueError, "cunning must"),
    ],
)
def test_a_bad_configuration_changes_nothing(changes, error, message):
    options = {"maze": ["arcade", mazes.generate(0)], "maze_order": "random"}
    envs, untouched = (gym.make_vec(ARCADE, 3, **options) for _ in range(2))
    with pytest.raises(error, match=message):
        envs.configure(**{"lives": 9} | changes)
    assert_same(started(envs).clone_state(), started(untouched).clone_state())


def test_drawing_needs_the_random_order():
    envs = gym.make_vec(ARCADE, 2, maze=["arcade", mazes.generate(0)])
    for changes in ({"maze": "random"}, {"maze_weights": [1, 1]}):
        with pytest.raises(ValueError, match='maze_order="random"'):
            envs.configure(**changes)
    with pytest.raises(ValueError, match='maze_order="random"'):
        gym.make(ARCADE, maze=["arcade", mazes.generate(0)])


def test_reset_options_hold_for_that_game_only(make_vec, make_env, pool):
    options = {"maze": 2, "start_level": 6, "lives": 8}
    for env in (make_env(**pool), make_vec(1, **pool)):
        info = env.reset(seed=0, options=options)[1]
        assert (info["maze"], info["level"], info["lives"]) == (2, 6, 8)
        assert env.reset()[1]["level"] == 1


def test_reset_options_start_a_new_game_after_a_lost_life(make_env):
    env = make_env(episodic_life=True, lives=5, frameskip=255)
    env.reset(seed=0)
    assert env.rollout([0] * 200)[1].any()
    assert env.reset(options={"start_level": 2})[1]["lives"] == 5


@pytest.mark.parametrize("name", ["ghosts", "cunning", "frameskip", "mode", "maze_weights", "copy"])
def test_reset_refuses_our_other_options(make_vec, make_env, name):
    for env in (make_env(), make_vec(1)):
        with pytest.raises(ValueError, match=f"reset cannot change '{name}'"):
            env.reset(options={name: 1})


def test_info_gains_keys_only_with_their_options(make_env, pool):
    def added(**options):
        return set(make_env(**options).reset()[1]) - {"score", "lives", "level"}

    assert added() == set()
    assert added(**pool) == {"maze"}
    assert added(episodic_life=True) == {"game_over"}
    assert added(events=True) == {"events", "killer", "death_tile"}


def test_events_are_what_rewards_weigh(make_vec):
    actions = random_actions(150, 40)
    results = play(started(make_vec(40, events=True, **BRISK)), actions)
    for name in [name for name in results[0][4]["events"] if name[0] != "_"]:
        rewards = started(make_vec(40, rewards={name: 1}, **BRISK)).rollout(actions)[0]
        assert np.array_equal([step[4]["events"][name] for step in results], rewards), name


def test_a_death_names_its_killer_and_tile():
    envs = started(gym.make_vec(ARCADE, 200, events=True, lives=1, frameskip=8))
    killers = set()
    for actions in random_actions(200, 200):
        info = envs.step(actions)[4]
        died = info["events"]["death"] == 1
        assert (info["killer"][~died] == -1).all() and (info["death_tile"][~died] == -1).all()
        for game, killer, tile in zip(
            envs.inspect()[died], info["killer"][died], info["death_tile"][died], strict=True
        ):
            ghost = envs.game.enemies[killer]
            assert tile.tolist() == [game["pac_x"] // 8, game["pac_y"] // 8]
            assert abs(game[f"{ghost}_x"] - game["pac_x"]) < 8
            assert abs(game[f"{ghost}_y"] - game["pac_y"]) < 8
            killers.add(killer)
    assert len(killers) >= 3


def test_deaths_can_be_reported_without_events(make_vec):
    envs, full = started(make_vec(9, **BRISK)), started(make_vec(9, events=True, **BRISK))
    envs.report_deaths = True
    for actions in random_actions(40, 9):
        expected = full.step(actions)[4]
        del expected["events"], expected["_events"]
        assert_same(envs.step(actions)[4], expected)


def test_game_over_tells_the_last_life_from_the_others(make_vec):
    envs = started(make_vec(20, episodic_life=True, autoreset_mode="SameStep", **BRISK))
    ends = [
        step[4]["final_info"]
        for step in play(envs, random_actions(150, 20))
        if "final_info" in step[4]
    ]
    over = np.concat([info["game_over"][info["_lives"]] for info in ends])
    assert_same(over, np.concat([info["lives"][info["_lives"]] == 0 for info in ends]))
    assert 0 < over.sum() < len(over)


def test_no_extra_life():
    lives = []
    for extra_life in (True, False):
        values = functional.make(ARCADE, extra_life=extra_life, frameskip=60)
        lives.append(values.step(values.edit(values.reset(0)[0], score=9990), 0).info["lives"])
    assert lives == [4, 3]


def test_random_starts_differ_and_are_safe(make_vec):
    envs = started(make_vec(300, random_start=True, events=True))
    assert len(np.unique(np.stack(envs.game.player_xy(envs.inspect())), axis=1).T) > 20
    assert not envs.step([0] * 300)[4]["events"]["death"].any()
