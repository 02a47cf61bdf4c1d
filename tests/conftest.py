import signal

import gymnasium as gym
import pytest

pytest.register_assert_rewrite("playing")

# A script's background job ignores Ctrl-C, and one under nohup ignores SIGHUP. pacenv leaves an
# ignored signal alone, so the commands that tests interrupt would run for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
signal.signal(signal.SIGTERM, signal.SIG_DFL)

# The shared contract tests run over each of these: an id and its options.
GAMES = {
    "arcade": ("pacenv:ArcadePacman-v0", {}),
    "arcade-minds": ("pacenv:ArcadePacman-v0", {"ghosts": ["remake", "random", "muncher", "dfs"]}),
    "munchkin": ("pacenv:Munchkin-v0", {}),
    "munchkin-arcade": ("pacenv:Munchkin-v0", {"mode": "arcade", "invisible": True}),
}


@pytest.fixture(params=GAMES.values(), ids=GAMES.keys())
def game(request):
    return request.param


@pytest.fixture
def games():
    """All at once, for tests that start a process and so cannot afford to run once for each."""
    return list(GAMES.values())


@pytest.fixture
def make_vec(game):
    """Makes a batch of the game."""
    env_id, own = game
    return lambda num_envs, **options: gym.make_vec(env_id, num_envs, **own | options)


@pytest.fixture
def make_env(game):
    """Makes a single environment of the game, without Gymnasium's wrappers."""
    env_id, own = game
    return lambda **options: gym.make(env_id, **own | options).unwrapped


@pytest.fixture(params=["features", "state", "grid", "rgb", "grayscale"])
def obs_type(request):
    return request.param


@pytest.fixture(params=list(gym.vector.AutoresetMode), ids=lambda mode: mode.value)
def autoreset_mode(request):
    return request.param
