"""Plays by Monte Carlo tree search with mctx, with the game itself as the model.

    pip install '.[jax]' mctx
    python examples/mcts.py

The search steps its copies of a position with keys of its own, so it cannot foresee which actions
will stick or where blue ghosts will turn.
"""

import argparse
from functools import partial
from typing import Any

import gymnasium as gym
import jax
import jax.numpy as jnp
import mctx
import numpy as np

import pacenv.jax
from pacenv import agents

ENV_ID = "ArcadePacman-v0"
MOVES = np.array([2, 4, 3, 1])  # The actions in the features' order: right, down, left, up.
DISCOUNT = 0.97

# A move of the model is about a tile long, and its episode ends with a life.
model = pacenv.jax.make(
    ENV_ID, frameskip=8, episodic_life=True, rewards={"score": 1, "death": -3000}
)


def appeal(features: jax.Array) -> jax.Array:
    """Rates the four moves at a glance: towards food and blue ghosts, and away from hunters."""
    is_open, dot, _, hunter, prey, fruit = features[:, :24].reshape(-1, 6, 4).swapaxes(0, 1)
    return 100 * is_open + dot + fruit + 1.5 * prey - 6 * hunter**4


def play(key: jax.Array, states: jax.Array, moves: jax.Array) -> Any:
    keys = jax.random.split(key, len(states))
    return jax.vmap(model.step_env)(keys, states, jnp.asarray(MOVES)[moves])[:3]


def rollout_value(key: jax.Array, features: jax.Array, states: jax.Array, length: int) -> jax.Array:
    """The return of always taking the most appealing move. An ended game earns nothing more."""

    def move(position: Any, key: jax.Array) -> Any:
        features, states, rewards = play(key, position[1], appeal(position[0]).argmax(1))
        return (features, states), rewards

    _, rewards = jax.lax.scan(move, (features, states), jax.random.split(key, length))
    return DISCOUNT ** jnp.arange(length) @ rewards


@partial(jax.jit, static_argnums=(3, 4))
def search(
    key: jax.Array, features: jax.Array, states: jax.Array, simulations: int, rollout: int
) -> jax.Array:
    """Returns an action for each state."""

    def expand(_params: None, key: jax.Array, moves: jax.Array, states: jax.Array) -> Any:
        move_key, rollout_key = jax.random.split(key)
        features, states, rewards = play(move_key, states, moves)
        value = rollout_value(rollout_key, features, states, rollout)
        discount = jnp.full_like(rewards, DISCOUNT)
        return mctx.RecurrentFnOutput(
            reward=rewards, discount=discount, prior_logits=5 * appeal(features), value=value
        ), states

    root = mctx.RootFnOutput(
        prior_logits=5 * appeal(features), value=jnp.zeros(len(states)), embedding=states
    )
    chosen = mctx.gumbel_muzero_policy(
        None, key, root, expand, simulations, invalid_actions=features[:, :4] == 0, gumbel_scale=0
    )
    return jnp.asarray(MOVES)[chosen.action]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=100, help="default: %(default)s")
    parser.add_argument("--simulations", type=int, default=8, help="for each step")
    parser.add_argument("--rollout", type=int, default=12, help="moves that value a leaf")
    arguments = parser.parse_args()

    envs: Any = gym.make_vec(ENV_ID, arguments.games)
    key = jax.random.key(0)

    def agent(features: Any) -> Any:
        nonlocal key
        key, search_key = jax.random.split(key)
        states = envs.unwrapped.clone_state()
        return np.asarray(
            search(search_key, features, states, arguments.simulations, arguments.rollout)
        )

    print(f"Heuristic: {agents.evaluate(agents.make('heuristic', envs), envs)}")
    print(f"Tree search: {agents.evaluate(agent, envs)}")


if __name__ == "__main__":
    main()
