"""A baseline against one tweaked set-up, on the same seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sim.ai.players import Entry, Player, sides_of
from sim.base.errors import InputError
from sim.base.groups import grouped
from sim.base.names import shorten
from sim.batch.jobs import Arm
from sim.contract.game import Row
from sim.findings import charts, differences, levels, measures
from sim.findings.blocks import Block
from sim.findings.charts import Drawing
from sim.findings.endings import (
    among,
)
from sim.findings.findings import Findings
from sim.findings.words import (
    listing,
)
from sim.lab.arms import (
    BASELINE,
    batches,
    subjects,
    varied,
)
from sim.lab.card_use import card_use
from sim.lab.endings import endings
from sim.lab.examples import Wish, compared_wishes
from sim.lab.lab import Lab, games_for
from sim.lab.lineup import entry_identity
from sim.lab.positions import PositionOptions, Start
from sim.lab.rows import difference_row
from sim.lab.study import Result, Study
from sim.lab.tweaks import Tweak, TweakOptions
from sim.stats.estimates import CANNOT_TELL, difference
from sim.stats.totals import JobTotals


class CompareOptions(TweakOptions, PositionOptions):
    pass


class CompareFindings(Findings):
    title = "The effect of a tweak"
    verdicts = differences.VERDICTS

    def heading(self) -> str:
        return f"{self.title}: {self.rows[0]['tweak']}"

    def sentences(self) -> Iterator[str]:
        rows, labels = self.rows, measures.subject_labels(self.rows)
        yield f"The tweak is: {rows[0]['tweak']}. Each game was played with it and without."
        if len(rows) <= levels.MOST_TOLD:
            yield from map(differences.told, labels, rows)
            return
        for effect, alike in grouped(measures.labelled(rows), lambda own: _effect(own[1])).items():
            yield f"{effect} {listing([label for label, _ in alike], len(rows))}."
        if any(map(differences.is_clear, rows)):
            top, label = differences.largest(rows, labels)
            if top:
                yield differences.told(f"The largest effect is on {label}", top)
            else:
                yield f"These games cannot tell whether its effect is largest on {label}."

    def lead(self) -> list[str]:
        start = ["Every game starts from the position."] * ("position" in self.attrs)
        return [f"Tweak: {self.rows[0]['tweak']}.", *start]

    def blocks(self) -> Iterator[Block]:
        rows, name = self.rows, measures.measure_name(self.rows[0])
        sides = [f"baseline\n{name}", f"tweaked\n{name}"]
        yield differences.table(rows, measures.subject_labels(rows), "faction", sides)
        if len(rows) == 1 or all(row["identical"] for row in rows):
            yield differences.sentence(rows[0])

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        rows, tweak = self.rows, self.rows[0]["tweak"]
        title, notes = f"The effect of {shorten(tweak)}", self.lead() * (shorten(tweak) != tweak)
        yield "compare", charts.Differences(rows, measures.subject_labels(rows), title, notes)
        yield "outcomes", charts.Outcomes(rows, among(rows, self.attrs["endings"]), self.attrs)


def _effect(row: Row) -> str:
    """It goes before the names of the decks."""
    what = f"the {measures.mean_name(row)} of"
    if row["identical"]:
        return f"On none of these seeds did it change {what}"
    if differences.is_clear(row):
        return f"It {'raises' if row['delta'] > 0 else 'lowers'} {what}"
    return f"These games cannot tell whether it changes {what}"


class Comparison(Study):
    """Play a baseline and a tweak on the same seeds.

    All the tweak and swap options apply together. The other options describe the baseline.
    """

    name = "compare"
    options, findings = CompareOptions, CompareFindings

    def __init__(self, options: CompareOptions) -> None:
        if not options.has_tweak:
            raise InputError(
                "there is nothing to compare with. Give --tweak KNOB=VALUE, --swap OLD=NEW, "
                "--tweak-rules, --tweak-deck or --tweak-policy."
            )
        self._start = Start(options) if options.position else None
        if self._start:
            if options.swap or options.tweak_deck:
                raise InputError(
                    "a position holds its own cards, so no swap or deck changes them. "
                    "Tweak a knob, the rules or the policy."
                )
            options = self._start.narrow(options)
        tweak = Tweak(options, options)
        super().__init__(options, tweak.lineup)
        self.tweak, self.label, self.tweaked = tweak.apply, tweak.label, tweak.tweaked
        self._subjects = subjects(self.lineup, options.names_opponents)
        self.check_tunable(self.tweaked)
        if self._start:
            self.stays_here, self.question = "games from a position", {"position": self._start.mark}
            for entry in (self.lineup[0], self.tweaked[0]):
                self._start.place(entry)

    def play_and_check(self, lab: Lab, result: Result) -> None:
        if self._start:
            self.play(lab, result)  # the checks are of whole games
        else:
            super().play_and_check(lab, result)

    def _placed(self, arm: Arm) -> Arm:
        return varied(arm, self._start.place, arm.label) if self._start else arm

    def files(self) -> list[str]:
        return [self.name, "outcomes"]

    def play(self, lab: Lab, result: Result) -> None:
        lab.expect(sum(2 * games_for(self.terms, arm) for arm in self._subjects))
        result.attrs |= self.question
        ended = []
        self._totals: list[JobTotals] = []
        self._played: list[Arm] = []
        self._tweaked_players: dict[tuple[str, ...], list[Player]] = {}
        for batch in batches(self._subjects):
            sides = ((arm, varied(arm, self.tweak, self.label)) for arm in batch)
            pairs = [
                tuple(_counting(lab, self._placed(arm)) for arm in lab.tuned(*both))
                for both in sides
            ]
            for arms, totals in zip(pairs, lab.differences(pairs), strict=True):
                if totals[0].indices:
                    self._keep_for_examples(arms, totals)
                    result.rows.append(row := self._row(arms, totals))
                    ended += [
                        (row | {"variant": side}, arm.entries[0], own.tally)
                        for side, arm, own in zip((BASELINE, "tweaked"), arms, totals, strict=True)
                    ]
            result.attrs["endings"] = endings((row, e.setup, tally) for row, e, tally in ended)
            if lab.is_stored:
                result.attrs["card_use"] = card_use(ended)

    def _keep_for_examples(self, arms: Sequence[Arm], totals: JobTotals) -> None:
        """The tweak's players, but not its set-ups, which would fill the memory."""
        self._totals.append(totals)
        self._played.append(replace(arms[0], counts_cards=False))
        for before, after in zip(arms[0].entries, arms[1].entries, strict=True):
            self._tweaked_players[entry_identity(before)] = [each for _, each in sides_of(after)]

    def wishes(self, rows: list[Row]) -> list[Wish]:
        def tweak(entry: Entry) -> Entry:
            (setup, _, rival), players = (
                self.tweak(entry),
                self._tweaked_players[entry_identity(entry)],
            )
            return Entry(setup, players[0], rival and rival._replace(player=players[-1]))

        return compared_wishes(self._played, self._totals, tweak, self.terms.metric_place)

    def _row(self, arms: Sequence[Arm], totals: JobTotals) -> Row:
        row = difference_row(arms, totals, self.terms, {"tweak": self.label})
        strict = difference(totals[0], totals[1], self.terms.metric_place, len(self._subjects))
        if strict.verdict == CANNOT_TELL != row["verdict"]:
            row["verdict"] = f"perhaps {row['verdict']}"
        return row


def _counting(lab: Lab, arm: Arm) -> Arm:
    """The counts of several pairings would mix their cards."""
    return replace(arm, counts_cards=lab.is_stored and len(arm.entries) == 1)


STUDY = Comparison
