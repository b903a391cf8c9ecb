"""Carries out the studies of an experiment file, after checking them all."""

import contextlib
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from sim.base import interrupts
from sim.base.errors import located
from sim.base.names import file_stems
from sim.batch.backends import backend_for
from sim.batch.defaults import Count, games_count
from sim.formats.files import noting_inputs
from sim.formats.overwrites import refusal
from sim.lab.options import Running, StudyOptions
from sim.lab.study import Result
from sim.report.sheets import SUMMARIES, summary_files
from sim.runs.destination import Destination
from sim.runs.execution import Plan, carry_out, conclude, make_plan
from sim.runs.experiment_files import Experiment, Part, read_experiment
from sim.runs.manifests import heading

OnStudy = Callable[[Part, Result], object]


class Checked(NamedTuple):
    experiment: Experiment
    plans: list[Plan]
    destination: Destination | None


def check_experiment(file: str | PathLike[str], games: Count | None, running: Running) -> Checked:
    with noting_inputs() as inputs:
        experiment = read_experiment(Path(file), None if games is None else games_count(games))
    out = running.folder
    stems, plans = file_stems(part.name for part in experiment.parts), []
    for part, stem in zip(experiment.parts, stems, strict=True):
        own = running.model_copy(update={"out": out and out / stem})
        with located(part.place):
            plans.append(make_plan(part.kind, part.arguments, own))
    if out is None:
        return Checked(experiment, plans, None)
    manifest = heading("experiment", StudyOptions, {"games": games}, str(file)) | {
        "name": experiment.name,
        "about": experiment.about,
        "studies": [
            {"name": part.name, "study": part.kind, "folder": stem}
            for part, stem in zip(experiment.parts, stems, strict=True)
        ],
        # Studies may come and go, since each guards its own folder.
        "identity": {"study": "experiment", "name": experiment.name},
    }
    whole = Destination(out, manifest, SUMMARIES, inputs, running.force)
    _check_folders(
        whole, experiment.parts, [plan.destination for plan in plans if plan.destination]
    )
    return Checked(experiment, plans, whole)


def _check_folders(whole: Destination, parts: list[Part], studies: list[Destination]) -> None:
    """All at once, so that one refusal lists every file, and no study replaces another's input."""
    whole.inputs.update(*(study.inputs for study in studies))
    obstacles = whole.obstacles(whole.ledger())
    for part, study in zip(parts, studies, strict=True):
        study.inputs = whole.inputs
        # Its own options might name variants that only the file defines.
        study.manifest.update(command=whole.manifest["command"], name=part.name, about=part.about)
        with located(part.place):
            obstacles |= study.obstacles(study.ledger())
    if obstacles and not whole.force:
        raise refusal(obstacles)


def carry_out_experiment(
    checked: Checked, running: Running, on_study: OnStudy = lambda part, result: None
) -> Result:
    """The caller holds Ctrl-C, and so gets the result whenever it is pressed."""
    (experiment, plans, destination), whole = checked, Result()
    with interrupts.heeded():
        opened = backend_for(running.threads, running.scheduler)
    with (
        opened as backend,
        destination.opened() if destination else contextlib.nullcontext() as keeper,
    ):
        for part in experiment.parts:
            result = carry_out(plans.pop(0), backend, running.on_progress)
            whole.rows += [{"study": part.name, "kind": part.kind} | row for row in result.rows]
            whole.attrs.setdefault("studies", {})[part.name] = result.attrs
            whole.games, whole.is_whole = whole.games + result.games, result.is_whole and not plans
            on_study(part, result)
            if interrupts.is_pressed():
                break
        if keeper and whole.rows:
            keeper.write_tables(summary_files(whole.rows), whole)
            keeper.write_charts({}, whole.is_whole)
            conclude(keeper, whole)
    return whole
