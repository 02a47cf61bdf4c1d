"""Ghosts with the mind "player", steered through the batch."""

import gymnasium as gym
import numpy as np
import pytest

from pacenv.arcade import GHOSTS
from pacenv.arcade.constants import Phase

ARCADE = "pacenv:ArcadePacman-v0"
NOOP, UP, RIGHT, LEFT, DOWN = range(5)
STEPS = np.array([(0, 0), (0, -1), (1, 0), (-1, 0), (0, 1)])  # By action, as (column, row).
ACTION_OF_DIRECTION = np.array([RIGHT, DOWN, LEFT, UP])


def draw_allowed(rng, masks):
    return (rng.random(masks.shape) * masks).argmax(-1)


@pytest.mark.parametrize("frameskip", [1, 4])
@pytest.mark.parametrize("start_level", [1, 5])
def test_a_ghost_takes_every_turn_that_its_mask_allows(frameskip, start_level):
    batch = gym.make_vec(
        ARCADE, 64, ghosts="player", frameskip=frameskip, start_level=start_level, lives=99
    )
    batch.reset(seed=0)
    rng, turns = np.random.default_rng(0), 0
    after = batch.inspect()
    for _ in range(1200 // frameskip):
        before, actions = after, draw_allowed(rng, batch.action_masks())
        batch.step(actions)
        after, wishes = batch.inspect(), actions[:, 1:]
        # A new wave and an energizer turn ghosts round, and a death sends them home.
        calm = (after["wave"] == before["wave"]) & (after["lives"] == before["lives"])
        calm &= after["fright_ticks"] <= before["fright_ticks"]
        moved = after["ghost_ahead"] - before["ghost_ahead"]
        arrived = calm[:, None] & (after["ghost_phase"] == Phase.ROAMING) & (wishes != NOOP)
        arrived &= np.abs(moved).sum(-1) == 1
        behind = -STEPS[ACTION_OF_DIRECTION[before["ghost_direction"]]]
        arrived &= (moved != behind).any(-1)
        assert np.array_equal(moved[arrived], STEPS[wishes[arrived]])
        turns += (moved != -behind).any(-1)[arrived].sum()
    assert turns > 1000


def test_ghosts_that_are_steered_at_pacman_catch_him_sooner():
    def catches(chasing):
        batch, rng = gym.make_vec(ARCADE, 64, ghosts="player", lives=99), np.random.default_rng(0)
        batch.reset(seed=0)
        for _ in range(400):
            masks, games = batch.action_masks(), batch.inspect()
            actions = draw_allowed(rng, masks)
            for column, name in enumerate(GHOSTS if chasing else (), 1):
                offset = np.stack([games[f"pac_{a}"] - games[f"{name}_{a}"] for a in "xy"], -1)
                gains = np.where(masks[:, column], offset @ STEPS.T, -999)
                actions[:, column] = 1 + gains[:, 1:].argmax(-1)
            info = batch.step(actions)[-1]
        return (99 - info["lives"]).sum()

    assert catches(chasing=True) > 2 * catches(chasing=False) > 0
