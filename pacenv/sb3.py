"""The native batch as a Stable-Baselines3 VecEnv. Needs the `sb3` extra."""

import dataclasses
from collections.abc import Sequence
from typing import Any, Unpack, cast

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices

from pacenv._infos import Info, InfoMaker, LazyInfos, info_of
from pacenv.arcade import Arcade
from pacenv.munchkin import Munchkin
from pacenv.options import BatchOptions, Keywords, Options, passes_on
from pacenv.vector import BatchEnv

__all__ = ["NativeVecEnv"]

_TRUNCATED = "TimeLimit.truncated"

# Stable-Baselines3 expects resets within the step, and keeps each observation across the next.
_FIXED_OPTIONS: dict[str, Any] = {"autoreset_mode": AutoresetMode.SAME_STEP, "copy": True}

# The batch's methods that return a row for each game, and all that env_method can call.
_ROW_METHODS = ("action_masks", "inspect", "observe", "overlay", "clone_state", "render")
_METHODS = (*_ROW_METHODS, "restore_state", "configure")

# What the batch's spec holds beyond a single environment's options.
_BATCH_KEYWORDS = {*vars(BatchOptions()), "num_envs", "vectorization_mode"} - {*vars(Options())}


def _of_slot(options: dict[str, Any], slot: int, deals_mazes: bool) -> dict[str, Any]:
    """A batch's options, with each list that is dealt across the slots cut to this slot's entry."""
    dealt = ("start_level", "lives", "maze") if deals_mazes else ("start_level", "lives")
    return {
        name: value[slot % len(value)] if name in dealt and np.ndim(value) else value
        for name, value in options.items()
        if name not in _BATCH_KEYWORDS
    }


