"""Steered ghosts: the PettingZoo environment, and the batched call underneath it."""

import copy

import gymnasium as gym
import numpy as np
import pytest

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from pacenv.arcade import GHOSTS
from pacenv.pettingzoo import REWARDS, parallel_env

ARCADE = "pacenv:ArcadePacman-v0"
NOOP, UP, RIGHT, LEFT, DOWN = range(5)
STEPS = np.array([(0, 0), (0, -1), (1, 0), (-1, 0), (0, 1)])  # By action, as (column, row).
ACTION_OF_DIRECTION = np.array([RIGHT, DOWN, LEFT, UP])
ROAMING, EATEN = 0, 2  # A ghost's phase, and its mode.

TEAMS = {
    "all": ("player", ["pacman", *GHOSTS]),
    "two": ({"clyde": "player", "pinky": "player", "inky": "bfs"}, ["pacman", "pinky", "clyde"]),
    "none": ("arcade", ["pacman"]),
}


def draw_allowed(rng, masks):
    return (rng.random(masks.shape) * masks).argmax(-1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("ghosts", "agents"), TEAMS.values(), ids=TEAMS.keys())
def test_passes_pettingzoos_parallel_checks(ghosts, agents):
    env = parallel_env(ghosts=ghosts, lives=1)
    assert env.possible_agents == agents
    parallel_api_test(env)
    parallel_seed_test(lambda: parallel_env(ghosts=ghosts), num_cycles=50)


@pytest.mark.filterwarnings("ignore::UserWarning")  # Advice on agents' names and Dict spaces.
def test_converts_to_the_turn_based_api():
    api_test(parallel_to_aec(parallel_env(lives=1, render_mode="rgb_array")), num_cycles=100)


@pytest.mark.parametrize("obs_type", ["features", "state", "grid", "rgb", "grayscale"])
def test_observations_and_state_lie_in_their_spaces(obs_type):
    env = parallel_env(obs_type=obs_type, stack_num=2)
    observations, _ = env.reset(seed=0)
    assert all(observations[agent] in env.observation_space(agent) for agent in env.agents)
    assert env.state() in env.state_space
    assert not np.shares_memory(*(observations[agent]["observation"] for agent in env.agents[:2]))


def test_plays_the_game_that_its_slot_of_a_batch_plays():
    ghosts, agents = TEAMS["two"]
    env, slot = parallel_env(ghosts=ghosts), 2
    batch = gym.make_vec(ARCADE, 3, ghosts=ghosts, rewards=REWARDS)
    env.reset(seed=10 + slot)
    batch.reset(seed=10)
    rng = np.random.default_rng(0)
    while env.agents:
        actions = rng.integers(5, size=(3, len(agents)))
        seen, rewards, ended, _, infos = env.step(dict(zip(agents, actions[slot], strict=True)))
        observations, reward, terminated, _, info = batch.step(actions)
        assert rewards == {"pacman": reward[slot], "pinky": -reward[slot], "clyde": -reward[slot]}
        for column, agent in enumerate(agents):
            assert np.array_equal(seen[agent]["observation"], observations[slot])
            assert np.array_equal(seen[agent]["action_mask"], batch.action_masks()[slot, column])
            assert ended[agent] == terminated[slot]
            assert infos[agent] == {key: info[key][slot] for key in ("score", "lives", "level")}


def test_the_ghosts_gain_each_catch_and_lose_each_point():
    env = parallel_env(ghosts={"clyde": "player"})
    env.reset(seed=0)
    total = 0
    while env.agents:
        _, rewards, terminated, _, infos = env.step({"pacman": LEFT, "clyde": NOOP})
        total += rewards["clyde"]
    assert terminated == {"pacman": True, "clyde": True}
    assert total == 3 * 1000 - infos["clyde"]["score"]


def test_an_eaten_ghost_stays_an_agent_and_is_steered_again():
    batch, rng = gym.make_vec(ARCADE, 256, ghosts="player", lives=9), np.random.default_rng(0)
    batch.reset(seed=0)
    for _ in range(2000):
        batch.step(draw_allowed(rng, batch.action_masks()))
        if (eaten := batch.inspect()["blinky_mode"] == EATEN).any():
            break
    assert eaten.any()

    env = parallel_env(lives=9)
    env.reset()
    env.batch.restore_state(batch.clone_state()[eaten.argmax()])
    choices = []
    for _ in range(300):
        observations, _, terminated, _, _ = env.step(dict.fromkeys(env.agents, NOOP))
        assert env.agents == env.possible_agents
        assert not terminated["blinky"]
        choices.append(observations["blinky"]["action_mask"].sum())
    assert choices[0] == 1
    assert max(choices) > 2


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
        arrived = calm[:, None] & (after["ghost_phase"] == ROAMING) & (wishes != NOOP)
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


def test_truncation_ends_every_agent():
    env = parallel_env(max_num_frames_per_episode=4)
    env.reset(seed=0)
    _, _, terminated, truncated, _ = env.step(dict.fromkeys(env.agents, NOOP))
    assert truncated == dict.fromkeys(env.possible_agents, True)
    assert not any(terminated.values())
    assert env.agents == []
    with pytest.raises(gym.error.ResetNeeded):
        env.step({})


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ({"pacman": 0}, ValueError, "must be for .*blinky"),
        ({"pacman": 0, "blinky": 0, "inky": 0}, ValueError, "not for .*inky"),
        ({"pacman": 0, "blinky": 5}, ValueError, "from 0 to 4"),
        ({"pacman": 0, "blinky": 1.5}, TypeError, "integer"),
        ([0, 0], TypeError, "map agents"),
    ],
)
def test_bad_actions_are_named_and_change_nothing(actions, error, message):
    env = parallel_env(ghosts={"blinky": "player"})
    env.reset(seed=0)
    state = env.state()
    with pytest.raises(error, match=message):
        env.step(actions)
    assert np.array_equal(env.state(), state)


def test_a_copy_goes_on_with_the_same_game():
    env = parallel_env()
    env.reset(seed=0)
    twin = copy.deepcopy(env)
    for each in (env, twin):
        for _ in range(50):
            each.step(dict.fromkeys(each.agents, UP))
    assert np.array_equal(env.state(), twin.state())
