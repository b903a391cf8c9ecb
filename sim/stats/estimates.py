"""What totals say of a metric, for each game. An index is one observation, however many games."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sim.contract.game import Row
from sim.stats.intervals import bonett_price, clustered, over_seeds, student, widened, wilson
from sim.stats.totals import Totals

WINS_PLACE = 0
CANNOT_TELL = "cannot tell"


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    @property
    def verdict(self) -> str:
        """Of a difference."""
        return "higher" if self.low > 0 else "lower" if self.high < 0 else CANNOT_TELL

    def named(self, value: str, prefix: str = "ci") -> Row:
        return {value: self.value, f"{prefix}_low": self.low, f"{prefix}_high": self.high}


def mean(totals: Totals, metric: int) -> float:
    return totals.sums[metric] / totals.tally.games


def level(totals: Totals, metric: int) -> Estimate:
    count, total, squares = totals.indices, totals.sums[metric], totals.squares[metric]
    size = totals.tally.games // count
    if metric != WINS_PLACE:
        low, high = (end / size for end in student(count, total, squares, 1))
    elif size == 1:
        low, high = wilson(total, count)
    elif size == 2:
        both = (squares - total) // 2
        seeds = [(0, 2, count - total + both), (1, 2, total - 2 * both), (2, 2, both)]
        low, high = over_seeds(seeds)
    else:
        low, high = clustered(count, total, squares, size)
    value, limits = mean(totals, metric), (0, 1) if metric == WINS_PLACE else (-math.inf, math.inf)
    return Estimate(value, *widened(value, (low, high), totals.tally.widening, *limits))


def weighted_rate(parts: Sequence[tuple[float, Totals]]) -> Estimate:
    """Of win rates with shares that sum to 1, each from seeds of its own.

    It is Wilson's interval for the games that would give the same variance, and never for more.
    """
    rate = min(sum(share * mean(totals, WINS_PLACE) for share, totals in parts), 1.0)
    games = 1 / sum(share**2 / totals.tally.games for share, totals in parts)
    variance = sum(
        (share * t.indices / t.tally.games) ** 2 * _variance(t, WINS_PLACE) / max(t.indices - 1, 1)
        for share, t in parts
    )
    luck = max(totals.tally.luck for _, totals in parts)
    games = 1 / (luck + max(1 / games, variance / (rate * (1 - rate)) if 0 < rate < 1 else 0))
    return Estimate(rate, *wilson(rate * games, games))


def difference(first: Totals, other: Totals, metric: int, comparisons: int = 1) -> Estimate:
    """`other` less `first`, the first arm of its job."""
    size = other.tally.games // other.indices
    total = other.sums[metric] - first.sums[metric]
    sums = other.indices, total, _squared(first, other, metric)
    if metric == WINS_PLACE and size <= 2:
        ends = bonett_price(*sums, size, comparisons)
    else:
        # Two deviations: a game that a tweak upsets may go from one extreme to the other.
        step = math.sqrt(2 * (_variance(first, metric) + _variance(other, metric)))
        ends = student(*sums, max(step, 1), comparisons)
    widest = 1.0 if metric == WINS_PLACE else math.inf
    value, factor = total / other.tally.games, max(first.tally.widening, other.tally.widening)
    return Estimate(value, *widened(value, (end / size for end in ends), factor, -widest, widest))


def is_identical(first: Totals, other: Totals, metric: int) -> bool:
    """Whether the metric was the same at every index."""
    return _squared(first, other, metric) == 0


def _squared(first: Totals, other: Totals, metric: int) -> int:
    return first.squares[metric] - 2 * other.products[metric] + other.squares[metric]


def _variance(totals: Totals, metric: int) -> float:
    count = totals.indices
    return (count * totals.squares[metric] - totals.sums[metric] ** 2) / count**2
