"""Each deck's win rate over all its opponents."""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from sim.contract.game import Row
from sim.stats.totals import WIN, Tally

Played = tuple[Row, Tally]
_NAMED = ("preset", "faction", "deck", "policy", "opponent_policy", "weights", "weights_source")


def players_of(row: Row) -> tuple[str, ...]:
    return tuple(row[key] for key in ("policy", "opponent_policy") if key in row)


def deck_of(row: Row) -> tuple[str, str]:
    return row["faction"], row["deck"]


def standings(results: Sequence[Played]) -> list[Row]:
    """Each deck's rate with each policy; nothing with one policy.

    The strongest policy comes first, and within each its best deck.
    """
    groups: dict[tuple[str, ...], dict[tuple[str, str], list[Played]]] = {}
    for row, tally in results:
        groups.setdefault(players_of(row), {}).setdefault(deck_of(row), []).append((row, tally))
    if len(groups) < 2:
        return []
    columns = [list(map(pooled, by_deck.values())) for by_deck in groups.values()]
    columns.sort(key=lambda column: -fmean(row["win_rate"] for row in column))
    return [row for column in columns for row in sorted(column, key=lambda r: -r["win_rate"])]


def pooled(pairings: Sequence[Played]) -> Row:
    """The mean of their rates. The arms of their intervals add in squares, times shared luck."""
    rows = [row for row, _ in pairings]
    rate = fmean(row["win_rate"] for row in rows)
    tallies = [tally for _, tally in pairings]
    shared = max(tally.luck * tally.games / tally.widening**2 for tally in tallies)  # by training
    widening = math.sqrt((1 - shared) * _design_effect(tallies) + shared * len(tallies))
    arms = ([abs(row[end] - row["win_rate"]) for row in rows] for end in ("ci_low", "ci_high"))
    # Pairings that share all their luck are as sure as one, and never less.
    below, above = (min(widening * math.hypot(*own), sum(own)) / len(rows) for own in arms)
    return {key: rows[0][key] for key in _NAMED if key in rows[0]} | {
        **({"pairings": len(rows)} if "opponent" in rows[0] else {}),
        "games": sum(row["games"] for row in rows),
        "win_rate": rate,
        "ci_low": max(rate - below, 0.0),
        "ci_high": min(rate + above, 1.0),
    }


def _design_effect(tallies: Sequence[Tally]) -> float:
    """The variance of the rates' sum, over what it would be if their luck were independent.

    Decks with one summoner get the same shuffles and dice from a seed, so they win together.
    Where the seeds show no spread to measure that by, the worst is assumed.
    """
    if len(tallies) == 1 or not tallies[0].flat_pairs:
        return len(tallies)
    pairs = np.array([tally.pairs for tally in tallies])  # by pairing, then by group of seeds
    wins = pairs[:, :, WIN].sum(axis=2) + pairs[:, :, :, WIN].sum(axis=2)
    seeds = pairs.sum(axis=(2, 3))
    all_wins, all_seeds = (each.sum(axis=1, keepdims=True) for each in (wins, seeds))
    surplus = (wins - seeds * (all_wins / all_seeds)) / all_seeds
    if_independent = float((surplus**2).sum())
    if not if_independent:
        return len(tallies)
    return max(float((surplus.sum(axis=0) ** 2).sum()) / if_independent, 1.0)
