"""What the tests of the interfaces share."""

import hashlib
import os
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode

import pacenv

TESTS = Path(__file__).parent
INSTRUCTION_SETS = pacenv.build_info()["simd_available"]

# With these options, random play ends a game within about a hundred steps.
BRISK = {"frameskip": 48, "lives": 2}

# Long enough for any machine: reaching it means that something hangs.
PATIENCE_SECONDS = 300


def random_actions(steps, games, seed=0):
    """Drawn from a hash, because NumPy's streams may change between its versions."""
    noise = hashlib.shake_128(str(seed).encode()).digest(steps * games)
    return (np.frombuffer(noise, np.uint8) % 5).astype(np.int64).reshape(steps, games)


def started(envs, seed=0, steps=0):
    """Resets a batch, and plays some random steps."""
    envs.reset(seed=seed)
    play(envs, random_actions(steps, envs.num_envs, seed))
    return envs


def play(envs, actions):
    """Returns what each step gives. It resets ended games itself if the batch does not."""
    results = []
    for row in actions:
        results.append(envs.step(row))
        ended = results[-1][2] | results[-1][3]
        if envs.metadata["autoreset_mode"] == AutoresetMode.DISABLED and ended.any():
            results[-1] += envs.reset(options={"reset_mask": ended})
    return results


def columns(results):
    """Turns what `play` returns into arrays with a row per step."""
    names = ("obs", "rewards", "terminated", "truncated")
    table = {name: np.stack([step[i] for step in results]) for i, name in enumerate(names)}
    for key in ("score", "lives", "level"):
        table[key] = np.stack([step[4][key] for step in results])
    return table


def assert_same(ours, theirs, where="result"):
    """Compares nested results exactly, types and shapes too."""
    assert type(ours) is type(theirs), where
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys(), where
        for key in ours:
            assert_same(ours[key], theirs[key], f"{where}[{key!r}]")
    elif isinstance(ours, list | tuple) or getattr(ours, "dtype", None) == np.dtype(object):
        assert len(ours) == len(theirs), where
        for i in range(len(ours)):
            assert_same(ours[i], theirs[i], f"{where}[{i}]")
    elif isinstance(ours, np.ndarray):
        assert ours.dtype == theirs.dtype, where
        assert np.array_equal(ours, theirs), where
    else:
        assert ours == theirs, where


def digest(table):
    """A fingerprint of the arrays in a dict."""
    return hashlib.sha256(b"".join(array.tobytes() for array in table.values())).hexdigest()[:16]


def short_game(game, **options):
    """A batch's play from a fixed seed, for comparing across processes."""
    env_id, own = game
    envs = started(gym.make_vec(env_id, 70, **own | BRISK | options))
    return digest(columns(play(envs, random_actions(20, 70))))


def run_python(*arguments, variables=(), **keywords):
    """Runs a new interpreter that imports the same pacenv, and the tests' modules."""
    path = os.pathsep.join([str(Path(pacenv.__file__).parents[1]), str(TESTS)])
    return subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | {"PYTHONPATH": path} | dict(variables),
        capture_output=True,
        timeout=PATIENCE_SECONDS,
        **keywords,
    )


def in_new_process(function, *arguments, **variables):
    """Calls a module-level function in a new interpreter with these environment variables."""
    program = (
        "import pickle, sys; function, arguments = pickle.load(sys.stdin.buffer);"
        "pickle.dump(function(*arguments), sys.stdout.buffer)"
    )
    done = run_python("-c", program, variables=variables, input=pickle.dumps((function, arguments)))
    assert done.returncode == 0, done.stderr.decode()
    return pickle.loads(done.stdout)
