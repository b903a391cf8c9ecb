"""Carries a study out: checks it, finds it a backend and a folder, and keeps its result."""

import contextlib
import logging
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import Any, NamedTuple

from sim.ai.scripted.failures import PolicyError
from sim.base import interrupts
from sim.base.errors import InputError
from sim.base.variants import Rules
from sim.batch import folders
from sim.batch.backends import backend_for
from sim.batch.runner import OnProgress, Runner
from sim.batch.threads import Backend
from sim.contract.capabilities import HasScenes
from sim.findings.findings import Findings
from sim.formats.files import noting_inputs, validate
from sim.lab.examples import examples
from sim.lab.lab import Lab
from sim.lab.options import Running
from sim.lab.study import Result, Study
from sim.report.sheets import SUMMARIES, table_files
from sim.runs.destination import Destination, Keeper
from sim.runs.manifests import manifest_of
from sim.runs.reports import renew_report
from sim.studies import find_study

log = logging.getLogger(__name__)
_LAST_RESORT = 3  # the press of Ctrl-C that stops a study even while it works out its rows


class Plan(NamedTuple):
    """A study whose input is all checked."""

    study: Study
    destination: Destination | None


def make_plan(kind: str, given: Mapping[str, Any], running: Running) -> Plan:
    """`given` holds the study's options, as the user wrote them."""
    arguments = {key: _rereadable(value) for key, value in given.items()}
    study_type, folder = find_study(kind), running.folder
    with noting_inputs() as inputs:
        options = validate(study_type.options, arguments, kind)
        study = study_type.suited_to(options)(options)
    if running.scheduler and study.stays_here:
        raise InputError(f"{study.stays_here} do not travel to a cluster. Leave out --scheduler.")
    if folder is None:
        return Plan(study, None)
    manifest, names = manifest_of(study, arguments, folder), _foreseen_files(study)
    return Plan(
        study, Destination(folder, manifest, names, inputs, running.force, running.per_game)
    )


def _foreseen_files(study: Study) -> list[str]:
    names = [*SUMMARIES, *[folders.EXAMPLES] * _has_examples(study)]
    for name in study.files():
        names += (
            [name]
            if name.endswith((".csv", ".toml", ".txt", ".xlsx"))
            else [f"{name}.png", f"{name}.svg"]
        )
    return names


def _has_examples(study: Study) -> bool:
    return isinstance(study.game, HasScenes) and not (study.terms.retune_games or study.stays_here)


def conduct(plan: Plan, running: Running, on_progress: OnProgress | None) -> Result:
    """The caller holds Ctrl-C, and so gets the result whenever it is pressed."""
    with interrupts.heeded():
        if plan.destination:
            plan.destination.check()
        opened = backend_for(running.threads, running.scheduler)
    with opened as backend:
        return carry_out(plan, backend, on_progress)


def _rereadable(value: Any) -> Any:
    """A generator or a pandas column becomes a list."""
    if isinstance(value, Mapping):
        return {key: _rereadable(item) for key, item in value.items()}
    is_whole = isinstance(value, (str, PathLike, Rules, range)) or not isinstance(value, Iterable)
    return value if is_whole else list(value)


def carry_out(plan: Plan, backend: Backend, on_progress: OnProgress | None) -> Result:
    """After Ctrl-C the result holds what was finished."""
    study, result = plan.study, Result()
    result.attrs |= {"study": study.name, "outcome_meanings": dict(study.game.outcome_meanings)}
    if scenario := _scenario_of(study):
        result.attrs["scenario"] = scenario
    with (
        plan.destination.opened() if plan.destination else contextlib.nullcontext() as keeper,
        _runner(plan, keeper, backend, on_progress) as runner,
    ):
        lab = Lab(runner, study.terms, is_stored=keeper is not None)
        with contextlib.suppress(KeyboardInterrupt), interrupts.heeded(_LAST_RESORT):
            study.play_and_check(lab, result)
            result.is_whole = not lab.is_stopped
        result.games = runner.games
        runner.save()
        if lab.is_unlucky:
            log.warning(
                "The luck of adapting the player keeps some intervals wider than that precision, "
                "so no more games were played. --retune-games 0 plays without adapting."
            )
        elif lab.imprecise:
            log.warning("The games ran out before every interval had that precision.")
        if keeper and result.rows:
            _keep(keeper, study, result)
    return result


def _scenario_of(study: Study) -> str:
    """What all its decks meet."""
    first, *others = (study.game.scenario_of(entry.setup) for entry in study.lineup)
    shared = " ".join(line for line in first if all(line in lines for lines in others))
    is_changed = bool(study.tweaked or study.question.get("vary"))
    return shared and f"The scenario{' before the changes' * is_changed}: {shared}"


@contextlib.contextmanager
def _runner(
    plan: Plan, keeper: Keeper | None, backend: Backend, on_progress: OnProgress | None
) -> Iterator[Runner]:
    rows = None
    if plan.destination and plan.destination.per_game:
        from sim.batch.per_game import GameRows

        rows = GameRows(plan.destination.path / folders.GAMES)
    store = keeper.store if keeper else None
    runner = Runner(backend, plan.study.terms.seed, on_progress, store, rows)
    try:
        yield runner
    except Exception:
        with contextlib.suppress(InputError):  # the first error is the one to tell
            runner.save()
        raise


def _keep(keeper: Keeper, study: Study, result: Result) -> None:
    """No Ctrl-C stops the tables. A second press stops the charts, and the first what follows."""
    findings = study.findings.suited_to(result.attrs)(result.rows, result.attrs)
    keeper.write_tables(result.files | table_files(findings), result)
    with contextlib.suppress(KeyboardInterrupt), interrupts.heeded(2):
        if interrupts.is_pressed():
            log.warning("The tables are written. Ctrl-C again leaves the charts out.")
        keeper.write_charts(_charts(keeper, findings), result.is_whole)
    with contextlib.suppress(KeyboardInterrupt), interrupts.heeded():
        if result.is_whole and _has_examples(study) and not keeper.made_before([folders.EXAMPLES]):
            # A user's policy may fail on a baseline that the study itself never played.
            with contextlib.suppress(PolicyError):
                keeper.write_examples(examples(study.wishes(result.rows), study.terms.seed))
    conclude(keeper, result)


def _charts(keeper: Keeper, findings: Findings) -> dict[str, bytes]:
    names = (f"{name}.{kind}" for name, _ in findings.charts() for kind in ("png", "svg"))
    if (drawn := keeper.made_before(names)) is not None:
        return drawn
    from sim.report.charts.drawings import chart_files  # matplotlib takes long to import

    return chart_files(findings)


def conclude(keeper: Keeper, result: Result) -> None:
    with contextlib.suppress(KeyboardInterrupt, InputError), interrupts.heeded():
        if band := keeper.report_to_renew():
            renew_report(keeper.path, band)
            result.written.append(folders.REPORT)
    result.written[:0] = keeper.written
    keeper.finish()
