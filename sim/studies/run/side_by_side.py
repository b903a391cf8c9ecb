"""Several policies in one table, and the words for how far they agree."""

import math
from collections.abc import Sequence

from sim.contract.game import Row
from sim.findings.blocks import Bullets, Table
from sim.findings.words import deck_label, interval, percent, players_of, printable, whole_points

_MOST_IN_TENTHS = 3  # columns; more fit only in whole points


def describe_standings(standings: Sequence[Row]) -> str:
    field = " against the field" if "opponent_policy" in standings[0] else ""
    return f"Win rate{field} in %, with its 95% interval"


def standings_table(standings: Sequence[Row]) -> Table:
    """A line for each deck and a column for each policy."""
    cells = {(deck_label(row), players_of(row)): row for row in standings}
    decks, policies = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    show = _in_tenths if len(policies) <= _MOST_IN_TENTHS else _in_points
    lines = [
        [deck, *(show(cells[deck, p]) if (deck, p) in cells else "" for p in policies)]
        for deck in decks
    ]
    games = ([row["games"] for row in standings if players_of(row) == p] for p in policies)
    footers = [
        "games a deck",
        *(f"{min(each):,}" + "+" * (min(each) < max(each)) for each in games),
    ]
    return Table(["faction", *policies], lines, ["faction"], "", footers, "side by side")


def _in_tenths(row: Row) -> str:
    low, high = math.floor(1000 * row["ci_low"]) / 10, math.ceil(1000 * row["ci_high"]) / 10
    span = interval(row) if row["ci_high"] - row["ci_low"] >= 0.002 else f"{low}-{high}"
    return f"{percent(row['win_rate'])} ({span})".replace("%", "")


def _in_points(row: Row) -> str:
    """The interval is rounded outwards."""
    shown = whole_points(row["win_rate"])
    return f"{shown} ({math.floor(100 * row['ci_low'])}-{math.ceil(100 * row['ci_high'])})"


def describe_agreement(agreement: Sequence[Row]) -> Bullets:
    opening = (
        "Do the policies rank the decks alike? A rank correlation of 1 is the same order and -1 "
        "the reverse. Sampling noise pulls it towards 0, so each verdict rests on the pairs of "
        "decks that both policies tell apart."
    )
    return Bullets(opening, list(map(_verdict, agreement)))


def _verdict(pair: Row) -> str:
    other = {key.removeprefix("other_"): pair[key] for key in pair if key.startswith("other_")}
    opening = printable(f"{players_of(pair)} and {players_of(other)}: {pair['verdict']}.")
    if pair["rank_correlation"] is None:
        return f"{opening} At least one has the same rate with every deck, so it gives no ranking."
    told_apart = pair["pairs_told_apart"]
    opposite = f", {pair['pairs_reversed'] or 'none'} of them in opposite orders"
    return (
        f"{opening} Rank correlation {pair['rank_correlation']:.2f}; both tell apart "
        f"{told_apart or 'none'} of {pair['pairs']} pairs{opposite if told_apart else ''}."
    )
