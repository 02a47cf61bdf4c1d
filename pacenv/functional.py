"""Games as values: `step(states, actions)` gives new states, and nothing is kept between calls.

A state is a snapshot: a uint8 row, with any leading axes, that `clone_state` gives and
`restore_state` takes. Below, `...` stands for those axes.

Example:
    >>> game = functional.make("ArcadePacman-v0")
    >>> root, observation = game.reset(0)
    >>> game.step(root, [0, 1, 2, 3, 4]).states.shape  # One state, every action.
    (5, 252)
"""

import inspect
from collections.abc import Mapping
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

import pacenv.game
from pacenv._native import action_space_of, as_records, feature_names_of, observation_space_of
from pacenv.arcade import Arcade
from pacenv.games import game_of_id
from pacenv.munchkin import Munchkin
from pacenv.options import BatchOptions, Keywords, ObsType, Options, passes_on

__all__ = ["Game", "Step", "make"]

type States = NDArray[np.uint8]
type _Shape = tuple[int, ...]


class Step(NamedTuple):
    """What `Game.step` returns."""

    states: States
    """uint8 of shape (..., bytes)."""

    observations: NDArray[Any]
    """Of shape `(..., *observation_space.shape)`."""

    rewards: NDArray[np.float64]
    """Of shape (...), like the flags."""

    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]

    info: dict[str, Any]
    """The keys of the single environment's info, each with an array."""


def _integers(value: ArrayLike) -> NDArray[Any]:
    """As an array, without letting NumPy make floats of an empty list or of large integers."""
    array = np.asarray(value)
    return (
        np.array(value, object)
        if array.dtype.kind == "f" and not hasattr(value, "dtype")
        else array
    )


def _spread(states: ArrayLike, *shapes: _Shape) -> States:
    """The states, or a view that repeats a lone state for arguments of those shapes."""
    states = np.asarray(states)
    if states.ndim == 1 and any(shapes):
        return np.broadcast_to(states, max(shapes, key=len) + states.shape)
    return states


def _flat(name: str, value: NDArray[Any] | None, leading: _Shape, own: _Shape = ()) -> Any:
    """An argument that is one value of shape `own`, or one for each state, as the core takes it."""
    if value is None:
        return None
    if value.shape not in (own, leading + own):
        wanted = f"{own} or {leading + own}" if leading else own
        raise ValueError(f"{name} must have shape {wanted}, not {value.shape}")
    return value.ravel() if value.ndim else value[()]


