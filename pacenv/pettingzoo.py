"""Pac-Man against steered ghosts, as a PettingZoo ParallelEnv. Needs the `pettingzoo` extra.

Importing this module registers "pacenv/arcade_pacman-v0" with `pettingzoo.make`.
"""

import copy
import operator
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, SupportsIndex, Unpack

import numpy as np
import pettingzoo
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Dict, Discrete
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils import parallel_to_aec

from pacenv._infos import Info, info_of
from pacenv.arcade import GHOSTS, Arcade, ArcadePacmanEnv, ArcadePacmanVectorEnv
from pacenv.constants import ACTIONS
from pacenv.options import GhostsOption, Keywords, Options, passes_on

__all__ = ["PACMAN", "REWARDS", "ArcadePacmanParallelEnv", "env", "parallel_env"]

PACMAN = "pacman"

REWARDS: Mapping[str, float] = MappingProxyType({"score": 1, "death": -1000})
"""Pac-Man's default rewards. With points alone, the ghosts would get nothing for a catch."""

_INT8 = np.dtype(np.int8)

type Observations = dict[str, dict[str, NDArray[Any]]]
type Infos = dict[str, Info]


class _BatchOfOne(ArcadePacmanVectorEnv):
    """Can also be stepped without a batch axis, which is much faster than unpacking arrays."""

    def step_one(self, actions: object) -> tuple[NDArray[Any], float, bool, bool, Info]:
        return self._batch.step_one(actions)

    def player_masks(self) -> NDArray[np.int8]:
        masks = self._batch.view("masks", None).view(_INT8)
        return masks if self.players > 1 else masks[None]


def _defaults(
    ghosts: GhostsOption = "player", rewards: Mapping[str, float] | None = REWARDS
) -> None:
    """Shows `help()` the defaults that differ from a single environment's."""


