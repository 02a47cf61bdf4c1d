"""Threads, forks, signals and exits."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from playing import (
    PATIENCE_SECONDS,
    assert_same,
    in_new_process,
    play,
    random_actions,
    run_python,
    short_game,
    started,
)

ARCADE = "pacenv:ArcadePacman-v0"
THREADS = Path("/proc/self/task")

# Forking beside our threads is the very thing under test.
pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


class Stalling:
    """Actions that hold a call up in the middle, until they are released."""

    def __init__(self, actions):
        self.actions, self.entered, self.released = actions, threading.Event(), threading.Event()

    def __array__(self, dtype=None, copy=None):
        self.entered.set()
        self.released.wait(PATIENCE_SECONDS)
        return np.array(self.actions)


def test_a_second_thread_is_refused_and_changes_nothing(make_vec):
    envs, twin = started(make_vec(2)), started(make_vec(2))
    snapshots, stalling = envs.clone_state(), Stalling([1, 2])
    calls = [envs.reset, envs.close, envs.inspect, envs.clone_state]
    calls += [lambda: envs.step([3, 3]), lambda: envs.restore_state(snapshots)]
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(envs.step, stalling)
        stalling.entered.wait(PATIENCE_SECONDS)
        try:
            for call in calls:
                with pytest.raises(RuntimeError, match="in use by another call or thread"):
                    call()
        finally:
            stalling.released.set()
    assert_same(first.result(), twin.step([1, 2]))
    assert_same(envs.clone_state(), twin.clone_state())


def test_racing_threads_lose_no_step_that_was_accepted():
    envs, twin = (started(gym.make_vec(ARCADE, 500, num_threads=n)) for n in (2, 1))
    actions = random_actions(1, 500)

    def try_a_step(_):
        try:
            envs.step(actions[0])
        except RuntimeError:
            return 0
        return 1

    with ThreadPoolExecutor(4) as threads:
        accepted = sum(threads.map(try_a_step, range(1000)))
    twin.rollout(actions.repeat(accepted, axis=0))
    assert_same(envs.clone_state(), twin.clone_state())


def test_separate_batches_play_in_separate_threads(game):
    with ThreadPoolExecutor(3) as threads:
        digests = set(threads.map(lambda _: short_game(game, num_threads=2), range(3)))
    assert digests == {short_game(game, num_threads=1)}


@pytest.mark.skipif(not THREADS.exists(), reason="counts threads in /proc")
def test_threads_are_used_where_they_pay_and_are_allowed(monkeypatch):
    def workers(num_envs, **options):
        before = set(THREADS.iterdir())
        envs = started(gym.make_vec(ARCADE, num_envs, **options), steps=2)
        added = set(THREADS.iterdir()) - before
        envs.close()
        return len(added)

    cores = os.sched_getaffinity(0)
    monkeypatch.setenv("OMP_NUM_THREADS", "2,1")
    assert workers(50_000) == min(len(cores), 2) - 1
    assert workers(200) == 0
    assert workers(200, num_threads=3) == 2
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert workers(50_000) == 0
    monkeypatch.delenv("OMP_NUM_THREADS")
    os.sched_setaffinity(0, [min(cores)])
    try:
        assert workers(50_000) == 0
    finally:
        os.sched_setaffinity(0, cores)


def play_on_and_send(envs, pipe):
    play(envs, random_actions(20, envs.num_envs))
    pipe.send(envs.clone_state())
    envs.close()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_worker_continues_a_batch_whose_threads_are_running(method):
    context = multiprocessing.get_context(method)
    envs = started(gym.make_vec(ARCADE, 300, num_threads=3), steps=5)
    ours, theirs = context.Pipe()
    worker = context.Process(target=play_on_and_send, args=(envs, theirs), daemon=True)
    worker.start()
    theirs.close()
    play(envs, random_actions(20, 300))
    assert ours.poll(PATIENCE_SECONDS)
    assert_same(ours.recv(), envs.clone_state())
    worker.join(PATIENCE_SECONDS)
    assert worker.exitcode == 0


def test_a_forked_child_can_close_a_batch_that_it_never_used():
    envs = started(gym.make_vec(ARCADE, 300, num_threads=3), steps=5)
    child = multiprocessing.get_context("fork").Process(target=envs.close, daemon=True)
    child.start()
    child.join(PATIENCE_SECONDS)
    assert child.exitcode == 0


def test_async_vector_env_with_spawned_workers():
    spawned = {"vectorization_mode": "async", "vector_kwargs": {"context": "spawn"}}
    theirs, ours = started(gym.make_vec(ARCADE, 2, **spawned)), started(gym.make_vec(ARCADE, 2))
    try:
        assert_same(theirs.step(np.array([1, 2])), ours.step([1, 2]))
        assert_same(np.stack(theirs.call("clone_state")), ours.clone_state())
    finally:
        theirs.close()


def interrupt_a_rollout():
    """Presses Ctrl-C once a rollout of 10^10 frames is under way."""
    options = {"frameskip": 250, "num_threads": 2, "max_num_frames_per_episode": None}
    envs = started(gym.make_vec(ARCADE, 200, **options))
    actions = np.broadcast_to(np.uint8(2), (200_000, 200))

    def on_timer(number, frame):
        try:
            envs.inspect()
        except RuntimeError:  # In use: so the rollout is looking for signals.
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGVTALRM, on_timer)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.2, 0.2)
    with pytest.raises(KeyboardInterrupt):
        envs.rollout(actions)
    return envs.clone_state(), envs.step(actions[0]), options


def test_ctrl_c_stops_a_rollout_between_steps_and_leaves_the_batch_usable():
    stopped, next_step, options = in_new_process(interrupt_a_rollout)
    twin, actions = started(gym.make_vec(ARCADE, 200, **options)), np.full(200, 2)
    for _ in range(50_000):
        if np.array_equal(twin.clone_state(), stopped):
            break
        twin.step(actions)
    assert_same(twin.step(actions), next_step)


def test_exit_without_close_even_while_a_daemon_thread_plays():
    program = f"""
import threading, gymnasium as gym, numpy as np

def play(steps):
    envs = gym.make_vec({ARCADE!r}, 500, num_threads=2)
    envs.reset()
    for _ in range(steps):
        result = envs.step(np.zeros(500, int))
        playing.set()
    return envs, result

playing = threading.Event()
threading.Thread(target=play, args=(10**12,), daemon=True).start()
playing.wait()
kept = play(5)
"""
    done = run_python("-X", "dev", "-c", program, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def send_next_games(envs, queue):
    envs.reset()
    queue.put(envs.clone_state().tobytes())


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize(("resets", "distinct"), [([], 3), ([None], 3), ([1], 1)], ids=str)
def test_children_play_their_own_games_unless_the_parent_was_seeded(
    make_vec, make_env, resets, distinct
):
    context = multiprocessing.get_context("fork")
    for envs in (make_vec(2), make_env()):
        for seed in resets:
            envs.reset(seed=seed)
        queue = context.SimpleQueue()
        for _ in range(2):
            child = context.Process(target=send_next_games, args=(envs, queue))
            child.start()
            child.join(PATIENCE_SECONDS)
        send_next_games(envs, queue)
        assert len({queue.get() for _ in range(3)}) == distinct
