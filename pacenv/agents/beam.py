"""Searches for good action sequences, with nothing but snapshots, `rollout` and `inspect`."""

import numpy as np
from numpy.typing import NDArray

from pacenv.constants import ACTIONS
from pacenv.vector import BatchEnv

MOVE_FRAMES = 16  # Lines of play are compared after each move of about this length.
_PLACE_BITS = 0xF0F0  # Of a position: a place is a square of 16 pixels.


def _draw_move(steps: int, width: int, random: np.random.Generator) -> NDArray[np.uint8]:
    """A (steps, lines) array in which each line holds one direction and then another."""
    first, second = random.integers(1, len(ACTIONS), size=(2, width), dtype=np.uint8)
    early = np.arange(steps)[:, None] < random.integers(steps, size=width)
    return np.asarray(np.where(early, first, second))


def _positions(batch: BatchEnv) -> NDArray[np.int32]:
    """Each game's player on the screen, as y * 256 + x."""
    x, y = batch.game.player_xy(batch.inspect())
    return np.asarray(y * 256 + x % 256)


def beam_search(
    batch: BatchEnv,
    starts: NDArray[np.uint8],
    moves: int,
    random: np.random.Generator,
    stray_cost: float = 0,
) -> NDArray[np.uint8]:
    """Gives the (moves, steps) actions that earn the most reward, on average over the `starts`.

    The batch, whose games are overwritten, is split into lines of play with one slot for each
    starting snapshot. Each line grows by a random move, and then only the best line in each place
    survives. The best lines overall would soon be all alike. One in each place spreads through the
    maze like a wave, so some line reaches each fruit, blue ghost and last dot, and some line
    escapes each trap. That is why the search needs no guidance but the reward.

    A line ranks lower by `stray_cost` times the share of its games that have strayed from the rest,
    which favours sequences that chance cannot upset.
    """
    width, group = batch.num_envs // len(starts), len(starts)
    steps = max(1, MOVE_FRAMES // batch.options.frameskip)
    batch.restore_state(np.tile(starts, (width, 1)))
    values = np.zeros(width)
    history = []
    for _ in range(moves):
        move = _draw_move(steps, width, random)
        rewards, _, _ = batch.rollout(move.repeat(group, axis=1))
        values += rewards.reshape(steps, width, group).sum(axis=(0, 2)) / group
        positions = np.sort(_positions(batch).reshape(width, group))
        median = positions[:, group // 2]
        strays = (positions != median[:, None]).mean(axis=1)

        ranking = np.argsort(stray_cost * strays - values, kind="stable")
        _, best_in_place = np.unique(median[ranking] & _PLACE_BITS, return_index=True)
        survivors = np.resize(ranking[np.sort(best_in_place)], width)
        values = values[survivors]
        snapshots = batch.clone_state().reshape(width, -1)[survivors]
        batch.restore_state(snapshots.reshape(batch.num_envs, -1))
        history.append((move, survivors))

    line, backwards = 0, []
    for move, survivors in reversed(history):
        line = int(survivors[line])
        backwards.append(move[:, line])
    return np.array(backwards[::-1])
