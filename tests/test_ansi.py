"""render_mode="ansi"."""

import re

import gymnasium as gym
import numpy as np
from playing import random_actions

from pacenv import agents

ARCADE = "pacenv:ArcadePacman-v0"


def plain_lines(text):
    return re.sub("\x1b\\[\\d+m", "", text).splitlines()


def test_the_arcade_game_shows_its_maze_and_actors():
    env = gym.make(ARCADE, render_mode="ansi")
    env.reset(seed=0)
    status, *rows = plain_lines(env.render())
    assert status == "SCORE 0  LIVES 3  LEVEL 1"
    assert (len(rows), {len(row) for row in rows}) == (31, {56})
    assert rows[23] == "##o . . ####. . . . . . . @   . . . . . . . ####. . o ##"
    assert ["".join(rows).count(glyph) for glyph in ".oBPIC"] == [240, 4, 1, 1, 1, 1]


def test_a_hunting_ghost_is_never_hidden_by_a_blue_one_or_by_eyes():
    envs = gym.make_vec(ARCADE, 16, render_mode="ansi")
    agent, (observations, _) = agents.make("heuristic", envs), envs.reset(seed=0)
    seen = set()
    for step in range(400):
        observations, *_ = envs.step(agent(observations))
        for text, game in zip(envs.render(), envs.inspect(), strict=True) if step % 5 == 0 else ():
            rows = plain_lines(text)[1:]
            seen |= set("".join(rows))
            if game["blinky_mode"] == 0 and 0 <= game["blinky_x"] < 224:
                assert rows[game["blinky_y"] // 8 - 3][game["blinky_x"] // 8 * 2] in "BPIC@"
    assert seen >= set('w"')


def test_munchkins_hidden_walls_stay_hidden():
    env = gym.make("pacenv:Munchkin-v0", invisible=True, render_mode="ansi")
    env.reset(seed=0)
    standing = env.render()
    env.step(env.unwrapped.action_masks()[1:].argmax() + 1)
    assert env.render().count("#") < standing.count("#")
    assert plain_lines(standing)[8][18] == "@"


def test_a_batch_shows_what_single_games_do(make_vec, make_env):
    envs = make_vec(2, render_mode="ansi", obs_type="state", stack_num=2)
    env = make_env(render_mode="ansi")
    envs.reset(seed=0)
    env.reset(seed=1)
    for action in random_actions(40, 1)[:, 0]:
        envs.step(np.full(2, action))
        env.step(action)
    assert envs.render()[1] == env.render()
    assert env.render().isascii()
    assert "ansi" in env.metadata["render_modes"]