class Game:
    """A game with its options. It never changes, so threads may share it.

    A lone state serves for any number of actions, seeds or edits. Every call checks its states as
    `restore_state` does, and raises ValueError, naming the first, if one is damaged.

    Args:
        game: A game's descriptor with its own options, such as an environment's `game`.
        max_episode_steps: Truncates an episode after this many steps.
        num_threads: For one call. With None, as many as the work and the usable cores allow.
        **options: The fields of `pacenv.options.Options`.

    Attributes:
        observation_space: That of one game.
        action_space: The same.
        state_bytes: The length of a state.
        state_dtype: The structured dtype of the "state" observation.
    """

    def __init__(
        self,
        game: pacenv.game.Game,
        *,
        max_episode_steps: int | None = None,
        num_threads: int | None = None,
        **options: Any,
    ) -> None:
        if isinstance(rewards := options.get("rewards"), Mapping):
            options["rewards"] = dict(rewards)
        self.game, self.options = game, Options(**game.defaults | options)
        self._limits = {"max_episode_steps": max_episode_steps, "num_threads": num_threads}
        self._native = game.create(**vars(self.options), **self._limits)
        self._description = description = self._native.describe()
        self.players = description["players"]
        self.state_bytes = description["snapshot_bytes"]
        self.state_dtype = description["state_dtype"]
        self.feature_names = feature_names_of(description)
        self.observation_space = observation_space_of(description)
        self.action_space = action_space_of(self.players)

    def __getstate__(self) -> tuple[pacenv.game.Game, dict[str, Any]]:
        return self.game, vars(self.options) | self._limits

    def __setstate__(self, state: tuple[pacenv.game.Game, dict[str, Any]]) -> None:
        Game.__init__(self, state[0], **state[1])

    def reset(
        self,
        seeds: ArrayLike,
        *,
        maze: ArrayLike | None = None,
        start_level: ArrayLike | None = None,
        lives: ArrayLike | None = None,
    ) -> tuple[States, NDArray[Any]]:
        """Starts the game that the single environment starts for each seed.

        Args:
            seeds: Integers from 0, of any shape (...).
            maze: An index into the `maze` option: one, or one for each game.
            start_level: In place of that option: one, or one for each game.
            lives: The same.

        Returns:
            The states and their observations.
        """
        seeds = _integers(seeds)
        given = {"maze": maze, "start_level": start_level, "lives": lives}
        maze, start_level, lives = (
            None if value is None else _flat(name, _integers(value), seeds.shape)
            for name, value in given.items()
        )
        return self._native.reset(seeds, maze, start_level, lives)

    def step(
        self,
        states: ArrayLike,
        actions: ArrayLike,
        *,
        seeds: ArrayLike | None = None,
        autoreset: bool = False,
        strict: bool = True,
        out: tuple[NDArray[Any], ...] | None = None,
    ) -> Step:
        """Plays a step. A game whose episode has ended stays as it is, with reward 0 and its flags.

        Args:
            states: uint8 of shape (..., bytes).
            actions: Integers from 0 to 4: one for all, or of shape (...). With steered ghosts they
                have a last axis of players.
            seeds: Reseeds the games first, as `reseed` does.
            autoreset: Resets an episode as soon as it has ended. The info is then from before that,
                and `info["final_observation"]` has every game's observation before it.
            strict: With False, a damaged state or an action out of range raises nothing, but sets
                `info["error"]`. That game's reward is NaN, it is terminated, and its state stays
                damaged.
            out: Contiguous arrays to write the states, the observations and, with `autoreset`, the
                final observations into. They must not share memory with `states`. But with
                `strict=False`, which no game can fail halfway, the first may be `states` itself.

        Raises:
            ValueError: A state is damaged, or the actions have another shape or range.
        """
        in_place = not strict and out is not None and len(out) > 0 and out[0] is states
        states, actions = np.asarray(states), np.asarray(actions)
        own = (self.players,) if self.players > 1 else ()
        if seeds is not None or actions.shape != states.shape[:-1] + own or not actions.size:
            seeds = None if seeds is None else _integers(seeds)
            states = _spread(states, actions.shape[: actions.ndim - len(own)], np.shape(seeds))  # type: ignore[arg-type]
            seeds = _flat("seeds", seeds, states.shape[:-1])
            if actions.shape == own:
                actions = np.broadcast_to(actions, states.shape[:-1] + own)
            if not actions.size:  # NumPy makes floats of an empty list.
                actions = actions.astype(np.int64)
        if out is not None and any(np.may_share_memory(states, array) for array in out[in_place:]):
            raise ValueError("out must not share memory with states")
        return Step(*self._native.step(states, actions, seeds, autoreset, strict, out))

    def observe(self, states: ArrayLike) -> NDArray[Any]:
        """Returns the observations, of shape `(..., *observation_space.shape)`."""
        return self._native.observe(states)

    def view(self, states: ArrayLike, obs_type: ObsType) -> NDArray[Any]:
        """Returns any type of observation, without stacking."""
        return self._native.view(states, obs_type)

    def action_masks(self, states: ArrayLike) -> NDArray[np.bool_]:
        """Returns which actions lead anywhere, in shape (..., 5) or (..., players, 5)."""
        return self._native.view(states, "masks")

    def inspect(self, states: ArrayLike) -> Any:
        """Returns a structured array of shape (...), with the fields of the environment's."""
        return as_records(
            self._native.view(states, "inspection"), self._description["inspection_dtype"]
        )

    def overlay(self, states: ArrayLike) -> Any:
        """Returns the ghosts' paths and the maze's tile kinds, for viewers. None for Munchkin."""
        dtype = self._description["overlay_dtype"]
        return None if dtype is None else as_records(self._native.view(states, "overlay"), dtype)

    def reseed(self, states: ArrayLike, seeds: ArrayLike) -> States:
        """Returns the same positions with new luck, in this game and in those that follow it.

        Args:
            states: uint8 of shape (..., bytes).
            seeds: Integers from 0, of shape (...). One integer s stands for s, s + 1 and so on.
        """
        seeds = _integers(seeds)
        states = _spread(states, seeds.shape)
        return self._native.reseed(states, _flat("seeds", seeds, states.shape[:-1]))

    def edit(
        self,
        states: ArrayLike,
        *,
        pacman: ArrayLike | None = None,
        ghosts: Mapping[str, ArrayLike] | None = None,
        dots: ArrayLike | None = None,
        level: ArrayLike | None = None,
        lives: ArrayLike | None = None,
        score: ArrayLike | None = None,
        fright_ticks: ArrayLike | None = None,
    ) -> States:
        """Returns the states with a position set up, and all that follows from it worked out.

        Each argument is one value, or one for each state. Whatever is not given stays as it is. The
        result begins its stacked history, and goes on with the next life if one had just ended.

        Args:
            states: uint8 of shape (..., bytes), of games that are not over.
            pacman: (column, row, direction), as `inspect` counts tiles and directions.
            ghosts: The same by name, such as {"blinky": (21, 8, 2)} or {"muncher_0": (0, 0, 1)}.
            dots: Which dots and energizers remain: booleans of shape (31, 28), laid out like the
                "grid" observation. For Munchkin, which of the 12 Munchies remain.
            level: 1 to 255.
            lives: 1 to 254.
            score: From 0.
            fright_ticks: How long the enemies stay edible, at 120 ticks to the second.

        Raises:
            ValueError: The position cannot be. The message names the argument and the state.

        Example:
            >>> game = functional.make("ArcadePacman-v0")
            >>> state = game.edit(game.reset(0)[0], pacman=(6, 8, 0), score=100)
            >>> int(game.inspect(state)["score"])
            100
        """
        enemies = self.game.enemies
        if not isinstance(ghosts := {} if ghosts is None else ghosts, Mapping):
            raise TypeError(f"ghosts must map names to (column, row, direction), not be {ghosts!r}")
        if unknown := [name for name in ghosts if name not in enemies]:
            raise ValueError(f"ghosts names {unknown[0]!r}, which is not one of {enemies}")
        if dots is not None:
            if (dots := np.asarray(dots)).dtype.kind not in "biu":
                raise TypeError(f"dots must be booleans, not {dots.dtype}")
            dots = dots != 0

        arguments: dict[str, tuple[Any, _Shape]] = {
            "pacman": (pacman, (3,)),
            **{f'ghosts["{name}"]': (ghosts.get(name), (3,)) for name in enemies},
            "dots": (dots, self._description["dots_shape"]),
            "level": (level, ()),
            "lives": (lives, ()),
            "score": (score, ()),
            "fright_ticks": (fright_ticks, ()),
        }
        arrays = {
            name: _integers(value) for name, (value, _) in arguments.items() if value is not None
        }
        states = _spread(
            states, *(a.shape[: a.ndim - len(arguments[name][1])] for name, a in arrays.items())
        )
        pacman, *placed, dots, level, lives, score, fright_ticks = (
            _flat(name, arrays.get(name), states.shape[:-1], own)
            for name, (_, own) in arguments.items()
        )
        return self._native.edit(
            states, pacman, tuple(placed), dots, level, lives, score, fright_ticks
        )


@passes_on(Arcade.of, Munchkin.of, BatchOptions)
def make(env_id: str, **options: Unpack[Keywords]) -> Game:
    """Returns a game whose states are values.

    Args:
        env_id: "ArcadePacman-v0" or "Munchkin-v0", with or without "pacenv:" before it.
        **options: Those of that game's single environment, and `num_threads`.

    Raises:
        TypeError: An option is unknown, or has the wrong type.
        ValueError: The id is unknown, or an option is out of range.
    """
    descriptor = game_of_id(env_id)
    shared: dict[str, Any] = dict(options)
    own = {
        name: shared.pop(name)
        for name in inspect.signature(descriptor.of).parameters
        if name in shared
    }
    return Game(descriptor.of(**own), **shared)
