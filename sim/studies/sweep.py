"""One or two knobs over ranges of values."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from sim.base.errors import InputError, located
from sim.base.groups import grouped
from sim.base.knobs import Value, knob_text, show
from sim.batch.jobs import Arm
from sim.contract.game import Row
from sim.findings import charts, levels, measures
from sim.findings.blocks import Block, Table
from sim.findings.charts import Drawing
from sim.findings.findings import Findings
from sim.findings.targets import Band
from sim.findings.words import (
    deck_label,
)
from sim.lab.arms import batches, reseated, subjects, with_knobs
from sim.lab.dead_knobs import check_varied
from sim.lab.knob_ranges import read_ranges
from sim.lab.lab import Lab, games_for, some_of
from sim.lab.options import StudyOptions, Vary
from sim.lab.rows import level_columns, names_of, sources_of
from sim.lab.study import Result, Study
from sim.stats.extremes import Figure, lowest, one_of

MOST_POINTS = 1000
_MOST_COLUMNS = 12  # of a grid


class SweepOptions(StudyOptions):
    vary: Vary = None


class SweepFindings(Findings):
    title = "Win rates as the rules change"

    def sentences(self) -> Iterator[str]:
        def setting(row: Row) -> str:
            return " and ".join(f"{knob}={row[knob]}" for knob in self.attrs["vary"])

        rows, subjects = self.rows, measures.by_subject(self.rows)
        is_brief = len(subjects) > levels.MOST_TOLD
        if is_brief:
            yield levels.extremes(rows, [f"{setting(row)} for {deck_label(row)}" for row in rows])
        for label, own in subjects.items():
            settings = list(map(setting, own))
            told = [levels.extremes(own, settings, f"{label}: ")]
            if measures.is_of_wins(own[0]):
                nearest = _nearest(levels.figures_of(own, settings), self.band)
                told = [f"{label}: {nearest}"] if is_brief else [*told, nearest]
            yield " ".join(told)

    def blocks(self) -> Iterator[Block]:
        rows, knobs = self.rows, list(self.attrs["vary"])
        subjects, name = measures.by_subject(rows), measures.measure_name(rows[0])
        across = self.attrs["vary"][knobs[-1]]
        if len(across) > _MOST_COLUMNS or len(knobs) == len(subjects) == 1:
            keys = knobs + measures.games_column(rows)
            cells = [
                [label, *(row[key] for key in keys), *levels.cells(row)]
                for label, row in measures.labelled(rows)
            ]
            yield Table(["faction", *keys, name, "95% interval"], cells, ["faction"], knobs[-1])
            return
        if len(knobs) == 1:
            yield f"{name.capitalize()} by {knobs[0]}"
            yield _grid("faction", subjects, knobs[0], across)
        for subject, own in subjects.items() if len(knobs) == 2 else ():
            yield f"{subject}: {name}, with {knobs[1]} across"
            yield _grid(knobs[0], grouped(own, lambda row: str(row[knobs[0]])), knobs[1], across)
        yield measures.margin_note(rows)

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        yield "sweep", charts.Curves(self.rows, self.attrs["vary"], self.band)


def _nearest(rates: Sequence[Figure], band: Band) -> str:
    near = lowest(rate.distance_from(band.target) for rate in rates)
    if near[1:]:
        return f"These games cannot tell whether {one_of(near)} is nearest to the target of {band}."
    return f"Nearest to the target of {band} is {near[0].label}, at {near[0].with_range}."


def _grid(header: str, lines: dict[str, list[Row]], knob: str, across: list[object]) -> Table:
    def cells(rows: list[Row]) -> list[str]:
        known = {row[knob]: levels.cells(row)[0] for row in rows}
        return [known.get(value, "") for value in across]

    body = ([label, *cells(rows)] for label, rows in lines.items())
    return Table([header, *map(str, across)], list(body), [header])


class Sweep(Study):
    """Measure every value of one or two knobs."""

    name = "sweep"
    options, findings = SweepOptions, SweepFindings
    varies_setups = True

    def __init__(self, options: SweepOptions) -> None:
        super().__init__(options)
        variant = self.lineup[0].setup.variant
        ranges = read_ranges(options.vary, variant, self.lineup)
        if len(ranges) > 2:
            raise InputError(f"a sweep varies one or two knobs, not {len(ranges)}. Fix the others.")
        if (count := math.prod(map(len, ranges.values()))) > MOST_POINTS:
            raise InputError(
                f"the sweep has {count:,} points, and may have {MOST_POINTS:,}. Narrow a range, "
                "or give it a step, as in 1..20:5."
            )
        self._points = [
            dict(zip(ranges, point, strict=True)) for point in product(*ranges.values())
        ]
        self._subjects = subjects(self.lineup, options.names_opponents)
        self.question = {"vary": {name: list(map(_cell, each)) for name, each in ranges.items()}}
        for arm, point in product(self._subjects, self._points):
            with located(knob_text(point)):
                reseated(arm.entries[0], variant.with_knobs(point))
        check_varied(self.lineup, ranges)

    def play(self, lab: Lab, result: Result) -> None:
        result.attrs["vary"] = self.question["vary"]
        lab.expect(len(self._points) * sum(games_for(self.terms, arm) for arm in self._subjects))
        cases = list(product(self._subjects, self._points))
        arms = (each for arm in self._subjects for each in self._tuned_points(lab, arm))
        pending = iter(cases)
        for batch in batches(arms):
            for arm, totals, (plain, point) in zip(batch, lab.levels(batch), pending, strict=False):
                if totals.indices:
                    result.rows.append(
                        names_of(arm)
                        | {name: _cell(value) for name, value in point.items()}
                        | level_columns(totals, self.terms)
                        | sources_of(arm, self.terms, plain)
                    )

    def _tuned_points(self, lab: Lab, arm: Arm) -> Iterator[Arm]:
        tuned = lab.tuner([with_knobs(arm, point) for point in some_of(self._points)])
        return (tuned(with_knobs(arm, point, knob_text(point))) for point in self._points)


def _cell(value: Value) -> int | str:
    return value if type(value) is int else show(value)


STUDY = Sweep
