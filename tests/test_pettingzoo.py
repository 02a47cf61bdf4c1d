"""The PettingZoo environment."""

import copy

import gymnasium as gym
import numpy as np
import pytest

pytest.importorskip("pettingzoo")

import pettingzoo
from pettingzoo.test import api_test, max_cycles_test, parallel_api_test, parallel_seed_test

import pacenv.pettingzoo
from pacenv import agents as baselines
from pacenv.arcade import GHOSTS
from pacenv.pettingzoo import REWARDS, parallel_env

ARCADE = "pacenv:ArcadePacman-v0"
NOOP, UP, RIGHT, LEFT, DOWN = range(5)
EYES = 2  # A ghost's mode.

TEAMS = {
    "all": ("player", ["pacman", *GHOSTS]),
    "two": ({"clyde": "player", "pinky": "player", "inky": "bfs"}, ["pacman", "pinky", "clyde"]),
    "none": ("arcade", ["pacman"]),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("ghosts", "agents"), TEAMS.values(), ids=TEAMS.keys())
def test_passes_pettingzoos_parallel_checks(ghosts, agents):
    env = parallel_env(ghosts=ghosts, lives=1)
    assert env.possible_agents == agents
    parallel_api_test(env)
    parallel_seed_test(lambda: parallel_env(ghosts=ghosts), num_cycles=50)


@pytest.mark.filterwarnings("ignore::UserWarning")  # Advice on agents' names and Dict spaces.
def test_converts_to_the_turn_based_api():
    api_test(pacenv.pettingzoo.env(lives=1, render_mode="rgb_array"), num_cycles=100)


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
        batch.step(rng.integers(5, size=(256, 5)))
        if (eaten := batch.inspect()["blinky_mode"] == EYES).any():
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


def test_the_registry_makes_both_interfaces_with_max_cycles():
    max_cycles_test(pacenv.pettingzoo)
    env = pettingzoo.make("parallel", "pacenv/arcade_pacman-v0", max_cycles=3, ghosts="arcade")
    for _episode in range(2):
        env.reset()
        assert [env.step({"pacman": LEFT})[3]["pacman"] for _ in range(3)] == [False, False, True]
    assert isinstance(pettingzoo.make("aec", "pacenv/arcade_pacman_v0"), pettingzoo.AECEnv)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"max_cycles": 0}, ValueError, "max_cycles"),
        ({"max_cycles": 1.5}, TypeError, "max_cycles"),
        ({"copy": False}, TypeError, "copy"),
        ({"colour": "red"}, TypeError, "colour"),
        ({"render_mode": "rgb_array_list"}, ValueError, "render_mode"),
    ],
)
def test_bad_options_are_named(options, error, message):
    with pytest.raises(error, match=message):
        parallel_env(**options)


def test_each_agent_gets_the_single_environments_info_in_a_changing_world():
    options = {"maze": [pacenv.mazes.generate(seed) for seed in range(3)], "maze_order": "random"}
    options |= {"events": True, "episodic_life": True, "ghosts": "arcade", "rewards": None}
    env, single = parallel_env(**options), gym.make(ARCADE, **options)
    start = {"seed": 3, "options": {"maze": 2, "lives": 2, "start_level": 4}}
    np.testing.assert_equal(env.reset(**start)[1], {"pacman": single.reset(**start)[1]})
    for each in (env.batch, single.unwrapped):
        each.configure(lives=1, start_level=7)
    games = 0
    while games < 3:
        info = single.step(LEFT)[4]
        np.testing.assert_equal(env.step({"pacman": LEFT})[4], {"pacman": info})
        if not env.agents:
            games += info["game_over"]
            np.testing.assert_equal(env.reset()[1], {"pacman": single.reset()[1]})
    assert info["level"] == 7


def test_agents_share_no_part_of_their_infos():
    env = parallel_env(events=True)
    infos = env.reset(seed=0)[1]
    infos["pacman"]["events"]["dot"] = infos["pacman"]["death_tile"][0] = 9
    assert (infos["inky"]["events"]["dot"], infos["inky"]["death_tile"][0]) == (0, -1)


def test_the_heuristic_plays_pacman_against_steered_ghosts():
    env = parallel_env(max_cycles=300)
    pacman, (observations, infos) = baselines.make("heuristic", env), env.reset(seed=0)
    while env.agents:
        actions = dict.fromkeys(env.agents, NOOP) | {"pacman": pacman(observations["pacman"])}
        observations, *_, infos = env.step(actions)
    assert infos["pacman"]["score"] > 800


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
        ({"pacman": 0, "inky": 0}, ValueError, "not for .*inky"),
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