class ArcadePacmanParallelEnv(ParallelEnv):
    """One arcade game whose agents are "pacman" and each ghost with the mind "player".

    The ghosts are a team, and each gets the negative of Pac-Man's reward. All agents stay until
    the episode ends: a ghost that is eaten, or in the house, just has no turn to choose.

    Args:
        max_cycles: Truncates an episode after this many steps. None never does.
        render_mode: None, "rgb_array", "ansi" or "human".
        **options: Those of `pacenv.arcade.ArcadePacmanEnv`. Here `ghosts` is "player" by default,
            and `rewards` is `REWARDS`.

    Attributes:
        batch: The batch of one game underneath, with `inspect`, `configure` and the snapshots.

    Raises:
        TypeError: An option is unknown, or has the wrong type.
        ValueError: An option is out of range.

    Example:
        >>> env = parallel_env(ghosts={"blinky": "player"}, max_cycles=1000)
        >>> observations, infos = env.reset(seed=0)
        >>> observations, rewards, *_ = env.step({"pacman": 3, "blinky": 0})
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "arcade_pacman_v0",
        "render_modes": ArcadePacmanEnv.metadata["render_modes"],
        "is_parallelizable": True,
    }

    @passes_on(_defaults, Arcade.of, Options)
    def __init__(
        self,
        *,
        max_cycles: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[Keywords],
    ) -> None:
        if fixed := sorted(options.keys() & {"autoreset_mode", "copy", "max_episode_steps"}):
            raise TypeError(f"{fixed[0]} is an option of batches; the step limit is max_cycles")
        if render_mode not in (None, *(modes := self.metadata["render_modes"])):
            raise ValueError(f"render_mode must be one of {modes}, not {render_mode!r}")
        keywords: dict[str, Any] = {"ghosts": "player", "rewards": REWARDS, **options}
        try:
            self.batch = _BatchOfOne(
                1,
                render_mode=render_mode,
                autoreset_mode=AutoresetMode.DISABLED,
                max_episode_steps=max_cycles,
                **keywords,
            )
        except (TypeError, ValueError) as error:
            error.args = (str(error).replace("max_episode_steps", "max_cycles"), *error.args[1:])
            raise
        self.max_cycles, self.render_mode = max_cycles, render_mode
        self.metadata = self.metadata | {"render_fps": self.batch.metadata["render_fps"]}

        minds = zip(GHOSTS, Arcade.minds_of(keywords["ghosts"]), strict=True)
        self.possible_agents = [PACMAN, *(name for name, mind in minds if mind == "player")]
        self.agents: list[str] = []
        self._ghosts = list(enumerate(self.possible_agents))[1:]
        # Most steps return these, and copying a dict is much faster than building one.
        self._all_false = dict.fromkeys(self.possible_agents, False)
        self._all_zero = dict.fromkeys(self.possible_agents, 0.0)
        self._actions_in_order = operator.itemgetter(*self.possible_agents)

        # Each agent has spaces of its own, so that seeding one leaves the others alone.
        self.action_spaces: dict[str, Discrete[np.int64]] = {
            agent: Discrete(len(ACTIONS)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: Dict(
                observation=copy.deepcopy(self.batch.single_observation_space),
                action_mask=Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = Box(0, 255, (self.batch.state_dtype.itemsize,), np.uint8)

    def observation_space(self, agent: str) -> Dict:
        """Returns the space of the game's "observation" and the agent's int8 "action_mask"."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete[np.int64]:
        """Returns the space of the five actions."""
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Starts a new episode, and returns each agent's observation and info.

        Args:
            seed: An integer from 0. With None, the stream of games goes on.
            options: "maze" (an index), "start_level", "lives" and "rng", for this game only.
        """
        observations, columns = self.batch.reset(seed=[seed], options=options)
        self.agents = self.possible_agents.copy()
        return self._for_each_agent(observations[0], info_of(columns, 0))

    def step(
        self, actions: Mapping[str, SupportsIndex]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays a step.

        Args:
            actions: 0 to 4 for every agent. A ghost's is the turn to take at its next tile.

        Returns:
            The observations, rewards, terminations, truncations and infos, each a dict by agent.

        Raises:
            ValueError: An agent is missing or unknown, or an action is out of range.
            gymnasium.error.ResetNeeded: No episode is running.
        """
        agents, all_false = self.agents, self._all_false
        if not agents:
            raise ResetNeeded("no episode is running: call reset() first")
        if type(actions) is not dict or len(actions) != len(agents):
            self._check_agents(actions)
        try:
            row = self._actions_in_order(actions)
        except KeyError:
            self._check_agents(actions)
            raise
        shared, reward, terminated, truncated, info = self.batch.step_one(row)
        if self.render_mode == "human":
            self.render()
        if terminated or truncated:
            self.agents = []
        rewards = dict.fromkeys(all_false, -reward) if reward else self._all_zero.copy()
        rewards[PACMAN] = reward
        observations, infos = self._for_each_agent(shared, info)
        return (
            observations,
            rewards,
            dict.fromkeys(agents, True) if terminated else all_false.copy(),
            dict.fromkeys(agents, True) if truncated else all_false.copy(),
            infos,
        )

    def state(self) -> NDArray[np.uint8]:
        """Returns the whole game, as the observation type "state" shows it."""
        state: NDArray[np.uint8] = self.batch.observe("state")[0]
        return state

    def render(self) -> Any:
        """Returns the screen as uint8 of shape (288, 224, 3), or as text, or shows it."""
        frames = self.batch.render()
        return None if frames is None else frames[0]

    def close(self) -> None:
        """Frees the game and closes its window."""
        self.batch.close()

    def _check_agents(self, actions: object) -> None:
        if not isinstance(actions, Mapping):
            raise TypeError(f"actions must map agents to actions, not be {type(actions).__name__}")
        if actions.keys() != set(self.agents):
            raise ValueError(
                f"actions must be for {self.agents}, not for {list(actions)}"
            ) from None

    def _for_each_agent(self, shared: NDArray[Any], info: Info) -> tuple[Observations, Infos]:
        """The ghosts get copies, because wrappers edit an agent's observation or info in place."""
        masks = self.batch.player_masks()
        observations = {PACMAN: {"observation": shared, "action_mask": masks[0]}}
        infos = {PACMAN: info}
        nested = "death_tile" in info
        for index, ghost in self._ghosts:
            observations[ghost] = {"observation": shared.copy(), "action_mask": masks[index]}
            infos[ghost] = {k: copy.copy(v) for k, v in info.items()} if nested else info.copy()
        return observations, infos


parallel_env = ArcadePacmanParallelEnv
"""The constructor, under PettingZoo's usual name."""


@passes_on(parallel_env)
def env(
    *, max_cycles: int | None = None, render_mode: str | None = None, **options: Unpack[Keywords]
) -> AECEnv:
    """Returns `parallel_env` with these arguments, in PettingZoo's turn-based interface."""
    return parallel_to_aec(parallel_env(max_cycles=max_cycles, render_mode=render_mode, **options))


pettingzoo.register("parallel", "pacenv/arcade_pacman-v0", parallel_env)
pettingzoo.register("aec", "pacenv/arcade_pacman-v0", env)
