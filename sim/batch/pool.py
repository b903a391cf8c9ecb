"""Spreads the games of several matches over threads, in chunks short enough to stop between."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import NamedTuple

from sim.batch.chunks import Match
from sim.batch.tallies import Tally

CHUNK_SECONDS = 0.1
_FIRST_CHUNK = 1  # a slow policy takes a second for one game
_GROWTH = 8


class Job(NamedTuple):
    match: Match
    games: range  # their indices


@dataclass
class _Progress:
    job: Job
    chunk_size: int = _FIRST_CHUNK
    issued: int = 0
    running: deque[Future[Tally]] = field(default_factory=deque)

    def play(self, seed: int, games: range) -> Tally:
        began = time.perf_counter()
        tally = self.job.match.play(seed, games.start, len(games))
        fitting = len(games) * CHUNK_SECONDS / max(time.perf_counter() - began, 1e-9)
        self.chunk_size = max(1, int(min(fitting, self.chunk_size * _GROWTH)))
        return tally


def play_chunks(jobs: Sequence[Job], seed: int, threads: int) -> Iterator[tuple[int, Tally]]:
    """Yield (index of the job, tally of a chunk) until all the games are played.

    The jobs advance together, and each one's chunks come in order. So wherever the caller stops,
    it holds the first games of every job, with no bias towards short games.
    """
    rows = [_Progress(job) for job in jobs]
    busy: set[Future[Tally]] = set()
    pool = ThreadPoolExecutor(threads)
    try:
        while True:
            unfinished = [row for row in rows if row.issued < len(row.job.games)]
            if unfinished and len(busy) < 2 * threads:
                row = min(unfinished, key=lambda row: row.issued / len(row.job.games))
                games = row.job.games[row.issued : row.issued + row.chunk_size]
                row.running.append(pool.submit(row.play, seed, games))
                row.issued += len(games)
                busy.add(row.running[-1])
                continue
            if not busy:
                return
            busy = wait(busy, return_when=FIRST_COMPLETED).not_done
            for index, row in enumerate(rows):
                while row.running and row.running[0] not in busy:
                    yield index, row.running.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def play_all(jobs: Sequence[Job], seed: int, threads: int) -> list[Tally]:
    totals = [Tally() for _ in jobs]
    for index, tally in play_chunks(jobs, seed, threads):
        totals[index] += tally
    return totals
