"""Confidence intervals."""

import math
from collections.abc import Iterable
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(wins: float, games: float) -> tuple[float, float]:
    """The 95% Wilson interval of a rate. SciPy has it too, but takes a second to import."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half_width = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return 0.0 if wins == 0 else centre - half_width, 1.0 if wins == games else centre + half_width


def over_seeds(seeds: Iterable[tuple[int, int, int]]) -> tuple[float, float]:
    """The 95% interval of a rate whose games come in pairs, a seed being one observation.

    Each item is (successes, games that count, seeds like that). One seed of two successes and one
    of none are added, so that it never shrinks to a point: Bonett and Price's interval.
    """
    seeds = list(seeds)
    rate = sum(won * n for won, _, n in seeds) / sum(played * n for _, played, n in seeds)
    seeds += [(2, 2, 1), (0, 2, 1)]
    games = sum(played * n for _, played, n in seeds)
    centre = sum(won * n for won, _, n in seeds) / games
    spread = math.sqrt(sum(n * (won - centre * played) ** 2 for won, played, n in seeds)) / games
    return max(min(centre - _Z * spread, rate), 0.0), min(max(centre + _Z * spread, rate), 1.0)


def bonett_price(
    count: int, total: int, squares: int, step: int, comparisons: int = 1
) -> tuple[float, float]:
    """The interval of a mean difference in wins, from the sums of the differences and squares.

    One difference of `step` in each direction is added, which keeps it true when they are rare.
    """
    centre = total / (count + 2)
    spread = math.sqrt(squares + 2 * step**2 - total * centre) / (count + 2)
    reach = NormalDist().inv_cdf(_quantile(comparisons)) * spread
    return min(centre - reach, total / count), max(centre + reach, total / count)


def student(
    count: int, total: int, squares: int, step: float, comparisons: int = 1
) -> tuple[float, float]:
    """Student's interval of a mean, widened as if one value had been `step` to either side of it.

    So it never shrinks to a point, and allows for values too rare to have turned up yet.
    """
    scatter = (count * squares - total**2) / count + 2 * step**2
    reach = t_quantile(count, comparisons) * math.sqrt(scatter / count / max(count - 1, 1))
    return total / count - reach, total / count + reach


def clustered(count: int, wins: int, squares: int, size: int) -> tuple[float, float]:
    """Wilson's interval where groups of `size` games share luck, and so count as fewer (Kish)."""
    games = count * size
    effect: float = size if count == 1 else 1
    if count > 1 and 0 < wins < games:
        variance = (count * squares - wins**2) / count / (count - 1)
        if_independent = wins * (games - wins) / games / count
        effect = min(max(variance / if_independent * (t_quantile(count) / _Z) ** 2, 1), size)
    return wilson(wins / effect, games / effect)


def widened(
    value: float, ends: Iterable[float], factor: float, least: float = 0.0, most: float = 1.0
) -> tuple[float, float]:
    low, high = (end + (end - value) * (factor - 1) for end in ends)
    return max(low, least), min(high, most)


def _quantile(comparisons: int) -> float:
    """At which all the intervals hold together in 95% of runs (Bonferroni)."""
    return 1 - 0.025 / comparisons


def t_quantile(count: int, comparisons: int = 1) -> float:
    from scipy.special import stdtrit  # a plain run has no need of it, and starts faster without

    return float(stdtrit(max(count - 1, 1), _quantile(comparisons)))
