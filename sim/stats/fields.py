"""What the pairings of a two-player run say together. Intervals are bootstrapped by seed."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sim.contract.game import Row
from sim.stats.intervals import wilson
from sim.stats.ratings import bradley_terry
from sim.stats.totals import GROUPS, LOSS, NEITHER, WIN, Tally

_RESAMPLES = 1000
FEWEST_SEEDS = 30  # with fewer, a bootstrap's interval is too narrow to be given
_RATE = ("win_rate", "ci_low", "ci_high")
Result = tuple[Row, Tally]
Floats = NDArray[np.float64]
Figure = tuple[float, float | None, float | None]


def summarise(results: Sequence[Result]) -> list[Row]:
    """A field is the pairings of one policy against one other."""
    fields: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for row, tally in results:
        fields[row["policy"], row["opponent_policy"]].append((row, tally))
    return [_summary(*policies, field) for policies, field in fields.items()]


def _decks(row: Row) -> tuple[tuple[str, str], tuple[str, str]]:
    return (row["faction"], row["deck"]), (row["opponent"], row["opponent_deck"])


def _summary(policy: str, opponent_policy: str, field: list[Result]) -> Row:
    is_even = policy == opponent_policy
    # Between equal players, a pairing and its reverse are the same games.
    distinct = {(frozenset if is_even else tuple)(_decks(row)): tally for row, tally in field}
    total = sum(distinct.values(), Tally())
    pairs = total.pairs
    draws = _draws(np.min([tally.pairs.sum(axis=(1, 2)) for tally in distinct.values()], axis=0))
    first_wins = draws @ (pairs[:, WIN].sum(axis=1) + pairs[:, :, LOSS].sum(axis=1))
    undecided = pairs[:, NEITHER].sum(axis=1) + pairs[:, :, NEITHER].sum(axis=1)
    decided = draws @ (2 * pairs.sum(axis=(1, 2)) - undecided)
    first_rates = _with_luck(first_wins / np.maximum(decided, 1), total.luck, total.games)
    first = _rate(first_rates, decided[0]) if decided[0] else (None,) * 3
    return {
        "policy": policy,
        "opponent_policy": opponent_policy,
        "pairings": len(distinct),
        "games": total.games,
        "mean_turns": total.turns / total.games,
        "undecided_rate": int(undecided.sum()) / total.games,
        **dict(
            zip(("first_player_rate", "first_player_low", "first_player_high"), first, strict=True)
        ),
        "ratings": _ratings(field, draws) if is_even else [],
    }


def _draws(seeds: NDArray[np.int64]) -> Floats:
    """How often each group of seeds counts: once in the first line, and by chance in the others."""
    as_played = np.ones((1, GROUPS))
    if seeds.sum() < FEWEST_SEEDS:
        return as_played
    has_seeds = seeds > 0
    groups = int(has_seeds.sum())
    drawn = np.random.default_rng(0).multinomial(groups, has_seeds / groups, _RESAMPLES)
    return np.vstack([as_played, drawn + ~has_seeds])


def _with_luck(values: Floats, luck: float, games: float) -> Floats:
    """Resampling the seeds does not show the luck of training. See `Tally.widening`."""
    spread: Floats = values + (values - values[0]) * (np.sqrt(1 + luck * games) - 1)
    return spread


def _figure(values: Floats) -> Figure:
    """The figure as played, and the ends of its 95% interval."""
    if len(values) == 1:
        return float(values[0]), None, None
    low, high = np.quantile(values[1:], [0.025, 0.975])
    return float(values[0]), float(min(low, values[0])), float(max(high, values[0]))


def _rate(values: Floats, games: float) -> Figure:
    """Seeds that all went alike show no spread, so it reaches as far as Wilson's does at 0 wins."""
    rate, low, high = _figure(values)
    if low is None or high is None:
        return rate, None, None
    reach = wilson(0, games)[1]
    return rate, max(min(low, rate - reach), 0.0), min(max(high, rate + reach), 1.0)


def _rating(values: Floats) -> Figure:
    """If no resampling moves it, these games do not bound it."""
    rating, low, high = _figure(values)
    return (rating, None, None) if low == high else (rating, low, high)


def _ratings(field: list[Result], draws: Floats) -> list[Row]:
    """Only where every deck has met every other. Games that nobody won are left out."""
    by_decks = {_decks(row): tally.pairs for row, tally in field}
    decks = list(dict.fromkeys(deck for pairing in by_decks for deck in pairing))
    places = [(a, b) for a in range(len(decks)) for b in range(len(decks)) if a != b]
    if not places or any((decks[a], decks[b]) not in by_decks for a, b in places):
        return []
    wins, games = np.zeros((2, len(draws), len(decks), len(decks)))
    for a, b in places:
        pairs = by_decks[decks[a], decks[b]]
        wins[:, a, b] = draws @ (pairs[:, WIN].sum(axis=1) + pairs[:, :, WIN].sum(axis=1))
        games[:, a, b] = draws @ (2 * pairs.sum(axis=(1, 2)))
    luck = max(tally.luck for _, tally in field), games[0].sum() / len(decks)
    ratings = _with_luck(bradley_terry(wins), *luck)
    win_rates = _with_luck((wins / np.maximum(games, 1)).sum(axis=2) / (len(decks) - 1), *luck)
    rows = [
        {"faction": faction, "deck": deck}
        | dict(zip(("rating", "rating_low", "rating_high"), _rating(ratings[:, n]), strict=True))
        | dict(zip(_RATE, _rate(win_rates[:, n], games[0, n].sum()), strict=True))
        for n, (faction, deck) in enumerate(decks)
    ]
    return [rows[n] for n in np.argsort(-ratings[0], kind="stable")]
