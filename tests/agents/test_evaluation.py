"""Scores, and the replays and deaths behind them."""

import pickle

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.wrappers import vector as wrappers

from pacenv import agents, mazes, munchkin_mazes, replay
from pacenv.agents.statistics import trimmed_mean
from pacenv.vector import BatchEnv

ARCADE = "pacenv:ArcadePacman-v0"


def batch(num_envs=1, **options):
    return gym.make_vec(ARCADE, num_envs, **options)


def evaluate_random(envs, **keywords):
    return agents.evaluate(agents.make("random", envs, 0), envs, **keywords)


def deaths_seen_in(game):
    """Plays a replay step by step, with events."""
    options = vars(game.options) | {"events": True}
    envs = BatchEnv(game.game, 1, **options)
    envs.restore_state(game.first_state())
    for step, action in enumerate(game.actions):
        info = envs.step(action[None])[4]
        if info["events"]["death"][0]:
            yield step, info["level"][0], info["killer"][0], info["death_tile"][0].tolist()


def assert_tells_its_games(results):
    for index, score in enumerate(results.score):
        game = replay._file.decode(replay._file.encode(results.replay(index)))
        assert game.reproduces()
        assert game.outcome()["score"] == score
        assert len(game.game.maze) == 1
        deaths = results.deaths[results.deaths["game"] == index]
        listed = [(d["step"], d["level"], d["killer"], d["tile"].tolist()) for d in deaths]
        assert listed == list(deaths_seen_in(game))


# --- Scores ---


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


@pytest.mark.parametrize("episodic_life", [False, True])
def test_how_episodes_end_changes_no_game(make_vec, autoreset_mode, episodic_life):
    def evaluated(**options):
        envs = make_vec(6, lives=2, max_num_frames_per_episode=3000, **options)
        return agents.evaluate(agents.make("heuristic", envs), envs, record=True)

    plain = evaluated()
    results = evaluated(autoreset_mode=autoreset_mode, episodic_life=episodic_life, copy=False)
    for name in ("score", "level", "levels_cleared", "truncated", "deaths"):
        assert np.array_equal(getattr(results, name), getattr(plain, name)), name
    for index in range(6):
        assert np.array_equal(results.replay(index).actions, plain.replay(index).actions)


def test_an_agent_may_return_a_decision():
    plain = agents.evaluate(lambda _: [3, 2], batch(2))
    decided = agents.evaluate(lambda _: agents.Decision([3, 2], value=[0, 1]), batch(2))
    assert np.array_equal(plain.score, decided.score)


def test_the_intervals_are_those_of_a_normal_sample():
    samples = np.random.default_rng(0).normal(100, 10, 400)
    mean, middle = trimmed_mean(samples), trimmed_mean(samples, 0.25)
    assert mean.value == pytest.approx(samples.mean())
    assert mean.high - mean.low == pytest.approx(2 * 1.96 * samples.std() / 20, rel=0.1)
    assert middle.value == pytest.approx(np.sort(samples)[100:300].mean())
    assert middle.low < middle.value < middle.high
    assert trimmed_mean(np.array([7]), 0.25) == (7, None, None)


def test_results_are_compared_only_on_the_same_seeds():
    few, many = agents.evaluate(lambda _: [3] * 2, batch(2)), evaluate_random(batch(5))
    assert many.difference(few).value == pytest.approx(np.mean(many.score[:2] - few.score))
    assert many.difference(evaluate_random(batch(5), seed=0)) is None


# --- Recording ---


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"events": True, "stack_num": 2, "noop_max": 30, "frameskip": 9},
        {"lives": [1, 2, 3, 4], "start_level": [1, 4, 8, 21], "extra_life": False},
        {"max_episode_steps": 128, "episodic_life": True},
        {"random_start": True, "max_num_frames_per_episode": 500},
    ],
    ids=lambda options: "-".join(options),
)
def test_a_stochastic_agents_games_and_deaths_are_kept(make_vec, options):
    results = evaluate_random(make_vec(4, **options), record=True, seed=7)
    assert np.array_equal(results.score, evaluate_random(make_vec(4, **options), seed=7).score)
    assert_tells_its_games(pickle.loads(pickle.dumps(results)))
    assert results.replay(-1).seed == 10


