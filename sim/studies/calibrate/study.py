"""The options of `talus calibrate`, and the games that confirm what its search found."""

from collections.abc import Iterator
from typing import Annotated

from sim.base.errors import InputError
from sim.base.knobs import knob_text, show
from sim.base.names import file_stems
from sim.base.shells import command_line
from sim.batch.defaults import CALIBRATION_BUDGET
from sim.batch.jobs import Arm
from sim.contract.game import WINS, Row
from sim.lab import aims
from sim.lab.amounts import budget_of, margin
from sim.lab.arms import subjects, with_knobs
from sim.lab.dead_knobs import check_varied
from sim.lab.grid_search import Axis, Found, GridSearch
from sim.lab.knob_ranges import read_ranges
from sim.lab.lab import Lab, games_for
from sim.lab.option_types import One, Option, Pairs
from sim.lab.options import StudyOptions, Vary
from sim.lab.rows import level_columns, names_of, sources_of
from sim.lab.study import Result, Study
from sim.lab.written_rules import card_file_copies, rules_text
from sim.stats.estimates import level, mean
from sim.studies.calibrate.findings import CalibrateFindings
from sim.studies.calibrate.levels import LevelSearch, rulebook_words, usual_ranges

_TARGET = "Such as 50% (the default), easy, normal, hard or brutal=10%."
_BUDGET = f"Games for each row's search. Default: {CALIBRATION_BUDGET} times --games."
_TOGETHER = "One setting for the mean of all the decks. Several targets are then ordered levels."
_USUALLY_SPENT = 5  # by the search for a level, in times the games of a row


class CalibrateOptions(StudyOptions):
    vary: Vary = None
    target: Annotated[Pairs, Option(_TARGET, "RATE", repeats=True)] = None
    tolerance: aims.Tolerance = None
    together: Annotated[bool, Option(_TOGETHER)] = False
    max_turns: aims.MaxTurns = None
    budget: Annotated[One, Option(_BUDGET, "N")] = None


class Calibration(Study):
    """Find the smallest change that reaches a target win rate, or levels of difficulty."""

    name = "calibrate"
    options, findings = CalibrateOptions, CalibrateFindings
    varies_setups = True

    def __init__(self, options: CalibrateOptions) -> None:
        super().__init__(options)
        setup, metric = self.lineup[0].setup, self.terms.metric
        variant = setup.variant
        if options.vary is not None:
            self._ranges = read_ranges(options.vary, variant, self.lineup)
        elif ranges := usual_ranges(setup):
            self._ranges = ranges
        else:
            raise InputError("these rules have no number to vary. Name a knob with --vary.")
        check_varied(self.lineup, {k: [*values, variant[k]] for k, values in self._ranges.items()})
        targets = aims.read_targets(options.target, metric)
        given = options.tolerance
        tolerance = None if given is None else margin("tolerance", given, metric)
        max_turns = aims.max_turns_of(options.max_turns)
        self._aims = {
            name: aims.Aim(
                target,
                tolerance or aims.TOLERANCE * (1 if metric == WINS else abs(target)),
                max_turns,
            )
            for name, target in targets.items()
        }
        self._subjects = subjects(self.lineup, False, options.together)
        self._budgets = [
            budget_of(options.budget, CALIBRATION_BUDGET * games_for(self.terms, arm))
            for arm in self._subjects
        ]
        self._is_ordered = options.together and len(targets) > 1
        self._copies = card_file_copies(variant) if self._is_ordered else {}
        self.question = {
            "vary": {name: list(map(show, values)) for name, values in self._ranges.items()},
            "target": targets,
            "tolerance": tolerance,
            "together": options.together,
            **({"max_turns": max_turns} if max_turns else {}),
        }

    def _rules_files(self) -> dict[tuple[Arm, str], str]:
        levels = [(arm, name) for arm in self._subjects for name in self._aims if self._is_ordered]
        stems = file_stems(name for _, name in levels)
        return {each: f"rules-{stem}.toml" for each, stem in zip(levels, stems, strict=True)}

    def files(self) -> list[str]:
        return [self.name, *self._rules_files().values(), *self._copies]

    def play(self, lab: Lab, result: Result) -> None:
        most = [_USUALLY_SPENT * games_for(self.terms, arm) for arm in self._subjects]
        lab.expect(sum(most if self._is_ordered else self._budgets) * len(self._aims))
        if self._is_ordered:
            result.attrs["is_ordered"] = True
        for arm, budget in zip(self._subjects, self._budgets, strict=True):
            (baseline,), first = lab.levels(lab.tuned(arm)), len(result.rows)
            for name, found in self._search(lab, arm, budget):
                aim = self._aims[name]
                about = {"level": name, "target": aim.target, "tolerance": aim.tolerance}
                about["baseline"] = mean(baseline, self.terms.metric_place)
                for row in self._confirmed(lab, arm, about, found):
                    result.rows.append(row | self._written(result, arm, name, found))
                order = list(self._aims)
                result.rows[first:] = sorted(
                    result.rows[first:], key=lambda r: order.index(r["level"])
                )

    def _search(self, lab: Lab, arm: Arm, budget: int) -> Iterator[tuple[str, Found]]:
        setup, games = arm.entries[0].setup, games_for(self.terms, arm)
        if self._is_ordered:
            return LevelSearch(lab, arm, self._ranges, -(-games // 2), budget).search(self._aims)
        numbers = self.game.numbers_in_play(setup)
        axes = {
            name: Axis(numbers.get(name, setup.variant[name]), values)
            for name, values in self._ranges.items()
        }
        grid = GridSearch(lab, arm, axes, games)
        return ((name, grid.search(aim, budget)) for name, aim in self._aims.items())

    def _written(self, result: Result, arm: Arm, name: str, found: Found) -> Row:
        """A level's rules file, and the columns that go with it."""
        if not self._is_ordered:
            return {}
        setup, file = arm.entries[0].setup, self._rules_files()[arm, name]
        text = rules_text(name, setup.variant.with_knobs(found.changes))
        result.files |= self._copies | {file: text.encode()}
        return {"rulebook": rulebook_words(setup, found.changes), "rules_file": file}

    def _confirmed(self, lab: Lab, plain: Arm, about: Row, found: Found) -> list[Row]:
        """On the games that `talus run` plays, which the search never saw."""
        label = knob_text(found.changes) or plain.label
        (arm,) = lab.tuned(with_knobs(plain, found.changes, label))
        (totals,) = lab.levels([arm])
        if not totals.indices:
            return []
        settings = {name: show(value) for name, value in found.changes.items()}
        options = [word for pair in settings.items() for word in ("--set", "=".join(pair))]
        fresh, turns = (
            level(totals, self.terms.metric_place),
            totals.tally.turns / totals.tally.games,
        )
        search = aims.Search(found.is_on_target, found.is_exhaustive, found.is_sure)
        verdict = aims.verdict(fresh, turns, self._aims[about["level"]], search)
        return [
            names_of(arm)
            | about
            | {"settings": settings, "options": command_line(options), "steps": found.steps}
            | level_columns(totals, self.terms)
            | {"mean_turns": turns, "verdict": verdict}
            | sources_of(arm, self.terms, plain)
        ]
