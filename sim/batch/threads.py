"""Plays blocks on this machine. Compiled games release the GIL, so threads use every core."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from sim.batch.jobs import Block, Job, play_block

Submit = Callable[[range], Future[Block]]


class Backend(Protocol):
    block_seconds: float  # how long a block should take

    @property
    def slots(self) -> int:
        """The blocks that it plays at once."""

    def prepare(self, job: Job, seed: int, keeps_logs: bool) -> Submit: ...

    def close(self) -> None:
        """Without waiting for the blocks in play."""


class Threads:
    block_seconds = 0.1

    def __init__(self, count: int) -> None:
        self.slots = count
        self._pool = ThreadPoolExecutor(count)
        self._stop = threading.Event()

    def prepare(self, job: Job, seed: int, keeps_logs: bool) -> Submit:
        matches = [arm.matches for arm in job.arms]  # compiles here, where Ctrl-C is heard
        return lambda indices: self._pool.submit(
            play_block, matches, seed, indices, keeps_logs, self._stop
        )

    def close(self) -> None:
        self._stop.set()
        self._pool.shutdown(wait=False, cancel_futures=True)
