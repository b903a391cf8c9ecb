"""The options of `talus run`, and its games."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from sim.ai.players import Entry, Player
from sim.base.errors import InputError
from sim.batch.jobs import Arm
from sim.contract.capabilities import CountsCards
from sim.contract.game import OWN_NAMES, RIVAL_NAMES, WINS, Row
from sim.lab.arms import BASELINE, subjects
from sim.lab.card_use import card_counts, card_use
from sim.lab.endings import endings
from sim.lab.examples import Wish, plain_wishes
from sim.lab.lab import Lab, games_for
from sim.lab.lineup import entry_identity, identity, rival_identity
from sim.lab.option_types import ANY_FILE, One, Option
from sim.lab.positions import PositionOptions, Start
from sim.lab.rows import metric_columns, result_row
from sim.lab.study import Result, Study
from sim.stats.agreement import FEWEST_DECKS, agreement
from sim.stats.estimates import level
from sim.stats.fields import summarise
from sim.stats.standings import Played, standings
from sim.stats.totals import JobTotals
from sim.studies.run.field import field_row, read_field
from sim.studies.run.findings import RunFindings
from sim.studies.run.position import best_actions

_FIELD = "In a duel: one rate against a table of faction and share, or against an even field."


class RunOptions(PositionOptions):
    cards: Annotated[bool, Option("Also count what each card and each ability did.")] = False
    field: Annotated[One, Option(_FIELD, "FILE|even", files=ANY_FILE)] = None


class WinRates(Study):
    """Measure win rates by faction or deck."""

    name = "run"
    options, findings = RunOptions, RunFindings

    @classmethod
    def suited_to(cls, options: RunOptions) -> type[Study]:
        if options.field and options.position:
            raise InputError("a position has its own opponent. Give --position or --field.")
        return _FromPosition if options.position else _AgainstField if options.field else cls

    def __init__(self, options: RunOptions, lineup: list[Entry] | None = None) -> None:
        super().__init__(options, lineup)
        if options.cards:
            CountsCards.of(self.game)
        self.question = {"cards": options.cards}

    def files(self) -> Iterator[str]:
        fields = dict.fromkeys(
            (e.player.name, e.rival and e.rival.player.name) for e in self.lineup
        )
        decks = {(entry.setup.faction, entry.setup.deck.name) for entry in self.lineup}
        has_several = len(fields) > 1
        yield from ("ladder" if has_several else "win_rates", "outcomes", "turns")
        yield from self.game.circumstances
        if self.terms.metric != WINS:
            yield "means"
        if self.question["cards"]:
            yield "cards.csv"
        if has_several and len(decks) >= FEWEST_DECKS:
            yield "agreement.csv"
        if self.game.seats == 1:
            return
        yield from ["overall.csv", *["standings.csv"] * has_several]
        for number, (policy, other) in enumerate(fields, start=1):
            end = f"-{number}" if number > 1 else ""
            yield f"matchups{end}.csv"
            if len(self.lineup) > len(fields):
                yield f"matchups{end}"
            if policy == other and len(decks) > 1:
                yield from (f"ratings{end}.csv", f"ratings{end}")

    def _with_players(self, lab: Lab) -> list[Entry]:
        lineup = list(map(lab.adapted, self.lineup))
        players = lab.retuned_players(lineup)
        return [_played_by(players, entry) for entry in lineup]

    def play(self, lab: Lab, result: Result) -> None:
        self._played = lineup = self._with_players(lab)
        cards = self.question["cards"]
        measure(lineup, lab, result, counts_cards=cards or lab.is_stored, cards_in_rows=cards)

    def wishes(self, rows: list[Row]) -> list[Wish]:
        """A win, then the commonest other endings, each from the row that has it most often."""
        entries = {entry_identity(entry): entry for entry in self._played}
        win, *others = self.game.outcomes
        others.sort(key=lambda name: -sum(row["outcomes"][name] for row in rows))
        wishes = []
        for name in (win, *others):
            row = max(rows, key=lambda row: row["outcomes"][name] / row["games"])
            entry = entries[tuple(row[key] for key in OWN_NAMES + RIVAL_NAMES if key in row)]
            if row["outcomes"][name]:
                wishes.append(Wish(entry, name, row["games"]))
        return wishes


class _FromPosition(WinRates):
    stays_here = "games from a position"

    def __init__(self, options: RunOptions) -> None:
        self._start = Start(options)
        super().__init__(self._start.narrow(options))
        if options.cards and self.game.seats > 1:
            raise InputError(
                "cards are not counted from a position of two players. Leave out --cards."
            )
        self._start.place(self.lineup[0])
        self.question["position"] = self._start.mark

    def files(self) -> Iterator[str]:
        yield "position"

    def play_and_check(self, lab: Lab, result: Result) -> None:
        result.attrs["position"] = self._start.mark
        lineup, cards = (
            list(map(self._start.place, self._with_players(lab))),
            self.question["cards"],
        )
        lab.expect(sum(7 * games_for(self.terms, Arm((entry,))) for entry in lineup))
        measure(lineup, lab, result, counts_cards=cards, cards_in_rows=cards)
        result.attrs.pop("summary", None)  # of who plays first, like the columns below
        entries = dict(zip(map(entry_identity, lineup), lineup, strict=True))
        for row in result.rows:
            for key in [key for key in row if key.startswith("first_player")]:
                del row[key]
            entry = entries[tuple(row[key] for key in OWN_NAMES + RIVAL_NAMES if key in row)]
            row["actions"] = best_actions(lab, entry, row["games"])


class _AgainstField(WinRates):
    def __init__(self, options: RunOptions) -> None:
        lineup, self._shares = read_field(options.field, options)
        super().__init__(options, lineup)
        if options.cards or self.terms.metric != WINS:
            raise InputError("--field gives win rates alone. Leave out --cards and --metric.")
        self.question["field"] = list(self._shares.values())

    def files(self) -> Iterator[str]:
        yield from ("win_rates", "field.csv")

    def play(self, lab: Lab, result: Result) -> None:
        result.attrs["field"] = self.question["field"]
        self._played = self._with_players(lab)
        arms = subjects(self._played, False)
        games = [games_for(self.terms, arm, len(arms)) for arm in arms]
        lab.expect(sum(games))
        for arm, count in zip(arms, games, strict=True):
            if (row := field_row(lab, arm, self._shares, count)) is None:
                return
            result.rows = sorted([*result.rows, row], key=lambda row: -row["win_rate"])

    def wishes(self, rows: list[Row]) -> list[Wish]:
        return plain_wishes(self._played[0], rows[0]["games"])


def _played_by(players: dict[tuple[str, ...], Player], entry: Entry) -> Entry:
    """A deck has the same weights on either side, so that its matchups stay symmetric."""
    setup, player, rival = entry
    if rival:
        rival = rival._replace(player=players.get(rival_identity(entry), rival.player))
    return Entry(setup, players.get(identity(setup, player), player), rival)


def measure(
    lineup: Sequence[Entry],
    lab: Lab,
    result: Result,
    *,
    counts_cards: bool = False,
    cards_in_rows: bool = False,
) -> list[Played]:
    """A pairing that is listed from both sides is played once."""
    sides = [(identity(entry.setup, entry.player), rival_identity(entry)) for entry in lineup]
    arms: dict[object, Arm] = {}
    for entry, (own, other) in zip(lineup, sides, strict=True):
        if (other, own) not in arms:
            arms[own, other] = Arm((entry,), BASELINE, counts_cards)

    def half_width(totals: JobTotals) -> float:
        both = [totals[0], *([totals[0].for_opponent()] if lineup[0].rival else [])]
        return max(level(side, lab.terms.metric_place).half_width for side in both)

    played = lab.measure([(arm,) for arm in arms.values()], half_width, pairings=len(lineup))
    by_pair = {pair: totals for pair, (totals,) in zip(arms, played, strict=True)}
    results, ended = [], []
    for entry, pair in zip(lineup, sides, strict=True):
        totals = by_pair[pair] if pair in by_pair else by_pair[pair[::-1]].for_opponent()
        if totals.indices:
            row = result_row(entry, totals.tally, lab.terms.seed)
            if cards_in_rows and totals.tally.card_counts:
                row["cards"] = card_counts(entry, totals.tally)
            results.append((row | metric_columns(totals, lab.terms), totals.tally))
            ended.append((row, entry, totals.tally))
    result.rows = sorted((row for row, _ in results), key=lambda row: -row["win_rate"])
    result.attrs["endings"] = endings((row, entry.setup, tally) for row, entry, tally in ended)
    if counts_cards:
        result.attrs["card_use"] = card_use(ended)
    if results and lineup[0].rival:
        result.attrs["summary"] = summarise(results)
    if standing := standings(sorted(results, key=lambda each: -each[0]["win_rate"])):
        result.attrs |= {"standings": standing, "agreement": agreement(standing)}
    return results
