"""Spreads the games of several matches over threads, in chunks short enough to stop between."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from sim.batch.chunks import Match, Tally

CHUNK_SECONDS = 0.1
_FIRST_CHUNK = 8
_GROWTH = 8


@dataclass
class _Row:
    match: Match
    chunk_size: int = _FIRST_CHUNK
    issued: int = 0
    running: deque[Future[Tally]] = field(default_factory=deque)

    def play(self, seed: int, first: int, count: int) -> Tally:
        began = time.perf_counter()
        tally = self.match.play(seed, first, count)
        fitting = count * CHUNK_SECONDS / max(time.perf_counter() - began, 1e-9)
        self.chunk_size = max(1, int(min(fitting, self.chunk_size * _GROWTH)))
        return tally


def play_chunks(
    matches: Sequence[Match], seed: int, games: range, threads: int
) -> Iterator[tuple[int, Tally]]:
    """Yield (index of the match, tally of a chunk) until each match has played these games.

    The matches advance together, and each one's chunks come in order. So wherever the caller
    stops, it holds the first games of every match, with no bias towards short games.
    """
    rows = [_Row(match) for match in matches]
    busy: set[Future[Tally]] = set()
    pool = ThreadPoolExecutor(threads)
    try:
        while True:
            while len(busy) < 2 * threads:
                row = min(rows, key=lambda row: row.issued)
                count = min(row.chunk_size, len(games) - row.issued)
                if count == 0:
                    break
                row.running.append(pool.submit(row.play, seed, games[row.issued], count))
                row.issued += count
                busy.add(row.running[-1])
            if not busy:
                return
            busy = wait(busy, return_when=FIRST_COMPLETED).not_done
            for index, row in enumerate(rows):
                while row.running and row.running[0] not in busy:
                    yield index, row.running.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def play_all(matches: Sequence[Match], seed: int, games: range, threads: int) -> list[Tally]:
    totals = [Tally() for _ in matches]
    for index, tally in play_chunks(matches, seed, games, threads):
        totals[index] += tally
    return totals
