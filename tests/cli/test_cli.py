"""The `pacenv` command, as far as it needs no window."""

import dataclasses
import os
import subprocess
import sys
import time
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

from pacenv import mazes, munchkin_mazes, replay
from pacenv.cli import main

pygame = pytest.importorskip("pygame")
imageio_ffmpeg = pytest.importorskip("imageio_ffmpeg")

SAMPLE = Path(__file__).parents[1] / "data" / "arcade-v1.replay"
ROOT = Path(replay.__file__).parents[2]


@pytest.fixture
def pacenv(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("game.replay").write_bytes(SAMPLE.read_bytes())

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def in_a_new_process(line, preamble=""):
    code = f"import runpy, sys\n{preamble}\nrunpy.run_module('pacenv', run_name='__main__')"
    env = {"PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}
    command = [sys.executable, "-c", code, *line.split()]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


def pixels(path):
    return pygame.surfarray.array3d(pygame.image.load(path)).swapaxes(0, 1)


@pytest.mark.parametrize(
    "command", ["", "play", "watch", "replay", "bench", "maze", "maze generate", "maze edit"]
)
def test_help(pacenv, command):
    status, output, _ = pacenv(f"{command} --help")
    assert status == 0
    assert output.startswith(f"usage: pacenv {command}")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("dance", 2, "invalid choice"),
        ("maze", 2, "ACTION"),
        ("play --level 0", 2, "--level must be from 1 to 255"),
        ("play --seed -1", 2, "--seed must not be negative"),
        ("play --maze-seed -1", 2, "--maze-seed"),
        ("play --lives 1000000000000000000000", 2, "--lives must be from 1 to 254"),
        ("play --mode fast", 2, "--mode must be"),
        ("watch --sticky nan", 2, "--sticky must be from 0 to 1"),
        ("watch --stack 0", 2, "--stack must be from 1"),
        ("watch game.replay", 2, "pacenv replay game.replay"),
        ("play --seed x", 2, "--seed"),
        ("play --game munchkin --ghosts search", 2, "--ghosts is for --game arcade"),
        ("play --mode arcade --maze arcade", 2, "--mode is for --game munchkin"),
        ("play --ghosts player", 2, "second player"),
        ("play --ghosts clever", 2, "clever"),
        ("play --ghosts bfs,dfs", 2, "one for each"),
        ("play --maze missing.txt", 1, "no file 'missing.txt'"),
        ("play --game munchkin --maze arcade", 1, "is for --game arcade"),
        ("play --maze garden --maze keep --maze-order fixed", 2, "maze"),
        ("play --maze-order shuffled", 2, "--maze-order must be"),
        ("play --maze arcade --maze-count 3", 2, "--maze-count"),
        ("play --record a.npy --snapshot ./a.npy", 2, "two names"),
        ("watch --record a.gif -o a.gif", 2, "two names"),
        ("watch --record a.gif -o a-2.gif", 2, "two names"),
        ("replay", 2, "FILE"),
        ("replay --overlays targets", 2, "FILE"),
        ("replay policy.npz", 2, "pacenv watch policy.npz"),
        ("replay game.replay --agent random -o a.png", 1, "neither probabilities"),
        ("play --overlays halo", 2, "halo"),
        ("play --record missing/game.replay", 1, "no such folder"),
        ("watch nobody -o a.png", 1, "nobody"),
        ("watch missing_module:act -o a.png", 1, "No module named"),
        ("watch missing.py:act -o a.png", 1, "missing.py"),
        ("watch agent.py -o a.png", 2, "file.py:callable"),
        ("watch os: -o a.png", 2, "module:callable"),
        ("watch os:act -o a.png", 1, "os has no 'act'"),
        ("watch os:sep -o a.png", 1, "not callable"),
        ("watch random -n 2 --record a.replay", 2, "one game at a time"),
        ("watch random -n 64 --scale 8 --to 0 -o a.png", 1, "smaller scale"),
        ("replay missing.replay", 1, "missing.replay: No such file"),
        ("replay . --check", 1, "directory"),
        ("replay game.replay -o a.avi", 2, ".gif or .mp4 or .png"),
        ("replay game.replay -o a.gif --from inf", 2, "must be a time"),
        ("replay game.replay -o a.gif --from 2 --to 1", 2, "before --from"),
        ("replay game.replay -o a.gif --from 99:00", 1, "past the game's end"),
        ("replay game.replay -o missing/a.gif", 1, "no such folder"),
        ("maze generate -o game.replay", 1, "--force"),
        ("maze check game.replay", 1, "not UTF-8"),
        ("maze edit new.txt --from random", 1, "changes with the level"),
        ("bench --json --num-envs 2 --option autoreset_mode=Disabled", 1, "bad --option"),
        ("maze preview sequence", 2, "changes with the level"),
    ],
)
def test_an_error_is_one_line_and_leaves_no_file(pacenv, line, status, cause):
    actual_status, output, errors = pacenv(line)
    assert (actual_status, output, errors.count("\n")) == (status, "", 1)
    assert cause in errors
    assert [path.name for path in Path().iterdir()] == ["game.replay"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_points_to_the_export():
    result = in_a_new_process("watch random")
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "no display" in result.stderr
    assert "--export" in result.stderr


def test_without_pygame_it_says_what_to_install_and_still_checks():
    no_pygame = "sys.modules['pygame'] = None"
    result = in_a_new_process("play", no_pygame)
    assert result.returncode == 1
    assert result.stderr.endswith("pip install 'pacenv[viewer]'\n")
    assert in_a_new_process("maze check arcade", no_pygame).returncode == 0


def test_a_replay_that_does_not_reproduce_fails_but_is_still_exported(pacenv):
    status, output, _ = pacenv("replay game.replay --check")
    assert status == 0
    assert "it reproduces" in output
    replay.save(dataclasses.replace(replay.load(SAMPLE), seed=2), "game.replay")
    for flags in ("--check", "-o end.png"):
        status, _, errors = pacenv(f"replay game.replay {flags}")
        assert status == 1
        assert "does not reproduce" in errors
    assert Path("end.png").exists()


def test_a_png_is_the_screen_at_that_time(pacenv):
    assert pacenv("replay game.replay --to 0:02 --scale 1 -o a.PNG")[0] == 0
    screens, _ = replay.load(SAMPLE).arrays(obs_type="rgb", every=30)
    assert np.array_equal(pixels("a.PNG"), screens[1])


@pytest.mark.parametrize(("name", "frames"), [("-a:b.gif", 11), ("%d.mp4", 31)])
def test_a_film_has_its_frames_and_a_progress_bar(pacenv, name, frames):
    status, _, errors = pacenv(f"replay game.replay --from 1 --to 1.5 --scale 1 --export={name}")
    assert status == 0
    assert f"{frames}/{frames}" in errors
    facts, *film = imageio_ffmpeg.read_frames(str(Path(name).absolute()))
    assert (facts["size"], len(film)) == ((224, 288), frames)
    pacenv("replay game.replay --to 1.5 --scale 1 -o last.png")
    last = np.frombuffer(film[-1], np.uint8).astype(int)
    assert np.abs(last - pixels("last.png").ravel()).mean() < (0.1 if "gif" in name else 12)


def test_a_failing_encoder_is_reported_and_leaves_no_file(pacenv, monkeypatch):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", sys.executable)
    status, _, errors = pacenv("replay game.replay --to 1 -o a.mp4")
    assert status == 1
    assert "ffmpeg failed" in errors
    assert [path.name for path in Path().iterdir()] == ["game.replay"]


@pytest.mark.parametrize("agent", ["my_agents:Two.act", "my_agents.py:Two.act"])
def test_watch_gives_a_callable_batches_and_records_its_game(pacenv, agent):
    Path("my_agents.py").write_text(
        "class Two:\n"
        "    def act(observations):\n"
        "        assert observations.shape == (1, 2, 84, 84)\n"
        "        return [2]\n"
    )
    flags = "--obs-type grayscale --stack 2 --frameskip 8 --lives 1 --level 3 --maze-seed 5"
    assert pacenv(f"watch {agent} {flags} --seed 7 --record game.replay -o a.png")[0] == 0
    game = replay.load("game-2.replay")
    assert set(game.actions) == {2}
    assert (game.seed, game.game.maze) == (7, (mazes.generate(5),))
    assert (game.outcome()["lives"], game.outcome()["level"]) == (0, 3)
    assert game.reproduces()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", "random.py, line 2"),
        ("1", "shape (2,)"),
        ("[0.5, 1.0]", "integers"),
        ("[0, 261]", "261"),
    ],
)
def test_a_faulty_agent_is_explained(pacenv, body, cause):
    Path("random.py").write_text(f"def act(observations):\n    return {body}\n")
    status, _, errors = pacenv("watch random.py:act -n 2 -o a.png")
    assert (status, errors.count("\n")) == (1, 1)
    assert cause in errors


