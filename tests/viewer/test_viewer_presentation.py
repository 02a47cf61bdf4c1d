"""What the viewer shows and plays: deaths, banners, the agent's view, sound and sizes."""

import numpy as np
import pytest

pygame = pytest.importorskip("pygame")

from viewer_user import ARCADE, LEFT, MUNCHKIN, UP, User, always  # noqa: E402

import pacenv  # noqa: E402
from pacenv.agents import Decision  # noqa: E402
from pacenv.viewer.app import opening_size  # noqa: E402
from pacenv.viewer.pen import GREEN  # noqa: E402
from pacenv.viewer.session import DEATH_FRAMES  # noqa: E402
from pacenv.viewer.sound import TUNES, Speaker  # noqa: E402

BOTH_GAMES = pytest.mark.parametrize("name", [ARCADE, MUNCHKIN])


def screen(user, slot=0):
    """A game's screen in a window that shows it twice enlarged, at its own size, as (x, y, 3)."""
    picture, cell = user.look(), user.scene.cells[slot]
    scale = cell.width // 224
    return picture[cell.left : cell.right : scale, cell.top : cell.bottom : scale]


def core_screen(user):
    return user.timeline.core.view(user.timeline.snapshots(), "rgb")[0].swapaxes(0, 1)


def near_player(user, picture, reach=7):
    x, y = user.session.style.player(user.record).place
    return picture[x - reach : x + reach, y - reach : y + reach]


def count_text(picture, text, **font):
    letters = pacenv.lettering(text, **font).T
    windows = np.lib.stride_tricks.sliding_window_view(picture.any(axis=2), letters.shape)
    return int((windows == letters).all(axis=(2, 3)).sum())


@BOTH_GAMES
def test_ready_is_in_the_screens_lettering_and_never_covers_the_player(name):
    for seed in range(25):
        user = User(name, seed=seed, random_start=True)
        user.tap(pygame.K_r)
        assert np.array_equal(near_player(user, screen(user)), near_player(user, core_screen(user)))
    assert count_text(screen(user), "READY") == 1


@BOTH_GAMES
def test_the_player_is_gone_after_his_death_and_game_over_shows_once(name):
    user = User(name, lives=1)
    colours = user.session.style.player_colours[:2]
    user.wait_for(lambda: user.dying)
    pictures = set()
    for _ in range(DEATH_FRAMES // 5):
        pictures.add(screen(user).tobytes())
        user.wait(5)
    assert len(pictures) > 10
    assert count_text(screen(user), "GAME OVER") == 1
    his = (near_player(user, core_screen(user))[:, :, None] == colours).all(axis=3).any(axis=2)
    assert his.any()
    assert not near_player(user, screen(user))[his].any()


def test_energizers_show_in_every_paused_frame():
    user, pictures, blinking = User(), set(), set()
    for _ in range(20):
        user.tap(pygame.K_PERIOD)
        pictures.add(screen(user)[8:16, 48:56].tobytes())
        blinking.add(core_screen(user)[8:16, 48:56].tobytes())
    assert (len(pictures), len(blinking)) == (1, 2)
    assert pictures == {max(blinking)}


@BOTH_GAMES
def test_n_plays_on_to_the_next_death_and_names_the_killer(name):
    user = User(name, agent=always(LEFT), lives=3)
    user.session.view.overlays.add("killer")
    for lives in (3, 2):
        user.tap(pygame.K_n)
        user.wait_for(lambda: not user.session.searching)
        assert (user.session.paused, user.record["lives"]) == (True, lives)
        killer = user.timeline.game.enemies[user.timeline.current_step(0)["killer"]]
        assert count_text(screen(user), f"BY {killer.upper()}", bold=False) == 1
    user.tap(pygame.K_PERIOD)
    assert user.record["lives"] == 1
    assert count_text(screen(user), "CAUGHT", bold=False) == 0


def test_any_key_stops_the_search_for_a_death_that_never_comes():
    user = User(agent=always(LEFT), ghosts="none")
    user.hold(pygame.K_n, 3)
    assert "Playing on" in user.controls.captions().notice
    user.tap(pygame.K_x)
    steps = user.timeline.steps
    user.wait(3)
    assert user.timeline.steps == steps > 0


def test_a_new_episode_is_announced():
    user, banners = User(agent=always(LEFT), max_num_frames_per_episode=40), []
    for _ in range(200):
        user.wait(1)
        banners.append(user.banner)
    assert list(dict.fromkeys(banners)) == [
        "",
        f"TIME UP\nSCORE {user.timeline.log['score'][9, 0]}",
        "GAME 2\nREADY",
    ]


def test_a_mosaic_shows_a_result_over_the_next_game():
    user = User(games=2, agent=always(LEFT), lives=1)
    user.tap(pygame.K_h, pygame.K_TAB)
    user.wait_for(lambda: len(user.timeline.steps_with("over", 1)))
    user.wait(30)
    score = user.timeline.log[user.timeline.steps_with("over", 1)[0], 1]["score"]
    assert count_text(screen(user, 1), f"LAST SCORE {score}", bold=False) == 1


def test_the_chosen_actions_arrow_points_its_way_and_has_its_percentage():
    user = User(agent=lambda rows: Decision(np.array([UP]), np.array([[0, 0.83, 0.17, 0, 0]])))
    user.wait(2)
    user.tap(pygame.K_7)
    picture = screen(user)
    offsets = np.argwhere((picture == GREEN).all(axis=2)) - user.record[["pac_x", "pac_y"]].item()
    assert offsets[:, 1].max() < 0
    assert abs(offsets[:, 0]).max() < 8
    assert count_text((picture == GREEN).all(axis=2)[..., None], "83", bold=False) == 1


@BOTH_GAMES
def test_v_shows_every_type_of_observation(name, obs_type):
    user = User(name, agent=always(LEFT), obs_type=obs_type)
    user.tap(pygame.K_v)
    first = user.look()[448:, 40:]
    user.wait(60)
    assert not np.array_equal(user.look()[448:, 40:], first)


@BOTH_GAMES
def test_every_event_has_a_sound_which_is_played_once(name):
    user = User(name, agent=always(LEFT), lives=1)
    assert set(user.timeline.events) <= set(TUNES)
    user.wait_for(lambda: "GAME OVER" in user.banner)
    assert (user.sounds[0], user.sounds[-2:]) == ("start", ["death", "over"])
    assert len(user.sounds) == 2 + sum(user.timeline.log[e].sum() for e in user.timeline.events)


def test_m_mutes(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    user = User()
    with user.speaker as speaker:
        for heard in (True, False, True):
            speaker.play("over")
            assert pygame.mixer.get_busy() == heard
            user.tap(pygame.K_m)


def test_without_audio_it_plays_silently(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    with Speaker(muted=False) as speaker:
        speaker.play("dot")
        speaker.toggle_mute()
        assert not speaker.available
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("desktop", "asked", "scale"),
    [((1229, 691), None, 2), ((1728, 972), None, 3), ((3456, 1944), None, 6), ((1728, 972), 4, 4)],
)
def test_the_window_opens_as_large_as_the_desktop_allows_or_as_asked(desktop, asked, scale):
    user = User()
    size = opening_size(user.timeline, desktop, asked)
    assert asked or np.all(np.array(size) <= desktop)
    user.look(size)
    assert user.scene.cells[0].size == (224 * scale, 288 * scale)
