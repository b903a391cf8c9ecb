"""The options of `talus balance`, and the games that confirm what its search found."""

from dataclasses import replace
from typing import Annotated

from sim.ai.players import Entry
from sim.base.errors import InputError
from sim.base.knobs import show
from sim.base.shells import command_line
from sim.batch.jobs import Arm
from sim.contract.capabilities import HasCardFiles
from sim.contract.game import WINS, Row
from sim.formats.grids import csv_bytes
from sim.lab import aims
from sim.lab.amounts import amount, budget_of, margin
from sim.lab.arms import subjects, with_knobs
from sim.lab.card_numbers import cards_of, in_words
from sim.lab.dead_knobs import check_varied, each_deck, warn_of_dead_knobs
from sim.lab.descent import Settings
from sim.lab.examples import Wish, plain_wishes
from sim.lab.knob_ranges import read_ranges
from sim.lab.lab import Lab, games_for
from sim.lab.lineup import deck_label, usual_games
from sim.lab.option_types import One, Option
from sim.lab.options import StudyOptions, Vary
from sim.lab.rows import level_columns, names_of, sources_of
from sim.lab.study import Result, Study
from sim.lab.written_rules import card_file_copies, rules_text
from sim.stats.estimates import WINS_PLACE, level, mean
from sim.stats.totals import Totals
from sim.studies.balance.candidates import candidates
from sim.studies.balance.findings import BalanceFindings, change_lines
from sim.studies.balance.search import BalanceSearch

RULES, SHEET, WORDS = "rules.toml", "cards.csv", "changes.txt"
_USUAL_GAMES = 2000
_FEW = 4  # decks that are each confirmed with a player of their own; more share the search's
_BUDGET, _USUALLY_SPENT = 30, 6  # by a deck's search, in times the games of a row


class BalanceOptions(StudyOptions):
    vary: Vary = None
    target: Annotated[One, Option("The win rate to aim at. Default: 50%.", "RATE")] = None
    tolerance: aims.Tolerance = None
    max_turns: aims.MaxTurns = None
    budget: Annotated[
        One, Option(f"Games for each deck's search. Default: {_BUDGET} times --games.", "N")
    ] = None


class Balancing(Study):
    """Find the fewest changes to the cards that make the factions even."""

    name = "balance"
    options, findings = BalanceOptions, BalanceFindings
    varies_setups = True

    def __init__(self, options: BalanceOptions) -> None:
        super().__init__(options)
        if self.terms.metric != WINS:
            raise InputError("balance evens out win rates. Leave out --metric, or use calibrate.")
        self._subjects = subjects(
            [e for e in self.lineup if not _is_mirror(e)] or self.lineup, False
        )
        if len({deck_label(arm.entries[0].setup) for arm in self._subjects}) < len(self._subjects):
            raise InputError("the cards can be balanced for one player at a time. Give one policy.")
        if not (self.terms.games or self.terms.precision or usual_games(self.lineup[0])):
            self.terms = replace(self.terms, games=_USUAL_GAMES)
        self._variant = variant = self.lineup[0].setup.variant
        ranges = None
        if options.vary is None:
            warn_of_dead_knobs(variant, each_deck(self.lineup))
        else:
            ranges = read_ranges(options.vary, variant, self.lineup)
            check_varied(self.lineup, {k: [*values, variant[k]] for k, values in ranges.items()})
        self._dials = candidates(self._subjects, ranges)
        if not (any(self._dials.own) or self._dials.shared):
            raise InputError("these decks have no number to change. Name some with --vary.")
        tolerance = options.tolerance
        self._aim = aims.Aim(
            amount("target", options.target or "50%", WINS),
            aims.TOLERANCE if tolerance is None else margin("tolerance", tolerance, WINS),
            aims.max_turns_of(options.max_turns),
        )
        self._games = games_for(self.terms, self._subjects[0])
        self._budget = budget_of(options.budget, _BUDGET * max(self._games, _USUAL_GAMES // 2))
        self._shown: Entry | None = None
        self._copies = card_file_copies(variant)
        self.question = self._aim._asdict() | {
            "vary": {name: list(map(show, values)) for name, values in (ranges or {}).items()}
        }

    def wishes(self, rows: list[Row]) -> list[Wish]:
        """Of the first deck, with the changes."""
        assert self._shown
        return plain_wishes(self._shown, rows[0]["games"] // len(self._subjects[0].entries))

    def files(self) -> list[str]:
        sheet = [SHEET] * isinstance(self.game, HasCardFiles)
        return [self.name, RULES, WORDS, *sheet, *self._copies]

    def play(self, lab: Lab, result: Result) -> None:
        arms, searched = self._subjects, min(_USUALLY_SPENT * self._games, self._budget)
        lab.expect(len(arms) * (searched + 2 * self._games))
        search = BalanceSearch(lab, arms, self._dials, self._aim, self._games, self._budget)
        ends, settings = search.run(), search.settings
        result.attrs["search_games"] = lab.runner.games
        is_few = len(arms) <= _FEW
        lab.expect((1 + is_few) * len(arms) * self._games)
        for n, (plain, own) in enumerate(zip(arms, self._dials.own, strict=True)):
            arm = with_knobs(plain if is_few else search.arms[n], settings, "balanced")
            played = [*lab.tuned(plain), *lab.tuned(arm)] if is_few else [arm]
            totals = lab.levels(played)
            self._shown = self._shown or played[-1].entries[0]
            if all(each.indices for each in totals):
                baseline = mean(totals[0], WINS_PLACE) if is_few else search.baselines[n]
                mine = {k: v for k, v in settings.items() if k in own or k in self._dials.shared}
                result.rows.append(
                    self._row(plain, played[-1], totals[-1], baseline, mine, ends[n])
                )
        balanced = self._variant.with_knobs(settings)
        result.attrs["settings"] = {name: show(value) for name, value in settings.items()}
        if len(result.rows) == len(arms):
            result.files |= self._copies | {
                RULES: rules_text("balanced", balanced).encode(),
                WORDS: "\n".join([*change_lines(result.rows), ""]).encode(),
            }
            if isinstance(self.game, HasCardFiles):
                result.files[SHEET] = csv_bytes(self.game.played_grid(balanced))

    def _row(
        self, plain: Arm, arm: Arm, after: Totals, baseline: float, own: Settings, end: aims.Search
    ) -> Row:
        dials = {k: d for each in (*self._dials.own, self._dials.shared) for k, d in each.items()}
        cards, turns = cards_of(plain.entries[0].setup), after.tally.turns / after.tally.games
        settings = {name: show(value) for name, value in own.items()}
        return (
            names_of(arm)
            | {"target": self._aim.target, "tolerance": self._aim.tolerance}
            | {"baseline": baseline}
            | level_columns(after, self.terms)
            | {
                "mean_turns": turns,
                "settings": settings,
                "changes": [in_words(k, dials[k].start, value, cards) for k, value in own.items()],
                "options": command_line(
                    w for s in settings.items() for w in ("--set", "=".join(s))
                ),
                "verdict": aims.verdict(level(after, WINS_PLACE), turns, self._aim, end),
            }
            | sources_of(arm, self.terms, plain)
        )


def _is_mirror(entry: Entry) -> bool:
    """It is even whatever its cards, so it would only dilute a deck's rate."""
    own, other = entry.setup.deck, entry.setup.opponent
    return other is not None and (own.faction, own.name) == (other.faction, other.name)
