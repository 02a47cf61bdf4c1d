"""The viewer as its user meets it: keys in, games and pictures out. No window is opened."""

import gymnasium as gym
import numpy as np
import pytest

from pacenv import munchkin_mazes

pygame = pytest.importorskip("pygame")

from viewer_user import ARCADE, DOWN, LEFT, MUNCHKIN, RIGHT, UP, User, always  # noqa: E402

from pacenv.agents import Decision  # noqa: E402
from pacenv.viewer.session import DEATH_FRAMES  # noqa: E402

WITHOUT_A_HOUSE = """
%%%%%%%%%
%o.....G%
%.%%.%%.%
%.%%.%%.%
%P......%
%%%%%%%%%
"""


@pytest.mark.parametrize("key", [pygame.K_UP, pygame.K_w])
def test_a_tapped_turn_is_held_until_it_is_taken(key):
    user = User()
    user.tap(key)
    user.wait(5)
    assert (user.action(), user.record["pac_y"]) == (UP, 212)
    user.wait(20)
    assert user.record["pac_y"] < 212
    assert user.action() == 0


def test_a_held_key_counts_again_after_a_tapped_turn():
    user = User()
    user.send(pygame.KEYDOWN, key=pygame.K_LEFT)
    user.tap(pygame.K_UP)
    user.wait(60)
    assert user.record["pac_y"] == 188
    assert user.record["pac_x"] < 90


def test_munchkin_runs_on_to_a_tapped_turn_and_rests_without_one():
    rows = munchkin_mazes.PRESETS["empty"].splitlines()
    rows[6] = rows[6][:7] + "-" + rows[6][8:]  # Above the cell to the left of the start.
    user = User(MUNCHKIN, maze="\n".join(rows), mode="arcade", cunning=0.0)
    x, y = user.record["player_xy"]
    user.tap(pygame.K_LEFT)
    user.wait(5)
    user.tap(pygame.K_UP)
    user.wait(150)
    assert user.record["player_xy"].tolist() == [x - 48, y - 24]


@pytest.mark.parametrize(
    ("kind", "attributes", "action"),
    [
        (pygame.JOYHATMOTION, {"value": (1, 0)}, RIGHT),
        (pygame.JOYHATMOTION, {"value": (0, -1)}, DOWN),
        (pygame.JOYAXISMOTION, {"axis": 1, "value": -0.9}, UP),
        (pygame.JOYAXISMOTION, {"axis": 0, "value": 0.2}, 0),
        (pygame.JOYAXISMOTION, {"axis": 2, "value": -1.0}, 0),
        (pygame.CONTROLLERBUTTONDOWN, {"button": pygame.CONTROLLER_BUTTON_DPAD_LEFT}, LEFT),
    ],
)
def test_a_gamepad_steers(kind, attributes, action):
    user = User()
    user.send(kind, instance_id=0, **attributes)
    user.wait(1)
    assert user.action() == action


def test_a_death_rests_on_the_fatal_scene_and_then_says_ready():
    user = User()
    user.wait_for(lambda: user.dying)
    time = user.timeline.time
    user.wait(DEATH_FRAMES - 1)
    assert (user.timeline.time, user.record["lives"]) == (time, 3)
    user.wait(1)
    assert (user.banner, user.timeline.time, user.record["lives"]) == ("READY", time + 1, 2)


def test_game_over_waits_for_enter_and_hands_the_game_over():
    user = User(lives=1)
    user.tap(pygame.K_RETURN)
    assert not user.left
    user.wait_for(lambda: "GAME OVER" in user.banner)
    user.wait(300)
    assert user.record["lives"] == 0
    assert len(user.left[0].actions) == user.timeline.steps
    assert user.left[0].reproduces()
    user.tap(pygame.K_RETURN)
    assert (user.banner, user.record["lives"]) == ("READY", 1)


def test_stepping_back_and_forth_keeps_what_was_played():
    user = User()
    user.hold(pygame.K_RIGHT, 30)
    record = user.record
    user.tap(*[pygame.K_COMMA] * 5)
    user.wait(10)
    assert user.timeline.time == 25
    user.tap(*[pygame.K_PERIOD] * 5)
    assert user.record == record
    user.hold(pygame.K_COMMA, 30)
    assert 20 < user.timeline.time < 28


def test_playing_on_after_a_rewind_replaces_the_future():
    user = User()
    user.wait(100)
    user.hold(pygame.K_BACKSPACE, 9)
    assert (user.timeline.time, user.timeline.steps) == (70, 100)
    user.wait(31)
    assert (user.timeline.time, user.timeline.steps) == (71, 71)


def test_speed():
    user = User()
    user.tap(pygame.K_MINUS, pygame.K_MINUS)
    user.wait(40)
    assert user.timeline.time == 10
    user.tap(*[pygame.K_EQUALS] * 20)
    user.wait(2)
    assert user.timeline.time == 42


def test_a_snapshot_loads_now_in_a_later_run_and_in_python(tmp_path):
    path = tmp_path / "moment.npy"
    user = User(snapshot=path)
    user.wait(50)
    record = user.record
    user.tap(pygame.K_F5)
    for viewer in (user, user, User(snapshot=path)):
        viewer.wait(90)
        viewer.tap(pygame.K_F9)
        assert viewer.record == record
    env = gym.make(ARCADE).unwrapped
    env.restore_state(np.load(path))
    assert env.inspect() == record


