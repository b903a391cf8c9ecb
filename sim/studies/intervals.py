"""Confidence intervals."""

import math
from collections.abc import Iterable
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(wins: int, games: int) -> tuple[float, float]:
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
