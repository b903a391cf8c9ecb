"""What each card is worth, and which single step of a number matters most."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Annotated, NamedTuple

from sim.ai.players import Entry
from sim.base.errors import InputError, located
from sim.base.groups import grouped
from sim.base.names import Names, file_stems, fold, shorten
from sim.batch.defaults import ASIDE
from sim.batch.jobs import Arm
from sim.contract.capabilities import HasDecks
from sim.contract.game import BLANK, Row, Setup
from sim.findings import charts, differences, measures
from sim.findings.blocks import Block
from sim.findings.charts import Drawing
from sim.findings.findings import Findings
from sim.findings.words import printable
from sim.lab.arms import batches, reseated, subjects, swapped_automaton, swapped_deck, varied
from sim.lab.dead_knobs import dead_in_all, each_deck, warn_of_dead_knobs
from sim.lab.lab import Lab, games_for, some_of
from sim.lab.option_types import Many, One, Option
from sim.lab.options import StudyOptions
from sim.lab.rows import difference_row, names_of
from sim.lab.study import Result, Study
from sim.stats.estimates import difference

DECK, KNOBS = "deck", "knobs"
_UNCONFIRMED = {"fresh_delta": None, "fresh_low": None, "fresh_high": None}


class _Change(NamedTuple):
    about: Row
    apply: Callable[[Entry], Entry]


_MOST_STEPS = 15  # of knobs, listed for each deck
_OF = "deck (the default), horde or knobs. In eternal: deck and forge (the default), or knobs."


class ImpactOptions(StudyOptions):
    of: Annotated[Many, Option(_OF, "WHAT", repeats=True)] = None
    replacement: Annotated[One, Option("What replaces each card. Default: a blank.", "CARD")] = None


class ImpactFindings(Findings):
    title = "What each card or number is worth"
    verdicts = differences.VERDICTS

    def _rankings(self) -> Iterator[tuple[str, str, list[Row]]]:
        """(the deck, what was changed in it, the rows with the largest change first)."""
        new = "a blank" if self.attrs["replacement"] == BLANK else self.attrs["replacement"]
        for subject, own in measures.by_subject(self.rows).items():
            for kind, ranked in grouped(own, lambda row: row["of"]).items():
                cards = printable(f"One copy of each card of the {kind} replaced by {new}")
                yield subject, "Each number one step up or down" if kind == KNOBS else cards, ranked

    def _widening(self) -> str:
        return (
            f"The intervals are widened for {self.attrs['comparisons']:,} comparisons, "
            "so that all of them hold together in 95% of runs."
        )

    def sentences(self) -> Iterator[str]:
        for subject, changed, ranked in self._rankings():
            opening = f"{subject}. {changed}"
            if not (clear := sum(map(differences.is_clear, ranked))):
                yield f"{opening}: these games cannot tell whether any of them matters."
                continue
            opening += f": the effect is clear for {clear} of {len(ranked)}"
            top, label = differences.largest(ranked, list(map(_label, ranked)))
            if top:
                what = "That step" if top["step"] else "Replacing it"
                yield f"{opening}, and largest for {label}. {differences.sentence(top, what)}"
            else:
                yield f"{opening}. These games cannot tell whether it is largest for {label}."

    def blocks(self) -> Iterator[Block]:
        for subject, changed, ranked in self._rankings():
            top, name = ranked[0], measures.measure_name(ranked[0])
            shown = ranked[:_MOST_STEPS] if top["step"] else ranked
            yield f"{subject}. {changed}. Baseline {name}: {measures.amount(top, top['baseline'])}."
            header = "knob" if top["step"] else "card"
            yield differences.table(shown, list(map(_label, shown)), header, [name])
            left_out = f"{len(ranked) - len(shown)} smaller ones are left out; --json has them all."
            if lines := [left_out] * (len(shown) < len(ranked)) + _second_opinion(top):
                yield lines
        yield self._widening()

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        stems = _stems(self.rows)
        for subject, changed, ranked in self._rankings():
            top, title = ranked[0], f"{shorten(subject)}. {changed}"
            notes = [f"Baseline: {measures.amount(top, top['baseline'])}.", self._widening()]
            chart = charts.Differences(ranked, list(map(_label, ranked)), title, notes)
            yield f"impact-{top['of']}-{stems[subject]}", chart


def _stems(rows: Sequence[Row]) -> dict[str, str]:
    decks = measures.by_subject(rows)
    return dict(zip(decks, file_stems(decks), strict=True))


def _label(row: Row) -> str:
    return f"{row['tweak']} ({row['step']:+})" if row.get("step") else str(row["name"])


def _second_opinion(row: Row) -> list[str]:
    if row["fresh_delta"] is None:
        return []
    change = f"{measures.change(row, row['fresh_delta'])} ({measures.change_span(row, 'fresh')})"
    doubt = ": cannot tell it from none" if row["fresh_low"] <= 0 <= row["fresh_high"] else ""
    return [f"The largest, {_label(row)}, on fresh games: {change}{doubt}."]


class Impact(Study):
    """Value each card, or each +1 and -1 of a number."""

    name = "impact"
    options, findings = ImpactOptions, ImpactFindings
    varies_setups = True

    def __init__(self, options: ImpactOptions) -> None:
        super().__init__(options)
        game = self.game
        has_decks = isinstance(game, HasDecks)
        kinds = (DECK, game.automaton, KNOBS) if has_decks else (KNOBS,)
        known = Names("subject", {kind: kind for kind in kinds if kind})
        usual = kinds[: 2 if has_decks and HasDecks.of(game).shares_automaton_cards else 1]
        wanted = [known.find(name) for name in options.of or usual]
        self._kinds = [kind for kind in known if kind in wanted]
        self._new = options.replacement or BLANK
        self.question = {"of": self._kinds, "replacement": fold(self._new)}
        self._subjects = [
            (arm, [change for kind in self._kinds for change in self._changes(kind, arm)])
            for arm in subjects(self.lineup, options.names_opponents)
        ]
        self._comparisons = sum(len(changes) for _, changes in self._subjects)
        if not self._comparisons:
            raise InputError("there is no card to replace. Name another --of or --replacement.")
        warn_of_dead_knobs(self.lineup[0].setup.variant, self._setups())

    def _setups(self) -> Iterator[Setup]:
        """The baselines, and for each a set-up that holds the replacement."""
        yield from each_deck(self.lineup)
        for arm, changes in self._subjects if self._new != BLANK else ():
            swaps = {c.about["of"]: c for c in changes if c.about["of"] != KNOBS}
            yield from (swap.apply(arm.entries[0]).setup for swap in swaps.values())

    def _changes(self, kind: str, arm: Arm) -> Iterator[_Change]:
        setup = arm.entries[0].setup
        if kind == KNOBS:
            yield from self._steps(arm)
            return
        game = HasDecks.of(self.game)
        copies = Counter(game.automaton_cards(setup.variant))
        if kind == DECK:
            counts = game.deck_counts(setup.deck)
            copies = Counter({name: counts[name] for name in game.replaceable(setup)})
        for name in (name for name in copies if fold(name) != fold(self._new)):
            side = "" if kind == DECK else f"{kind}:"
            about = _about(kind, name, f"swap {side}{name}={self._new}", copies=copies[name])
            change = _Change(about, partial(self._replaced, kind, name))
            if self._new != BLANK:
                with located("--replacement"):
                    change.apply(arm.entries[0])
            yield change

    def _steps(self, arm: Arm) -> Iterator[_Change]:
        setup = arm.entries[0].setup
        numbers = self.game.numbers_in_play(setup)
        dead = {
            step: dead_in_all(
                each_deck(arm.entries), {k: (n, n + step) for k, n in numbers.items()}
            )
            for step in (-1, 1)
        }
        for (name, value), step in product(numbers.items(), dead):
            if name not in dead[step]:
                with contextlib.suppress(InputError):  # beyond the knob's range
                    new = setup.variant.knobs.find(name).parse(value + step)
                    about = _about(KNOBS, name, f"{name}={new}", step=step)
                    yield _Change(about, partial(_turned, name, new))

    def _replaced(self, kind: str, old: str, entry: Entry) -> Entry:
        variant, swaps = entry.setup.variant, [(old, self._new)]
        if kind == DECK:
            deck = swapped_deck(self.game, variant.cards, entry.setup.deck, swaps)
            return reseated(entry, deck=deck)
        return reseated(entry, swapped_automaton(self.game, variant, swaps))

    def files(self) -> list[str]:
        stems = _stems([names_of(arm) for arm, _ in self._subjects]).values()
        return [f"impact-{kind}-{stem}" for stem in stems for kind in self._kinds]

    def play(self, lab: Lab, result: Result) -> None:
        result.attrs |= {"comparisons": self._comparisons, "replacement": self._new}
        arms = [(arm, len(changes) + 3 * len(self._kinds)) for arm, changes in self._subjects]
        lab.expect(sum(count * games_for(self.terms, arm) for arm, count in arms))
        for arm, changes in self._subjects:
            for kind in self._kinds:
                own = {c.about["tweak"]: c for c in changes if c.about["of"] == kind}
                self._rank(lab, result.rows, arm, own)

    def _rank(self, lab: Lab, rows: list[Row], plain: Arm, changes: dict[str, _Change]) -> None:
        """Adds a row for each, largest first. The largest was picked, so it is measured again."""
        shown = dict(some_of(list(changes.items()))) if changes else {}
        tuned = lab.tuner([plain, *_playable(plain, shown)])
        baseline, first = tuned(plain), len(rows)
        for batch in batches(map(tuned, _playable(plain, changes))):
            ((base, *others),) = lab.differences([(baseline, *batch)], self._comparisons)
            for arm, totals in zip(batch, others if base.indices else [], strict=False):
                about = changes[arm.label or ""].about
                row = difference_row(
                    (baseline, arm), (base, totals), self.terms, about, self._comparisons
                )
                rows.append(row | _UNCONFIRMED)
            rows[first:] = sorted(rows[first:], key=lambda row: -abs(row["delta"]))
        if rows[first:]:
            largest = tuned(varied(plain, changes[rows[first]["tweak"]].apply))
            ((base, again),) = lab.differences([(Arm(baseline.entries), largest)], first=ASIDE)
            if not lab.is_stopped:
                fresh = difference(base, again, self.terms.metric_place)
                rows[first] |= fresh.named("fresh_delta", "fresh")


def _about(kind: str, name: str, tweak: str, **numbers: int) -> Row:
    return {"of": kind, "name": name, "copies": None, "step": None, **numbers, "tweak": tweak}


def _turned(name: str, value: int, entry: Entry) -> Entry:
    return reseated(entry, entry.setup.variant.with_knobs({name: value}))


def _playable(plain: Arm, changes: dict[str, _Change]) -> Iterator[Arm]:
    for label, change in changes.items():
        try:
            arm = varied(plain, change.apply, label)
        except InputError:  # such as a step that clashes with another knob
            continue
        yield arm


STUDY = Impact
