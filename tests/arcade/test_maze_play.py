"""The game in generated mazes and in the oddest ones that the format allows."""

import contextlib
import itertools
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

from pacenv import agents, mazes
from pacenv.arcade.constants import GHOSTS, Phase

MAZE_TOP_ROW = 3
GHOSTS_ONLY = 128  # Doors and pens, in the grid's plane of walls.
HOUSE = ["###--###", "#      #", "#      #", "#      #", "########"]


def drawn(*rows):
    return "\n".join(rows)


def beside_house(left, right):
    return [left + row + right for row in HOUSE]


MAZES = {
    "sample": (Path(__file__).parents[1] / "data" / "maze.txt").read_text(),
    "tiny": drawn("########", "#P    .#", *HOUSE),
    "ring": drawn("########", "P.......", *HOUSE),
    "hall": drawn(
        "#" * 28,
        *["#" + "." * 26 + "#"] * 12,
        *beside_house("#" + "." * 9, "." * 9 + "#"),
        *["#" + "." * 26 + "#"] * 12,
        "#" * 28,
    ),
    "dead_ends": drawn(
        "############################",
        "#.#.#.#.#.#.#.#.#.#.#.#.#.##",
        "#.........................P#",
        "##########################.#",
        "#..........................#",
        "#.##.#.#####################",
        "#..........................#",
        *beside_house("#.#.#.#.#.#.#.#.#.##", ""),
        "############################",
    ),
    "house_by_tunnel": drawn(
        "#" * 28,
        "." * 27 + "P",
        *beside_house("", "#.#.#.#.#.#.#.#.#.##"),
        "#" * 28,
    ),
    "pens": drawn(
        "################",
        "#o.....##.....o#",
        "#.##-#....####.#",
        "#.#1 #.##.#2 #.#",
        "#.####.##.## #.#",
        "#......P......G#",
        "################",
    ),
    "berkeley": drawn(
        "%%%%%%%%%%%%%%",
        "%o...%..G....%",
        "%.%%...%%%%%.%",
        "%.%%.%.% G %.%",
        "%....%.%%%%%.%",
        "%.%%.......Po%",
        "%%%%%%%%%%%%%%%",
    ),
    "junctions_at_the_edge": drawn(
        "############################",
        "...o..........G.............",
        "..####.#####.##.#####.####..",
        "#.#..........##..........#.#",
        "#...####.##......##.####...#",
        "...#####......P.....#####..o",
        "############################",
    ),
    **{f"generated_{seed}": mazes.generate(seed) for seed in range(3)},
}


def start(maze, num_envs, **options):
    envs = gym.make_vec("pacenv:ArcadePacman-v0", num_envs, maze=maze, **options)
    envs.reset(seed=0)
    return envs.unwrapped


