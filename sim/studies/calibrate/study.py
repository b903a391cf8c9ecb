"""The smallest change of some knobs that brings a deck to a target."""

import shlex
from collections.abc import Iterable, Mapping

from sim.base.errors import InputError
from sim.base.knobs import show
from sim.base.names import fold, shorten
from sim.batch.defaults import CALIBRATION_BUDGET, Count
from sim.batch.jobs import Arm
from sim.contract.game import WINS, Row
from sim.lab.arms import subjects, with_knobs
from sim.lab.dead_knobs import check_varied
from sim.lab.knob_ranges import Vary, read_ranges
from sim.lab.lab import Lab, games_for
from sim.lab.options import Amount, Shared, amount, budget_of, margin
from sim.lab.rows import knob_text, level_columns, names_of, sources_of
from sim.lab.study import Result, Study
from sim.stats.estimates import CANNOT_TELL, Estimate, level, mean
from sim.studies.calibrate.grid_search import Axis, Found, Lattice

Targets = Amount | Iterable[Amount] | Mapping[str, Amount]
LEVELS = {"easy": "75%", "normal": "50%", "hard": "25%"}
_TOLERANCE = 0.05  # in wins, or else as a share of the target


class Calibration(Study):
    name = "calibrate"
    varies_setups = True

    def __init__(
        self,
        shared: Shared,
        vary: Vary | None = None,
        target: Targets | None = None,
        tolerance: Amount | None = None,
        together: bool = False,
        budget: Count | None = None,
    ) -> None:
        super().__init__(shared)
        variant = self.lineup[0].setup.variant
        self._ranges = read_ranges(vary, variant)
        check_varied(self.lineup, {k: [*values, variant[k]] for k, values in self._ranges.items()})
        self._targets = _read_targets(target, self.terms.metric)
        self._tolerance = None
        if tolerance is not None:
            self._tolerance = margin("tolerance", tolerance, self.terms.metric)
        self._subjects = subjects(self.lineup, False, together)
        self._budgets = [
            budget_of(budget, CALIBRATION_BUDGET * games_for(self.terms, arm))
            for arm in self._subjects
        ]
        self.question = {
            "vary": {name: list(map(show, values)) for name, values in self._ranges.items()},
            "target": self._targets,
            "tolerance": self._tolerance,
            "together": bool(together),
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
            lattice = Lattice(lab, arm, axes, games_for(self.terms, arm))
            (baseline,) = lab.levels([lab.tuned(arm)])
            for name, target in self._targets.items():
                usual = _TOLERANCE * (1 if self.terms.metric == WINS else abs(target))
                aim: Row = {"level": name, "target": target, "tolerance": self._tolerance or usual}
                found = lattice.search(target, aim["tolerance"], budget)
                aim["baseline"] = mean(baseline, self.terms.metric_place)
                result.rows += self._confirmed(lab, arm, aim, found)

    def _confirmed(self, lab: Lab, plain: Arm, aim: Row, found: Found) -> list[Row]:
        """On the games that `talus run` plays, which the search never saw."""
        arm = lab.tuned(with_knobs(plain, found.changes, knob_text(found.changes) or plain.label))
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


def _read_targets(given: Targets | None, metric: str) -> dict[str, float]:
    """By name; one without a name is called by its value."""
    if given is None and metric != WINS:
        raise InputError(f"there is no target for {metric}. Give one with --target.")
    if isinstance(given, Mapping):
        given = [f"{name}={value}" for name, value in given.items()]
    if given is None or isinstance(given, (str, int, float)):
        given = ["50%" if given is None else given]
    targets: dict[str, float] = {}
    for text in map(str, given):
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