class NativeVecEnv(VecEnv):
    """Gives what `DummyVecEnv` gives over single environments, from one native batch.

    There is one difference: an unstacked grayscale frame gets a channel axis, (1, 84, 84), which
    `CnnPolicy` insists on.

    Args:
        env_id: "pacenv:ArcadePacman-v0" or "pacenv:Munchkin-v0".
        num_envs: The games that are played side by side.
        render_mode: None, "rgb_array", "ansi" or "human".
        **options: Those of `gymnasium.make_vec` for that id, except `autoreset_mode` and `copy`.

    Attributes:
        batch: The `pacenv.vector.BatchEnv` underneath.

    Raises:
        TypeError: An option is unknown, or has the wrong type.
        ValueError: The id is not one of pacenv's, or an option is out of range.

    Example:
        >>> envs = NativeVecEnv("pacenv:ArcadePacman-v0", 8, rewards={"score": 0.01})
        >>> observations = envs.reset()
        >>> observations, rewards, dones, infos = envs.step([3] * 8)
        >>> _ = envs.env_method("configure", start_level=5, indices=[0, 1])
    """

    @passes_on(Arcade.of, Munchkin.of, BatchOptions)
    def __init__(
        self,
        env_id: str,
        num_envs: int,
        *,
        render_mode: str | None = None,
        **options: Unpack[Keywords],
    ) -> None:
        if fixed := sorted(_FIXED_OPTIONS.keys() & options.keys()):
            raise TypeError(f"{fixed[0]} cannot be chosen: Stable-Baselines3 depends on it")
        keywords = {**options, **_FIXED_OPTIONS, "render_mode": render_mode}
        batch = gymnasium.make_vec(env_id, num_envs, "vector_entry_point", **keywords)
        if not isinstance(batch, BatchEnv):
            batch.close()
            raise ValueError(f"{env_id!r} is not one of pacenv's environments")
        self.batch = batch
        self.spec = batch.spec
        self._actions: ArrayLike | None = None
        self._attributes: dict[tuple[str, int], Any] = {}
        self._info_maker = InfoMaker({_TRUNCATED: False})

        space: Box[Any] = cast("Box[Any]", batch.single_observation_space)
        if batch.options.obs_type == "grayscale" and batch.options.stack_num == 1:
            space = Box(0, 255, (1, *space.shape), np.uint8)
        self._shape, self._batch_shape = space.shape, (batch.num_envs, *space.shape)
        super().__init__(batch.num_envs, space, batch.single_action_space)
        self.metadata = {key: batch.metadata[key] for key in ("render_modes", "render_fps")}

    def reset(self) -> NDArray[Any]:
        """Starts new games, with what `seed` and `set_options` were given since the last reset.

        Returns:
            The observations, with a first axis of num_envs. The infos are in `reset_infos`.
        """
        if len(self._options) != self.num_envs:
            raise ValueError(f"set_options needs {self.num_envs} dicts, not {len(self._options)}")
        # The batch takes an option for all the slots that it resets, or for none of them.
        given = [{k: v for k, v in (each or {}).items() if v is not None} for each in self._options]
        groups: dict[frozenset[str], list[int]] = {}
        for slot, options in enumerate(given):
            groups.setdefault(frozenset(options), []).append(slot)
        if len(groups) > 1 and not self.batch.started:
            self.batch.reset()  # The first reset cannot choose slots.
        for slots in groups.values():
            options = {
                name: [each.get(name, placeholder) for each in given]
                for name, placeholder in given[slots[0]].items()
            }
            options["reset_mask"] = np.isin(range(self.num_envs), slots)
            observations, columns = self.batch.reset(seed=self._seeds, options=options)
            for slot in slots:
                self.reset_infos[slot] = info_of(columns, slot)
        for slot, seed in enumerate(self._seeds):
            if seed is not None:  # As Gymnasium's Env.reset does.
                self._attributes["np_random_seed", slot] = seed
                self._attributes.pop(("np_random", slot), None)
        self._reset_seeds()
        self._reset_options()
        return self._shaped(observations)

    def step_async(self, actions: ArrayLike) -> None:
        """Keeps the actions, integers of shape (num_envs,) or (num_envs, players), for the step."""
        self._actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[np.float32], NDArray[np.bool_], list[Info]]:
        """Plays the step, and resets the games that it ends.

        Returns:
            The observations; the float32 rewards and the dones, of shape (num_envs,); and a
            sequence with each game's info dict, which are made when they are first read.

        Raises:
            RuntimeError: There has been no `step_async` since the last step.
        """
        if self._actions is None:
            raise RuntimeError("step_wait() needs a step_async() before it")
        actions, self._actions = self._actions, None
        observations, rewards, terminated, truncated, columns = self.batch.step(actions)
        dones = terminated | truncated
        endings = {}
        for slot in dones.nonzero()[0].tolist():
            info = endings[slot] = info_of(columns["final_info"], slot)
            info[_TRUNCATED] = not terminated[slot]
            info["terminal_observation"] = columns["final_obs"][slot].reshape(self._shape)
            self.reset_infos[slot] = info_of(columns, slot)
        infos = cast("list[Info]", LazyInfos(self._info_maker, columns, endings))
        return self._shaped(observations), rewards.astype(np.float32), dones, infos

    def close(self) -> None:
        """Frees the games. Arrays that they have returned stay valid."""
        self.batch.close()

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        """Returns each game's screen, as uint8 of shape (height, width, 3), with "rgb_array"."""
        return self.env_method("render")

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """Returns what `set_attr` stored for each game, or else what its single env would have.

        Raises:
            AttributeError: A single environment has no such attribute.
        """
        stored = self._attributes
        keys = [(attr_name, slot) for slot in self._slots(indices)]
        return [stored[key] if key in stored else self._attribute(*key) for key in keys]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """Stores a value for `get_attr`. As with single environments, no option changes."""
        self._attributes |= {(attr_name, slot): value for slot in self._slots(indices)}

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Calls a single environment's method for each game, in one call of the batch.

        Args:
            method_name: "action_masks", "inspect", "observe", "overlay", "clone_state",
                "restore_state", "configure" or "render".
            *args: The method's arguments, which are the same for each game.
            indices: The games. None means all.
            **kwargs: The method's keywords.

        Raises:
            AttributeError: The method is not one of those.
            ValueError: `maze_weights`, which serve the whole batch, are given for some games only.
        """
        slots = self._slots(indices)
        if method_name in _ROW_METHODS:
            rows = getattr(self.batch, method_name)(*args, **kwargs)
        elif method_name in _METHODS:
            rows = getattr(self, f"_{method_name}")(np.array(slots, np.intp), *args, **kwargs)
        else:
            raise AttributeError(f"env_method can call one of {_METHODS}, not {method_name!r}")
        return [None] * len(slots) if rows is None else [rows[slot] for slot in slots]

    def env_is_wrapped(self, wrapper_class: type[Any], indices: VecEnvIndices = None) -> list[bool]:
        """Returns False for each game, since none has a wrapper of its own."""
        return [False] * len(self._slots(indices))

    def _restore_state(
        self, slots: NDArray[np.intp], snapshot: ArrayLike, *, seed: int | None = None
    ) -> NDArray[Any]:
        seeds = None if seed is None else [seed] * len(slots)
        return self._shaped(self.batch.restore_state(snapshot, slots, seed=seeds))

    def _configure(self, slots: NDArray[np.intp], **changes: Any) -> None:
        if changes.get("maze_weights") is not None and len(set(slots)) < self.num_envs:
            raise ValueError("maze_weights serve the whole batch, so they take no indices")
        self.batch.configure(slots, **changes)

    def _attribute(self, name: str, slot: int) -> Any:
        batch = self.batch
        deals_mazes = batch.options.maze_order == "fixed"
        match name:
            case "render_mode" | "players" | "state_dtype" | "feature_names" | "started":
                return getattr(batch, name)
            case "observation_space" | "action_space" | "metadata":
                return getattr(self, name)
            case "options":
                return Options(**_of_slot(vars(batch.options), slot, deals_mazes))
            case "game":
                mazes = batch.game.maze
                own = (mazes[slot % len(mazes)],) if deals_mazes else mazes
                return dataclasses.replace(batch.game, maze=own)
            case "spec" if batch.spec:
                kwargs = _of_slot(batch.spec.kwargs, slot, deals_mazes)
                steps = batch.options.max_episode_steps
                return dataclasses.replace(batch.spec, kwargs=kwargs, max_episode_steps=steps)
            case "np_random_seed":
                return -1  # Gymnasium's value for a seed that is not known.
            case "np_random":
                generator = np.random.default_rng(self._attributes.get(("np_random_seed", slot)))
                return self._attributes.setdefault((name, slot), generator)
            case _ if name in _METHODS:
                return lambda *args, **kw: self.env_method(name, *args, indices=slot, **kw)[0]
        raise AttributeError(f"a game of the batch has no attribute {name!r}")

    def _shaped(self, observations: NDArray[Any]) -> NDArray[Any]:
        return observations.reshape(self._batch_shape)

    def _slots(self, indices: VecEnvIndices) -> Sequence[int]:
        slots = range(self.num_envs)
        return slots if indices is None else [slots[i] for i in self._get_indices(indices)]
