import functools

import gymnasium as gym
import numpy as np
import pytest

from pacenv import agents, mazes
from pacenv.agents.beam import beam_search

ARCADE = "pacenv:ArcadePacman-v0"
PERFECT_LATE_LEVEL = 2600 + 2 * 5000  # The dots and both keys; no ghost stays blue there.


def batch(num_envs=1, **options):
    return gym.make_vec(ARCADE, num_envs, **options)


def play(agent, envs, steps, seed=0):
    observations, info = envs.reset(seed=seed)
    taken = []
    for _ in range(steps):
        taken.append(agent(observations))
        observations, *_, info = envs.step(taken[-1])
    return np.array(taken), info


# --- All named agents ---


@pytest.mark.parametrize(
    "make", [agents.Random, functools.partial(agents.Planner, width=16)], ids=["random", "planner"]
)
def test_an_agent_gives_valid_actions_that_its_seed_repeats(game, make):
    env_id, options = game
    runs = []
    for _ in range(2):
        envs = gym.make_vec(env_id, 2, **options)
        runs.append(play(make(envs, 7), envs, 20)[0])
    assert np.array_equal(*runs)
    assert all(actions in envs.action_space for actions in runs[0])


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"'clever' is neither .*heuristic"):
        agents.make("clever", batch())


@pytest.mark.parametrize("name", agents.NAMES)
def test_an_agent_needs_a_native_batch(name):
    with pytest.raises(TypeError, match="make_vec"):
        agents.make(name, gym.make(ARCADE))


def test_the_random_agent_steers_ghosts_and_the_planner_does_not():
    envs = batch(3, ghosts="player")
    assert play(agents.make("random", envs), envs, 2)[0].shape == (2, 3, 5)
    with pytest.raises(ValueError, match="player"):
        agents.make("planner", envs)


def test_the_random_agent_uses_every_action():
    envs = batch(100)
    assert set(play(agents.make("random", envs, 0), envs, 1)[0].flat) == set(range(5))


# --- The heuristic ---


def test_the_heuristic_beats_the_random_agent_by_far(game):
    env_id, options = game
    envs = gym.make_vec(env_id, 64, **options, max_num_frames_per_episode=6000)
    random, heuristic = (
        agents.evaluate(agents.make(name, envs, 0), envs) for name in ("random", "heuristic")
    )
    assert heuristic.score.mean() > 5 * random.score.mean()
    assert np.mean(heuristic.levels_cleared > 0) > 0.5


def test_the_heuristic_never_steers_into_a_wall():
    envs = batch(32, maze=[mazes.ARCADE, mazes.generate(0)])
    agent = agents.make("heuristic", envs)
    observations, _ = envs.reset(seed=0)
    for _ in range(500):
        actions = agent(observations)
        assert envs.action_masks()[np.arange(32), actions].all()
        observations, *_ = envs.step(actions)


def test_the_heuristic_reads_the_newest_of_stacked_observations():
    plain, stacked = batch(4), gym.wrappers.vector.RecordEpisodeStatistics(batch(4, stack_num=3))
    runs = [play(agents.make("heuristic", envs), envs, 200)[0] for envs in (plain, stacked)]
    assert np.array_equal(*runs)


def test_the_heuristic_plays_pacman_against_steered_ghosts():
    envs = batch(16, ghosts={"blinky": "player", "inky": "player"})
    actions, info = play(agents.make("heuristic", envs), envs, 300)
    assert actions.shape == (300, 16, 3)
    assert not actions[:, :, 1:].any()
    assert info["score"].mean() > 1000


@pytest.mark.parametrize("stack_num", [1, 2])
def test_the_heuristic_plays_pacman_in_pettingzoo_as_in_a_batch(stack_num):
    env = pytest.importorskip("pacenv.pettingzoo", exc_type=ImportError).parallel_env(
        stack_num=stack_num
    )
    pacman, envs = agents.make("heuristic", env), batch(ghosts="player")
    observations, _ = env.reset(seed=0)
    for expected in play(agents.make("heuristic", envs), envs, 100)[0][:, 0, 0]:
        action = pacman(observations["pacman"])
        assert action == expected
        observations, *_ = env.step(dict.fromkeys(env.agents, 0) | {"pacman": action})


def test_the_heuristic_needs_features():
    with pytest.raises(ValueError, match='obs_type="features", not "grid"'):
        agents.make("heuristic", batch(obs_type="grid"))


# --- The planner ---


@pytest.mark.parametrize("sticky", [0, 0.25])
def test_the_planner_plays_the_last_two_levels_perfectly_on_one_life(sticky):
    envs = batch(start_level=254, lives=1, repeat_action_probability=sticky)
    results = agents.evaluate(agents.make("planner", envs, 0), envs)
    assert results.score.tolist() == [2 * PERFECT_LATE_LEVEL]
    assert results.levels_cleared.tolist() == [2]


def test_the_planner_leaves_the_games_alone():
    envs = batch(2)
    observations, _ = envs.reset(seed=0)
    before = envs.clone_state()
    agents.Planner(envs, 0, width=64)(observations)
    assert np.array_equal(envs.clone_state(), before)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"stack_num": 2, "copy": False, "obs_type": "grid"},
        {"autoreset_mode": "Disabled", "lives": [2, 3], "start_level": [1, 5]},
        {"autoreset_mode": "SameStep", "episodic_life": True, "noop_max": 9},
        {"frameskip": 7, "rewards": {"dot": -1}, "reward_clipping": True},
        {"ghosts": "muncher", "maze": [mazes.ARCADE, mazes.generate(1)]},
    ],
    ids=lambda options: "-".join(options),
)
def test_the_planner_plans_again_only_for_a_game_that_left_its_plan(options, monkeypatch):
    searched = []

    def counted(lines, starts, *rest):
        searched.append(starts[0].copy())
        return beam_search(lines, starts, *rest)

    monkeypatch.setattr("pacenv.agents.planner.beam_search", counted)
    envs = batch(2, **options)
    agent = agents.Planner(envs, 0, width=128)
    _, info = play(agent, envs, 100)
    assert len(searched) == 2
    assert (info["score"] > 300).all()

    agent(envs.restore_state(searched[1], slots=[1]))
    assert len(searched) == 3
    assert np.array_equal(searched[2], searched[1])


def test_the_planner_carries_on_into_the_next_episode():
    envs = batch(max_num_frames_per_episode=200)
    _, info = play(agents.Planner(envs, 0, width=64), envs, 50 + 1 + 50)
    assert info["score"][0] > 150


def test_a_search_from_several_starts_gives_one_sequence_that_suits_them_all():
    envs = batch(8)
    envs.reset(seed=0)
    lines = batch(8 * 64, obs_type="state", rewards={"score": 1, "death": -1000})
    moves = beam_search(lines, envs.clone_state(), 30, np.random.default_rng(0), stray_cost=1000)
    assert moves.shape == (30, 4)
    rewards, _, _ = envs.rollout(moves.reshape(-1, 1).repeat(8, axis=1))
    assert rewards.sum(axis=0).min() > 350
