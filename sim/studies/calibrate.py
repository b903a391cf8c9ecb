"""The smallest change of some knobs that brings a deck to a target."""

import shlex
from collections.abc import Iterator
from typing import Annotated

from sim.base.errors import InputError
from sim.base.knobs import knob_text, show
from sim.base.names import fold, shorten
from sim.batch.defaults import CALIBRATION_BUDGET
from sim.batch.jobs import Arm
from sim.contract.game import WINS, Row
from sim.findings import charts, levels, measures
from sim.findings.blocks import Block, Code, Table
from sim.findings.charts import Drawing
from sim.findings.findings import Findings
from sim.lab.amounts import amount, budget_of, margin
from sim.lab.arms import subjects, with_knobs
from sim.lab.dead_knobs import check_varied
from sim.lab.grid_search import Axis, Found, GridSearch
from sim.lab.knob_ranges import read_ranges
from sim.lab.lab import Lab, games_for
from sim.lab.option_types import One, Option, Pairs
from sim.lab.options import StudyOptions, Vary
from sim.lab.rows import level_columns, names_of, sources_of
from sim.lab.study import Result, Study
from sim.stats.estimates import CANNOT_TELL, Estimate, level, mean

LEVELS = {"easy": "75%", "normal": "50%", "hard": "25%"}
_TOLERANCE = 0.05  # in wins, or else as a share of the target


_VERDICTS = {
    "cannot tell": "the interval crosses the edge of the tolerance, or another setting's does. "
    "More games narrow it.",
    "not confirmed": "it was on target in the search, but not on fresh games.",
    "out of reach": "no setting that the search tried is on target, and the nearest is shown. "
    "Allow other knobs or wider ranges, or raise --tolerance.",
    "budget spent": "the search ended early, and the nearest setting so far is shown. "
    "Raise --budget, or narrow the ranges.",
}
_TARGET = "Such as 50% (the default), easy, normal, hard or brutal=10%."
_BUDGET = f"Games for each row's search. Default: {CALIBRATION_BUDGET} times --games."


class CalibrateOptions(StudyOptions):
    vary: Vary = None
    target: Annotated[Pairs, Option(_TARGET, "RATE", repeats=True)] = None
    tolerance: Annotated[One, Option("How near is near enough. Default: 5%.", "MARGIN")] = None
    together: Annotated[bool, Option("One setting for the mean of all the decks.")] = False
    budget: Annotated[One, Option(_BUDGET, "N")] = None


class CalibrateFindings(Findings):
    title = "Settings that reach a target"
    verdicts = _VERDICTS

    def sentences(self) -> Iterator[str]:
        for label, row in measures.labelled(self.rows):
            change = knob_text(row["settings"], ", ")
            baseline = measures.amount(row, row["baseline"])
            before = f" Unchanged, it came to {baseline} on the same seeds." * bool(change)
            yield (
                f"{label}, aiming at {_target_label(row)}: with {change or 'no change'} the "
                f"{measures.mean_name(row)} is {levels.level(row)}.{before} "
                f"Verdict: {row['verdict']}."
            )

    def lead(self) -> list[str]:
        return [measures.FRESH_GAMES]

    def blocks(self) -> Iterator[Block]:
        name, games = measures.measure_name(self.rows[0]), measures.games_column(self.rows)
        labelled = measures.labelled(self.rows)
        cells = [
            [
                label,
                _target_label(row),
                *(f"{row[key]:,}" for key in games),
                measures.amount(row, row["baseline"]),
                *levels.cells(row),
                row["verdict"],
            ]
            for label, row in labelled
        ]
        headers = ["faction", "target", *games, f"{name}\nbefore", f"{name}\nafter", "95% interval"]
        yield Table([*headers, "verdict"], cells, ["faction", "target", "verdict"])
        lines = [f"{label}, {r['level']}: {r['options'] or 'no change'}" for label, r in labelled]
        yield Code(lines, "Settings, to add to the same options:")

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        yield "calibrate", charts.Targets(self.rows)


def _target_label(row: Row) -> str:
    scale, unit = measures.change_scale(row), "%" * measures.is_of_wins(row)
    target = f"{scale * row['target']:g}{unit}"
    name = "" if row["level"] == target else f"{row['level']}: "
    return f"{name}{target} +/-{scale * row['tolerance']:.3g}"


