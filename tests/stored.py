"""Games whose course is on record. Run this file to write the record again.

A released environment id never changes its play, and a released snapshot always opens. So new
digests go with a new id, and a new snapshot format gets a sample beside the old ones.
"""

import json

import gymnasium as gym
import numpy as np
from playing import TESTS, columns, digest, play, random_actions, started

DIGESTS = TESTS / "data" / "digests.json"
SAMPLES = TESTS / "data" / "snapshots"

# Each name stands for an id and its options.
RECORDED = {
    "ArcadePacman-v0": {},
    "ArcadePacman-v0.remake": {"ghosts": "remake"},
    "ArcadePacman-v0.search": {"ghosts": "search"},
    "ArcadePacman-v0.mixed": {"ghosts": ["muncher", "wave", "random", "muncher"]},
    "Munchkin-v0": {},
    "Munchkin-v0.arcade": {"mode": "arcade"},
    "Munchkin-v0.invisible": {"mode": "arcade", "invisible": True},
}


def make(name, num_envs, **options):
    return gym.make_vec(f"pacenv:{name.partition('.')[0]}", num_envs, **RECORDED[name] | options)


def digests_of(envs, steps):
    """Of the play and of the features apart, so that a failure says which has changed."""
    table = columns(play(envs, random_actions(steps // 4, envs.num_envs).repeat(4, axis=0)))
    features = {"features": table.pop("obs")}
    return {"play": digest(table), "features": digest(features)}


def from_seed(name):
    envs = make(name, 64, start_level=np.arange(64) % 22 + 1, noop_max=30)
    return digests_of(started(envs), 1200)


def from_sample(path):
    """A sample is called NAME.format-VERSION-RECORD_VERSION.npy."""
    snapshots = np.load(path)
    envs = make(path.name.partition(".format")[0], len(snapshots), stack_num=2)
    envs.restore_state(snapshots)
    return digests_of(envs, 600)


def write_sample(name):
    snapshots = started(make(name, 4, stack_num=2, lives=5), steps=150).clone_state()
    path = SAMPLES / f"{name}.format-{snapshots[0, 4]}-{snapshots[0, 5]}.npy"
    if not path.exists():
        np.save(path, snapshots)


if __name__ == "__main__":
    SAMPLES.mkdir(exist_ok=True)
    for name in ("ArcadePacman-v0", "ArcadePacman-v0.mixed", "Munchkin-v0", "Munchkin-v0.arcade"):
        write_sample(name)
    record = {name: from_seed(name) for name in RECORDED}
    record |= {path.name: from_sample(path) for path in sorted(SAMPLES.glob("*.npy"))}
    DIGESTS.write_text(json.dumps(record, indent=2) + "\n")
