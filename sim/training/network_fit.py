"""Fits a policy's value function to its own play.

In each round the policy plays with the network as it stands, while the network studies the latest
rounds' positions. The result is the same on any number of threads.
"""

import ctypes
import functools
import mmap
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from sim.ai.network import FEATURES, Network
from sim.ai.network_files import rows_of
from sim.ai.samples import Lesson, Notebook
from sim.batch.defaults import MOST_GAMES
from sim.kernel.jit import compiled
from sim.kernel.simd import LANES
from sim.kernel.structs import aligned, size_of
from sim.training.optimiser import BATCH, MOST_LESSONS, Learner, Library, descend
from sim.training.self_play import Practice

_GAMES_A_SITTING = 32
_SITTINGS_A_ROUND = 128
GAMES_A_ROUND = _GAMES_A_SITTING * _SITTINGS_A_ROUND
_READINGS = 1.5  # of each lesson, on average
_AVERAGED_STEPS = 1500
_FIRST_ROW_SPREAD = 0.02


class Round(NamedTuple):
    games: int  # played so far
    error: float  # root mean square, against the targets
    wins: list[tuple[Practice, float]]  # of seat 0, as a share, at each sitting


class Pace(NamedTuple):
    rate: float  # the size of a step
    trace: float  # near 1 a lesson's target is the game's end, lower down the next lessons' views


def fresh_network(seed: int) -> Network:
    """It judges every position even."""
    network, random = aligned(Network), np.random.default_rng(seed)
    rows = rows_of(network)
    rows[:FEATURES] = random.normal(0, _FIRST_ROW_SPREAD, (FEATURES, LANES))
    rows[FEATURES : FEATURES + LANES] = random.normal(0, LANES**-0.5, (LANES, LANES))
    return network


def on_fresh_pages(kind: Any) -> Any:
    """Aligned, and taking memory only as it is filled."""
    return kind.from_buffer(mmap.mmap(-1, size_of(kind)))


def learn(
    network: Network,
    course: Sequence[Practice],
    games: int,
    paces: tuple[Pace, Pace],
    seed: int,
    threads: int,
) -> Iterator[Round]:
    """Improves `network`, which the course's policy reads, going from one pace to the other."""
    learner, library = on_fresh_pages(Learner), on_fresh_pages(Library)
    rows_of(learner.network)[:] = rows_of(learner.average)[:] = rows_of(network)
    random = np.random.default_rng(seed)
    desk = threading.local()

    def sit(trace: float, practice: Practice, number: int) -> tuple[int, list[bytes]]:
        if not hasattr(desk, "notebooks"):
            desk.notebooks = [Notebook() for _ in range(practice.setup.game.seats)]
        first = MOST_GAMES + number * _GAMES_A_SITTING  # beyond the games of any run
        wins = practice.play(desk.notebooks, trace, seed, range(first, first + _GAMES_A_SITTING))
        return wins, [_pages(book) for book in desk.notebooks]

    shelved = steps = 0
    with ThreadPoolExecutor(threads) as pool:
        for number, (rate, trace) in enumerate(
            np.geomspace(*paces, max(games // GAMES_A_ROUND, 1))
        ):
            study = pool.submit(compiled(descend), learner, library, steps, rate, _AVERAGED_STEPS)
            chosen = [course[n] for n in random.integers(len(course), size=_SITTINGS_A_ROUND)]
            numbers = range(number * len(chosen), (number + 1) * len(chosen))
            sittings = list(pool.map(functools.partial(sit, trace), chosen, numbers))
            error = study.result() ** 0.5
            rows_of(network)[:] = rows_of(learner.average)
            before = shelved
            for pages in (pages for _, books in sittings for pages in books):
                shelved = _shelve(library, shelved, pages)
            steps = int((shelved - before) * _READINGS / BATCH)
            shares = (wins / _GAMES_A_SITTING for wins, _ in sittings)
            yield Round((number + 1) * GAMES_A_ROUND, error, list(zip(chosen, shares, strict=True)))


def _pages(notebook: Any) -> bytes:
    return ctypes.string_at(notebook.lessons, notebook.count * size_of(Lesson))


def _shelve(library: Any, shelved: int, pages: bytes) -> int:
    """Over the oldest lessons. Returns how many have been shelved in all."""
    shelves = np.frombuffer(library.lessons, np.uint8).reshape(MOST_LESSONS, -1)
    lessons = np.frombuffer(pages, np.uint8).reshape(-1, size_of(Lesson))
    shelves[np.arange(shelved, shelved + len(lessons)) % MOST_LESSONS] = lessons
    library.count = min(shelved + len(lessons), MOST_LESSONS)
    return shelved + len(lessons)
