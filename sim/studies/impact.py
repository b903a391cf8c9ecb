"""What each card is worth, and which single step of a number matters most."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from sim.ai.players import Entry
from sim.base.errors import InputError, located
from sim.base.names import Names, fold
from sim.batch.defaults import ASIDE
from sim.batch.jobs import Arm
from sim.contract.game import BLANK, Row, Setup
from sim.lab.arms import batches, reseated, subjects, swapped_automaton, swapped_deck, varied
from sim.lab.dead_knobs import dead_in_all, each_deck, warn_of_dead_knobs
from sim.lab.lab import Lab, games_for
from sim.lab.lineup import listed
from sim.lab.options import Shared, names_opponents
from sim.lab.rows import difference_row
from sim.lab.study import Result, Study
from sim.stats.estimates import difference

DECK, KNOBS = "deck", "knobs"
_UNCONFIRMED = {"fresh_delta": None, "fresh_low": None, "fresh_high": None}


class _Change(NamedTuple):
    about: Row
    apply: Callable[[Entry], Entry]


class Impact(Study):
    name = "impact"
    varies_setups = True

    def __init__(
        self, shared: Shared, of: str | Iterable[str] | None = None, replacement: str | None = None
    ) -> None:
        super().__init__(shared)
        known = Names("subject", {k: k for k in (DECK, self.game.automaton, KNOBS) if k})
        usual = {DECK, self.game.automaton} if self.game.shares_automaton_cards else {DECK}
        wanted = {known.find(str(name)) for name in listed(of)} or usual
        self._kinds = [kind for kind in known if kind in wanted]
        self._new = replacement or BLANK
        self.question = {"of": self._kinds, "replacement": fold(self._new)}
        self._subjects = [
            (arm, [change for kind in self._kinds for change in self._changes(kind, arm)])
            for arm in subjects(self.lineup, names_opponents(shared))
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
        copies = Counter(self.game.automaton_cards(setup.variant))
        if kind == DECK:
            counts = self.game.deck_counts(setup.deck)
            copies = Counter({name: counts[name] for name in self.game.replaceable(setup)})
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
        baseline, first = lab.tuned(plain), len(rows)
        for batch in batches(map(lab.tuned, _playable(plain, changes))):
            ((base, *others),) = lab.differences([(baseline, *batch)], self._comparisons)
            for arm, totals in zip(batch, others if base.indices else [], strict=False):
                about = changes[arm.label or ""].about
                row = difference_row(
                    (baseline, arm), (base, totals), self.terms, about, self._comparisons
                )
                rows.append(row | _UNCONFIRMED)
            rows[first:] = sorted(rows[first:], key=lambda row: -abs(row["delta"]))
        if rows[first:]:
            largest = lab.tuned(varied(plain, changes[rows[first]["tweak"]].apply))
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
