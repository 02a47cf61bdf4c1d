"""Pac-Man against steered ghosts, as a PettingZoo ParallelEnv. Needs the `pettingzoo` extra."""

import copy
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Dict, Discrete
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from pacenv.arcade import GHOSTS, ArcadePacmanVectorEnv
from pacenv.arcade.game import ghost_minds
from pacenv.constants import ACTIONS
from pacenv.mazes import MazeOption
from pacenv.options import GhostsOption, Options

__all__ = ["PACMAN", "REWARDS", "ArcadePacmanParallelEnv", "parallel_env"]

PACMAN = "pacman"

REWARDS: Mapping[str, float] = MappingProxyType({"score": 1, "death": -1000})
"""Pac-Man's default rewards. With points alone, the ghosts would get nothing for a catch."""

type Observations = dict[str, dict[str, NDArray[Any]]]
type Infos = dict[str, dict[str, int]]


class ArcadePacmanParallelEnv(ParallelEnv):
    """One arcade game whose agents are "pacman" and each ghost with the mind "player".

    The ghosts are a team, and each gets the negative of Pac-Man's reward. All agents stay until
    the episode ends: a ghost that is eaten, or in the house, just has no turn to choose.
    The other options are those of pacenv.options.Options. `batch` is the batch of one underneath.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "arcade_pacman_v0",
        "render_modes": ArcadePacmanVectorEnv.metadata["render_modes"],
        "is_parallelizable": True,
    }

    def __init__(
        self,
        *,
        ghosts: GhostsOption = "player",
        maze: MazeOption = "arcade",
        cunning: float | None = None,
        rewards: Mapping[str, float] | None = REWARDS,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.batch = ArcadePacmanVectorEnv(
            ghosts=ghosts,
            maze=maze,
            cunning=cunning,
            render_mode=render_mode,
            autoreset_mode=AutoresetMode.DISABLED,
            **vars(Options(rewards=rewards, **options)),
        )
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": self.batch.metadata["render_fps"]}

        minds = zip(GHOSTS, ghost_minds(ghosts), strict=True)
        self.possible_agents = [PACMAN, *(name for name, mind in minds if mind == "player")]
        self.agents: list[str] = []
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
        state_bytes = self.batch.state_dtype.itemsize
        self.state_space = Box(0, 255, (state_bytes,), np.uint8)

    def observation_space(self, agent: str) -> Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Starts a new episode. The option "rng" sets the rules' random state."""
        observations, info = self.batch.reset(seed=[seed], options=options)
        self.agents = self.possible_agents.copy()
        return self._observations(observations[0]), self._infos(info)

    def step(
        self, actions: Mapping[str, SupportsIndex]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Takes an action for every agent. A ghost's is the turn to take at its next tile."""
        agents = self.agents
        if not agents:
            raise ResetNeeded("no episode is running: call reset() first")
        if not isinstance(actions, Mapping):
            raise TypeError(f"actions must map agents to actions, not be {type(actions).__name__}")
        if actions.keys() != set(agents):
            raise ValueError(f"actions must be for {agents}, not for {list(actions)}")
        row = [actions[agent] for agent in agents]
        observations, rewards, terminated, truncated, info = self.batch.step(
            np.array([row] if len(row) > 1 else row)
        )
        if terminated[0] or truncated[0]:
            self.agents = []
        reward = rewards.item()
        return (
            self._observations(observations[0]),
            {agent: reward if agent == PACMAN else 0 - reward for agent in agents},
            dict.fromkeys(agents, terminated.item()),
            dict.fromkeys(agents, truncated.item()),
            self._infos(info),
        )

    def state(self) -> NDArray[np.uint8]:
        """The whole game, as the observation type "state" shows it."""
        state: NDArray[np.uint8] = self.batch.observe("state")[0]
        return state

    def render(self) -> Any:
        frames = self.batch.render()
        return None if frames is None else frames[0]

    def close(self) -> None:
        self.batch.close()

    def _observations(self, shared: NDArray[Any]) -> Observations:
        masks = self.batch.action_masks().reshape(-1, len(ACTIONS)).astype(np.int8)
        # Copies, because wrappers edit one agent's observation in place.
        return {
            agent: {"observation": shared.copy(), "action_mask": mask}
            for agent, mask in zip(self.possible_agents, masks, strict=True)
        }

    def _infos(self, columns: Mapping[str, Any]) -> Infos:
        info = {key: column.item() for key, column in columns.items() if key[0] != "_"}
        return {agent: info.copy() for agent in self.possible_agents}


parallel_env = ArcadePacmanParallelEnv
"""The constructor, under PettingZoo's usual name."""