def test_a_mosaic_of_munchkin_is_known_by_its_mazes(pacenv):
    assert pacenv("watch random -n 4 --maze garden --maze keep --to 1 --scale 1 -o a.png")[0] == 0
    assert pixels("a.png").shape == (2 * 200 + 4, 2 * 224 + 4, 3)


@pytest.mark.parametrize(("game", "module"), [("arcade", mazes), ("munchkin", munchkin_mazes)])
def test_a_maze_is_generated_checked_and_previewed(pacenv, game, module):
    text = module.generate(7)
    assert pacenv(f"maze generate --game {game} --seed 7") == (0, text, "")
    pacenv(f"maze generate --game {game} --seed 7 -o good.txt")
    Path("bad.txt").write_text(text[:40] + "?" + text[41:])
    status, output, errors = pacenv("maze check bad.txt good.txt")
    assert (status, output) == (1, f"good.txt: a sound {game} maze\n")
    assert errors.startswith("bad.txt: line ")
    preview = pacenv("maze preview good.txt")[1]
    assert preview.count("\n") == text.count("\n")
    assert pacenv("maze preview good.txt -o a.png --scale 3")[0] == 0
    assert pixels("a.png").shape[1] == 3 * 224


def test_a_maze_without_a_seed_names_the_one_it_drew(pacenv):
    _, output, errors = pacenv("maze generate")
    assert output == mazes.generate(int(errors.split()[-1]))


