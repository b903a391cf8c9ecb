"""`talus run --field`: one rate for each deck, against opponents in given shares."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sim.ai.players import Entry
from sim.ai.replay_command import DeckFromFile
from sim.base.errors import InputError, located
from sim.base.names import fold
from sim.batch.jobs import Arm
from sim.contract.game import FIELD, RETAIL, Deck, Row
from sim.findings import charts, levels, measures
from sim.findings.blocks import Bar, Bars, Block, Table
from sim.findings.charts import Drawing
from sim.findings.findings import Findings
from sim.findings.words import deck_label, interval, percent
from sim.formats.grids import Grid, grid_of
from sim.formats.shares import read_shares
from sim.lab import lineup
from sim.lab.arms import BASELINE
from sim.lab.lab import Lab
from sim.lab.options import StudyOptions
from sim.lab.rows import names_of, sources_of
from sim.lab.written_decks import side_in
from sim.stats.estimates import WINS_PLACE, level, weighted_rate

EVEN = "even"
_APART = 10**9  # indices between two opponents' games, so that they share no luck
Shares = dict[str, float]  # by `key_of` a deck


def key_of(deck: Deck | None) -> str:
    assert deck is not None
    return deck.file if isinstance(deck, DeckFromFile) else f"{deck.faction} {deck.called}"


def read_field(choice: str, options: StudyOptions) -> tuple[list[Entry], Shares]:
    """The line-up against the field's decks, and their shares."""
    game, cards = options.game_type, options.variant().cards
    if game.seats == 1:
        raise InputError(f"the game {game.name} has no opponents, so no field. Add --game duel.")
    if fold(str(choice)) == EVEN:
        entries = options.line_up()
        return entries, dict.fromkeys((key_of(e.setup.opponent) for e in entries), 1.0)
    if options.names_opponents:
        raise InputError("--field names the opponents. Leave out --opponent and --opponent-deck.")
    path, factions, files = Path(choice), [], []
    shares: Shares = {}
    for place, faction, deck, weight in read_shares(path):
        with located(f"{path}: {place}"):
            names, own = side_in(path, faction, deck, game.factions(cards))
            if not (names or own):
                raise InputError("faction: missing. Add it.")
            key = key_of(game.retail_deck(names[0], cards)) if names else str((own or [])[0])
        factions += names or []
        files += own or []
        shares[key] = shares.get(key, 0.0) + weight
    with located(path):
        opponents = {"opponent": factions or None, "opponent_deck": files or None}
        entries = options.model_copy(update=opponents).line_up()
        if any(key_of(entry.setup.opponent) not in shares for entry in entries):
            raise InputError("a row stands for several decks. Give each file a row of its own.")
    return entries, shares


def field_row(lab: Lab, arm: Arm, shares: Shares, games: int) -> Row | None:
    """Each opponent gets its share of the games, or of the precision."""
    whole, terms, played = sum(shares.values()), lab.terms, []
    for number, entry in enumerate(arm.entries):
        share = shares[key_of(entry.setup.opponent)] / whole
        most = math.ceil(share * games) if terms.games or not terms.precision else None
        precision = terms.precision and terms.precision / math.sqrt(share)
        own = Lab(lab.runner, replace(terms, games=most, precision=precision))
        ((totals,),) = own.measure(
            [(Arm((entry,), BASELINE),)],
            lambda t: level(t[0], WINS_PLACE).half_width,
            number * _APART,
        )
        if own.is_stopped:
            lab.is_stopped = True
            return None
        played.append((share, entry, totals))
    opponents = [
        {"opponent": lineup.deck_label(entry.setup.other_side()), "share": share}
        | {"games": totals.tally.games}
        | level(totals, WINS_PLACE).named("win_rate")
        for share, entry, totals in played
    ]
    tallies = [(share, totals.tally) for share, _, totals in played]
    outcomes = zip(
        arm.game.outcomes, zip(*(t.outcomes for _, t in tallies), strict=True), strict=False
    )
    return (
        names_of(arm)
        | {"opponent": FIELD, "opponent_deck": RETAIL}
        | {"games": sum(t.games for _, t in tallies), "wins": sum(t.wins for _, t in tallies)}
        | weighted_rate([(share, totals) for share, _, totals in played]).named("win_rate")
        | {"mean_turns": sum(share * t.turns / t.games for share, t in tallies)}
        | {"outcomes": {name: sum(counts) for name, counts in outcomes}, "opponents": opponents}
        | sources_of(arm, terms)
    )


class FieldFindings(Findings):
    title = "Win rates against a field"
    opens_with_sentences = True
    shows_baselines = False

    def sentences(self) -> Iterator[str]:
        if len(self.rows) > levels.MOST_TOLD:
            yield levels.extremes(self.rows, measures.subject_labels(self.rows))
            return
        for label, row in measures.labelled(self.rows):
            worst = max(row["opponents"], key=lambda each: each["share"] * (1 - each["win_rate"]))
            part = worst["share"] * (1 - worst["win_rate"]) / max(1 - row["win_rate"], 1e-9)
            told = (
                f" {worst['opponent']}, {worst['share']:.0%} of the field, took {part:.0%} of the "
                "games that it did not win."
            )
            yield f"{label} wins {levels.rate(row)}." + told * (0 < part < 1)

    def sketches(self) -> Iterator[Bars]:
        bars = [Bar(deck_label(r), r["win_rate"], percent(r["win_rate"])) for r in self.rows]
        yield Bars("Games won against the field", bars)

    def blocks(self) -> Iterator[Block]:
        cells = [
            [label, *levels.cells(row), f"{row['mean_turns']:.1f}"]
            for label, row in measures.labelled(self.rows)
        ]
        yield Table(["faction", "win rate", "95% interval", "mean\nturns"], cells, ["faction"])
        if len(self.rows) == 1:
            cells = [
                [r["opponent"], percent(r["share"]), percent(r["win_rate"]), interval(r)]
                for r in self.rows[0]["opponents"]
            ]
            yield Table(["opponent", "share", "win rate", "95% interval"], cells, ["opponent"])

    def notes(self) -> list[str]:
        return []

    def charts(self) -> Iterator[tuple[str, Drawing]]:
        yield "win_rates", charts.WinRates(self.rows, [], self.band)

    def sheets(self) -> Iterator[tuple[str, Grid]]:
        keys = ("faction", "deck", "policy")
        lines = [{k: r[k] for k in keys} | each for r in self.rows for each in r["opponents"]]
        yield "field.csv", grid_of(lines)
