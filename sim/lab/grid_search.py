"""Searches the settings of some knobs, nearest first, for one that reaches a target."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from sim.base.errors import InputError
from sim.base.knobs import Value
from sim.batch.defaults import ASIDE
from sim.batch.jobs import Arm
from sim.lab.aims import Aim
from sim.lab.arms import with_knobs
from sim.lab.lab import Lab
from sim.stats.estimates import WINS_PLACE, level, mean
from sim.stats.totals import Totals

Point = tuple[Value, ...]  # a value for each knob
_SAMPLES = 24
_BEAM = 8  # the points of one distance that the search goes on from
_STAGES = (16, 4, 1)  # a point that may be on target plays these fractions of its games in turn
_FEWEST_GAMES = 50
_FINALISTS = 4
_DOUBT = 1.5  # times the 95% interval, before a point is dropped


class Found(NamedTuple):
    changes: dict[str, Value]
    steps: int
    is_on_target: bool
    is_exhaustive: bool  # the budget did not end the search
    is_sure: bool = True  # every other point that it played is clearly off target


class Axis(NamedTuple):
    start: Value
    values: Sequence[Value]

    def further(self, value: Value) -> list[Value]:
        """The values one step further from the start. Any word is one step away."""
        every = list(dict.fromkeys([*self.values, self.start]))
        if not any(type(each) is int for each in every):
            return [each for each in every if each != value] if value == self.start else []
        # A number's word, such as `any`, stands above all numbers.
        line = sorted(every, key=lambda each: each if type(each) is int else float("inf"))
        place, origin = line.index(value), line.index(self.start)
        steps = [n for n in (place - 1, place + 1) if abs(n - origin) > abs(place - origin)]
        return [line[n] for n in steps if 0 <= n < len(line)]


class GridSearch:
    """What one target's search has played serves the next target's too."""

    def __init__(self, lab: Lab, arm: Arm, axes: Mapping[str, Axis], games: int) -> None:
        self._lab, self._arm, self._axes = lab, arm, axes
        self._metric = lab.terms.metric_place
        self._start = tuple(axis.start for axis in axes.values())
        sizes = (max(games // part, min(games, _FEWEST_GAMES)) for part in _STAGES)
        self._stages = sorted({arm.indices_for(size) for size in sizes})
        self._played: dict[Point, Totals] = {}
        self._unplayable: set[Point] = set()
        self._left, self._aim = 0, Aim(0, 0)
        self._is_cut_short = False
        self._tuned = lab.tuner([arm, *self._samples(axes)])

    def _samples(self, axes: Mapping[str, Axis]) -> Iterator[Arm]:
        """Points at random, for the player to adapt to."""
        chance = Random(0)
        points = (tuple(chance.choice(a.values) for a in axes.values()) for _ in range(_SAMPLES))
        for point in dict.fromkeys(points):
            with contextlib.suppress(InputError):  # knobs that clash
                yield with_knobs(self._arm, dict(zip(axes, point, strict=True)))

    def search(self, aim: Aim, budget: int) -> Found:
        self._aim, (target, tolerance, _) = aim, aim
        self._left, self._is_cut_short = budget, False
        steps_to: dict[Point, int] = {}
        shell, steps = [self._start], 0
        while shell and not self._is_cut_short:
            hits = self._race(shell, target, tolerance)
            shell = sorted((p for p in shell if p in self._played), key=self._miss(target))
            steps_to |= dict.fromkeys(shell, steps)
            if hits:
                return Found(self.changes(min(hits, key=self._miss(target))), steps, True, True)
            shell = list(dict.fromkeys(n for p in shell[:_BEAM] for n in self._further(p)))
            steps += 1
        is_exhaustive = not self._is_cut_short
        # The nearest may owe its place to the luck of few games, so the best few play them all.
        few = sorted(steps_to, key=self._miss(target))[:_FINALISTS]
        for begin, end in pairwise(self._stages):
            self._play([point for point in few if self._indices(point) == begin], begin, end)
        nearest = min(few, key=self._miss(target), default=self._start)
        others = (
            level(self._played[p], self._metric)
            for p in steps_to
            if p != nearest and not self._excess(p)
        )
        is_sure = all(e.high < target - tolerance or e.low > target + tolerance for e in others)
        return Found(self.changes(nearest), steps_to.get(nearest, 0), False, is_exhaustive, is_sure)

    def changes(self, point: Point) -> dict[str, Value]:
        named = zip(self._axes, point, self._start, strict=True)
        return {name: value for name, value, start in named if value != start}

    def _further(self, point: Point) -> Iterator[Point]:
        for n, axis in enumerate(self._axes.values()):
            for value in axis.further(point[n]):
                yield *point[:n], value, *point[n + 1 :]

    def _excess(self, point: Point) -> float:
        tally = self._played[point].tally
        return self._aim.excess(tally.turns / tally.games)

    def _miss(self, target: float) -> Callable[[Point], tuple[float, ...]]:
        """Where every game is lost, or every one won, progress shows the way."""

        def miss(point: Point) -> tuple[float, ...]:
            totals = self._played[point]
            short = target - mean(totals, self._metric)
            progress = totals.tally.progress / totals.tally.games * (self._metric == WINS_PLACE)
            return self._excess(point), abs(short), -progress if short > 0 else progress

        return miss

    def _race(self, points: list[Point], target: float, tolerance: float) -> list[Point]:
        """Those on target after all their games. The others drop out as soon as that is clear."""

        def may_hit(point: Point, doubt: float) -> bool:
            value, low, high = level(self._played[point], self._metric)
            reach = high - value if value < target else value - low
            is_short = self._excess(point) <= doubt  # in turns
            return is_short and abs(value - target) <= tolerance + doubt * reach

        for begin, end in pairwise([0, *self._stages]):
            self._play([p for p in points if self._indices(p) < end], begin, end)
            doubt = _DOUBT * (end != self._stages[-1])
            points = [p for p in points if self._indices(p) >= end and may_hit(p, doubt)]
        return points

    def _indices(self, point: Point) -> int:
        return self._played.get(point, Totals()).indices

    def _play(self, points: list[Point], begin: int, end: int) -> None:
        cost = (end - begin) * self._arm.games_an_index
        played: list[Point] = []

        def arms() -> Iterator[Arm]:
            for point in (point for point in points if point not in self._unplayable):
                if self._left < cost:
                    self._is_cut_short = True
                    return
                try:
                    arm = with_knobs(self._arm, self.changes(point))
                except InputError:  # knobs that clash
                    self._unplayable.add(point)
                    continue
                self._left -= cost
                played.append(point)
                yield self._tuned(arm)

        totals = self._lab.search(arms(), range(ASIDE + begin, ASIDE + end))
        for point, more in zip(played, totals, strict=True):
            self._played[point] = self._played.get(point, Totals()) + more
