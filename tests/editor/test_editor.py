"""The maze editor, driven by the events that a mouse and a keyboard send."""

import os
import random
from pathlib import Path

import pytest

from pacenv import mazes, munchkin_mazes
from pacenv.munchkin_mazes import PRESETS

pygame = pytest.importorskip("pygame")

from pacenv.editor import (  # noqa: E402
    edit,
    open_editor,
    view,
)
from pacenv.viewer.window import Window  # noqa: E402

SIDE, CELL = (1, 2), (3, 3)  # An upright side and a cell of a Munchkin maze.
LAYOUT = "%%%%%%%%\n%P..o21%\n%.%%%%.%\n%......%\n%%%%%%%%\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "maze.txt"


@pytest.fixture
def editor(path):
    return open_editor(path, None, None)


def send(editor, kind, **details):
    editor.handle(pygame.event.Event(kind, details))


def press(editor, *keys, mod=0):
    for key in keys:
        send(editor, pygame.KEYDOWN, key=ord(key) if isinstance(key, str) else key, mod=mod)


def drag(editor, *places, button=pygame.BUTTON_LEFT):
    points = [view.Board(editor.draft).area_of(place).center for place in places]
    send(editor, pygame.MOUSEBUTTONDOWN, button=button, pos=points[0])
    for point in points[1:]:
        send(editor, pygame.MOUSEMOTION, pos=point)
    send(editor, pygame.MOUSEBUTTONUP, button=button, pos=points[-1])


def names_in(path):
    return sorted(each.name for each in path.parent.iterdir())


def test_a_click_builds_a_wall_and_another_removes_it(editor):
    drag(editor, SIDE)
    assert editor.draft.rows[1] == "| |               |"
    drag(editor, SIDE)
    assert editor.draft.text == PRESETS["empty"]


def test_a_fast_drag_leaves_no_gaps_and_is_undone_as_one(editor):
    drag(editor, (2, 1), (2, 7))
    assert editor.draft.rows[2] == "+-+-+-+-+ + + + + +"
    drag(editor, (2, 3), button=pygame.BUTTON_RIGHT)
    assert editor.draft.rows[2] == "+-+ +-+-+ + + + + +"
    press(editor, *"zzz")
    assert editor.draft.text == PRESETS["empty"]
    press(editor, "z", mod=pygame.KMOD_CTRL | pygame.KMOD_SHIFT)
    assert editor.draft.rows[2] == "+-+-+-+-+ + + + + +"


def test_an_edit_after_undo_leaves_nothing_to_redo(editor):
    drag(editor, SIDE)
    press(editor, "z")
    drag(editor, (1, 4))
    press(editor, "y")
    assert editor.draft.rows[1] == "|   |             |"


def test_the_keys_alone_can_draw(editor):
    press(editor, "m", pygame.K_RIGHT, pygame.K_SPACE)
    assert editor.draft.rows[1] == "| |             | |"
    press(editor, pygame.K_DOWN, pygame.K_DOWN, mod=pygame.KMOD_SHIFT)
    assert editor.draft.rows[3] == "| |             | |"
    press(editor, pygame.K_DELETE, *[pygame.K_UP] * 9)
    assert editor.draft.rows[3] == "|                 |"
    assert editor.cursor == (0, 2)


def test_the_frame_cannot_be_erased(editor):
    drag(editor, (0, 0), (9, 0), (9, 18), button=pygame.BUTTON_RIGHT)
    assert editor.draft.text == PRESETS["empty"]


def test_a_key_moves_and_the_checker_asks_for_its_door(editor):
    gold_key = next(each for each in editor.commands() if each.button.label == "Gold key")
    send(editor, pygame.MOUSEBUTTONDOWN, button=1, pos=gold_key.button.area.center)
    drag(editor, (5, 5), CELL)
    problem = editor.draft.problem()
    assert (problem.message, problem.place) == ("line 4, column 4: this key has no door", CELL)
    press(editor, "t")
    assert not editor.wants_to_play
    press(editor, "2")
    drag(editor, SIDE)
    press(editor, "t")
    assert editor.wants_to_play
    assert editor.draft.text.count("1") == 2


def test_a_saved_maze_loads_and_leaves_nothing_else_behind(editor, path):
    press(editor, *"gsq")
    assert munchkin_mazes.load(path) == editor.draft.text != PRESETS["empty"]
    assert editor.closed
    assert names_in(path) == ["maze.txt"]


