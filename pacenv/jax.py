"""The games as JAX functions, in gymnax's convention. Needs the `jax` extra.

Each call leaves XLA for `pacenv.functional`. Under `vmap`, the whole batch leaves at once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from pacenv import functional
from pacenv.arcade import Arcade
from pacenv.constants import ACTIONS
from pacenv.munchkin import Munchkin
from pacenv.options import BatchOptions, Keywords, passes_on

try:
    import jax
    import jax.numpy as jnp
    from jax.experimental.buffer_callback import buffer_callback
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "pacenv.jax needs JAX: pip install 'pacenv[jax]'", name=error.name
    ) from error

__all__ = ["Box", "Discrete", "EnvParams", "Environment", "Transition", "make"]

type Transition = tuple[jax.Array, jax.Array, jax.Array, jax.Array, jax.Array, dict[str, Any]]
"""The observation, the state, the reward, `terminated`, `truncated` and `info`."""


class EnvParams(NamedTuple):
    """gymnax's `params`. It is empty, because `make` fixes all options."""


@dataclass(frozen=True)
class Discrete:
    """A space of integers from 0 to `n - 1`. With several players, `shape` is `(players,)`."""

    n: int
    shape: tuple[int, ...] = ()
    dtype = np.dtype(np.int32)

    def sample(self, key: jax.Array) -> jax.Array:
        """Draws a value uniformly."""
        return jax.random.randint(key, self.shape, 0, self.n, self.dtype)

    def contains(self, x: jax.Array) -> jax.Array:
        """Returns whether all of `x` is in range."""
        return jnp.all((x >= 0) & (x < self.n))


@dataclass(frozen=True)
class Box:
    """A space of arrays whose elements lie between `low` and `high`, inclusive."""

    low: float
    high: float
    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    def sample(self, key: jax.Array) -> jax.Array:
        """Draws an array uniformly."""
        if np.issubdtype(self.dtype, np.floating):
            return jax.random.uniform(key, self.shape, self.dtype, self.low, self.high)
        return jax.random.randint(key, self.shape, self.low, self.high + 1).astype(self.dtype)

    def contains(self, x: jax.Array) -> jax.Array:
        """Returns whether all of `x` is in range."""
        return jnp.all((x >= self.low) & (x <= self.high))


class Environment:
    """One game. Its methods are pure functions, so `jax.vmap` makes a batch of it.

    A state is a snapshot: a uint8 row that `pacenv.functional` and `restore_state` take too. Keys
    may be typed or raw. Every `params` is accepted for gymnax's sake, and ignored.

    Args:
        game: Plays the game on the host. `make` builds one from an id and options.

    Attributes:
        game: The same, for what is done outside JAX, such as `edit` and `inspect`.
        name: The environment's id.
        num_actions: The number of actions that a player has.
        default_params: An `EnvParams`.
    """

    default_params = EnvParams()
    num_actions = len(ACTIONS)

    def __init__(self, game: functional.Game) -> None:
        self.game = game
        self.name = game.game.env_id
        # A trial step shows which results these options give, and their shapes.
        state, _ = game.reset(0)
        action = np.zeros(self.action_space().shape, np.int32)
        step = game.step(state, action, autoreset=True, strict=False)
        self._step_types = jax.tree.map(_type_of, (step.observations, step.states, *step[2:]))

    def action_space(self, params: EnvParams | None = None) -> Discrete:
        """Returns the space of one game's actions."""
        return Discrete(self.num_actions, self.game.action_space.shape or ())

    def observation_space(self, params: EnvParams | None = None) -> Box:
        """Returns the space of one game's observations."""
        space = self.game.observation_space
        return Box(space.low.min().item(), space.high.max().item(), space.shape, space.dtype)

    @partial(jax.jit, static_argnums=0)
    def reset(self, key: jax.Array, params: EnvParams | None = None) -> tuple[jax.Array, jax.Array]:
        """Starts a game. `jax.random.key(s)` gives the game of a single environment's seed `s`.

        Returns:
            The observation and the state.
        """

        def reset(out: Any, seed: NDArray[np.uint32]) -> None:
            out[1][...], out[0][...] = self.game.reset(_as_uint64(seed))

        observation, state = _call_host(reset, self._step_types[:2], _seed_of(key))
        return observation, state

    reset_env = reset

    def step(
        self, key: jax.Array, state: jax.Array, action: Any, params: EnvParams | None = None
    ) -> Transition:
        """Plays a step, and resets the game at once if that ends its episode.

        Args:
            key: Decides the step's luck, and the next game. Pass a new one each time.
            state: From `reset` or an earlier step.
            action: An integer in `action_space()`.
            params: Ignored.

        Returns:
            The observation, the state, the float32 reward, `terminated`, `truncated` and `info`.
            Only the first two come from after a reset. `info` has the single environment's keys
            as int32, `final_observation` from before any reset, and `error`.

            `error` is true if the action is out of range or the state is damaged. The game is then
            terminated, its floats are NaN, and its state is all zeros, so that the error stays.

        Raises:
            TypeError: The action is no integer, or the state is not uint8.
            ValueError: The key, the state or the action has the wrong shape, as a batch has.
        """
        return cast("Transition", self._step(True, key, state, action))

    def step_env(
        self, key: jax.Array, state: jax.Array, action: Any, params: EnvParams | None = None
    ) -> Transition:
        """Plays a step as `step` does, but never resets, and gives no `final_observation`.

        A game whose episode has ended stays as it is, with reward 0 and its flags still set.
        """
        return cast("Transition", self._step(False, key, state, action))

    @partial(jax.jit, static_argnums=(0, 1))
    def _step(self, autoreset: bool, key: jax.Array, state: jax.Array, action: Any) -> Any:
        action = jnp.asarray(action)
        _check("the state", state, np.uint8, (self.game.state_bytes,))
        _check("the action", action, np.integer, self.action_space().shape)

        def step(out: Any, seed: NDArray[np.uint32], states: Any, actions: Any) -> None:
            # The large results are written in place. The small ones are copied, to narrow them.
            observations, next_states, *outcome, info = out
            final = (info.pop("final_observation"),) if autoreset else ()
            if not np.may_share_memory(states, next_states):
                next_states[...] = states
            step = self.game.step(
                next_states,
                actions,
                seeds=_as_uint64(seed),
                autoreset=autoreset,
                strict=False,
                out=(next_states, observations, *final),
            )
            step.info.pop("final_observation", None)
            jax.tree.map(np.copyto, (*outcome, info), step[2:])

        *types, info = self._step_types
        info = {name: info[name] for name in info if autoreset or name != "final_observation"}
        return _call_host(step, (*types, info), _seed_of(key), state, action)


