"""Fits a policy's value function to its own play.

In each round the policy plays with the network as it stands, while the network studies the latest
rounds' positions. The result is the same on any number of threads.
"""

import functools
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from sim.ai.network import FEATURES, Network
from sim.ai.network_files import rows_of
from sim.kernel.simd import LANES
from sim.kernel.structs import aligned
from sim.training.optimiser import LongBuffer
from sim.training.rounds import GAMES_A_SITTING, Fit, Regimen, Table
from sim.training.self_play import SelfPlay

GAMES_A_ROUND = 4096
_REGIMEN = Regimen(LongBuffer, readings=1.5, averaged_steps=1500)
_FIRST_ROW_SPREAD = 0.02


class Round(NamedTuple):
    games: int  # played so far
    error: float  # root mean square, against the targets
    wins: list[tuple[SelfPlay, float]]  # of seat 0, as a share, at each sitting


class Pace(NamedTuple):
    rate: float  # the size of a step
    trace: float  # near 1 a sample's target is the game's end, lower down the next samples' views


def fresh_network(seed: int) -> Network:
    """It judges every position even."""
    network, random = aligned(Network), np.random.default_rng(seed)
    rows = rows_of(network)
    rows[:FEATURES] = random.normal(0, _FIRST_ROW_SPREAD, (FEATURES, LANES))
    rows[FEATURES : FEATURES + LANES] = random.normal(0, LANES**-0.5, (LANES, LANES))
    return network


def learn(
    network: Network,
    course: Sequence[SelfPlay],
    games: int,
    paces: tuple[Pace, Pace],
    seed: int,
    threads: int,
) -> Iterator[Round]:
    """Improves `network`, which the course's policy reads, going from one pace to the other."""
    fit, table, random = Fit(network, _REGIMEN), Table(seed), np.random.default_rng(seed)
    with ThreadPoolExecutor(threads) as pool:
        for number, (rate, trace) in enumerate(
            np.geomspace(*paces, max(games // GAMES_A_ROUND, 1))
        ):
            study = pool.submit(fit.study, rate)
            drawn = random.integers(len(course), size=GAMES_A_ROUND // GAMES_A_SITTING)
            chosen = [course[n] for n in drawn]
            numbers = range(number * len(chosen), (number + 1) * len(chosen))
            sittings = list(pool.map(functools.partial(table.sit, trace), chosen, numbers))
            error = study.result()
            rows_of(network)[:] = fit.rows
            fit.shelve(sittings)
            shares = (sitting.wins / GAMES_A_SITTING for sitting in sittings)
            yield Round((number + 1) * GAMES_A_ROUND, error, list(zip(chosen, shares, strict=True)))