@pytest.mark.parametrize(
    ("answer", "closed", "names"),
    [("s", True, ["maze.txt"]), ("d", True, []), (pygame.K_ESCAPE, False, ["maze.txt.unsaved"])],
)
def test_closing_with_unsaved_work_asks(editor, path, answer, closed, names):
    drag(editor, SIDE)
    send(editor, pygame.QUIT)
    send(editor, pygame.QUIT)
    drag(editor, (1, 4))
    assert not editor.closed
    assert editor.draft.rows[1] == "| |               |"
    press(editor, answer)
    assert (editor.closed, names_in(path)) == (closed, names)


@pytest.mark.parametrize("game", ["munchkin", "arcade"])
def test_work_outlives_a_killed_editor(path, game):
    killed = open_editor(path, game, None)
    press(killed, "g")
    editor = open_editor(path, None, None)
    assert editor.draft.text == killed.draft.text
    assert editor.unsaved
    assert "Recovered" in editor.notice


def test_work_on_an_existing_file_outlives_a_killed_editor_with_its_empty_rows(path):
    path.write_text(mazes.ARCADE)
    killed = open_editor(path, None, None)
    drag(killed, (3, 0), (3, 27), button=pygame.BUTTON_RIGHT)
    editor = open_editor(path, None, None)
    assert editor.draft.rows == killed.draft.rows
    assert editor.draft.problem().place == (3, 0)
    press(editor, "s")
    assert names_in(path) == ["maze.txt"]


@pytest.mark.parametrize("existed", [True, False])
@pytest.mark.parametrize("changed_while_open", [True, False])
def test_unsaved_work_is_set_aside_if_the_file_has_changed(path, existed, changed_while_open):
    if existed:
        path.write_text(PRESETS["vault"])
    killed = open_editor(path, None, None)
    press(killed, "g")
    path.write_text(PRESETS["keep"])
    if changed_while_open:
        press(killed, "g")
    Path(f"{path}.unsaved-1").write_text("older work")
    editor = open_editor(path, None, None)
    assert "maze.txt.unsaved-2" in editor.notice
    press(editor, *"sq")
    assert path.read_text() == PRESETS["keep"]
    assert Path(f"{path}.unsaved-2").read_text() == killed.draft.text
    assert names_in(path) == ["maze.txt", "maze.txt.unsaved-1", "maze.txt.unsaved-2"]


def test_a_berkeley_layout_keeps_its_characters_and_takes_more_ghosts(path):
    path.write_text(LAYOUT)
    editor = open_editor(path, None, None)
    editor.draw(view.Painter())
    drag(editor, (3, 3))
    press(editor, "7")
    drag(editor, (3, 5), (3, 6))
    drag(editor, (1, 5))
    press(editor, "s")
    assert mazes.load(path) == "%%%%%%%%\n%P..o 1%\n%.%%%%.%\n%..%.GG%\n%%%%%%%%\n"


@pytest.mark.parametrize("start", [None, "arcade"])
def test_a_new_lay_file_has_berkeleys_walls(tmp_path, start):
    press(open_editor(tmp_path / "new.lay", None, start), "s")
    assert mazes.load(tmp_path / "new.lay").startswith("%%%%")


