"""A seed names one game, wherever and however it is played."""

import numpy as np
import pytest
from playing import (
    BRISK,
    INSTRUCTION_SETS,
    assert_same,
    columns,
    in_new_process,
    play,
    random_actions,
    run_python,
    short_game,
    started,
)

import pacenv

STEPS = 60


def trajectory(envs, seed, actions, **reset):
    envs.reset(seed=seed, **reset)
    return columns(play(envs, actions))


def of_slots(table, slots):
    return {name: column[:, slots] for name, column in table.items()}


def test_slots_do_not_depend_on_the_batch_size(make_vec):
    actions = random_actions(STEPS, 1000)
    whole = trajectory(make_vec(1000, noop_max=5, **BRISK), 0, actions)
    assert whole["terminated"].any()
    for first, count in [(0, 1), (999, 1), (5, 15), (3, 33), (1, 63), (64, 64), (100, 65)]:
        slots = slice(first, first + count)
        part = trajectory(make_vec(count, noop_max=5, **BRISK), first, actions[:, slots])
        assert_same(part, of_slots(whole, slots))


@pytest.mark.parametrize("num_threads", [2, 3, 16, None])
def test_slots_do_not_depend_on_the_thread_count(make_vec, num_threads):
    actions = random_actions(30, 300)
    alone, together = (
        play(started(make_vec(300, num_threads=n, autoreset_mode="SameStep", **BRISK)), actions)
        for n in (1, num_threads)
    )
    assert_same(together, alone)


def each_observation(games):
    options = {"noop_max": 9, "rewards": {"score": 0.1, "step": -0.003, "death": -1 / 3}}
    kinds = ("features", "state", "grid", "grayscale")
    digests = [short_game(game, obs_type=kind, **options) for game in games for kind in kinds]
    return pacenv.build_info()["simd"], digests


def test_slots_do_not_depend_on_the_instruction_set(games):
    _, expected = each_observation(games)
    for simd in INSTRUCTION_SETS:
        assert in_new_process(each_observation, games, PACENV_SIMD=simd) == (simd, expected)


def test_the_fastest_instruction_set_is_chosen():
    info = in_new_process(pacenv.build_info, PACENV_SIMD="")
    assert info["simd"] == info["simd_available"][0]
    assert info["simd_available"][-1] == "portable"


def test_an_unknown_instruction_set_is_refused():
    done = run_python("-c", "import pacenv", variables={"PACENV_SIMD": "mmx"}, text=True)
    assert "PACENV_SIMD must be one of" in done.stderr


@pytest.mark.parametrize(
    "seed", [[4, 5, 6], (4, 5, 6), range(4, 7), np.arange(4, 7), np.int32(4), 4 + 2**64]
)
def test_ways_to_give_the_same_seeds(make_vec, seed):
    expected = started(make_vec(3), 4).clone_state()
    envs = make_vec(3)
    envs.reset(seed=seed)
    assert_same(envs.clone_state(), expected)


def test_none_in_a_seed_list_continues_that_slots_stream(make_vec):
    mixed, unseeded, seeded = started(make_vec(2)), started(make_vec(2)), started(make_vec(2), 9)
    mixed.reset(seed=[9, None])
    unseeded.reset()
    assert_same(mixed.clone_state(), np.stack([seeded.clone_state()[0], unseeded.clone_state()[1]]))


def test_unseeded_resets_give_new_games_that_the_seed_fixes(make_env):
    def three_games(env):
        return [env.reset(seed=seed)[0].tobytes() for seed in (3, None, None)]

    games = three_games(make_env(obs_type="state"))
    assert len(set(games)) == 3
    assert games == three_games(make_env(obs_type="state"))


def test_environments_that_were_never_seeded_differ(make_vec):
    states = [make_vec(2, obs_type="state").reset()[0] for _ in range(2)]
    assert len(np.unique(np.concatenate(states), axis=0)) == 4


def test_a_seed_erases_the_past(make_vec):
    options = BRISK | {"stack_num": 2, "episodic_life": True}
    used, fresh = started(make_vec(20, **options), 1, STEPS), make_vec(20, **options)
    actions = random_actions(STEPS, 20)
    assert_same(trajectory(used, 2, actions), trajectory(fresh, 2, actions))


def test_masked_reset_leaves_the_other_slots_alone(make_vec):
    envs = started(make_vec(70), steps=10)
    before, mask = envs.clone_state(), np.arange(70) % 3 == 0
    _, info = envs.reset(seed=50, options={"reset_mask": mask})
    fresh = started(make_vec(70), 50).clone_state()
    assert_same(envs.clone_state(), np.where(mask[:, None], fresh, before))
    assert_same(info["_score"], mask)


def test_rng_option_fixes_the_game_whatever_the_seed(make_vec):
    envs = make_vec(3, obs_type="state", repeat_action_probability=0)
    actions = random_actions(20, 1).repeat(3, axis=1)
    each = trajectory(envs, 0, actions, options={"rng": [1, 2**32 - 1, 1]})["obs"]
    one = trajectory(envs, 99, actions, options={"rng": 2**32 - 1})["obs"]
    assert_same(each[:, 0], each[:, 2])
    assert_same(one, each[:, [1, 1, 1]])
    assert not np.array_equal(each[:, 0], each[:, 1])


def test_sticky_actions_do_not_draw_from_the_rules_stream(make_vec):
    released = np.zeros((20, 4), int)
    never, often = (
        trajectory(make_vec(4, obs_type="state", repeat_action_probability=p), 0, released)
        for p in (0, 0.9)
    )
    assert_same(never, often)
