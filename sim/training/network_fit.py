"""Fits a policy's value function to its own play.

In each round the policy plays with the network as it stands, while the network studies the latest
rounds' positions. The result is the same on any number of threads.
"""

import ctypes
import functools
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from sim.ai.network import FEATURES, Network
from sim.ai.network_files import rows_of
from sim.ai.samples import Sample, SampleLog
from sim.batch.defaults import MOST_GAMES
from sim.kernel.jit import compiled
from sim.kernel.simd import LANES
from sim.kernel.structs import aligned, on_fresh_pages, size_of
from sim.training.optimiser import BATCH, MOST_SAMPLES, Learner, ReplayBuffer, optimise
from sim.training.self_play import SelfPlay

_GAMES_A_SITTING = 32
_SITTINGS_A_ROUND = 128
GAMES_A_ROUND = _GAMES_A_SITTING * _SITTINGS_A_ROUND
_READINGS = 1.5  # of each sample, on average
_AVERAGED_STEPS = 1500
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
    learner, buffer = on_fresh_pages(Learner), on_fresh_pages(ReplayBuffer)
    rows_of(learner.network)[:] = rows_of(learner.average)[:] = rows_of(network)
    random = np.random.default_rng(seed)
    desk = threading.local()

    def sit(trace: float, self_play: SelfPlay, number: int) -> tuple[int, list[bytes]]:
        if not hasattr(desk, "sample_logs"):
            desk.sample_logs = [SampleLog() for _ in range(self_play.setup.game.seats)]
        first = MOST_GAMES + number * _GAMES_A_SITTING  # beyond the games of any run
        wins = self_play.play(desk.sample_logs, trace, seed, range(first, first + _GAMES_A_SITTING))
        return wins, [_pages(book) for book in desk.sample_logs]

    shelved = steps = 0
    with ThreadPoolExecutor(threads) as pool:
        for number, (rate, trace) in enumerate(
            np.geomspace(*paces, max(games // GAMES_A_ROUND, 1))
        ):
            study = pool.submit(compiled(optimise), learner, buffer, steps, rate, _AVERAGED_STEPS)
            chosen = [course[n] for n in random.integers(len(course), size=_SITTINGS_A_ROUND)]
            numbers = range(number * len(chosen), (number + 1) * len(chosen))
            sittings = list(pool.map(functools.partial(sit, trace), chosen, numbers))
            error = study.result() ** 0.5
            rows_of(network)[:] = rows_of(learner.average)
            before = shelved
            for pages in (pages for _, books in sittings for pages in books):
                shelved = _shelve(buffer, shelved, pages)
            steps = int((shelved - before) * _READINGS / BATCH)
            shares = (wins / _GAMES_A_SITTING for wins, _ in sittings)
            yield Round((number + 1) * GAMES_A_ROUND, error, list(zip(chosen, shares, strict=True)))


def _pages(sample_log: Any) -> bytes:
    return ctypes.string_at(sample_log.samples, sample_log.count * size_of(Sample))


def _shelve(buffer: Any, shelved: int, pages: bytes) -> int:
    """Over the oldest samples. Returns how many have been shelved in all."""
    shelves = np.frombuffer(buffer.samples, np.uint8).reshape(MOST_SAMPLES, -1)
    samples = np.frombuffer(pages, np.uint8).reshape(-1, size_of(Sample))
    shelves[np.arange(shelved, shelved + len(samples)) % MOST_SAMPLES] = samples
    buffer.count = min(shelved + len(samples), MOST_SAMPLES)
    return shelved + len(samples)
