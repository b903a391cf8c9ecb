"""Which of several figures is the highest or the lowest, as far as their intervals can tell."""

import math
from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)
_MOST_NAMED = 3


class Figure(NamedTuple):
    """A labelled value with its 95% interval."""

    label: str
    value: float
    low: float
    high: float
    shown: str  # the value in words
    with_range: str

    def negated(self) -> "Figure":
        return self._replace(value=-self.value, low=-self.high, high=-self.low)

    def distance_from(self, point: float) -> "Figure":
        ends = abs(self.low - point), abs(self.high - point)
        nearest = 0.0 if self.low <= point <= self.high else min(ends)
        return self._replace(value=abs(self.value - point), low=nearest, high=max(ends))


def highest(figures: Iterable[Figure]) -> list[Figure]:
    """All that may be the highest, the likeliest first."""
    ranked = sorted(figures, key=lambda figure: -figure.value)
    return [figure for figure in ranked if figure.high >= ranked[0].low]


def lowest(figures: Iterable[Figure]) -> list[Figure]:
    return [figure.negated() for figure in highest(figure.negated() for figure in figures)]


def widening(comparisons: int) -> float:
    """Of a 95% interval, so that the most striking of so many is no accident (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / comparisons) / _Z


def differ(figures: Sequence[Figure]) -> bool:
    """Whether the gap between the ends is more than luck makes among so many, however related."""
    top, bottom = highest(figures)[0], lowest(figures)[0]
    reach = top.value - top.low + bottom.high - bottom.value
    return top.value - bottom.value > reach * widening(math.comb(len(figures), 2))


def one_of(figures: Sequence[Figure]) -> str:
    """Without ranges: a figure that luck may have put on top is overstated by its own."""
    names = [f"{figure.label} ({figure.shown})" for figure in figures]
    if names[_MOST_NAMED + 1 :]:
        names[_MOST_NAMED:] = [f"one of {len(names) - _MOST_NAMED} others"]
    return f"{', '.join(names[:-1])} or {names[-1]}"


def is_commonest(counts: Iterable[int], games_a_seed: int) -> bool:
    """Whether the largest count leads by more than luck, if a seed's games all went alike."""
    first, second, *_ = *sorted(counts, reverse=True), 0
    return first - second - games_a_seed > _Z * math.sqrt((first + second) * games_a_seed)