def test_a_file_comes_before_a_preset_of_the_same_name(pacenv):
    Path("keep").write_text(mazes.generate(1))
    assert pacenv("maze check keep")[1] == "keep: a sound arcade maze\n"
    assert pacenv("watch random --maze keep --to 1 --record a.replay -o a.png")[0] == 0
    assert replay.load("a.replay").game.maze == (mazes.generate(1),)
    Path("keep").write_text("?")
    assert pacenv("maze check keep")[0] == 1


@pytest.mark.parametrize("line", ["maze check {}", "watch random --to 0 -o a.png --maze {}"])
def test_a_maze_may_come_through_a_pipe(pacenv, line):
    reading, writing = os.pipe()
    with os.fdopen(reading):
        with os.fdopen(writing, "w") as pipe:
            pipe.write(munchkin_mazes.generate(1))
        assert pacenv(line.format(f"/dev/fd/{reading}"))[0] == 0


@pytest.mark.parametrize(
    ("line", "content"),
    [
        ("replay a.png -o ./a.png", SAMPLE.read_bytes()),
        ("maze preview a.png -o a.png", mazes.ARCADE.encode()),
        ("watch random --maze a.png --to 0 -o a.png", mazes.ARCADE.encode()),
    ],
    ids=["replay", "preview", "watch"],
)
def test_an_export_never_replaces_an_input(pacenv, line, content):
    Path("a.png").write_bytes(content)
    status, _, errors = pacenv(line)
    assert (status, Path("a.png").read_bytes()) == (2, content)
    assert "is an input" in errors


def test_a_stream_is_not_taken_for_the_file_behind_it(pacenv):
    Path("log.txt").write_text("Earlier output")
    with Path("log.txt").open("a") as log:
        assert pacenv(f"maze generate --force -o /dev/fd/{log.fileno()}")[0] == 1
    assert Path("log.txt").read_text() == "Earlier output"


@pytest.mark.parametrize(("command", "operand"), [("replay", "game.replay"), ("watch", "random")])
def test_a_bare_overlays_flag_may_come_before_the_operand(pacenv, command, operand):
    flags = "--to 2" + " --seed 1" * (command == "watch")
    assert pacenv(f"{command} --overlays {operand} {flags} -o a.png")[0] == 0
    assert pacenv(f"{command} --overlays all {operand} {flags} -o b.png")[0] == 0
    assert np.array_equal(pixels("a.png"), pixels("b.png"))


def test_the_flags_of_new_worlds_reach_the_game(pacenv):
    flags = "--maze-count 9 --maze-seed 20 --random-start --no-extra-life --ghosts none,bfs,bfs,bfs"
    assert pacenv(f"watch random {flags} --to 1 --record a.replay -o a.png")[0] == 0
    game = replay.load("a.replay")
    assert game.game.maze[0] in [mazes.generate(seed) for seed in range(20, 29)]
    assert (game.options.random_start, game.options.extra_life) == (True, False)
    assert game.game.ghosts[0] == "none"
    assert game.reproduces()


