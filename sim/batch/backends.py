"""Chooses where games are played."""

import contextlib

from sim.batch.defaults import Count, thread_count
from sim.batch.threads import Backend, Threads


def backend_for(threads: Count | None, scheduler: str | None) -> contextlib.closing[Backend]:
    """A cluster's workers have their own numbers of threads."""
    count = thread_count(threads)
    if scheduler is None:
        return contextlib.closing(Threads(count))
    from sim.batch.cluster import Cluster

    return contextlib.closing(Cluster(scheduler))