@pytest.mark.parametrize("order", ["fixed", "random"])
@pytest.mark.parametrize(
    ("env_id", "listed"),
    [
        (ARCADE, [mazes.generate(seed) for seed in range(6)]),
        ("pacenv:Munchkin-v0", ["garden", "sequence", "random", munchkin_mazes.generate(0)]),
    ],
    ids=["arcade", "munchkin"],
)
def test_a_replay_keeps_only_the_maze_that_was_played(env_id, listed, order):
    envs = gym.make_vec(env_id, 12, maze=listed, maze_order=order, max_episode_steps=1000)
    results = agents.evaluate(agents.make("heuristic", envs), envs, record=True)
    assert len(set(results.maze)) > 2
    assert_tells_its_games(results)


def test_a_replay_keeps_what_configure_chose():
    envs = batch(3, maze=[mazes.ARCADE, mazes.generate(0)])
    envs.unwrapped.configure([0], maze=1, start_level=5, lives=1)
    envs.unwrapped.configure([1], ghosts=["muncher", "none", "bfs", "remake"], cunning=0.5)
    assert_tells_its_games(evaluate_random(envs, record=True))


def test_a_replay_keeps_the_actions_of_steered_ghosts():
    results = evaluate_random(batch(2, ghosts={"pinky": "player"}, lives=1), record=True)
    assert results.replay(0).actions.shape[1] == 2
    assert_tells_its_games(results)


class TwoStepsWithALimit(gym.vector.VectorWrapper):
    steps = 0

    def step(self, actions):
        _, _, *first, _ = self.env.step(actions)
        observations, rewards, terminated, truncated, info = self.env.step(actions)
        self.steps += 1
        return observations, rewards, terminated | first[0], truncated | (self.steps == 100), info


@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.DictInfoToList,
        lambda envs: wrappers.NormalizeObservation(wrappers.RecordEpisodeStatistics(envs)),
        lambda envs: wrappers.TransformAction(envs, lambda actions: 4 - actions),
        TwoStepsWithALimit,
    ],
    ids=["infos", "observations", "actions", "steps"],
)
def test_games_are_kept_under_wrappers_which_are_left_as_they_were(wrap):
    envs = wrap(batch(4))
    before = repr(envs)
    results = evaluate_random(envs, record=True)
    assert_tells_its_games(results)
    assert results.truncated.all() == (wrap is TwoStepsWithALimit)
    assert repr(envs) == before
    assert "killer" not in envs.unwrapped.reset()[1]


def test_recording_takes_about_a_byte_a_step():
    envs = batch(100)
    results = agents.evaluate(agents.make("heuristic", envs), envs, record=True)
    steps = sum(len(results.replay(index).actions) for index in range(100))
    assert len(pickle.dumps(results)) < 1.4 * steps


def test_deaths_and_replays_need_recording():
    results = evaluate_random(batch())
    for ask in (lambda: results.deaths, lambda: results.replay(0)):
        with pytest.raises(ValueError, match="record=True"):
            ask()


def test_a_game_that_the_agent_tampered_with_gives_no_wrong_replay():
    envs = batch()

    def tampering(_observations):
        if envs.unwrapped.inspect()["score"][0] == 0:
            envs.unwrapped.rollout([[2]] * 30)
        return [1]

    with pytest.raises(ValueError, match="cannot be replayed"):
        agents.evaluate(tampering, envs, record=True).replay(0)


@pytest.mark.parametrize("stop", [KeyboardInterrupt, ZeroDivisionError])
def test_an_exception_carries_the_games_that_had_ended(stop):
    envs, ended = batch(4, lives=[9, 1, 9, 1]), []
    random = agents.make("random", envs, 0)

    def agent(observations):
        if ended[-1:] == [2]:
            raise stop
        return random(observations)

    with pytest.raises(stop, match="2 of 4 games had ended") as caught:
        agents.evaluate(agent, envs, record=True, progress=ended.append)
    results = caught.value.results
    assert (results.slot.tolist(), results.unfinished) == ([1, 3], 2)
    assert results.deaths["game"].tolist() == [0, 1]
    assert_tells_its_games(results)
