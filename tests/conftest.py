import pytest

# The shared contract tests run over each of these: an id and its options.
GAMES = {
    "arcade": ("pacenv:ArcadePacman-v0", {}),
    "munchkin": ("pacenv:Munchkin-v0", {}),
    "munchkin-arcade": ("pacenv:Munchkin-v0", {"mode": "arcade", "invisible": True}),
}


@pytest.fixture(params=GAMES.values(), ids=GAMES.keys())
def game(request):
    return request.param
