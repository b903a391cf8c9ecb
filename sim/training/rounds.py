"""The two halves of a round in the fit of a value function: playing games, and studying them."""

import ctypes
import threading
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.ai.network import Network
from sim.ai.network_files import rows_of
from sim.ai.samples import Sample, SampleLog
from sim.batch.defaults import MOST_GAMES
from sim.kernel.jit import compiled
from sim.kernel.structs import on_fresh_pages, size_of
from sim.training.optimiser import BATCH, Learner, LongBuffer, ShortBuffer, optimise
from sim.training.self_play import SelfPlay

GAMES_A_SITTING = 32


class Sitting(NamedTuple):
    wins: int  # of seat 0
    samples: bytes


class Table:
    """Plays sittings, on any thread."""

    def __init__(self, seed: int) -> None:
        self._seed, self._desk = seed, threading.local()

    def sit(self, trace: float, self_play: SelfPlay, number: int) -> Sitting:
        if not hasattr(self._desk, "logs"):
            self._desk.logs = [SampleLog() for _ in range(self_play.setup.game.seats)]
        logs = self._desk.logs
        first = MOST_GAMES + number * GAMES_A_SITTING  # beyond the games of any run
        wins = self_play.play(logs, trace, self._seed, range(first, first + GAMES_A_SITTING))
        pages = (ctypes.string_at(log.samples, log.count * size_of(Sample)) for log in logs)
        return Sitting(wins, b"".join(pages))


class Regimen(NamedTuple):
    buffer: type[LongBuffer | ShortBuffer]
    readings: float  # of each sample, on average
    averaged_steps: int


class Fit:
    """A copy of a network, and the latest samples for it to study."""

    def __init__(self, network: Network, regimen: Regimen) -> None:
        self._learner, self._buffer = on_fresh_pages(Learner), on_fresh_pages(regimen.buffer)
        self._optimise, self._regimen = compiled(optimise, Buffer=regimen.buffer), regimen
        rows_of(self._learner.network)[:] = self.rows[:] = rows_of(network)
        self._shelved = self._studied = 0

    @property
    def rows(self) -> NDArray[np.float32]:
        return rows_of(self._learner.average)

    def shelve(self, sittings: Iterable[Sitting]) -> None:
        """Over the oldest samples."""
        shelves = np.frombuffer(self._buffer.samples, np.uint8).reshape(-1, size_of(Sample))
        for sitting in sittings:
            samples = np.frombuffer(sitting.samples, np.uint8).reshape(-1, size_of(Sample))
            shelves[(self._shelved + np.arange(len(samples))) % len(shelves)] = samples
            self._shelved += len(samples)
        self._buffer.count = min(self._shelved, len(shelves))

    def study(self, rate: float) -> float:
        """For as long as the new samples warrant. Returns the root mean square error."""
        steps = int((self._shelved - self._studied) * self._regimen.readings / BATCH)
        self._studied, span = self._shelved, self._regimen.averaged_steps
        return float(self._optimise(self._learner, self._buffer, steps, rate, span) ** 0.5)
