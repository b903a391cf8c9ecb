"""One or two knobs over ranges of values."""

import math
from itertools import product

from sim.base.errors import InputError, located
from sim.base.knobs import Value, show
from sim.lab.arms import batches, reseated, subjects, with_knobs
from sim.lab.dead_knobs import check_varied
from sim.lab.knob_ranges import Vary, read_ranges
from sim.lab.lab import Lab, games_for
from sim.lab.options import Shared, names_opponents
from sim.lab.rows import knob_text, level_columns, names_of, sources_of
from sim.lab.study import Result, Study

MOST_POINTS = 1000


class Sweep(Study):
    name = "sweep"
    varies_setups = True

    def __init__(self, shared: Shared, vary: Vary | None = None) -> None:
        super().__init__(shared)
        variant = self.lineup[0].setup.variant
        ranges = read_ranges(vary, variant)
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
        self._subjects = subjects(self.lineup, names_opponents(shared))
        self.question = {"vary": {name: list(map(_cell, each)) for name, each in ranges.items()}}
        for arm, point in product(self._subjects, self._points):
            with located(knob_text(point)):
                reseated(arm.entries[0], variant.with_knobs(point))
        check_varied(self.lineup, ranges)

    def play(self, lab: Lab, result: Result) -> None:
        result.attrs["vary"] = self.question["vary"]
        lab.expect(len(self._points) * sum(games_for(self.terms, arm) for arm in self._subjects))
        cases = list(product(self._subjects, self._points))
        arms = (lab.tuned(with_knobs(arm, point, knob_text(point))) for arm, point in cases)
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


def _cell(value: Value) -> int | str:
    return value if type(value) is int else show(value)
