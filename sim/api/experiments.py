"""Carries out the studies of an experiment file, after checking them all."""

import contextlib
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from sim.api.conduct import Plan, carry_out, keep, make_plan
from sim.batch import folders
from sim.core.errors import InputError, located
from sim.core.names import file_stems
from sim.studies.arguments import Running
from sim.studies.backends import backend_for
from sim.studies.experiment_files import Experiment, Part, read_experiment
from sim.studies.limits import Count, games_count
from sim.studies.manifests import heading
from sim.studies.study import Result

OnStudy = Callable[[Part, Result], object]


def check_experiment(
    file: str | PathLike[str], games: Count | None, running: Running
) -> tuple[Experiment, list[Plan]]:
    experiment = read_experiment(Path(file), None if games is None else games_count(games))
    out, per_game = running.get("out"), running.get("per_game", False)
    if per_game and out is None:
        raise InputError("--per-game needs a folder to write in. Add --out DIR.")
    if out is not None:
        folders.check_holds(Path(out), _identity(experiment))
    command = _heading(file, games)["command"]
    plans = []
    for part, stem in zip(experiment.parts, _stems(experiment), strict=True):
        place = {"out": None if out is None else Path(out) / stem, "per_game": per_game}
        with located(part.place):
            plan = make_plan(part.kind, part.arguments | place)
        # Its own options might name variants that only the file defines.
        plan.manifest.update(command=command, name=part.name, about=part.about)
        plans.append(plan)
    return experiment, plans


def run_experiment(
    file: str | PathLike[str],
    games: Count | None,
    running: Running,
    on_study: OnStudy = lambda part, result: None,
) -> Result:
    experiment, plans = check_experiment(file, games, running)
    out = running.get("out")
    manifest = _heading(file, games) | {
        "name": experiment.name,
        "about": experiment.about,
        "studies": [
            {"name": part.name, "study": part.kind, "folder": stem}
            for part, stem in zip(experiment.parts, _stems(experiment), strict=True)
        ],
        "identity": _identity(experiment),
    }
    whole = Result()
    with (
        backend_for(running.get("threads"), running.get("scheduler")) as backend,
        contextlib.nullcontext() if out is None else folders.opened(Path(out), manifest),
    ):
        for part in experiment.parts:
            result = carry_out(plans.pop(0), backend, running.get("on_progress"))
            whole.rows += [{"study": part.name, "kind": part.kind} | row for row in result.rows]
            whole.attrs.setdefault("studies", {})[part.name] = result.attrs
            whole.games, whole.is_whole = whole.games + result.games, result.is_whole
            on_study(part, result)
            if not result.is_whole:
                break
        if out is not None and whole.rows:
            from sim.report.folders import summary_files

            whole.files = summary_files(whole.rows)
            keep(Path(out), manifest, whole)
    return whole


def _heading(file: str | PathLike[str], games: Count | None) -> dict[str, object]:
    return heading("experiment", {"games": games}, str(file))


def _stems(experiment: Experiment) -> list[str]:
    return file_stems(part.name for part in experiment.parts)


def _identity(experiment: Experiment) -> dict[str, str]:
    """Studies may come and go, since each guards its own folder."""
    return {"study": "experiment", "name": experiment.name}
