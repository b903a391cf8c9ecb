"""Totals over games."""

import math
import operator
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from sim.stats.changes import Changes, earliest

MOST_OUTCOMES = 16
PROGRESS_UNIT = 1_000_000  # whole numbers add up the same in any order
WIN, LOSS, NEITHER = RESULTS = range(3)
GROUPS = 100  # of seeds, by index: enough to resample, and memory does not grow with the games
_FOR_THE_OTHER = [LOSS, WIN, NEITHER]
_PAIRS_SHAPE = GROUPS, len(RESULTS), len(RESULTS)
Counts = tuple[tuple[int, int, int], ...]  # (kind, value, games), sorted, and none of 0 games


def _sums(some: tuple[int, ...], more: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(operator.add, some, more)) if some and more else some or more


def _merged(counts: Iterable[tuple[int, int, int]]) -> Counts:
    totals: dict[tuple[int, int], int] = {}
    for kind, value, games in counts:
        totals[kind, value] = totals.get((kind, value), 0) + games
    return tuple((*key, totals[key]) for key in sorted(totals))


def count_values(kinds: NDArray[np.int64] | int, values: NDArray[np.int64]) -> Counts:
    """Both are small, and never negative."""
    span = int(values.max(initial=0)) + 1
    games = np.bincount(kinds * span + values)
    return tuple((*divmod(key, span), int(games[key])) for key in np.flatnonzero(games).tolist())


@dataclass(frozen=True)
class Tally:
    """Immutable, so that Ctrl-C cannot leave one half added."""

    games: int = 0
    turns: int = 0
    decisions: int = 0
    progress: int = 0
    outcomes: tuple[int, ...] = (0,) * MOST_OUTCOMES
    card_counts: tuple[int, ...] = ()
    by_turn: Counts = ()  # of each outcome
    by_circumstance: Counts = ()  # of each of the game's circumstances, by its code
    # With two seats only.
    second_card_counts: tuple[int, ...] = ()
    flat_pairs: tuple[int, ...] = ()
    luck: float = 0.0  # the variance that training the players added, over that of one game

    @property
    def widening(self) -> float:
        """Of an interval, for that luck. More games do not average it away."""
        return math.sqrt(1 + self.luck * self.games)

    @property
    def wins(self) -> int:
        return self.outcomes[WIN]

    @property
    def pairs(self) -> NDArray[np.int64]:
        """Seeds by group, by the result when playing first, and by that when playing second."""
        return np.array(self.flat_pairs, np.int64).reshape(_PAIRS_SHAPE)

    def __add__(self, more: "Tally") -> "Tally":
        return Tally(
            self.games + more.games,
            self.turns + more.turns,
            self.decisions + more.decisions,
            self.progress + more.progress,
            _sums(self.outcomes, more.outcomes),
            _sums(self.card_counts, more.card_counts),
            _merged(self.by_turn + more.by_turn),
            _merged(self.by_circumstance + more.by_circumstance),
            _sums(self.second_card_counts, more.second_card_counts),
            _sums(self.flat_pairs, more.flat_pairs),
            max(self.luck, more.luck),
        )

    def for_opponent(self) -> "Tally":
        """The same games from the other side."""
        wins, losses, *others = self.outcomes
        pairs = self.flat_pairs
        if pairs:
            turned = self.pairs[:, _FOR_THE_OTHER][:, :, _FOR_THE_OTHER].transpose(0, 2, 1)
            pairs = tuple(turned.ravel().tolist())
        return replace(
            self,
            progress=self.games * PROGRESS_UNIT - self.progress,
            outcomes=(losses, wins, *others),
            by_turn=_merged(
                (_FOR_THE_OTHER[outcome] if outcome < NEITHER else outcome, turn, games)
                for outcome, turn, games in self.by_turn
            ),
            card_counts=self.second_card_counts,
            second_card_counts=self.card_counts,
            flat_pairs=pairs,
        )


@dataclass(frozen=True)
class Totals:
    """Of one arm. An observation is one index: a metric summed over all the arm's games of it.

    Each tuple has a number for every metric; with two seats, those of the other side follow.
    """

    tally: Tally = Tally()
    indices: int = 0
    sums: tuple[int, ...] = ()
    squares: tuple[int, ...] = ()
    products: tuple[int, ...] = ()  # with the first arm of its job
    # Of the second of two arms, against the first. A stored block may have been compared nowhere.
    compared: int = 0  # indices
    changes: Changes = ()

    def __add__(self, more: "Totals") -> "Totals":
        return Totals(
            self.tally + more.tally,
            self.indices + more.indices,
            _sums(self.sums, more.sums),
            _sums(self.squares, more.squares),
            _sums(self.products, more.products),
            self.compared + more.compared,
            earliest(self.changes + more.changes),
        )

    def for_opponent(self) -> "Totals":
        half = len(self.sums) // 2
        sums, squares, products = (
            each[half:] + each[:half] for each in (self.sums, self.squares, self.products)
        )
        return Totals(self.tally.for_opponent(), self.indices, sums, squares, products)


JobTotals = tuple[Totals, ...]  # for each arm


def added(some: JobTotals, more: JobTotals) -> JobTotals:
    return tuple(own + other for own, other in zip(some, more, strict=True))


def count_pairs(
    first_index: int, own_start: NDArray[np.int64], other_start: NDArray[np.int64]
) -> tuple[int, ...]:
    """From the outcomes of the same seeds with either side starting, as its starter had them."""
    own, other = (np.minimum(outcomes - 1, NEITHER) for outcomes in (own_start, other_start))
    pairs = np.zeros(_PAIRS_SHAPE, np.int64)
    groups = (first_index + np.arange(len(own))) % GROUPS
    np.add.at(pairs, (groups, own, np.array(_FOR_THE_OTHER)[other]), 1)
    return tuple(pairs.ravel().tolist())
