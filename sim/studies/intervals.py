"""Confidence intervals."""

import math
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a rate. SciPy has it too, but takes a second to import."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half_width = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return 0.0 if wins == 0 else centre - half_width, 1.0 if wins == games else centre + half_width
