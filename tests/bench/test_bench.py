"""What `pacenv bench` prints and what it times. How fast the machine is plays no part."""

import argparse
import json
import os
import signal
import subprocess
import sys
from functools import partial
from itertools import count

import numpy as np
import pytest

import pacenv
from pacenv import bench
from pacenv.bench import cases, report, timing, workloads
from pacenv.bench.processes import in_subprocess


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr(workloads, "WARM_UP_STEPS", 5)

    def run(*words):
        parser = argparse.ArgumentParser()
        bench.add_arguments(parser)
        assert bench.run(parser.parse_args(["--seconds", "0.001", *words])) == 0
        return capsys.readouterr().out

    return run


def test_json_holds_every_case(run):
    output = json.loads(run("--json"))
    assert output["machine"]["simd"] == pacenv.build_info()["simd"]
    assert [result["name"] for result in output["results"]] == [case.name for case in cases.CASES]
    for result in output["results"]:
        assert result["note"] or result["measured"] > 0
    memory = output["results"][-1]
    assert memory["note"] or 100 < memory["measured"] <= 512


def test_table_has_a_row_per_chosen_case(run):
    rows = run("single", "step-64").splitlines()[-2:]
    assert [row.split()[0] for row in rows] == ["single", "step-64"]
    assert all(row.endswith(" steps/s") for row in rows)


@pytest.mark.parametrize("call", workloads.CALLS)
def test_custom_case(run, call):
    options = ["--option", "obs_type=grid", "--option", "frameskip=2"]
    output = run("--json", "--game", "munchkin", "--num-envs", "1", "--call", call, *options)
    (result,) = json.loads(output)["results"]
    assert result["description"] == f"{call}, munchkin, num_envs=1, obs_type=grid, frameskip=2"
    assert result["measured"] > 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["warp"], "no case 'warp'"),
        (["--seconds", "nan"], "--seconds"),
        (["--num-envs", "0"], "num_envs"),
        (["--option", "colour=red"], "colour"),
        (["--option", "obs_type=smell"], "smell"),
        (["--call", "single", "--num-envs", "2"], "one game"),
    ],
)
def test_bad_arguments_name_the_cause(run, words, cause):
    with pytest.raises(ValueError, match=cause):
        run(*words)


def test_a_case_that_cannot_run_says_why(run, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert run("threads-4096").endswith("needs two cores\n")


def test_timed_steps_include_resets_of_games_that_have_drifted_apart():
    games = workloads.WARMED_GAMES + 1
    envs = workloads.warmed(workloads.Setup(games))
    actions = workloads.random_actions(envs.single_action_space, games)
    ended = np.array([envs.step(next(actions))[2].sum() for _ in range(50)])
    assert ended.sum() > 20
    assert ended.max() < games / 20


def test_rate_is_work_over_time(monkeypatch):
    calls = []
    monkeypatch.setattr(timing, "clock", lambda: len(calls) / 4)
    assert timing.Rate(calls.append, count(), work_per_call=10)(25) == 40
    assert calls == list(range(len(calls)))


def test_medians_take_turns_and_skip_the_first_round():
    samples = iter([99, 99, 1, 10, 2, 20, 9, 90])
    assert timing.medians([lambda _: next(samples)] * 2, 1, rounds=3) == [2, 20]


def test_an_error_in_another_process_reaches_the_caller():
    builder = partial(workloads.step, workloads.Setup(1, {"obs_type": "smell"}))
    with pytest.raises(ValueError, match="smell"), in_subprocess(builder):
        pass


def test_ctrl_c_ends_a_run_and_its_processes():
    script = """
from functools import partial
from pacenv.bench import processes, workloads
with processes.in_subprocess(partial(workloads.step, workloads.Setup(1))) as meter:
    print(flush=True)
    meter(3600)
"""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", script], stdout=pipe, stderr=pipe) as process:
        process.stdout.readline()
        os.kill(process.pid, signal.SIGINT)
        # The child shares stderr, so this returns only once it is gone too.
        assert b"KeyboardInterrupt" in process.communicate(timeout=60)[1]


@pytest.mark.parametrize(
    ("number", "text"), [(312, "312"), (2800, "2.8 k"), (999_700, "1 M"), (25.44e6, "25.4 M")]
)
def test_short_numbers(number, text):
    assert report.short(number) == text
