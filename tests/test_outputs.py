"""Who owns the arrays that an environment returns."""

import copy
import gc

import numpy as np
import pytest
from playing import BRISK, assert_same, play, random_actions, started


def arrays_in(result):
    if isinstance(result, np.ndarray) and result.dtype != object:
        return [result]
    if result is None:
        return []
    items = result.values() if isinstance(result, dict) else result
    return [array for item in items for array in arrays_in(item)]


def everything(envs, actions):
    return [
        envs.clone_state(),
        envs.restore_state(envs.clone_state()),
        play(envs, [actions]),
        envs.action_masks(),
        envs.inspect(),
    ]


def test_results_are_never_overwritten_and_outlive_the_batch(make_vec, autoreset_mode):
    envs = make_vec(5, autoreset_mode=autoreset_mode, max_episode_steps=3, **BRISK)
    kept, copies = [], []
    for actions in [None, *random_actions(12, 5)]:
        kept.append(envs.reset(seed=0) if actions is None else everything(envs, actions))
        copies.append(copy.deepcopy(kept[-1]))
    envs.close()
    del envs
    gc.collect()
    started(make_vec(5), steps=5)  # Would take over any memory that was freed.
    assert_same(kept, copies)


@pytest.mark.parametrize(
    "keep", [lambda obs: obs[1], lambda obs: obs.T[::2], memoryview, np.from_dlpack]
)
def test_a_view_alone_keeps_its_memory_safe(make_vec, keep):
    envs = started(make_vec(3))
    view = keep(envs.step([1, 2, 3])[0])
    before = np.array(view)
    for actions in random_actions(10, 3):
        envs.step(actions)
    assert_same(np.array(view), before)


def test_single_observations_are_never_overwritten(make_env):
    env = make_env(obs_type="state")
    kept = [env.reset(seed=0)[0], *(env.step(2)[0] for _ in range(9))]
    assert len({observation.tobytes() for observation in kept}) == 10


def test_results_are_writable_contiguous_and_share_nothing(make_vec, obs_type):
    envs = started(make_vec(3, obs_type=obs_type, autoreset_mode="SameStep", max_episode_steps=1))
    arrays = arrays_in([envs.step([0] * 3), envs.step([0] * 3)])
    for i, array in enumerate(arrays):
        assert array.flags.carray
        assert not any(np.shares_memory(array, other) for other in arrays[:i])


@pytest.mark.parametrize("fresh", [True, False])
def test_scribbling_on_results_changes_nothing(make_vec, obs_type, fresh):
    options = {"obs_type": obs_type, "autoreset_mode": "SameStep", "max_episode_steps": 3}
    envs, twin = started(make_vec(2, copy=fresh, **options)), started(make_vec(2, **options))
    for actions in random_actions(8, 2):
        result = envs.step(actions)
        assert_same(result, twin.step(actions))
        for array in arrays_in(result):
            array[...] = 0 if array.dtype == bool and array.all() else 77
        result[4].clear()


def test_without_copy_each_step_reuses_the_memory(make_vec):
    envs = started(make_vec(3, copy=False))
    first, second = arrays_in(envs.step([1] * 3)), arrays_in(envs.step([2] * 3))
    assert all(np.shares_memory(*pair) for pair in zip(first, second, strict=True))
    assert not np.shares_memory(envs.clone_state(), envs.clone_state())


def test_memory_that_nobody_holds_is_used_again(make_vec):
    envs = started(make_vec(3))
    assert len({envs.step([0] * 3)[0].ctypes.data for _ in range(10)}) == 1


@pytest.mark.parametrize("options", [{}, {"obs_type": "state"}, {"stack_num": 2}])
def test_a_batch_that_outgrows_the_caches_observes_like_a_small_one(make_vec, options):
    few, many = 67, 67 * 500
    small, large = started(make_vec(few, **options), steps=15), make_vec(many, **options)
    states, actions = small.clone_state(), random_actions(1, few)[0]
    small.restore_state(states)
    large.reset(seed=0)
    large.restore_state(np.tile(states, (500, 1)))
    expected = small.step(actions)[0]
    assert (large.step(np.tile(actions, 500))[0].reshape(500, *expected.shape) == expected).all()
