"""Policies side by side, and how far they rank the decks alike."""

import math
from collections.abc import Sequence
from itertools import combinations
from statistics import correlation, fmean

from sim.core.contract import Row
from sim.studies.estimates import CANNOT_TELL

FEWEST_DECKS = 3
_FEWEST_TOLD_APART = 0.2  # of all pairs of decks, for a verdict
# By the share of the pairs told apart that the two policies put in opposite orders.
_VERDICTS = {0.0: "agree", 0.1: "mostly agree", 0.35: "partly agree", 1.0: "disagree"}


def _players(row: Row) -> tuple[str, ...]:
    return tuple(row[key] for key in ("policy", "opponent_policy") if key in row)


def _deck(row: Row) -> tuple[str, str]:
    return row["faction"], row["deck"]


def standings(rows: Sequence[Row]) -> list[Row]:
    """Each deck's rate with each policy, over all its opponents; nothing with one policy.

    The strongest policy comes first, and within each its best deck.
    """
    groups: dict[tuple[str, ...], dict[tuple[str, str], list[Row]]] = {}
    for row in rows:
        groups.setdefault(_players(row), {}).setdefault(_deck(row), []).append(row)
    if len(groups) < 2:
        return []
    columns = [list(map(_pooled, by_deck.values())) for by_deck in groups.values()]
    columns.sort(key=lambda column: -fmean(row["win_rate"] for row in column))
    return [row for column in columns for row in sorted(column, key=lambda r: -r["win_rate"])]


def _pooled(pairings: list[Row]) -> Row:
    """Pairings have independent luck, so the arms of their intervals add in squares."""
    first = pairings[0]
    rate = fmean(row["win_rate"] for row in pairings)
    below, above = (
        math.hypot(*(row[end] - row["win_rate"] for row in pairings)) / len(pairings)
        for end in ("ci_low", "ci_high")
    )
    named = ("preset", "faction", "deck", "policy", "opponent_policy", "weights", "weights_source")
    return {key: first[key] for key in named if key in first} | {
        "games": sum(row["games"] for row in pairings),
        "win_rate": rate,
        "ci_low": max(rate - below, 0.0),
        "ci_high": min(rate + above, 1.0),
    }


def agreement(standing: Sequence[Row]) -> list[Row]:
    """A row for each pair of policies that have enough decks in common."""
    columns: dict[tuple[str, ...], dict[tuple[str, str], Row]] = {}
    for row in standing:
        columns.setdefault(_players(row), {})[_deck(row)] = row
    shared = (
        [(row, other[deck]) for deck, row in one.items() if deck in other]
        for one, other in combinations(columns.values(), 2)
    )
    return [_compared(*zip(*decks, strict=True)) for decks in shared if len(decks) >= FEWEST_DECKS]


def _compared(one: Sequence[Row], other: Sequence[Row]) -> Row:
    orders = [
        _order(one[a], one[b]) * _order(other[a], other[b])
        for a, b in combinations(range(len(one)), 2)
    ]
    told_apart, opposite = len(orders) - orders.count(0), orders.count(-1)
    verdict = CANNOT_TELL
    if told_apart >= _FEWEST_TOLD_APART * len(orders):
        verdict = next(word for most, word in _VERDICTS.items() if opposite <= most * told_apart)
    ranks = _ranks(one), _ranks(other)
    names = ("policy", "opponent_policy")
    return {
        "preset": one[0]["preset"],
        **{key: one[0][key] for key in names if key in one[0]},
        **{f"other_{key}": other[0][key] for key in names if key in other[0]},
        "decks": len(one),
        "rank_correlation": correlation(*ranks) if all(len(set(r)) > 1 for r in ranks) else None,
        "pairs": len(orders),
        "pairs_told_apart": told_apart,
        "pairs_reversed": opposite,
        "verdict": verdict,
    }


def _order(row: Row, other: Row) -> int:
    """1 or -1 if the 95% interval of the difference (Newcombe's) leaves out zero; else 0."""
    lead = row["win_rate"] - other["win_rate"]
    best, worst = (row, other) if lead > 0 else (other, row)
    noise = math.hypot(best["win_rate"] - best["ci_low"], worst["ci_high"] - worst["win_rate"])
    return 0 if abs(lead) <= noise else 1 if lead > 0 else -1


def _ranks(rows: Sequence[Row]) -> list[float]:
    """Tied decks share the mean of their places, as Spearman's correlation has it."""
    rates = [row["win_rate"] for row in rows]
    return [sum(other < rate for other in rates) + rates.count(rate) / 2 for rate in rates]
