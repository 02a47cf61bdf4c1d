"""What is Munchkin's own in the Python interface. The contract tests cover the rest."""

from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

from pacenv import functional, munchkin_mazes
from pacenv.munchkin_mazes import PRESETS

ID = "pacenv:Munchkin-v0"
SAMPLE = Path(__file__).parents[1] / "data" / "munchkin_maze.txt"
UP, LEFT = 1, 3


def started(num_envs=1, **options):
    envs = gym.make_vec(ID, num_envs=num_envs, **options)
    envs.reset(seed=0)
    return envs


def states(envs):
    return envs.observe("state").view(envs.state_dtype)[:, 0]


def walls(**options):
    return states(started(**options))["ways"]


@pytest.mark.parametrize(
    ("options", "lives"), [({}, 1), ({"mode": "arcade"}, 3), ({"lives": 5}, 5)]
)
def test_lives_follow_the_mode_unless_given(options, lives):
    assert gym.make(ID, **options).reset(seed=0)[1]["lives"] == lives
    assert started(**options).inspect()["lives"] == lives


def test_the_default_maze_follows_the_mode():
    np.testing.assert_array_equal(walls(start_level=2), walls(maze="garden"))
    np.testing.assert_array_equal(walls(start_level=2, mode="arcade"), walls(maze="pinwheel"))


def test_slots_take_the_mazes_of_a_list_in_turn():
    ways = walls(num_envs=6, maze=["keep", SAMPLE, "random"])
    np.testing.assert_array_equal(ways[[0, 3]], walls(num_envs=2, maze=PRESETS["keep"]))
    np.testing.assert_array_equal(ways[[1, 4]], walls(num_envs=2, maze=SAMPLE.read_text()))
    assert (ways[2] != ways[5]).any()


@pytest.mark.parametrize(
    ("obs_type", "shape"),
    [("features", (60,)), ("grid", (10, 15, 19)), ("rgb", (200, 224, 3)), ("grayscale", (84, 84))],
)
def test_invisible_walls_show_only_while_standing(obs_type, shape):
    lines = PRESETS["empty"].splitlines()
    lines[7] = "|         |       |"
    walled = "\n".join(lines)
    envs = gym.make_vec(
        ID,
        num_envs=2,
        maze=["empty", walled],
        invisible=True,
        obs_type=obs_type,
        repeat_action_probability=0,
    )
    standing, _ = envs.reset(seed=[0, 0])
    assert standing.shape == (2, *shape)
    assert (standing[0] != standing[1]).any()
    walking, *_ = envs.step([LEFT, LEFT])
    assert envs.inspect()["walls_hidden"].all()
    np.testing.assert_array_equal(walking[0], walking[1])


def test_events_add_up_to_the_score():
    points = {"munchie": 1, "power_munchie": 3, "key": 5, "bomb": 10}
    options = {"num_envs": 64, "mode": "arcade", "maze": "vault", "start_level": 2}
    actions = np.random.default_rng(0).integers(5, size=(100, 64)).repeat(8, axis=0)
    scores, by_event, munchers = (
        started(rewards=rewards, **options).rollout(actions)[0]
        for rewards in (None, points, {"muncher": 1})
    )
    np.testing.assert_array_equal(scores[munchers == 0], by_event[munchers == 0])
    assert set(points.values()) <= set(by_event.flat)
    assert set((scores - by_event)[munchers == 1]) <= {5, 10, 20}


def test_cunning_rises_with_the_level_unless_given():
    options = {"num_envs": 2, "mode": "arcade", "start_level": [1, 30]}
    assert started(**options).inspect()["cunning"].tolist() == [25, 75]
    assert started(cunning=0.4, **options).inspect()["cunning"].tolist() == [40, 40]


def test_inspection_points_at_what_the_screen_shows():
    envs = started(obs_type="rgb")
    for _ in range(50):
        (screen,), *_ = envs.step([UP])
    game = envs.inspect()[0]
    places = [game["player_xy"], *game["munchie_xy"][game["munchie_kind"] > 0]]
    assert all(screen[y, x].any() for x, y in places)
    assert (game["muncher_xy"][3:] == -1).all()


