"""Plays blocks on the workers of a Dask cluster, which plays a lost worker's blocks again."""

import functools
import importlib.metadata
import logging
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any

from sim.base.errors import InputError
from sim.base.names import shorten
from sim.base.version import DISTRIBUTION, own_version
from sim.batch.job_description import Packer, play_description, refusal
from sim.batch.jobs import Block, Job
from sim.batch.subprocess_block import play_apart
from sim.batch.threads import Submit

log = logging.getLogger(__name__)
CONNECT_SECONDS = 10
WAIT_SECONDS = 60  # for a new worker, once the last is lost
_MOST_LOSSES = 25  # times that Dask gives one block up while no other is finished
_COUNT_SECONDS = 2.0  # between looks at how many workers there are
_GOES_ON = "With --out, the same command goes on where it stopped."
Play = Callable[[], Block]


class Cluster:
    block_seconds = 0.5

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                'a scheduler needs Dask. In a clone of Talus, run: pip install ".[cluster]"'
            ) from None
        self._place = f"scheduler {shorten(address)}"
        self._given_up = distributed.KilledWorker
        try:
            # A client that is given no real address hangs as it closes.
            distributed.comm.get_address_host_port(address, strict=False)
            self._client = distributed.Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, NotImplementedError) as error:
            raise InputError(
                f"{self._place}: cannot reach it ({shorten(error)}). Give the address that "
                "`dask scheduler` prints, such as tcp://HOST:8786."
            ) from None
        self._packer = Packer()
        self._running: set[Any] = set()
        self._slots, self._counted_at = -1, -_COUNT_SECONDS
        self._staffed_at: float | None = None  # when it was last seen to have a worker
        self._finished = 0
        try:
            self._check_versions()
        except BaseException:
            self.close()
            raise

    def _check_versions(self) -> None:
        """A worker that joins later checks for itself, at its first block."""
        found = self._client.run(importlib.metadata.version, DISTRIBUTION, on_error="return")
        for worker, theirs in found.items():
            # An error of the connection says nothing of the version.
            if theirs != own_version() and not isinstance(theirs, OSError):
                raise refusal(f"the worker {worker}", theirs, own_version())

    @property
    def slots(self) -> int:
        if time.monotonic() - self._counted_at > _COUNT_SECONDS:
            slots = sum(self._ask(self._client.nthreads).values())
            self._heed(slots)
            self._slots, self._counted_at = slots, time.monotonic()
        return max(self._slots, 1)

    def _heed(self, slots: int) -> None:
        """The first worker may take any time to come, as it does from a queue."""
        if slots or self._slots > 0:
            self._staffed_at = time.monotonic()
        if not slots and self._slots:
            limit = "" if self._staffed_at is None else f" up to {WAIT_SECONDS} s"
            log.warning(f"The {self._place} has no workers. Waiting{limit} for one.")
        if self._staffed_at is not None and time.monotonic() - self._staffed_at > WAIT_SECONDS:
            raise InputError(
                f"{self._place}: no worker is left. Their logs tell why; a policy that exits or "
                f"crashes ends its worker. Start them again. {_GOES_ON}"
            )

    def prepare(self, job: Job, seed: int, keeps_logs: bool) -> Submit:
        description = self._packer.pack(job)

        def submit(indices: range) -> Future[Block]:
            ours: Future[Block] = Future()
            play = functools.partial(
                play_description, own_version(), description, seed, indices, keeps_logs
            )
            self._send(play, ours, 0)
            return ours

        return submit

    def _send(self, play: Play, ours: Future[Block], losses: int) -> None:
        """A block that has lost workers may be what ended them, so it is then played apart."""
        if losses > _MOST_LOSSES:
            raise InputError(
                f"{self._place}: its workers keep ending before they finish any game. "
                f"Their logs tell why. {_GOES_ON}"
            )
        # A task without arguments, since Dask would search those for other tasks.
        task, finished = functools.partial(play_apart, play) if losses else play, self._finished
        theirs = self._ask(self._client.submit, task, pure=False)
        self._running.add(theirs)  # Dask forgets a task that nobody holds

        def fetch(_: object) -> None:
            try:
                if theirs.status == "error" and isinstance(
                    self._ask(theirs.exception), self._given_up
                ):
                    self._send(play, ours, losses + 1 if finished == self._finished else 1)
                else:
                    ours.set_result(self._ask(theirs.result))
                    self._finished += 1
            except BaseException as error:
                ours.set_exception(error)
            self._running.discard(theirs)

        theirs.add_done_callback(fetch)

    def _ask(self, call: Any, *arguments: Any, **keywords: Any) -> Any:
        try:
            return call(*arguments, **keywords)
        except Exception as error:
            is_lost = isinstance(error, (CancelledError, OSError))
            if isinstance(error, InputError) or (self._client.status == "running" and not is_lost):
                raise
            raise InputError(
                f"{self._place}: the cluster failed ({shorten(error) or 'no answer'}). Start it "
                f"again. {_GOES_ON}"
            ) from None

    def close(self) -> None:
        self._client.close(timeout=CONNECT_SECONDS)
