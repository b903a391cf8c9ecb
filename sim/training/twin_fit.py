"""Fits a finished value function to a few thousand games, without fitting their luck.

One fit to so few games plays worse wherever nothing was new. So two twins each study half of the
games, and the function takes only what both found. It is the same on any number of threads.
"""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from sim.ai.network import Network
from sim.ai.network_files import rows_of
from sim.training.optimiser import ShortBuffer
from sim.training.rounds import GAMES_A_SITTING, Fit, Regimen, Table
from sim.training.self_play import SelfPlay

_REGIMEN = Regimen(ShortBuffer, readings=3.0, averaged_steps=150)
_TRACE = 0.85
_PAIRS_A_ROUND = 8  # of sittings at one set-up, one for each twin


def agreed(one: NDArray[np.float32], other: NDArray[np.float32]) -> NDArray[np.float32]:
    """The mean of two changes to each row, shrunk to the share of it that is not noise.

    Their noise is independent, so their product estimates the square of the true change.
    """
    mean = (one + other) / 2
    true, seen = ((a * b).sum(1, keepdims=True) for a, b in ((one, other), (mean, mean)))
    share: NDArray[np.float32] = np.divide(true, seen, out=np.zeros_like(seen), where=true > 0)
    return mean * share


def refit(
    network: Network,
    course: Sequence[SelfPlay],
    games: int,
    rates: tuple[float, float],
    seed: int,
    threads: int,
) -> Iterator[int]:
    """Improves `network`, which the course's policy reads. Yields the games of each round."""
    start, table = rows_of(network).copy(), Table(seed)
    twins = Fit(network, _REGIMEN), Fit(network, _REGIMEN)
    in_turn = itertools.cycle(np.random.default_rng(seed).permutation(len(course)))
    pairs = range(max(games // (2 * GAMES_A_SITTING), 1))
    with ThreadPoolExecutor(threads) as pool:
        for number, rate in enumerate(np.geomspace(*rates, math.ceil(len(pairs) / _PAIRS_A_ROUND))):
            these = pairs[number * _PAIRS_A_ROUND :][:_PAIRS_A_ROUND]
            chosen = [course[n] for n in itertools.islice(in_turn, len(these)) for _ in twins]
            sit = functools.partial(table.sit, _TRACE)
            sittings = list(pool.map(sit, chosen, itertools.count(2 * these.start)))
            for half, twin in enumerate(twins):
                twin.shelve(sittings[half::2])
            list(pool.map(Fit.study, twins, (rate, rate)))
            rows_of(network)[:] = start + agreed(*(twin.rows - start for twin in twins))
            yield len(sittings) * GAMES_A_SITTING
