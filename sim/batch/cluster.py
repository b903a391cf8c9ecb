"""Plays blocks on the workers of a Dask cluster, which plays a lost worker's blocks again."""

import importlib.metadata
import logging
import time
from concurrent.futures import CancelledError, Future
from typing import Any

from sim.batch.jobs import Block, Job
from sim.batch.parcels import DISTRIBUTION, Packer, own_version, play_parcel, refusal
from sim.batch.threads import Submit
from sim.core.errors import InputError
from sim.core.names import shorten

log = logging.getLogger(__name__)
CONNECT_SECONDS = 10
_COUNT_SECONDS = 2.0  # between looks at how many workers there are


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
        self._losses = CancelledError, OSError, distributed.KilledWorker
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
            if not slots and self._slots:
                log.warning(f"The {self._place} has no workers. Waiting for one.")
            self._slots, self._counted_at = slots, time.monotonic()
        return max(self._slots, 1)

    def prepare(self, job: Job, seed: int, keeps_logs: bool) -> Submit:
        parcel = _Sealed(self._packer.pack(job))

        def submit(indices: range) -> Future[Block]:
            ours: Future[Block] = Future()
            theirs = self._ask(self._client.submit, parcel, seed, indices, keeps_logs, pure=False)
            self._running.add(theirs)  # Dask forgets a task that nobody holds
            theirs.add_done_callback(lambda _: self._fetch(theirs, ours))
            return ours

        return submit

    def _fetch(self, theirs: Any, ours: Future[Block]) -> None:
        try:
            ours.set_result(theirs.result())
        except BaseException as error:
            ours.set_exception(error)
        self._running.discard(theirs)

    def result(self, future: Future[Block]) -> Block:
        block: Block = self._ask(future.result)
        return block

    def _ask(self, call: Any, *arguments: Any, **keywords: Any) -> Any:
        try:
            return call(*arguments, **keywords)
        except InputError:
            raise
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, self._losses):
                raise
            raise InputError(
                f"{self._place}: the cluster failed ({shorten(error) or 'no answer'}). Start it "
                "again. With --out, the same command goes on where it stopped."
            ) from None

    def close(self) -> None:
        self._client.close(timeout=CONNECT_SECONDS)


class _Sealed:
    """A task that holds its parcel, which Dask would otherwise search for other tasks."""

    __name__ = "talus"

    def __init__(self, parcel: Any) -> None:
        self._version, self._parcel = own_version(), parcel

    def __call__(self, seed: int, indices: range, keeps_logs: bool) -> Block:
        return play_parcel(self._version, self._parcel, seed, indices, keeps_logs)
