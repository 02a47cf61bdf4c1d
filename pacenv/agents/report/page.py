"""Fills in the report's template, and writes it with its replays."""

import dataclasses
import os
import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2

import pacenv
from pacenv import replay
from pacenv._files import replacing
from pacenv._numbered_files import NumberedFiles
from pacenv.agents.report import figures
from pacenv.agents.report.deaths import Deaths
from pacenv.agents.results import Scores
from pacenv.options import Options

FILE_NAME = "report.html"

# Every value is escaped, so names and paths stay text.
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"as": format, "quoted": shlex.quote}


def write(
    agents: Mapping[str, Scores],
    folder: str | os.PathLike[str],
    *,
    overwrite: bool = False,
    notes: Sequence[str] = (),
) -> Path:
    """Writes report.html, which needs no network, and the replays that it names.

    Args:
        agents: The results of `evaluate(..., record=True)`, by the agent's name. The others are
            compared with the first, so they should have played the same seeds and options.
        folder: It is made if need be.
        overwrite: Whether to replace files. Otherwise a name that is taken gets a number, as in
            report-2.html.
        notes: Texts for the top of the page.

    Returns:
        The page's path.

    Raises:
        ValueError: There are no results, or some were not recorded.

    Example::

        report.write({"heuristic": results}, "runs/heuristic")
    """
    if not agents or not all(results.recorded for results in agents.values()):
        raise ValueError("a report needs the results of evaluate(..., record=True)")
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    saved: dict[tuple[str, int], str] = {}

    def replay_file(name: str, game: int) -> str:
        if (name, game) not in saved:
            # Only letters that no shell or file system minds, and a number to keep agents apart.
            stem = "-".join(re.findall("[A-Za-z0-9]+", name)[-3:])[:40]
            path = folder / f"{list(agents).index(name) + 1}-{stem}-game-{game}.replay"
            if overwrite:
                replay.save(agents[name].replay(game), path)
            else:
                path = replay.ReplayFiles(path).save(agents[name].replay(game))
            saved[name, game] = path.name
        return saved[name, game]

    # A path that is not valid Unicode still gets its report.
    content = _render("page.html", agents, replay_file, notes).encode(errors="backslashreplace")
    if not overwrite:
        return folder / NumberedFiles(folder / FILE_NAME).write(content).name
    with replacing(folder / FILE_NAME) as scratch:
        scratch.write_bytes(content)
    return folder / FILE_NAME


def fragment(results: Scores) -> str:
    """Returns the report on one agent as HTML for a notebook. It writes no file."""
    return _render("body.html", {"The agent": results}, None, ())


def _render(
    template: str,
    agents: Mapping[str, Scores],
    replay_file: Callable[[str, int], str] | None,
    notes: Sequence[str],
) -> str:
    everyone = list(agents.values())
    return _TEMPLATES.get_template(template).render(
        agents=[
            {
                "name": name,
                "colour": figures.colour(index),
                "results": results,
                "summary": results.summary(),
                "difference": results.difference(everyone[0]) if index else None,
                "deaths": Deaths(results) if results.recorded else None,
                "games": _games_to_watch(results),
            }
            for index, (name, results) in enumerate(agents.items())
        ],
        title=everyone[0].game.title,
        settings=_settings(everyone[0]),
        score_figure=figures.score_distribution(everyone),
        level_figure=figures.levels_reached(everyone),
        replay_file=replay_file,
        notes=notes,
        version=pacenv.__version__,
    )


def _games_to_watch(results: Scores) -> dict[str, int]:
    ranking = results.score.argsort(kind="stable").tolist()
    return {"Worst": ranking[0], "Median": ranking[len(ranking) // 2], "Best": ranking[-1]}


def _settings(results: Scores) -> dict[str, Any]:
    """The seed, the mazes and every option that has a value."""
    game = results.game
    own = {
        field.name: getattr(game, field.name) for field in dataclasses.fields(game) if field.repr
    }
    presets = {text: name for name, text in game.mazes.named.items()}
    mazes = [presets.get(text, "custom") for text in game.maze]
    own["maze"] = mazes[0] if len(mazes) == 1 else f"{len(mazes):,} mazes"
    shared = {
        field.name: getattr(results.options, field.name) for field in dataclasses.fields(Options)
    }
    settings = {"seed": results.seed} | own | shared
    return {name: value for name, value in settings.items() if value is not None}
