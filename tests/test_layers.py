"""Includes and imports go one way, from each layer to those below it (docs/architecture.md)."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CSRC = ROOT / "csrc"
GAMES = ("arcade", "munchkin")

# Lowest first. A file belongs to the first layer that has a prefix of its name. * is any game.
C_LAYERS = [
    ["pacenv"],
    ["common/", "lanes/"],
    ["draw/", "search/"],
    ["batch/"],
    ["*/maze/"],
    ["*/rules/", "*/minds/"],
    ["*/observe/"],
    ["*/"],
    ["dispatch/"],
    ["api/"],
    ["python/"],
]

# The tools, lowest first. All other modules make up the environments, which lie below them.
PYTHON_TOOLS = ["replay", "agents", "viewer", "editor", "bench", "cli", "__main__"]

# The one import upwards, which runs only when render_mode="human" opens its window.
HUMAN_MODE = "pacenv._display -> pacenv.viewer.human"


def c_includes():
    """Maps each module to those that it includes. A .c file and its header are one module."""

    def module(path):
        return path.resolve().relative_to(CSRC.resolve()).with_suffix("").as_posix()

    graph = {}
    for path in CSRC.rglob("*.[ch]"):
        names = re.findall(r'^#\s*include "(.+?)"', path.read_text(encoding="utf-8"), re.MULTILINE)
        files = [path.parent / n if (path.parent / n).exists() else CSRC / n for n in names]
        graph.setdefault(module(path), set()).update({*map(module, files)} - {module(path)})
    return graph


def python_imports():
    """Maps each of pacenv's modules to those that it imports, anywhere in its text."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for pattern in ("*.py", "*.pyi")
        for path in (ROOT / "pacenv").rglob(pattern)
    }

    def imported(node):
        match node:
            case ast.Import(names):
                return {alias.name for alias in names}
            case ast.ImportFrom(source, names):
                members = {f"{source}.{alias.name}" for alias in names}
                return {member if member in paths else source for member in members}
        return set()

    return {
        name: set().union(*map(imported, ast.walk(ast.parse(path.read_bytes())))) & paths.keys()
        for name, path in paths.items()
    }


def c_layer(module):
    name = re.sub(rf"^({'|'.join(GAMES)})/", "*/", module)
    layers = [i for i, prefixes in enumerate(C_LAYERS) if name.startswith(tuple(prefixes))]
    assert layers, f"{module} is in no layer"
    return layers[0]


def python_layer(module):
    part = f"{module}.".split(".")[1]
    return PYTHON_TOOLS.index(part) if part in PYTHON_TOOLS else -1


def edges(graph, wrong):
    assert len(graph) > 20
    return sorted(
        f"{user} -> {used}" for user in graph for used in graph[user] if wrong(user, used)
    )


@pytest.mark.parametrize("graph", [c_includes, python_imports])
def test_no_modules_form_a_circle(graph):
    graphlib.TopologicalSorter(graph()).prepare()


@pytest.mark.parametrize(
    ("graph", "layer"), [(c_includes, c_layer), (python_imports, python_layer)]
)
def test_no_module_uses_a_higher_layer(graph, layer):
    assert set(edges(graph(), lambda user, used: layer(used) > layer(user))) <= {HUMAN_MODE}


def test_no_game_includes_another():
    def wrong(user, used):
        return {user.split("/")[0], used.split("/")[0]} == set(GAMES)

    assert edges(c_includes(), wrong) == []


def test_the_binding_includes_only_the_public_header():
    def wrong(user, used):
        return user.startswith("python/") and not used.startswith(("python/", "pacenv"))

    assert edges(c_includes(), wrong) == []


def test_the_tools_leave_the_extension_to_the_environments():
    def wrong(user, used):
        return python_layer(user) >= 0 and used in ("pacenv._core", "pacenv._engine")

    assert edges(python_imports(), wrong) == []