@passes_on(Arcade.of, Munchkin.of, BatchOptions)
def make(env_id: str, **options: Unpack[Keywords]) -> Environment:
    """Makes one game for JAX.

    Args:
        env_id: "ArcadePacman-v0" or "Munchkin-v0".
        **options: Those of `pacenv.functional.make`.

    Raises:
        TypeError: An option is unknown, or has the wrong type.
        ValueError: The id is unknown, or an option has a wrong value.

    Example:
        >>> env = make("ArcadePacman-v0")
        >>> keys = jax.random.split(jax.random.key(0), 8)
        >>> observations, states = jax.vmap(env.reset)(keys)
        >>> observations.shape
        (8, 64)
    """
    return Environment(functional.make(env_id, **options))


def _type_of(array: NDArray[Any]) -> jax.ShapeDtypeStruct:
    """Narrows 64-bit numbers, which JAX does not have by default."""
    dtype = np.dtype(f"{array.dtype.kind}{min(array.itemsize, 4)}")
    return jax.ShapeDtypeStruct(array.shape, dtype)


def _check(name: str, array: jax.Array, dtype: type, shape: tuple[int, ...]) -> None:
    if not jnp.issubdtype(array.dtype, dtype):
        raise TypeError(f"{name} must be of type {dtype.__name__}, not {array.dtype}")
    if array.shape != shape:
        raise ValueError(
            f"{name} must have the shape {shape}, not {array.shape}; jax.vmap makes a batch"
        )


def _seed_of(key: jax.Array) -> jax.Array:
    """Returns the low and the high half of a 64-bit seed."""
    words = jax.random.key_data(key)
    if words.ndim != 1:
        raise ValueError(
            f"expected one key, not {words.shape[:-1]} of them; jax.vmap makes a batch"
        )
    # The default kind of key is 64 bits already, and drawing from it would slow each step.
    return (words if len(words) == 2 else jax.random.bits(key, (2,), jnp.uint32))[::-1]


def _as_uint64(halves: NDArray[np.uint32]) -> NDArray[np.uint64]:
    return halves.view("<u8")[..., 0]


def _call_host(function: Callable[..., None], types: Any, seed: jax.Array, *arguments: Any) -> Any:
    """Calls `function(out, seed, *arguments)` on NumPy arrays. It fills `out`, a tree like `types`.

    Under `vmap` it is called once, and every array has the same leading axes. The first of any
    `arguments` is a state, whose memory XLA may give to `out[1]` instead of copying it later.
    """

    def in_place(_context: object, out: Any, *inputs: Any) -> None:
        function(jax.tree.map(np.asarray, out), *map(np.asarray, inputs))

    def by_copy(*inputs: Any) -> Any:
        axes = inputs[0].shape[:-1]
        out = jax.tree.map(lambda leaf: np.empty(axes + leaf.shape, leaf.dtype), types)
        function(*jax.tree.map(partial(np.asarray, order="C"), (out, *inputs)))
        return out

    # buffer_callback is much the quicker, but only a CPU's buffers are in the host's memory.
    return jax.lax.platform_dependent(
        seed,
        *arguments,
        cpu=buffer_callback(
            in_place,
            types,
            vmap_method="broadcast_all",
            input_output_aliases={1: 1} if arguments else None,
        ),
        default=partial(jax.pure_callback, by_copy, types, vmap_method="broadcast_all"),
    )
