"""Cuts jobs into blocks, and gets each from the store or has a backend play it."""

import contextlib
import math
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from sim.ai.players import sides_of
from sim.base import interrupts
from sim.base.cores import available_cores
from sim.batch.fingerprints import digest
from sim.batch.jobs import Block, Job
from sim.batch.ranges import without
from sim.batch.store import Store
from sim.batch.threads import Backend, Submit, Threads
from sim.stats.totals import JobTotals, Totals, added

if TYPE_CHECKING:
    from sim.batch.per_game import GameRows

OnProgress = Callable[[int, int], object]  # (games so far, games expected in all)
Answer = TypeVar("Answer")

_GROWTH = 8
_MOST_GAMES_A_BLOCK = 65_536
_SECONDS_A_SEATING = 0.01  # at least, since each costs a copy of its record and memories
_SECONDS_UNWATCHED = 2.0  # a cluster may gain or lose slots meanwhile
_BLOCKS_AHEAD = 2  # for each slot
_BLOCKS_WAITING = 16  # likewise, finished or not, behind one that is late


class Stopped(KeyboardInterrupt):
    """Ctrl-C, with the totals of the blocks that were finished."""

    def __init__(self, totals: list[JobTotals]) -> None:
        super().__init__()
        self.totals = totals


@dataclass
class _Work:
    """What is left of one job."""

    job: Job
    key: str
    keeps_logs: bool
    left: deque[tuple[range, bool]]  # and whether its totals are wanted, or only its rows
    players: tuple[str, ...]
    block_size: int = 0
    issued: int = 0
    submit: Submit | None = None
    running: deque[tuple[Future[Block], bool]] = field(default_factory=deque)

    def take(self, count: int) -> tuple[range, bool]:
        span, counts = self.left.popleft()
        if span[count:]:
            self.left.appendleft((span[count:], counts))
        self.issued += len(span[:count])
        return span[:count], counts


class Runner:
    """Totals depend on the jobs and the seed alone: not on the backend, the store or the blocks."""

    def __init__(
        self,
        backend: Backend,
        seed: int,
        on_progress: OnProgress | None = None,
        store: Store | None = None,
        rows: "GameRows | None" = None,
    ) -> None:
        self.seed = seed
        self.games = 0  # answered so far, by the store too
        self.expected = 0  # a study's estimate of where `games` will end
        self._backend, self._on_progress = backend, on_progress
        self._store, self._rows = store, rows
        self._game_seconds: dict[tuple[str, ...], float] = {}  # by the players

    def play(self, jobs: Sequence[Job]) -> list[JobTotals]:
        totals = [(Totals(),) * len(job.arms) for job in jobs]
        end = self.games + sum(len(job.indices) * job.games_an_index for job in jobs)
        try:
            with interrupts.heeded(), contextlib.closing(self._blocks(jobs)) as blocks:
                for place, block in blocks:
                    totals[place] = added(totals[place], block.totals)
                    self.games += len(block.indices) * jobs[place].games_an_index
                    if self._on_progress:
                        self._on_progress(self.games, max(end, self.expected))
                    if interrupts.is_pressed():  # Python drops what is raised in a finalizer
                        raise KeyboardInterrupt
        except KeyboardInterrupt:
            raise Stopped(totals) from None
        return totals

    @property
    def threads(self) -> int:
        """For work that stays on this machine."""
        return self._backend.slots if isinstance(self._backend, Threads) else available_cores()

    def count(self, games: int) -> None:
        """Games that were played in training."""
        self.games += games
        if self._on_progress:
            self._on_progress(self.games, max(self.games, self.expected))

    def save(self) -> None:
        """Write down all that is finished."""
        if self._store:
            self._store.flush()
        if self._rows:
            self._rows.flush()

    def remembered(self, question: object, work: Callable[[], Answer]) -> Answer:
        """Once `work` is done the store keeps its answer, as JSON, in place of its many blocks."""
        if self._store is None:
            return work()
        key = digest([self.seed, question])
        before = self.games
        note: Any = self._store.note(key)
        if note is None:
            with self._store.watching() as keys:
                note = {"answer": work(), "games": self.games - before}
            self._store.replace_by_note(keys, key, note)
        self.games = before + note["games"]
        return note["answer"]  # type: ignore[no-any-return]

    def _blocks(self, jobs: Sequence[Job]) -> Generator[tuple[int, Block], None, None]:
        """Yield (the job's place, a block) until every index is counted once.

        The jobs advance together, and each one's blocks come in order. So wherever the caller
        stops, it holds the first games of every job, with no bias towards short games.
        """
        works = []
        for place, job in enumerate(jobs):
            key = job.key(self.seed) if self._store else ""
            stored = self._store.within(key, job.indices) if self._store else []
            yield from ((place, block) for block in stored)
            works.append(self._work_for(job, key, [block.indices for block in stored]))
        for place, block, counts in self._played(works):
            work = works[place]
            with interrupts.held():
                if self._rows and work.keeps_logs:
                    self._rows.add(work.job, block)
                if counts and self._store:
                    self._store.add(work.key, block, block.indices.stop == work.job.indices.stop)
            if counts:
                yield place, block
        if self._store:
            with interrupts.held():
                self._store.flush()

    def _work_for(self, job: Job, key: str, stored: list[range]) -> _Work:
        gaps = without(job.indices, stored)
        unwritten = self._rows.missing(job) if self._rows else []
        again = [part for span in unwritten for part in without(span, gaps)]
        left = deque([(span, False) for span in again] + [(span, True) for span in gaps])
        sides = (side for arm in job.arms for side in sides_of(arm.entries[0]))
        players = tuple(sorted({player.name for _, player in sides}))
        return _Work(job, key, bool(unwritten), left, players)

    def _played(self, works: list[_Work]) -> Iterator[tuple[int, Block, bool]]:
        busy: set[Future[Block]] = set()
        waiting = 0
        while True:
            slots = self._backend.slots
            unfinished = [work for work in works if work.left]
            if (
                unfinished
                and len(busy) < _BLOCKS_AHEAD * slots
                and waiting < _BLOCKS_WAITING * slots
            ):
                work = min(unfinished, key=lambda work: work.issued / len(work.job.indices))
                busy.add(self._issue(work, slots / len(works)))
                waiting += 1
                continue
            if not busy:
                return
            busy = wait(busy, _SECONDS_UNWATCHED, FIRST_COMPLETED).not_done
            for place, work in enumerate(works):
                while work.running and work.running[0][0] not in busy:
                    future, counts = work.running.popleft()
                    block = future.result()
                    waiting -= 1
                    games = len(block.indices) * work.job.games_an_index
                    self._game_seconds[work.players] = max(block.seconds, 1e-9) / games
                    work.block_size = min(self._fitting(work), len(block.indices) * _GROWTH)
                    yield place, block, counts

    def _issue(self, work: _Work, slots: float) -> Future[Block]:
        """`slots` is its share of them, which a short job must still fill."""
        work.submit = work.submit or self._backend.prepare(work.job, self.seed, work.keeps_logs)
        share = math.ceil(len(work.job.indices) / slots)
        indices, counts = work.take(min(work.block_size or self._fitting(work), share))
        work.running.append((work.submit(indices), counts))
        return work.running[-1][0]

    def _fitting(self, work: _Work) -> int:
        """The indices of one block. Untimed players get one, as they may need seconds for it."""
        games = work.job.games_an_index
        seconds = max(self._backend.block_seconds, games * _SECONDS_A_SEATING)
        fitting = seconds / self._game_seconds.get(work.players, math.inf)
        return max(int(min(fitting, _MOST_GAMES_A_BLOCK)) // games, 1)