def test_a_snapshot_brings_its_maze_along():
    source, target = started(maze="random", obs_type="grid"), started(obs_type="grid")
    target.restore_state(source.clone_state())
    np.testing.assert_array_equal(target.step([LEFT])[0], source.step([LEFT])[0])


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"mode": "Arcade"}, ValueError, "mode.*classic.*arcade"),
        ({"invisible": "no"}, TypeError, "invisible"),
        ({"cunning": 0.5}, ValueError, "classic Munchers turn at random"),
        ({"mode": "arcade", "cunning": 50}, ValueError, "cunning"),
        ({"maze": "arcade"}, ValueError, "'garden'.*'random'.*no file"),
        ({"maze": 3}, TypeError, "maze"),
        ({"maze": ["keep", "+-+\n"]}, ValueError, r"maze\[1\]: line 1, column 4"),
        ({"maze": "\udc80\n"}, ValueError, "line 1, column 1"),
    ],
)
def test_bad_options_are_named(options, error, message):
    with pytest.raises(error, match=message):
        gym.make_vec(ID, num_envs=2, **options)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "  \n\n\t").encode(),
        lambda text: text.rstrip().encode(),
    ],
)
def test_files_load_as_people_save_them(save, tmp_path):
    path = tmp_path / "maze.txt"
    path.write_bytes(save(SAMPLE.read_text()))
    np.testing.assert_array_equal(walls(maze=path), walls(maze=SAMPLE))


def test_an_error_in_a_file_names_the_file_line_and_column(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_text("\n" + SAMPLE.read_text().replace("|    1", "|     "))
    with pytest.raises(ValueError, match=r"maze\.txt: line 3, column 13: this door has no key"):
        munchkin_mazes.load(path)


def test_generated_mazes_are_playable_and_follow_their_seed():
    texts = [munchkin_mazes.generate(seed) for seed in (*range(50), 2**32 - 1)]
    assert munchkin_mazes.resolve(texts) == texts
    assert len(set(texts)) == len(texts)
    assert texts[7] == munchkin_mazes.generate(7)
    with pytest.raises(ValueError, match="seed"):
        munchkin_mazes.generate(-1)


@pytest.mark.parametrize("invisible", [False, True])
def test_a_restored_game_takes_the_environments_options(invisible):
    source = started(mode="arcade", invisible=not invisible, cunning=0.1)
    target = started(mode="arcade", invisible=invisible, cunning=0.9, repeat_action_probability=0)
    target.restore_state(source.clone_state())
    target.step([UP])
    assert target.inspect()["walls_hidden"] == invisible
    assert target.inspect()["cunning"] == 90


def test_a_snapshot_of_the_other_mode_is_refused():
    with pytest.raises(ValueError, match=r'played with mode="arcade"'):
        started().restore_state(started(mode="arcade").clone_state())


def test_inspection_gives_the_index_of_the_maze():
    envs = started(3, maze=["keep", "random", "garden"])
    assert envs.inspect()["maze"].tolist() == [0, 1, 2]
    envs.restore_state(started(maze="vault").clone_state(), slots=[1])
    assert envs.inspect()["maze"].tolist() == [0, -1, 2]


def test_an_edited_muncher_kills_where_it_was_put():
    game = functional.make(ID, events=True)
    state, _ = game.reset(0)
    state = game.edit(state, pacman=(1, 2, 0), ghosts={"muncher_2": (1, 2, 2)})
    step = game.step(state, 0)
    assert step.terminated
    assert step.info["killer"] == 2
    assert step.info["death_tile"].tolist() == [1, 2]


def test_slots_of_one_batch_may_differ_in_cunning():
    envs = started(3, mode="arcade")
    envs.configure([1], cunning=0.8)
    envs.reset()
    assert envs.inspect()["cunning"].tolist() == [25, 80, 25]


def test_random_start_spreads_the_games_over_the_maze():
    places = started(200, random_start=True).inspect()["player_xy"]
    assert len(np.unique(places, axis=0)) > 30


def test_features_have_names():
    envs = gym.make_vec(ID, 1, mode="arcade")
    features = dict(zip(envs.feature_names, envs.reset(seed=0)[0][0], strict=True))
    assert features["box_opening_down"] == features["spare_life"] == features["munchies_left"] == 1
    assert features["tempo"] == -0.25
