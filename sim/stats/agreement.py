"""How far several policies rank the decks alike."""

import math
from collections.abc import Sequence
from itertools import combinations
from statistics import correlation

from sim.contract.game import Row
from sim.stats.estimates import CANNOT_TELL
from sim.stats.standings import deck_of, players_of

FEWEST_DECKS = 3
_FEWEST_TOLD_APART = 0.2  # of all pairs of decks, for a verdict
# By the share of the pairs told apart that the two policies put in opposite orders.
_VERDICTS = {0.0: "agree", 0.1: "mostly agree", 0.35: "partly agree", 1.0: "disagree"}


def agreement(standing: Sequence[Row]) -> list[Row]:
    """A row for each pair of policies that have enough decks in common."""
    columns: dict[tuple[str, ...], dict[tuple[str, str], Row]] = {}
    for row in standing:
        columns.setdefault(players_of(row), {})[deck_of(row)] = row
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
    below, above = best["win_rate"] - best["ci_low"], worst["ci_high"] - worst["win_rate"]
    # In the pairing of the two, one's luck is the other's bad luck.
    shared = 1 / max(row["pairings"] - 1, 1) if "pairings" in row else 0
    noise = math.sqrt(below**2 + above**2 + 2 * shared * below * above)
    return 0 if abs(lead) <= noise else 1 if lead > 0 else -1


def _ranks(rows: Sequence[Row]) -> list[float]:
    """Tied decks share the mean of their places, as Spearman's correlation has it."""
    rates = [row["win_rate"] for row in rows]
    return [sum(other < rate for other in rates) + rates.count(rate) / 2 for rate in rates]