class Calibration(Study):
    """Find the smallest change that reaches a target win rate."""

    name = "calibrate"
    options, findings = CalibrateOptions, CalibrateFindings
    varies_setups = True

    def __init__(self, options: CalibrateOptions) -> None:
        super().__init__(options)
        variant = self.lineup[0].setup.variant
        self._ranges = read_ranges(options.vary, variant)
        check_varied(self.lineup, {k: [*values, variant[k]] for k, values in self._ranges.items()})
        self._targets = _read_targets(options.target, self.terms.metric)
        self._tolerance = None
        if options.tolerance is not None:
            self._tolerance = margin("tolerance", options.tolerance, self.terms.metric)
        self._subjects = subjects(self.lineup, False, options.together)
        self._budgets = [
            budget_of(options.budget, CALIBRATION_BUDGET * games_for(self.terms, arm))
            for arm in self._subjects
        ]
        self.question = {
            "vary": {name: list(map(show, values)) for name, values in self._ranges.items()},
            "target": self._targets,
            "tolerance": self._tolerance,
            "together": options.together,
        }

    def play(self, lab: Lab, result: Result) -> None:
        lab.expect(sum(self._budgets) * len(self._targets))
        for arm, budget in zip(self._subjects, self._budgets, strict=True):
            setup = arm.entries[0].setup
            numbers = self.game.numbers_in_play(setup)
            axes = {
                name: Axis(numbers.get(name, setup.variant[name]), values)
                for name, values in self._ranges.items()
            }
            grid = GridSearch(lab, arm, axes, games_for(self.terms, arm))
            (baseline,) = lab.levels(lab.tuned(arm))
            for name, target in self._targets.items():
                usual = _TOLERANCE * (1 if self.terms.metric == WINS else abs(target))
                aim: Row = {"level": name, "target": target, "tolerance": self._tolerance or usual}
                found = grid.search(target, aim["tolerance"], budget)
                aim["baseline"] = mean(baseline, self.terms.metric_place)
                result.rows += self._confirmed(lab, arm, aim, found)

    def _confirmed(self, lab: Lab, plain: Arm, aim: Row, found: Found) -> list[Row]:
        """On the games that `talus run` plays, which the search never saw."""
        label = knob_text(found.changes) or plain.label
        (arm,) = lab.tuned(with_knobs(plain, found.changes, label))
        (totals,) = lab.levels([arm])
        if not totals.indices:
            return []
        settings = {name: show(value) for name, value in found.changes.items()}
        options = [word for pair in settings.items() for word in ("--set", "=".join(pair))]
        verdict = _verdict(level(totals, self.terms.metric_place), aim, found)
        return [
            names_of(arm)
            | aim
            | {"settings": settings, "options": shlex.join(options), "steps": found.steps}
            | level_columns(totals, self.terms)
            | {"verdict": verdict}
            | sources_of(arm, self.terms, plain)
        ]


def _verdict(fresh: Estimate, aim: Row, found: Found) -> str:
    low, high = aim["target"] - aim["tolerance"], aim["target"] + aim["tolerance"]
    if low <= fresh.low and fresh.high <= high:
        return "on target"
    if fresh.high >= low and fresh.low <= high:
        return CANNOT_TELL
    if found.is_on_target:
        return "not confirmed"
    if not found.is_exhaustive:
        return "budget spent"
    return "out of reach" if found.is_sure else CANNOT_TELL


def _read_targets(given: list[str] | None, metric: str) -> dict[str, float]:
    """By name; one without a name is called by its value."""
    if given is None and metric != WINS:
        raise InputError(f"there is no target for {metric}. Give one with --target.")
    targets: dict[str, float] = {}
    for text in ["50%"] if given is None else given:
        name, _, raw = (part.strip() for part in text.rpartition("="))
        if not name and fold(raw) in LEVELS and metric == WINS:
            name, raw = fold(raw), LEVELS[fold(raw)]
        value = amount("target", raw, metric)
        name = name or (f"{100 * value:g}%" if metric == WINS else f"{value:g}")
        if name in targets:
            raise InputError(f"the target {shorten(name)} is given twice. Keep one.")
        targets[name] = value
    if not targets:
        raise InputError("there is no target. Give one, such as 50%.")
    return targets


STUDY = Calibration
