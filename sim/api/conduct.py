"""Carries a study out: checks it, finds it a backend and a folder, and keeps its result."""

import contextlib
import logging
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, cast

from sim.batch import folders
from sim.batch.runner import OnProgress, Runner
from sim.batch.threads import Backend
from sim.core.contract import Row
from sim.core.errors import InputError
from sim.core.files import write_bytes
from sim.core.scripted.failures import PolicyError
from sim.core.variants import Rules
from sim.studies.arguments import Shared
from sim.studies.backends import backend_for
from sim.studies.calibrating import Calibration
from sim.studies.comparing import Comparison
from sim.studies.examples import examples
from sim.studies.impacts import Impact
from sim.studies.lab import Lab
from sim.studies.manifests import manifest_of
from sim.studies.optimizing import Optimization
from sim.studies.study import Result, Study
from sim.studies.sweeping import Sweep
from sim.studies.win_rates import WinRates

log = logging.getLogger(__name__)
STUDIES: dict[str, Any] = {
    study.name: study for study in (WinRates, Comparison, Sweep, Calibration, Impact, Optimization)
}


class Plan(NamedTuple):
    """A study whose input is all checked."""

    study: Study
    folder: Path | None
    manifest: Row
    per_game: bool


def conduct(kind: str, arguments: Mapping[str, Any]) -> Result:
    plan = make_plan(kind, arguments)
    with backend_for(arguments.get("threads"), arguments.get("scheduler")) as backend:
        return carry_out(plan, backend, arguments.get("on_progress"))


def make_plan(kind: str, given: Mapping[str, Any]) -> Plan:
    arguments = {key: _rereadable(value) for key, value in given.items()}
    out, per_game = arguments.get("out"), bool(arguments.get("per_game"))
    if per_game and out is None:
        raise InputError("--per-game needs a folder to write in. Add --out DIR.")
    shared = {key: value for key, value in arguments.items() if key in Shared.__annotations__}
    own = {key: value for key, value in arguments.items() if key not in shared}
    study = STUDIES[kind](cast(Shared, shared), **own)
    if out is None:
        return Plan(study, None, {}, False)
    manifest = manifest_of(study, arguments)
    folders.check_holds(Path(out), manifest["identity"])
    return Plan(study, Path(out), manifest, per_game)


def _rereadable(value: Any) -> Any:
    """A generator or a pandas column becomes a list."""
    if isinstance(value, Mapping):
        return {key: _rereadable(item) for key, item in value.items()}
    is_whole = isinstance(value, (str, PathLike, Rules, range)) or not isinstance(value, Iterable)
    return value if is_whole else list(value)


def carry_out(plan: Plan, backend: Backend, on_progress: OnProgress | None) -> Result:
    """After Ctrl-C the result holds what was finished, and is not whole."""
    study, result = plan.study, Result()
    result.attrs |= {"study": study.name, "outcome_meanings": dict(study.game.outcome_meanings)}
    with _runner(plan, backend, on_progress) as runner:
        lab = Lab(runner, study.terms)
        with contextlib.suppress(KeyboardInterrupt):
            study.play_and_check(lab, result)
            result.is_whole = not lab.is_stopped
        result.games = runner.games
        runner.save()
        if lab.imprecise:
            log.warning("The games ran out before every interval had that precision.")
        if plan.folder and result.rows:
            from sim.report.folders import study_files

            result.files |= study_files(result.rows, result.attrs)
            keep(plan.folder, plan.manifest, result)
            if result.is_whole and not study.terms.retune_games:
                keep_examples(plan.folder, plan, result)
    return result


def keep_examples(folder: Path, plan: Plan, result: Result) -> None:
    """Last of all, since the run is whole without them."""
    known = {key: plan.manifest[key] for key in ("format", "talus", "identity")}
    # A user's policy may fail on a baseline that the study itself never played.
    with contextlib.suppress(PolicyError):
        games = examples(plan.study.wishes(result.rows), plan.study.terms.seed)
        folders.write_stored(folder / folders.EXAMPLES, known | {"examples": games}, indent=None)


@contextlib.contextmanager
def _runner(plan: Plan, backend: Backend, on_progress: OnProgress | None) -> Iterator[Runner]:
    seed = plan.study.terms.seed
    if plan.folder is None:
        yield Runner(backend, seed, on_progress)
        return
    with folders.opened(plan.folder, plan.manifest) as store:
        rows = None
        if plan.per_game:
            from sim.batch.per_game import GameRows

            rows = GameRows(plan.folder / folders.GAMES)
        runner = Runner(backend, seed, on_progress, store, rows)
        try:
            yield runner
        except Exception:
            with contextlib.suppress(InputError):  # the first error is the one to tell
                runner.save()
            raise


def keep(folder: Path, manifest: Row, result: Result) -> None:
    """The manifest comes last, so that it calls a run complete only when all else is written."""
    for name, data in result.files.items():
        write_bytes(folder / name, data)
    known = {key: manifest[key] for key in ("format", "talus")}
    tables = {"rows": result.rows, "attrs": result.attrs}
    folders.write_stored(folder / folders.RESULTS, known | tables)
    outcome = {"complete": result.is_whole, "files": list(result.files)}
    folders.write_stored(folder / folders.MANIFEST, manifest | outcome)
    result.written = list(result.files)