def test_a_film_pauses_for_a_death_and_for_the_end(pacenv):
    flags = "--seed 1 --lives 2 --level 21 --scale 1 --record a.replay"
    assert pacenv(f"watch random {flags} -o a.gif")[0] == 0
    _, *film = imageio_ffmpeg.read_frames("a.gif")
    paused_seconds = len(film) / 20 - len(replay.load("a.replay").actions) / 15
    assert paused_seconds == pytest.approx(1.5 + 1 + 1.5 + 2, abs=0.25)


def test_an_agents_view_of_a_replay_can_be_exported(pacenv):
    Path("critic.py").write_text(
        "def act(observations):\n    return [1], [[0.1, 0.6, 0.1, 0.1, 0.1]], observations[:, 48]\n"
    )
    line = "replay game.replay --agent critic.py:act --to 3 -o a.png --overlays"
    shapes, screens = [], []
    for shown in ("none", "policy", "value", "none --observation"):
        assert pacenv(f"{line} {shown}")[0] == 0
        shapes.append(pixels("a.png").shape[:2])
        screens.append(pixels("a.png")[:576, :448])
    assert shapes == [(576, 448), (576, 448), (624, 448), (576, 948)]
    assert [np.array_equal(screen, screens[0]) for screen in screens] == [True, False, True, True]


STOPPING_AGENT = """
import itertools, os, signal
steps = itertools.count()
def act(observations):
    if next(steps) == 9:
        {}
    return [2]
"""


@pytest.mark.parametrize("output", ["-o a.gif", "--mute"], ids=["export", "window"])
@pytest.mark.parametrize(
    ("stop", "status"),
    [
        ("os.kill(os.getpid(), signal.SIGTERM)", 143),
        ("os.kill(os.getpid(), signal.SIGHUP)", 129),
        ("os.kill(os.getpid(), signal.SIGINT)", 130),
        ("raise SystemExit(7)", 7),
        ("1 / 0", 1),
        ("return [9]", 1),
    ],
)
def test_the_game_is_recorded_however_the_command_ends(pacenv, monkeypatch, output, stop, status):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    Path("a.py").write_text(STOPPING_AGENT.format(stop))
    assert pacenv(f"watch a.py:act --record a.replay --scale 1 {output}")[0] == status
    game = replay.load("a.replay")
    assert game.actions.tolist() == [2] * 9
    assert game.reproduces()
    assert {path.name for path in Path().glob("*.*")} == {"a.py", "a.replay", "game.replay"}


def test_a_terminated_export_keeps_the_older_film_and_leaves_no_scratch_file(pacenv):
    Path("a.mp4").write_text("older")
    command = [sys.executable, "-m", "pacenv", "replay", "game.replay", "-o", "a.mp4"]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and len(list(Path().iterdir())) == 2:
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == 143
    assert {path.name for path in Path().iterdir()} == {"a.mp4", "game.replay"}
    assert Path("a.mp4").read_text() == "older"


@pytest.mark.parametrize("path", sorted(SAMPLE.parent.glob("*.replay")), ids=lambda path: path.name)
def test_a_stored_replay_is_shown_by_the_rules_that_it_was_recorded_under(pacenv, path):
    assert pacenv(f"replay {path} --scale 1 -o a.png")[0] == 0
    game = replay.load(path)
    env, _ = game.make_env()
    env.restore_state(game.end)
    assert np.array_equal(pixels("a.png"), env.observe("rgb"))


def test_a_replay_with_steered_ghosts_opens(pacenv):
    envs = gym.make_vec("pacenv:ArcadePacman-v0", 1, ghosts={"blinky": "player"})
    envs.reset(seed=0)
    start, actions = envs.clone_state()[0], np.random.default_rng(0).integers(5, size=(30, 2))
    envs.rollout(actions[:, None])
    replay.save(replay.Replay.of(envs.game, envs.options, 0, start, actions), "a.replay")
    assert pacenv("replay a.replay --scale 1 -o a.png")[0] == 0
    assert np.array_equal(pixels("a.png"), envs.observe("rgb")[0])


def test_the_last_frame_can_show_the_killer(pacenv):
    for overlays in ("none", "killer"):
        pacenv(f"watch random --seed 1 --lives 1 --overlays {overlays} -o {overlays}.png")
    assert not np.array_equal(pixels("none.png"), pixels("killer.png"))


def test_watch_knows_a_replay_under_any_name(pacenv):
    Path("game.replay").rename("best")
    status, _, errors = pacenv("watch best")
    assert status == 2
    assert "pacenv replay best" in errors
