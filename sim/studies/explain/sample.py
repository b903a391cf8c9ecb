"""Some games of one deck, turn by turn, and what is said of them."""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sim.ai.players import Entry
from sim.batch.courses import MOST_TURNS, gauges_of, play_courses
from sim.batch.jobs import Arm
from sim.batch.runner import Runner
from sim.findings.words import percent
from sim.stats.estimates import Estimate
from sim.stats.intervals import widened
from sim.stats.samples import Flags, Numbers, fitted_chances, log_odds, mean_of, share

PLAYER = "player"
_INDICES_AT_ONCE = 500  # the cards' counts take much room until they are arrays
FEWEST = 8  # games, for a mean that is worth telling


class Finding(NamedTuple):
    kind: str
    subject: str  # a few words, for a table
    text: str
    estimate: Estimate
    unit: str  # SHARE, POINTS, or words that follow a number
    watch: tuple[int, int]  # the entry's place in its arm, and the index that `replay` takes
    is_clear: bool = True


def likely(estimate: Estimate, form: str = ".1f") -> str:
    return f"(likely {estimate.low:{form}} to {estimate.high:{form}})"


def rate(estimate: Estimate) -> str:
    return f"{percent(estimate.value)} (likely {100 * estimate.low:.1f}-{estimate.high:.1%})"


def points(change: Estimate) -> str:
    value, low, high = (100 * each for each in change)
    return f"{value:+.1f} points (likely {low:+.1f} to {high:+.1f})"


def excludes_zero(estimate: Estimate) -> bool:
    return bool(estimate.low > 0 or estimate.high < 0)


class Sample:
    """Arrays with an item for each game."""

    def __init__(self, arm: Arm, indices: range, runner: Runner, is_rerolled: bool = False) -> None:
        self.arm, self.gauges = arm, gauges_of(arm.game)
        self.counts: dict[tuple[str, str], dict[str, Numbers]] = {}  # by side and card
        self.copies: dict[tuple[str, str], int] = {}
        seats, self._tables = arm.game.seats, []
        facts: list[tuple[int, int, int, int]] = []
        games = len(indices) * arm.games_an_index
        for place, entry, part in self._parts(indices):
            courses = play_courses(entry, part, runner, is_rerolled)
            for number, course in enumerate(courses, start=part.start * seats):
                for row in course.cards:
                    self._count(row, len(facts), games)
                facts.append((place, number, course.outcome, course.turns))
                self._tables.append(course.table)
        self.entries, self.numbers, self.outcomes, self.turns = np.array(facts).T
        self.deals = self.numbers // seats - indices.start
        self.wins: Flags = self.outcomes == 0
        self.every: Flags = np.ones(games, bool)

    def _parts(self, indices: range) -> Iterator[tuple[int, Entry, range]]:
        for place, entry in enumerate(self.arm.entries):
            for first in range(0, len(indices), _INDICES_AT_ONCE):
                yield place, entry, indices[first : first + _INDICES_AT_ONCE]

    def _count(self, row: dict[str, object], game: int, games: int) -> None:
        key = str(row.get("side", PLAYER)), str(row.get("card", ""))
        if key[0] != PLAYER and self.arm.entries[1:]:  # each opponent has other cards
            return
        columns = self.counts.setdefault(key, {})
        for name, count in row.items():
            if name == "copies" and isinstance(count, int):
                self.copies[key] = count
            elif isinstance(count, int):
                if name not in columns:
                    columns[name] = np.zeros(games)
                columns[name][game] += count

    def with_luck(self, estimate: Estimate, least: float = 0.0) -> Estimate:
        """Widened for the luck of adapting its players."""
        factor = math.sqrt(1 + self.arm.luck * len(self.wins))
        return Estimate(estimate.value, *widened(estimate.value, estimate[1:], factor, least))

    @property
    def win_rate(self) -> Estimate:
        return self.with_luck(share(self.wins, self.every, self.deals))

    @property
    def middle(self) -> int:
        """The turn half-way through a game of the usual length."""
        return min(max(math.ceil(np.median(self.turns) / 2), 1), self.table.shape[1] - 1)

    @functools.cached_property
    def table(self) -> Numbers:
        """By game, turn and column. A turn without a choice repeats the one before."""
        turns = min(max(int(self.turns.max()), 1) + 1, MOST_TURNS)
        table = np.full((len(self.wins), turns, 1 + len(self.gauges)), np.nan)
        for game, own in enumerate(self._tables):
            table[game, : len(own)] = own
        for turn in range(1, turns):
            table[:, turn] = np.where(np.isnan(table[:, turn]), table[:, turn - 1], table[:, turn])
        return table

    def going(self, turn: int) -> Flags:
        return np.asarray(self.turns >= turn)

    def gauge(self, name: str, turn: int) -> tuple[Numbers, Flags]:
        """Its values, and the games that have one on that turn."""
        values = self.table[:, turn, 1 + list(self.gauges).index(name)]
        return np.nan_to_num(values), self.going(turn) & ~np.isnan(values)

    def mean(self, values: Numbers, among: Flags, comparisons: int = 1) -> Estimate:
        return mean_of(values[among], self.deals[among], comparisons)

    @functools.cached_property
    def chances(self) -> Numbers:
        """By game and turn: the judge's value and the gauges, fitted to how these games ended."""
        chances = np.repeat(self.wins[:, None].astype(float), self.table.shape[1], axis=1)
        for turn in range(chances.shape[1]):
            if (going := self.going(turn)).any():
                features = self.table[going, turn]
                features[:, 0] = log_odds(features[:, 0])
                known = ~np.isnan(features)
                usual = np.nansum(features, axis=0) / np.maximum(known.sum(axis=0), 1)
                features = np.where(known, features, usual)
                chances[going, turn] = fitted_chances(features, self.wins[going], self.deals[going])
        return chances

    def watch(self, among: Flags, most: Numbers | None = None) -> tuple[int, int]:
        """The first of those games, or the one with the `most`. Failing any, the very first."""
        game = int(np.argmax(among if most is None else np.where(among, most, -np.inf)))
        return int(self.entries[game]), int(self.numbers[game])
