"""The native batch as a Stable-Baselines3 VecEnv. Needs the `sb3` extra."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast, overload

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices

from pacenv.vector import BatchEnv

__all__ = ["NativeVecEnv"]

type Info = dict[str, Any]

_INFO_KEYS = ("score", "lives", "level")
_TRUNCATED = "TimeLimit.truncated"

# Stable-Baselines3 expects resets within the step, and keeps each observation across the next.
_FIXED_OPTIONS: dict[str, Any] = {"autoreset_mode": AutoresetMode.SAME_STEP, "copy": True}

# The batch's methods that return a row per game.
_ROW_METHODS = ("action_masks", "inspect", "clone_state")


def _info_of(columns: Mapping[str, Any], slot: int) -> Info:
    return {key: columns[key].item(slot) for key in _INFO_KEYS}


class _Infos(Sequence[Info]):
    """A step's dict for each game, built when first read: all of them cost more than the step."""

    def __init__(self, columns: Mapping[str, Any], endings: dict[int, Info]) -> None:
        self._columns = columns
        self._built = endings
        self._all: list[Info] | None = None

    def __len__(self) -> int:
        return len(self._columns["score"])

    @overload
    def __getitem__(self, index: int) -> Info: ...
    @overload
    def __getitem__(self, index: slice) -> list[Info]: ...
    def __getitem__(self, index: int | slice) -> Info | list[Info]:
        if self._all is None and not isinstance(index, slice) and index in self._built:
            return self._built[index]
        return self._as_list()[index]

    def __setitem__(self, index: int, info: Info) -> None:
        self._as_list()[index] = info

    def __iter__(self) -> Iterator[Info]:
        return iter(self._as_list())

    def __eq__(self, other: object) -> bool:
        return self._as_list() == other

    def __repr__(self) -> str:
        return repr(self._as_list())

    def copy(self) -> list[Info]:
        return self._as_list().copy()

    def _as_list(self) -> list[Info]:
        if self._all is None:
            rows = zip(*(self._columns[key].tolist() for key in _INFO_KEYS), strict=True)
            self._all = [
                {"score": score, "lives": lives, "level": level, _TRUNCATED: False}
                for score, lives, level in rows
            ]
            for slot, info in self._built.items():
                self._all[slot] = info
        return self._all


class NativeVecEnv(VecEnv):
    """Gives what DummyVecEnv gives over single environments, from one native batch.

    The options are those of `gymnasium.make_vec`, and `batch` is what that returns. There is one
    difference: an unstacked grayscale frame gets a channel axis, which CnnPolicy insists on.
    """

    def __init__(self, env_id: str, num_envs: int, **options: Any) -> None:
        if fixed := sorted(_FIXED_OPTIONS.keys() & options.keys()):
            raise TypeError(f"{fixed[0]} cannot be chosen: Stable-Baselines3 depends on it")
        batch = gymnasium.make_vec(
            env_id, num_envs, "vector_entry_point", **(options | _FIXED_OPTIONS)
        )
        if not isinstance(batch, BatchEnv):
            batch.close()
            raise ValueError(f"{env_id!r} is not one of pacenv's environments")
        self.batch = batch
        self.spec = batch.spec
        self._actions: ArrayLike | None = None
        self._attributes: dict[tuple[str, int], Any] = {}

        space: Box[Any] = cast("Box[Any]", batch.single_observation_space)
        chosen = batch.options
        if chosen.obs_type == "grayscale" and chosen.stack_num == 1:
            space = Box(0, 255, (1, *space.shape), np.uint8)
        self._shape = space.shape
        super().__init__(batch.num_envs, space, batch.single_action_space)
        self.metadata = {key: batch.metadata[key] for key in ("render_modes", "render_fps")}

    def reset(self) -> NDArray[Any]:
        """Starts new games, with what `seed` and `set_options` were given since the last reset."""
        states = [(options or {}).get("rng") for options in self._options]
        if len(states) != self.num_envs:
            raise ValueError(f"set_options needs {self.num_envs} dicts, not {len(states)}")
        given = np.array([state is not None for state in states])
        if not self.batch.started:
            self.batch.reset()  # The first reset cannot choose slots.
        # The batch takes a random state for all the slots that it resets, or for none.
        rng = [1 if state is None else state for state in states]
        for chosen, options in ((given, {"rng": rng}), (~given, {})):
            if chosen.any():
                observations, columns = self.batch.reset(
                    seed=self._seeds, options=options | {"reset_mask": chosen}
                )
                for slot in np.flatnonzero(chosen).tolist():
                    self.reset_infos[slot] = _info_of(columns, slot)
        self._reset_seeds()
        self._reset_options()
        return self._shaped(observations)

    def step_async(self, actions: ArrayLike) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[np.float32], NDArray[np.bool_], list[Info]]:
        if self._actions is None:
            raise RuntimeError("step_wait() needs a step_async() before it")
        actions, self._actions = self._actions, None
        observations, rewards, terminated, truncated, columns = self.batch.step(actions)
        dones = terminated | truncated
        endings = {}
        for slot in dones.nonzero()[0].tolist():
            info = endings[slot] = _info_of(columns["final_info"], slot)
            info[_TRUNCATED] = not terminated[slot]
            info["terminal_observation"] = columns["final_obs"][slot].reshape(self._shape)
            self.reset_infos[slot] = _info_of(columns, slot)
        infos = cast("list[Info]", _Infos(columns, endings))
        return self._shaped(observations), rewards.astype(np.float32), dones, infos

    def close(self) -> None:
        self.batch.close()

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        return list(self.batch.render() or [None] * self.num_envs)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """Gives what `set_attr` stored for each game, or else the attribute that they share."""
        owner = self if attr_name in ("observation_space", "action_space") else self.batch
        keys = [(attr_name, slot) for slot in self._slots(indices)]
        stored = self._attributes
        return [stored[key] if key in stored else getattr(owner, attr_name) for key in keys]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """Stores a value for `get_attr`. As with single environments, no option changes."""
        self._attributes |= {(attr_name, slot): value for slot in self._slots(indices)}

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Calls action_masks, inspect, clone_state, restore_state or render for each game."""
        slots = self._slots(indices)
        if method_name in _ROW_METHODS:
            rows = getattr(self.batch, method_name)(*args, **kwargs)
        elif method_name == "restore_state":
            rows = self._restore(slots, *args, **kwargs)
        elif method_name == "render":
            rows = self.get_images(*args, **kwargs)
        else:
            known = (*_ROW_METHODS, "restore_state", "render")
            raise AttributeError(f"env_method can call one of {known}, not {method_name!r}")
        return [rows[slot] for slot in slots]

    def env_is_wrapped(self, wrapper_class: type[Any], indices: VecEnvIndices = None) -> list[bool]:
        return [False] * len(self._slots(indices))

    def _restore(self, slots: Sequence[int], snapshot: ArrayLike) -> NDArray[Any]:
        return self._shaped(self.batch.restore_state(snapshot, np.array(slots, dtype=np.intp)))

    def _shaped(self, observations: NDArray[Any]) -> NDArray[Any]:
        return observations.reshape(-1, *self._shape)

    def _slots(self, indices: VecEnvIndices) -> Sequence[int]:
        slots = range(self.num_envs)
        return slots if indices is None else [slots[i] for i in self._get_indices(indices)]