def wandering(steps, num_envs):
    return np.random.default_rng(0).integers(1, 5, (steps // 4, num_envs)).repeat(4, axis=0)


def watch(envs, steps):
    """The inspection after each step, as a (steps, games) array."""
    history = []
    for actions in wandering(steps, envs.num_envs):
        envs.step(actions)
        history.append(envs.inspect())
    return np.array(history)


@pytest.mark.parametrize("obs_type", ["features", "state", "grid", "rgb", "grayscale"])
def test_a_slot_of_a_mixed_batch_observes_and_renders_as_a_single_env(obs_type):
    options = {"obs_type": obs_type, "render_mode": "rgb_array", "lives": 9}
    texts = list(MAZES.values())
    envs = start(texts, len(texts), **options)
    actions = wandering(24, len(texts))
    for row in actions:
        observations, *_ = envs.step(row)
    frames = envs.render()
    assert observations in envs.observation_space
    assert len({observation.tobytes() for observation in observations}) == len(texts)

    for slot, text in enumerate(texts):
        env = gym.make("pacenv:ArcadePacman-v0", maze=text, **options)
        env.reset(seed=slot)
        for action in actions[:, slot]:
            observation, *_ = env.step(action)
        np.testing.assert_array_equal(observation, observations[slot])
        np.testing.assert_array_equal(env.render(), frames[slot])


def test_snapshots_take_their_maze_to_any_slot_of_any_list():
    texts = list(MAZES.values())
    envs, others = (start(order, 2 * len(texts), lives=99) for order in (texts, texts[::-1]))
    actions = wandering(100, envs.num_envs)  # Too few for any game to end.
    envs.rollout(actions)
    others.restore_state(np.roll(envs.clone_state(), 1, axis=0))
    for row in actions:
        np.testing.assert_array_equal(
            others.step(np.roll(row, 1))[0], np.roll(envs.step(row)[0], 1, axis=0)
        )


def test_a_snapshot_from_another_maze_is_refused():
    with pytest.raises(ValueError, match="maze"):
        start("arcade", 1).restore_state(start(MAZES["sample"], 1).clone_state())


@pytest.mark.parametrize("name", [name for name in MAZES if name != "tiny"])
def test_eyes_always_get_home(name):
    history = watch(start(MAZES[name].replace(".", "o"), 64), 1000)
    eyes = np.isin(history["ghost_phase"], (Phase.EYES, Phase.ENTERING, Phase.SIDLING)).swapaxes(
        1, 2
    )
    # Each energizer turns eyes round too, so the count starts again there.
    undisturbed = np.diff(history["dots"], axis=0, prepend=0) == 0
    steps_as_eyes = 0
    for now, calm, paused in zip(eyes, undisturbed, history["paused"], strict=True):
        steps_as_eyes = (steps_as_eyes + (paused == 0)) * now * calm
        assert steps_as_eyes.max() < 150
    same_round = history["end"][:-1, None] == 0
    assert (eyes[:-1] & ~eyes[1:] & same_round).sum() > 10


def edited_at_random(text, rng):
    """Digs and fills tiles, keeping each change that leaves the maze valid."""
    for at, symbol in zip(rng.integers(len(text), size=150), itertools.cycle("###..o.-G")):
        edited = text[:at] + symbol + text[at + 1 :]
        with contextlib.suppress(ValueError):
            mazes.check(edited)
            text = edited
    return text


def test_nobody_walks_into_a_wall_in_any_valid_maze():
    rng = np.random.default_rng(0)
    texts = [edited_at_random(text, rng) for text in [*MAZES.values()] * 20]
    walls = start(texts, len(texts), obs_type="grid").reset(seed=0)[0][:, 0]
    history = watch(start(texts, len(texts)), 600)
    outdoors = np.isin(history["ghost_phase"], (Phase.ROAMING, Phase.EYES)).transpose(2, 0, 1)
    for actor, walking in zip(("pac", *GHOSTS), (True, *outdoors), strict=True):
        cols, rows = history[f"{actor}_x"] // 8, history[f"{actor}_y"] // 8 - MAZE_TOP_ROW
        under = walls[np.arange(len(texts)), rows, cols.clip(0, 27)]
        in_wall = walking & (under > (0 if actor == "pac" else GHOSTS_ONLY))
        assert not in_wall.any(), texts[in_wall.any(axis=0).argmax()]


@pytest.mark.parametrize(
    ("maze", "ghosts"),
    [
        (MAZES["pens"], 3),
        (MAZES["berkeley"], 2),
        (MAZES["junctions_at_the_edge"], 1),
        (drawn("%%%%%", "%.P.%", "%%%%%"), 0),
    ],
    ids=["pens", "berkeley", "junctions", "no_ghosts"],
)
def test_a_maze_without_a_house_has_its_marked_ghosts_and_can_be_cleared(maze, ghosts):
    envs = start(maze, 8)
    assert (envs.inspect()["ghost_phase"] != Phase.ABSENT).sum(axis=1).tolist() == [ghosts] * 8
    agent, (observations, info) = agents.make("heuristic", envs), envs.reset(seed=0)
    for _ in range(1000):
        observations, *_, info = envs.step(agent(observations))
        if info["level"].max() > 1:
            break
    assert info["level"].max() == 2


def test_pacman_does_not_start_on_blinky():
    corridor = drawn("#" * 28, "#" + "." * 26 + "#", *beside_house("#" * 10, "#" * 10))
    history = watch(start(corridor, 1, lives=3, frameskip=1), 8)
    assert (history["lives"] == 3).all()
    assert (abs(history["pac_x"] - history["blinky_x"]) > 32).all()


def test_dot_thresholds_scale_with_the_maze():
    # A quarter of the arcade's 244 dots.
    maze = drawn(
        "########################",
        "#..........PP..........#",
        "#.#########..#########.#",
        "#........      ........#",
        *beside_house("#.######", "######.#"),
        "#......          ..... #",
        "########################",
    )
    history = watch(start(maze, 64, lives=50), 2000)
    history = history[history["level"] == 1]
    assert set(history["dots"] + history["dots_left"]) == {61}
    assert history["dots"][history["fruit"] == 1].min() == 18  # Of 70.
    assert history["dots_left"][history["elroy"] == 1].max() == 5  # Of 20.
    assert history["dots_left"][history["elroy"] == 2].max() == 3  # Of 10.
    assert history["ghost_dot_limit"][0].tolist() == [0, 0, 8, 15]  # Of 30 and 60.