def test_a_failed_save_keeps_the_old_file_and_the_editor(path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    path.write_text(PRESETS["keep"])
    editor = open_editor(path, None, None)
    press(editor, "g")
    monkeypatch.setattr(os, "fsync", fail)
    press(editor, *"qs")
    assert not editor.closed
    assert editor.notice == "Not saved: No space left on device."
    assert path.read_text() == PRESETS["keep"]
    assert names_in(path) == ["maze.txt", "maze.txt.unsaved", "maze.txt.unsaved-base"]


def test_saving_asks_before_overwriting_another_programs_work(editor, path):
    path.write_text(PRESETS["keep"])
    press(editor, *"sc")
    assert path.read_text() == PRESETS["keep"]
    press(editor, *"so")
    assert path.read_text() == PRESETS["empty"]


def test_saving_keeps_links_and_permissions(path):
    target = path.with_name("target.txt")
    target.write_text(PRESETS["keep"])
    target.chmod(0o600)
    path.symlink_to(target)
    press(open_editor(path, None, None), *"ns")
    assert path.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == (PRESETS["empty"], 0o600)


@pytest.mark.parametrize("indent", ["  ", "\t"])
@pytest.mark.parametrize(
    "text", [PRESETS["keep"], mazes.ARCADE, LAYOUT], ids=["munchkin", "arcade", "lay"]
)
def test_files_open_as_people_save_them(path, text, indent):
    lines = [f"{indent}{line.rstrip()}" for line in text.splitlines()]
    path.write_bytes(f"\r\n{indent}{' ' * 28}\r\n".join(["", *lines, ""]).encode("utf-8-sig"))
    editor = open_editor(path, None, None)
    assert editor.draft.text == text
    assert not editor.unsaved


@pytest.mark.parametrize("text", [PRESETS["keep"], mazes.ARCADE], ids=["munchkin", "arcade"])
def test_a_faulty_file_opens_to_be_mended(path, text):
    path.write_text("x" + text[1:])
    editor = open_editor(path, None, None)
    assert editor.draft.problem().place == (0, 0)
    drag(editor, (0, 0))
    assert editor.draft.text == text


def test_an_arcade_maze_is_judged_by_the_arcade_checker(path):
    editor = open_editor(path, None, "arcade")
    drag(editor, (0, 1), button=pygame.BUTTON_RIGHT)
    assert editor.draft.problem().message == "line 1, column 2: a gap in the top wall"
    press(editor, *"z3")
    drag(editor, (1, 1))
    press(editor, "s")
    assert mazes.load(path) == mazes.ARCADE.replace(".", "o", 1)


@pytest.mark.parametrize(
    ("text", "game", "start", "message"),
    [
        ("+-+\n", None, None, r"maze\.txt: line 1, column 4"),
        ("Some notes.\n", None, None, r"maze\.txt: line 1, column 1"),
        ("#" * 40 + "\n", None, None, r"maze\.txt: line 1, column 29: the maze is too large"),
        (PRESETS["keep"], None, "vault", "holds a maze already"),
        (PRESETS["keep"], "arcade", None, "one of Munchkin"),
        ("", None, "valut", "no file 'valut'.* vault,"),
        ("", "chess", None, "game must be"),
    ],
)
def test_what_cannot_be_edited_is_refused(path, text, game, start, message):
    path.write_text(text)
    with pytest.raises(ValueError, match=message):
        open_editor(path, game, start)
    assert path.read_text() == text


def test_a_missing_folder_is_reported_before_any_work_is_done(tmp_path):
    with pytest.raises(FileNotFoundError, match="no such folder"):
        open_editor(tmp_path / "missing" / "maze.txt", None, None)


@pytest.mark.parametrize("game", ["munchkin", "arcade"])
def test_random_input_is_always_on_disk_and_can_all_be_undone(path, game, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    editor, dice, painter = open_editor(path, game, None), random.Random(0), view.Painter()
    first = editor.draft.text
    keys = [*"12345678mzyns ", pygame.K_DELETE, pygame.K_DOWN, pygame.K_RIGHT]
    height, width = editor.draft.shape
    for step in range(60):
        press(editor, dice.choice(keys))
        drag(editor, *[(dice.randrange(height), dice.randrange(width)) for _ in range(2)])
        kept = Path(f"{path}.unsaved") if editor.unsaved else path
        assert (kept.read_text() if kept.exists() else first) == editor.draft.text
        if step % 20 == 0:
            editor.draw(painter)
    press(editor, *"z" * 120)
    assert editor.draft.text == first


def test_the_window_plays_the_maze_and_asks_before_closing(path, monkeypatch):
    def key(character):
        return pygame.event.Event(pygame.KEYDOWN, key=ord(character), mod=0)

    def click(window):  # In a window of half the picture's size.
        x, y = view.Board(open_editor(path, None, None).draft).area_of(SIDE).center
        return pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(x // 2, y // 2))

    def close_while_playing(window, env_id, maze):
        played.append((env_id, maze))
        window.closed = True

    played, script = [], iter([click, lambda _: key("t"), lambda _: key("s")])
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(Window, "events", lambda window: [next(script)(window)])
    monkeypatch.setattr("pacenv.editor.desktop_size", lambda: (450, 350))
    monkeypatch.setattr("pacenv.editor.try_maze", close_while_playing)
    edit(path)
    assert played == [("pacenv:Munchkin-v0", path.read_text())]
    assert path.read_text().splitlines()[1] == "| |               |"
