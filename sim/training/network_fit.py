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
from sim.training.optimiser import BATCH, Learner, LongBuffer, ShortBuffer, optimise
from sim.training.self_play import SelfPlay

GAMES_A_ROUND = 4096
_GAMES_A_SITTING = 32
_FIRST_ROW_SPREAD = 0.02


class Regimen(NamedTuple):
    """The defaults suit a training of hundreds of thousands of games."""

    games_a_round: int = GAMES_A_ROUND
    readings: float = 1.5  # of each sample, on average
    averaged_steps: int = 1500
    buffer: type[LongBuffer | ShortBuffer] = LongBuffer


_AT_LENGTH = Regimen()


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
    regimen: Regimen = _AT_LENGTH,
) -> Iterator[Round]:
    """Improves `network`, which the course's policy reads, going from one pace to the other."""
    learner, buffer = on_fresh_pages(Learner), on_fresh_pages(regimen.buffer)
    descend = compiled(optimise, Buffer=regimen.buffer)
    sittings_a_round = max(regimen.games_a_round // _GAMES_A_SITTING, 1)
    games_a_round = sittings_a_round * _GAMES_A_SITTING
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
            np.geomspace(*paces, max(games // games_a_round, 1))
        ):
            study = pool.submit(descend, learner, buffer, steps, rate, regimen.averaged_steps)
            chosen = [course[n] for n in random.integers(len(course), size=sittings_a_round)]
            numbers = range(number * len(chosen), (number + 1) * len(chosen))
            sittings = list(pool.map(functools.partial(sit, trace), chosen, numbers))
            error = study.result() ** 0.5
            rows_of(network)[:] = rows_of(learner.average)
            before = shelved
            for pages in (pages for _, books in sittings for pages in books):
                shelved = _shelve(buffer, shelved, pages)
            steps = int((shelved - before) * regimen.readings / BATCH)
            shares = (wins / _GAMES_A_SITTING for wins, _ in sittings)
            yield Round((number + 1) * games_a_round, error, list(zip(chosen, shares, strict=True)))


def _pages(sample_log: Any) -> bytes:
    return ctypes.string_at(sample_log.samples, sample_log.count * size_of(Sample))


def _shelve(buffer: Any, shelved: int, pages: bytes) -> int:
    """Over the oldest samples. Returns how many have been shelved in all."""
    shelves = np.frombuffer(buffer.samples, np.uint8).reshape(-1, size_of(Sample))
    samples = np.frombuffer(pages, np.uint8).reshape(-1, size_of(Sample))
    shelves[np.arange(shelved, shelved + len(samples)) % len(shelves)] = samples
    buffer.count = min(shelved + len(samples), len(shelves))
    return shelved + len(samples)
