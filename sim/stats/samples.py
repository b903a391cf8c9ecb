"""Estimates from single games. Those of one deal share their luck, and count as one observation."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.stats.estimates import Estimate
from sim.stats.intervals import t_quantile, wilson

Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]
Deals = NDArray[np.int64]  # of each game, numbered from 0


def _reach(influences: Numbers, deals: Deals, count: int, comparisons: int = 1) -> float:
    """Half an interval, from each game's influence on an estimate that `count` deals decide."""
    spread = math.sqrt((np.bincount(deals, influences) ** 2).sum() * count / max(count - 1, 1))
    return t_quantile(count, comparisons) * spread


def ratio(parts: Numbers, wholes: Numbers, deals: Deals, comparisons: int = 1) -> Estimate:
    """Of two sums over the games. As in `student`, it allows for a value too rare to be seen."""
    total, count = wholes.sum(), len(np.unique(deals[wholes != 0]))
    value = float(parts.sum() / total)
    reach = _reach((parts - value * wholes) / total, deals, count, comparisons)
    reach = math.hypot(reach, 3 / total)
    return Estimate(value, value - reach, value + reach)


def mean_of(values: Numbers, deals: Deals, comparisons: int = 1) -> Estimate:
    return ratio(values, np.ones(len(values)), deals, comparisons)


def share(hits: Flags, among: Flags, deals: Deals) -> Estimate:
    """Wilson's interval, for as many games as their shared luck leaves (Kish)."""
    games, count = int(among.sum()), int((hits & among).sum())
    value, effect = count / games, 1.0
    if 0 < count < games:
        variance = (np.bincount(deals, (hits - value) * among) ** 2).sum()
        effect = max(variance / (games * value * (1 - value)), 1.0)
    return Estimate(value, *wilson(count / effect, games / effect))


def gap(one: Estimate, other: Estimate) -> Estimate:
    """The first less the second, of independent games (Newcombe's way)."""
    value = one.value - other.value
    down = math.hypot(one.value - one.low, other.high - other.value)
    up = math.hypot(one.high - one.value, other.value - other.low)
    return Estimate(value, value - down, value + up)


def logistic(odds: Numbers) -> Numbers:
    return np.asarray(1 / (1 + np.exp(-np.clip(odds, -30, 30))))


def log_odds(chances: Numbers) -> Numbers:
    chances = np.clip(chances, 1e-4, 1 - 1e-4)
    return np.asarray(np.log(chances / (1 - chances)))


def fitted_chances(features: Numbers, wins: Flags, deals: Deals) -> Numbers:
    """By logistic regression. Each chance comes from a fit to the other half of the deals."""
    scaled = (features - features.mean(axis=0)) / (features.std(axis=0) + 1e-9)
    inputs = np.column_stack([np.ones(len(wins)), scaled])
    ridge = np.diag([0.1, *[2.0] * features.shape[1]])
    chances = np.empty(len(wins))
    for half in (deals % 2 == 0, deals % 2 == 1):
        known, results, weights = inputs[~half], wins[~half], np.zeros(inputs.shape[1])
        for _ in range(12):  # Newton's method
            now = logistic(known @ weights)
            curvature = known.T @ (known * (now * (1 - now))[:, None]) + ridge
            change = np.linalg.solve(curvature, known.T @ (results - now) - ridge @ weights)
            weights += np.clip(change, -2, 2)
        chances[half] = logistic(inputs[half] @ weights)
    return chances


def half_settled(chances: Numbers, wins: Flags, deals: Deals) -> Estimate:
    """The first turn whose chances have half the squared error of the plain win rate.

    `chances` has a column for each turn from 0. The interval is from resampling the deals.
    """
    errors, count = (chances - wins[:, None]) ** 2, int(deals.max()) + 1
    by_deal = np.zeros((count, chances.shape[1] + 2))
    np.add.at(by_deal, deals, np.column_stack([np.ones(len(wins)), wins, errors]))
    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), 200)
    games, won, *by_turn = (np.vstack([np.ones(count), draws]) @ by_deal).T
    is_settled = np.array([*(each <= won * (1 - won / games) / 2 for each in by_turn), games > 0])
    turn, *others = is_settled.argmax(axis=0).tolist()
    low, high = np.percentile(others, [2.5, 97.5], method="nearest").tolist()
    return Estimate(turn, min(low, turn), max(high, turn))
