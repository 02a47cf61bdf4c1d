import functools
import itertools
import tracemalloc
import zipfile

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


def random_layers(*sizes):
    random = np.random.default_rng(0)
    return [
        (random.normal(size=(outputs, inputs)), random.normal(size=outputs))
        for inputs, outputs in itertools.pairwise(sizes)
    ]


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


# --- Policy files ---


def test_a_saved_policy_takes_the_action_that_its_network_prefers(tmp_path):
    # Hidden unit 0 is feature 0, and unit 1 would be its negative but for the ReLU.
    hidden = (np.outer([1, -1], np.eye(64)[0]), [0, 0])
    last = ([[0, 0], [0, -9], [1, 0], [0, 2], [0, 0]], [0, 0, 0, 0, 0.5])
    agents.save_policy(tmp_path / "policy", [hidden, last])
    observations = np.zeros((3, 64), np.float32)
    observations[:, 0] = [1, -1, 0]
    assert agents.make(tmp_path / "policy", batch(3))(observations).tolist() == [2, 3, 4]
    assert [path.name for path in tmp_path.iterdir()] == ["policy"]


def test_version_1_policy_files_open(tmp_path):
    np.savez(tmp_path / "p.npz", version=1, weight_0=np.zeros((5, 128)), bias_0=[0, 0, 0, 1, 0])
    envs = batch(2, stack_num=2)
    assert play(agents.make(str(tmp_path / "p.npz"), envs), envs, 1)[0].tolist() == [[3, 3]]


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        ([], "5 outputs"),
        (random_layers(64, 4), "5 outputs"),
        (random_layers(64, 8) + random_layers(9, 5), "layer 1 does not take"),
        ([(np.zeros((5, 64)), np.zeros(4))], "layer 0 has weight"),
        ([(np.full((5, 64), np.nan), np.zeros(5))], "not finite"),
    ],
)
def test_bad_layers_do_not_replace_a_good_policy(tmp_path, layers, message):
    path = tmp_path / "policy.npz"
    agents.save_policy(path, random_layers(64, 5))
    good = path.read_bytes()
    with pytest.raises(ValueError, match=message):
        agents.save_policy(path, layers)
    assert path.read_bytes() == good


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"weights": [1]}, "not a policy file"),
        ({"version": 2}, "later pacenv"),
        ({"version": 1, "weight_0": np.zeros((5, 64))}, "bias_0"),
        ({"version": 1, "weight_0": np.array([None]), "bias_0": [0]}, "pickle"),
        ({"version": 1, "weight_0": np.array([["1"]]), "bias_0": [0]}, "does not hold numbers"),
        ({"version": 1, "weight_0": np.zeros((5, 60)), "bias_0": np.zeros(5)}, "another game"),
    ],
)
def test_an_unfit_policy_file_is_refused_with_the_cause(tmp_path, arrays, message):
    np.savez(tmp_path / "policy.npz", **arrays)
    with pytest.raises(ValueError, match=message):
        agents.make(tmp_path / "policy.npz", batch())


@pytest.mark.parametrize(
    ("packing", "declared", "cause"),
    [
        (zipfile.ZIP_DEFLATED, None, "unpacks to"),
        (zipfile.ZIP_DEFLATED, 200, "CRC"),
        (zipfile.ZIP_BZIP2, 200, "not packed as NumPy"),
    ],
)
def test_a_policy_file_that_unpacks_to_far_more_is_not_unpacked(tmp_path, packing, declared, cause):
    path, envs = tmp_path / "policy.npz", batch()
    np.savez(path, version=1, bias_0=np.zeros(5))
    with zipfile.ZipFile(path, "a", packing, compresslevel=1) as archive:
        archive.writestr("weight_0.npy", bytes(40_000_000))
        archive.filelist[-1].file_size = declared or 40_000_000
    tracemalloc.start()
    with pytest.raises(ValueError, match=cause):
        agents.make(path, envs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_a_wide_network_takes_the_games_a_few_at_a_time(tmp_path, monkeypatch):
    agents.save_policy(tmp_path / "policy.npz", random_layers(64, 100, 5))
    envs = batch(7)
    expected = play(agents.make(tmp_path / "policy.npz", envs), envs, 30)[0]
    monkeypatch.setattr("pacenv.agents.policy._HIDDEN_VALUES", 300)
    assert np.array_equal(play(agents.make(tmp_path / "policy.npz", envs), envs, 30)[0], expected)


def test_a_damaged_policy_file_is_refused_or_unchanged(tmp_path):
    path, envs = tmp_path / "policy.npz", batch(4)
    agents.save_policy(path, random_layers(64, 2, 5))
    good, expected = path.read_bytes(), play(agents.make(path, envs), envs, 5)[0]
    random = np.random.default_rng(0)
    for place in random.integers(len(good), size=200):
        for damaged in (good[:place], good[:place] + random.bytes(1) + good[place + 1 :]):
            path.write_bytes(damaged)
            try:
                agent = agents.make(path, envs)
            except ValueError as error:
                assert str(path) in str(error)
            else:
                assert np.array_equal(play(agent, envs, 5)[0], expected)


# --- Evaluation ---


def test_evaluation_gives_each_slot_the_first_game_of_its_seed():
    def left(observations):
        return np.full(len(observations), 3)

    results = agents.evaluate(left, batch(3, lives=[1, 2, 3], start_level=[1, 2, 3]), seed=5)
    for slot in range(3):
        env = gym.make(ARCADE, lives=slot + 1, start_level=slot + 1)
        env.reset(seed=5 + slot)
        terminated = False
        while not terminated:
            _, _, terminated, _, info = env.step(3)
        assert (results.score[slot], results.level[slot]) == (info["score"], info["level"])
    assert not results.levels_cleared.any()
    assert not results.truncated.any()


def test_evaluation_counts_points_not_rewards_and_marks_truncation():
    envs = batch(2, rewards={"step": 1000}, max_num_frames_per_episode=100)
    results = agents.evaluate(agents.make("heuristic", envs), envs)
    assert ((results.score > 0) & (results.score < 1000)).all()
    assert not results.levels_cleared.any()
    assert "truncated 100.0%" in str(results)


@pytest.mark.parametrize("options", [{"episodic_life": True}, {"autoreset_mode": "SameStep"}])
def test_evaluation_refuses_options_that_hide_the_final_score(options):
    envs = batch(**options)
    with pytest.raises(ValueError, match="default autoreset_mode and episodic_life"):
        agents.evaluate(agents.make("random", envs), envs)
