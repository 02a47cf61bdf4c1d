"""pacenv evaluate, and its report."""

import json
import shlex
import sys
from html.parser import HTMLParser

import gymnasium as gym
import pytest

from pacenv import agents, replay
from pacenv.cli import main

AGENT = """
import os, random, signal, sys

calls, dice = 0, random.Random(0)

def left(observations):
    print("thinking")
    return [3] * len(observations)

def stopping(stop):
    def act(observations):
        global calls
        calls += 1
        if calls == 480:
            stop()
        return dice.choices(range(5), k=len(observations))
    return act

fails = stopping(lambda: 1 / 0)
exits = stopping(sys.exit)
interrupted = stopping(lambda: os.kill(os.getpid(), signal.SIGINT))
terminated = stopping(lambda: os.kill(os.getpid(), signal.SIGTERM))
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "agent.py").write_text(AGENT)


def evaluate(line, *more):
    return main(["evaluate", *more, *line.split()])


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.texts = set(), [], []
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join(" ".join(self.texts).split())
        self.commands = [shlex.split(t) for t in self.texts if t.startswith("pacenv replay")]

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def test_the_summary_is_that_of_evaluate_and_nothing_is_written(capsys, tmp_path):
    envs = gym.make_vec("pacenv:ArcadePacman-v0", 8, lives=1, frameskip=8)
    expected = agents.evaluate(agents.make("heuristic", envs), envs)
    assert evaluate("heuristic --games 8 --lives 1 --frameskip 8") == 0
    output = capsys.readouterr()
    assert f"mean {expected.mean}, interquartile mean {expected.interquartile_mean}" in output.out
    assert "8/8" in output.err
    assert [path.name for path in tmp_path.iterdir()] == ["agent.py"]


def test_json_compares_agents_whatever_they_print(capsys):
    assert evaluate("agent.py:left random --games 5 --json") == 0
    first, second = json.loads(capsys.readouterr().out)["agents"]
    assert (first["agent"], first["games"], first["gain_over_first"]) == ("agent.py:left", 5, None)
    gain = second["mean"]["value"] - first["mean"]["value"]
    assert second["gain_over_first"]["value"] == pytest.approx(gain)


@pytest.mark.parametrize(
    "flags",
    ["--lives 1", "--mode arcade --maze random --maze garden --maze sequence --level 4"],
    ids=["arcade", "munchkin"],
)
def test_the_report_stands_alone_and_its_commands_open_its_games(flags, capsys, tmp_path):
    assert evaluate(f"heuristic --games 9 --out a/b --json {flags}") == 0
    (summary,) = json.loads(capsys.readouterr().out)["agents"]
    folder = tmp_path / "a/b"
    page = Page(folder / "report.html")
    assert len(page.links) > 8
    assert all(link.startswith("data:image/") for link in page.links)
    names = [command[2] for command in page.commands]
    assert {path.name for path in folder.iterdir()} == {"report.html", *names}
    scores = [replay.load(folder / name).outcome()["score"] for name in names[:3]]
    assert scores == [summary["worst"], summary["median"], summary["best"]]
    assert all(main(["replay", str(folder / name), "--check"]) == 0 for name in names)


def test_names_stay_text(tmp_path):
    name = "<script>$(x) '{{7*7}}' $\\a$ &amp; é.py"
    (tmp_path / name).write_text(AGENT)
    assert evaluate("random --games 1 --lives 1 --out out", f"{name}:left") == 0
    page = Page(tmp_path / "out/report.html")
    assert f"{name}:left" in page.text
    assert "script" not in page.tags
    assert all((tmp_path / "out" / command[2]).is_file() for command in page.commands)


def test_an_agent_that_never_dies_has_a_report(tmp_path):
    assert evaluate("heuristic --games 2 --ghosts none --level 255 --out .") == 0
    assert "It lost no life" in Page(tmp_path / "report.html").text


def test_an_earlier_report_is_replaced_only_when_asked(capsys, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    assert evaluate("agent.py:left --games 1 --lives 1 --out .") == 1
    errors = capsys.readouterr().err
    assert "--overwrite" in errors
    assert "thinking" not in errors
    assert (tmp_path / "report.html").read_text() == "mine"
    assert evaluate("random --games 1 --lives 1 --out . --overwrite") == 0
    assert Page(tmp_path / "report.html").commands


def test_files_that_appear_while_it_plays_are_kept(tmp_path):
    from pacenv.agents import report

    envs = gym.make_vec("pacenv:Munchkin-v0", 1)
    results = agents.evaluate(agents.make("random", envs, 0), envs, record=True)
    for name in ("report.html", "1-a-game-0.replay"):
        (tmp_path / name).write_text("mine")
    page = report.write({"a": results}, tmp_path)
    assert (page.name, Page(page).commands[0][2]) == ("report-2.html", "1-a-game-0-2.replay")
    assert {(tmp_path / name).read_text() for name in ("report.html", "1-a-game-0.replay")} == {
        "mine"
    }


@pytest.mark.parametrize(
    ("function", "status", "cause"),
    [
        ("fails", 1, "failed: ZeroDivisionError"),
        ("exits", 1, "called exit"),
        ("interrupted", 130, "interrupted by Ctrl-C"),
        ("terminated", 143, "interrupted by SIGTERM"),
    ],
)
def test_a_stop_keeps_the_games_that_had_ended(function, status, cause, capsys, tmp_path):
    assert evaluate(f"agent.py:{function} random --games 20 --out out --json") == status
    output = capsys.readouterr()
    stopped, *others = json.loads(output.out)["agents"]
    assert 0 < stopped["games"] == 20 - stopped["unfinished"] < 20
    assert len(others) == (status == 1)
    assert cause in output.err
    assert cause in Page(tmp_path / "out/report.html").text


def test_a_stop_before_any_game_has_ended_writes_no_report(capsys, tmp_path):
    assert evaluate("agent.py:fails --games 2 --lives 50 --out out") == 1
    assert "No game had ended" in capsys.readouterr().err
    assert not any((tmp_path / "out").iterdir())


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("random random", 2, "named twice"),
        ("random --overwrite", 2, "is for --out"),
        ("random clever", 1, "'clever' is neither"),
        ("random --out agent.py", 1, "agent.py"),
    ],
)
def test_a_mistake_is_reported_before_any_game(line, status, cause, capsys):
    assert evaluate(line) == status
    output = capsys.readouterr()
    assert cause in output.err
    assert (output.out, output.err.count("\n")) == ("", 1)
