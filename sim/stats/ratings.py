"""Bradley-Terry ratings, on Elo's scale: 400 points more means odds of ten to one."""

import math

import numpy as np
from numpy.typing import NDArray

_POINTS = 400 / math.log(10)
_PRIOR_WINS = 0.5  # for each side of each pairing, so that an unbeaten deck's rating is finite
_MOST_ROUNDS = 100
_LONGEST_STEP = 1.0
_SETTLED = 1e-10


def bradley_terry(wins: NDArray[np.float64]) -> NDArray[np.float64]:
    """`wins[..., a, b]` is how often a beat b. The ratings of each table have a mean of 0."""
    decks = wins.shape[-1]
    wins = (wins + _PRIOR_WINS) * (1 - np.eye(decks))
    games = wins + wins.swapaxes(-1, -2)
    strengths = np.zeros(wins.shape[:-1])
    for _ in range(_MOST_ROUNDS):  # Newton's method
        chances = 1 / (1 + np.exp(strengths[..., None, :] - strengths[..., :, None]))
        surplus = (wins - games * chances).sum(axis=-1)
        weights = games * chances * (1 - chances)
        # Adding 1 everywhere pins the mean, which the wins leave free.
        curvature = np.eye(decks) * weights.sum(axis=-1)[..., None] - weights + 1
        step = np.linalg.solve(curvature, surplus[..., None])[..., 0]
        longest = np.abs(step).max(axis=-1, keepdims=True)
        strengths += step / np.maximum(longest / _LONGEST_STEP, 1)
        if longest.max() < _SETTLED:
            break
    strengths -= strengths.mean(axis=-1, keepdims=True)
    return _POINTS * strengths
