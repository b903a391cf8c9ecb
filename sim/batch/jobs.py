"""The unit of work of every study: some arms, played on the same indices."""

import functools
import threading
import time
from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from sim.ai.learned.policy import learner_in
from sim.ai.players import Entry, sides_of
from sim.batch.fingerprints import digest, entry_fingerprint
from sim.batch.game_loop import FIRST_METRIC, OUTCOME, TURNS, Log, Match, measures_of
from sim.contract.game import GameType
from sim.stats.changes import Games, first_changes
from sim.stats.totals import JobTotals, Tally, Totals


@dataclass(frozen=True, eq=False)
class Arm:
    """One side of a comparison. It has several entries to pool decks or opponents."""

    entries: tuple[Entry, ...]
    label: str | None = None  # without one its games are a search's, and get no per-game rows
    counts_cards: bool = False

    @property
    def game(self) -> GameType:
        return self.entries[0].setup.game

    @property
    def games_an_index(self) -> int:
        return len(self.entries) * self.game.seats

    @property
    def luck(self) -> float:
        """Of adapting its players, as `Tally.luck`."""
        learners = (learner_in(p.policy) for entry in self.entries for _, p in sides_of(entry))
        adapted = (each for each in learners if each and each.model.is_adapted)
        return max((1 / each.adaptation.luck for each in adapted), default=0.0)

    def indices_for(self, games: int) -> int:
        """The fewest that give this many games."""
        return -(-games // self.games_an_index)

    @functools.cached_property
    def matches(self) -> list[Match]:
        return [Match(*entry, counts_cards=self.counts_cards) for entry in self.entries]

    @functools.cached_property
    def fingerprints(self) -> list[str]:
        return [entry_fingerprint(entry) for entry in self.entries]


class Job(NamedTuple):
    arms: tuple[Arm, ...]
    indices: range

    @property
    def games_an_index(self) -> int:
        return sum(arm.games_an_index for arm in self.arms)

    def key(self, seed: int) -> str:
        """The same for any job whose totals over an index are the same."""
        arms = [(arm.fingerprints, arm.counts_cards) for arm in self.arms]
        return digest([seed, list(self.arms[0].game.metrics), arms])


class Block(NamedTuple):
    """Some consecutive indices of a job, played."""

    indices: range
    totals: JobTotals
    seconds: float = 0.0
    logs: Sequence[Sequence[Log]] = ()  # if asked for: for each entry in turn, by its seat


def play_block(
    arms: Sequence[Sequence[Match]],
    seed: int,
    indices: range,
    keeps_logs: bool,
    stop: threading.Event | None = None,
) -> Block:
    began = time.perf_counter()
    tallies, observed, kept = [], [], []
    games: list[list[Games]] = []
    for matches in arms:
        tally, values, outcomes = Tally(), [], []
        for match in matches:
            if stop and stop.is_set():
                raise CancelledError
            played, logs = match.play_logged(seed, indices.start, len(indices))
            tally += played
            values += [_both_sides(match.setup.game, log, seat) for seat, log in enumerate(logs)]
            outcomes += [log[:, OUTCOME] for log in logs]
            kept += [logs] * keeps_logs
        tallies.append(tally)
        observed.append(np.sum(values, axis=0))
        own_side = slice(len(matches[0].setup.game.all_metrics()))
        games.append([(end, each[:, own_side]) for end, each in zip(outcomes, values, strict=True)])
    totals = tuple(
        Totals(tally, len(indices), _sums(own), _sums(own * own), _sums(own * observed[0]))
        for tally, own in zip(tallies, observed, strict=True)
    )
    if len(games) == 2 and len(games[0]) == len(games[1]):
        changes = first_changes(indices.start, *games)
        totals = totals[0], replace(totals[1], compared=len(indices), changes=changes)
    return Block(indices, totals, time.perf_counter() - began, kept)


def metrics_in(game: GameType, log: Log, seat: int) -> Log:
    """A column for each of `all_metrics`."""
    first = FIRST_METRIC + seat * measures_of(game)
    has_won = log[:, OUTCOME] == 1 + seat
    return np.column_stack([has_won, log[:, TURNS], log[:, first : first + len(game.metrics)]])


def _both_sides(game: GameType, log: Log, seat: int) -> Log:
    return np.hstack([metrics_in(game, log, side) for side in (seat, 1 - seat)[: game.seats]])


def _sums(values: Log) -> tuple[int, ...]:
    return tuple(values.sum(axis=0).tolist())