def test_a_snapshot_that_cannot_be_used_is_explained_and_changes_nothing(tmp_path):
    path = tmp_path / "moment.npy"
    over = User(lives=1, snapshot=path)
    over.wait_for(lambda: over.session.game_over)
    for prepare, cause in (
        (lambda: None, "No such file"),
        (lambda: path.write_text(""), "not a snapshot"),
        (lambda: np.save(path, np.array([print])), "not a snapshot"),
        (lambda: np.save(path, np.zeros(9)), "not a snapshot"),
        (lambda: User(MUNCHKIN, snapshot=path).tap(pygame.K_F5), "not a snapshot"),
        (lambda: over.tap(pygame.K_F5), "game is over"),
    ):
        path.unlink(missing_ok=True)
        prepare()
        user = User(snapshot=path)
        timeline = user.timeline
        user.tap(pygame.K_F9)
        assert cause in user.controls.captions().notice
        assert user.timeline is timeline


def test_saving_a_snapshot_replaces_an_older_one_but_no_other_file(tmp_path):
    path = tmp_path / "moment.npy"
    user = User(snapshot=path)
    for prepare, replaced in (
        (lambda: User(games=2, agent=always(LEFT), snapshot=path).tap(pygame.K_F5), True),
        (lambda: path.write_text("Notes"), False),
        (lambda: np.save(path, np.zeros((9, 9), np.uint8)), False),
        (lambda: np.save(path, 1.5), False),
    ):
        prepare()
        before = path.read_bytes()
        user.tap(pygame.K_F5)
        assert (path.read_bytes() != before) == replaced
        assert ("memory only" in user.controls.captions().notice) != replaced


def test_a_key_takes_one_game_of_a_mosaic_from_the_agent():
    user = User(games=3, agent=always(LEFT))
    user.look()
    user.send(pygame.MOUSEBUTTONDOWN, button=1, pos=user.scene.cells[1].center)
    user.send(pygame.MOUSEBUTTONUP, button=1)
    user.hold(pygame.K_RIGHT, 8)
    assert [user.action(slot) for slot in range(3)] == [LEFT, RIGHT, LEFT]
    user.tap(pygame.K_t)
    user.wait(8)
    assert user.action(1) == LEFT


def test_an_agent_plays_on_after_game_over_and_its_deaths_can_be_revisited():
    user = User(agent=always(LEFT), lives=1)
    user.wait_for(lambda: "GAME OVER" in user.banner)
    end = user.timeline.time
    user.wait_for(lambda: user.timeline.time > end + 40)
    user.tap(pygame.K_b)
    assert user.record["lives"] == 1
    user.tap(pygame.K_PERIOD)
    assert (user.timeline.time, user.record["lives"]) == (end, 0)
    assert [replay.reproduces() for replay in user.left] == [True]


def test_a_replay_can_be_searched_and_stops_at_its_end():
    player = User()
    player.hold(pygame.K_RIGHT, 200)
    user = User(begin=player.timeline.copy)
    user.tap(pygame.K_HOME)
    user.tap(pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_LEFT)
    assert user.timeline.time == 60
    user.look()
    user.send(pygame.MOUSEBUTTONDOWN, button=1, pos=user.scene.bar.center)
    user.send(pygame.MOUSEBUTTONUP, button=1)
    assert user.timeline.time == 100
    user.wait(300)
    assert user.record == player.record
    assert "THE END" in user.banner


@pytest.mark.parametrize(("name", "options"), [(ARCADE, {}), (MUNCHKIN, {"mode": "arcade"})])
def test_each_overlay_draws_something_and_the_same_key_removes_it(name, options):
    user = User(name, lives=9, **options)
    names, drawn = list(user.session.style.overlays), set()
    for _ in range(4):
        user.wait(175)
        plain = user.look()[:448]
        for index, overlay in enumerate(names):
            user.tap(pygame.K_1 + index)
            if not np.array_equal(user.look()[:448], plain):
                drawn.add(overlay)
            user.tap(pygame.K_1 + index)
        assert np.array_equal(user.look()[:448], plain)
    assert drawn == set(names)


def test_a_target_is_drawn_on_the_tile_that_the_core_names():
    user = User()
    user.wait_for(lambda: user.record["wave"] == 1)
    plain = user.look()
    user.tap(pygame.K_1)
    changed = (user.look() != plain).any(axis=2)
    x, y = np.array(user.scene.cells[0].topleft) + 16 * user.record["ghost_target"][0]
    assert changed[x : x + 16, y + 15].all()


@pytest.mark.parametrize(
    ("name", "options"),
    [
        (ARCADE, {"ghosts": ["remake", "muncher", "wave", "random"]}),
        (ARCADE, {"games": 3, "obs_type": "grid", "stack_num": 2}),
        (ARCADE, {"ghosts": ["none", "none", "arcade", "arcade"], "obs_type": "grayscale"}),
        (ARCADE, {"maze": [WITHOUT_A_HOUSE, "arcade"], "maze_order": "random", "obs_type": "rgb"}),
        (MUNCHKIN, {"mode": "arcade", "start_level": 4, "obs_type": "state"}),
    ],
    ids=str,
)
def test_no_keys_or_window_sizes_upset_it(name, options):
    dice = np.random.default_rng(0)

    def agent(rows):
        values = dice.choice([np.nan, np.inf, -1e30, 0, 2], (len(rows), 6))
        return Decision(dice.integers(5, size=len(rows)), values[:, 1:], values[:, 0])

    user = User(name, agent=agent, lives=1, **options)
    user.tap(pygame.K_o)
    keys = [key for binding in user.controls.bindings() for key in binding.commands]
    for key in dice.choice([*keys, pygame.K_UP, pygame.K_LEFT, *[pygame.K_EQUALS] * 4], 150):
        user.hold(int(key), dice.integers(12))
        user.look(tuple(dice.choice([1, 30, 240, 500, 760], 2).tolist()))
    assert user.left
    assert all(replay.reproduces() for replay in user.left)
