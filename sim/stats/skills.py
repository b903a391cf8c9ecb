"""Fits a player's skill to their results, given how win rates rise with skill."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sim.stats.samples import Numbers

SKILLS = np.arange(101)
_CHI_SQUARED = 3.8415  # of one degree of freedom, at 95%
WANTED_REACH = 10  # of an interval, either way
_SPAN = 20  # skills either side of an estimate, over which a slope is taken


class Record(NamedTuple):
    """Of one player at one set-up."""

    curve: Numbers  # the chance to win at each of SKILLS
    simulated: float  # the games behind a point of it
    games: int
    wins: int


class Fit(NamedTuple):
    skill: int
    low: int
    high: int
    games_wanted: int | None  # in all, for the wanted reach; None if no number would do


def rising_curve(skills: Sequence[int], wins: Sequence[int], games: Sequence[int]) -> Numbers:
    """Through rates that were measured at some skills. It never falls, nor reaches 0 or 1."""
    from scipy.optimize import isotonic_regression  # slow to import

    rates = (np.array(wins) + 0.5) / (np.array(games) + 1)
    rising = isotonic_regression(rates, weights=np.array(games, float)).x
    return np.asarray(np.interp(SKILLS, skills, rising))


def fit_skill(records: Sequence[Record]) -> Fit:
    """By maximum likelihood. The interval holds the skills that a likelihood-ratio test keeps.

    Its threshold is raised by the share of the variance that the curves' own luck adds.
    """
    each = (r.wins * np.log(r.curve) + (r.games - r.wins) * np.log1p(-r.curve) for r in records)
    likelihood, games = np.sum(list(each), axis=0), sum(r.games for r in records)
    noise = 1 + sum(r.games**2 / r.simulated for r in records) / games
    best = SKILLS[likelihood >= likelihood.max() - 1e-9]
    kept = SKILLS[2 * (likelihood.max() - likelihood) <= _CHI_SQUARED * noise]
    skill = int(best[len(best) // 2])
    low, high = max(skill - _SPAN, 0), min(skill + _SPAN, 100)
    information = sum(
        r.games
        * ((r.curve[high] - r.curve[low]) / (high - low)) ** 2
        / (r.curve[skill] * (1 - r.curve[skill]))
        for r in records
    )
    wanted = _CHI_SQUARED * games / WANTED_REACH**2 / information if information > 1e-9 else None
    return Fit(skill, int(kept[0]), int(kept[-1]), None if wanted is None else math.ceil(wanted))


def surprise(chances: Sequence[float], wins: int) -> float:
    """How likely games of these chances are to give so many wins, or so few: a two-sided p."""
    odds = np.ones(1)
    for chance in chances:
        odds = np.convolve(odds, [1 - chance, chance])
    return float(min(2 * min(odds[: wins + 1].sum(), odds[wins:].sum()), 1.0))
