"""Moves one number at a time towards a target: each step is the winner of a race among all."""

import contextlib
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sim.base.errors import InputError
from sim.base.knobs import Value
from sim.batch.defaults import ASIDE
from sim.batch.jobs import Arm
from sim.lab.aims import Aim, Search
from sim.lab.arms import with_knobs
from sim.lab.lab import Lab
from sim.stats.estimates import WINS_PLACE, mean
from sim.stats.totals import PROGRESS_UNIT, Totals

Settings = Mapping[str, Value]
Move = tuple[str, int]  # a dial, and a step of +1 or -1 along its values
_HEATS = ((20, 8), (10, 3), (4, 1))  # a move plays this fraction of the games, and so many go on
_THINNING = ((20, 3, 0.08), (5, 1, 0.0))  # likewise, if they are this near to the band
_FEWEST_GAMES = 48
_SHORTLIST = 6  # moves that are raced again while the target is still far
_MOST_OPPONENTS = 4  # in a race
_NEAR = 0.7  # of the tolerance, which leaves room for the luck of the search
_FAR = 0.15  # from the target, beyond which progress counts too
_THRIFT = 1.4  # a number that is changed already beats a new one that gains this much more


class Dial(NamedTuple):
    values: Sequence[Value]  # in order, with the start among them
    start: Value
    sign: int = 0  # 1 if later values raise what is measured, -1 if they lower it, 0 if unknown
    is_spare: bool = False  # tried only when no other helps


def dial_of(values: Sequence[Value], start: Value, sign: int = 0) -> Dial:
    """A number's word, such as `any`, stands above all numbers."""
    line = dict.fromkeys([*values, start])
    return Dial(sorted(line, key=lambda each: each if type(each) is int else math.inf), start, sign)


class Standing(NamedTuple):
    value: float
    turns: float
    progress: float


class Descent:
    """It plays only games that no run reports, and none of them twice."""

    def __init__(self, lab: Lab, dials: Mapping[str, Dial], games: int, budget: int) -> None:
        self.dials, self.left = dict(dials), budget
        self._lab, self._games, self._metric = lab, games, lab.terms.metric_place
        self._next_index, self._races = ASIDE, 0
        self._promising: list[Move] = []
        self._is_cut_short = False
        self.is_one_way = False  # so no other knob can mend a step that went too far

    def standing(self, arm: Arm, settings: Settings) -> Standing:
        (totals,) = self._play([with_knobs(arm, settings)], self._games // 2)
        return self._standing_of(totals)

    def has_arrived(self, now: Standing, aim: Aim) -> bool:
        return abs(now.value - aim.target) <= _NEAR * aim.tolerance and not aim.excess(now.turns)

    def outcome(self, now: Standing, aim: Aim) -> Search:
        return Search(abs(now.value - aim.target) <= aim.tolerance, not self._is_cut_short)

    def step(self, arm: Arm, settings: Settings, now: Standing, aim: Aim) -> Settings:
        """The one change that comes nearest, or nothing if none helps."""
        usual, spare = (list(self._moves(settings, now, aim, each)) for each in (False, True))
        is_far = abs(now.value - aim.target) > 3 * aim.tolerance
        promising = [move for move in usual if move in self._promising and is_far]
        for moves in ([promising] if len(promising) < len(usual) else []) + [usual, spare]:
            if moves and (best := self._race(arm, settings, moves, now, aim)):
                return self._after(settings, best)
        return {}

    def thinned(self, arm: Arm, settings: Settings, aim: Aim) -> Settings:
        """The likeliest way to do with one change fewer, or nothing if none comes near."""
        few, trials = self._few_of(arm), {}
        for change in self._thinnings(settings):
            with contextlib.suppress(InputError):  # knobs that clash
                trials[tuple(change.items())] = with_knobs(few, {**settings, **change})
        totals = dict.fromkeys(trials, Totals())
        for fraction, kept, slack in _THINNING:
            if not trials or self.left < len(trials) * self._games // fraction + self._games:
                return {}
            arms = [*trials.values(), *[with_knobs(few, settings)] * (few is not arm)]
            played = self._play(arms, self._games // fraction)
            # Against part of a field, the present settings show what on target looks like.
            target = aim.target if few is arm else mean(played[-1], self._metric)
            for key, more in zip(trials, played, strict=False):
                totals[key] += more
            gaps = {key: abs(mean(totals[key], self._metric) - target) for key in trials}
            near = [key for key in trials if gaps[key] <= aim.tolerance + slack]
            trials = {key: trials[key] for key in sorted(near, key=gaps.__getitem__)[:kept]}
        return dict(next(iter(trials), ()))

    def _thinnings(self, settings: Settings) -> Iterator[Settings]:
        """Each changed number put back: alone, and with another changed number a step further."""
        own = [name for name in settings if name in self.dials]
        for name in own:
            back = {name: self.dials[name].start}
            yield back
            for other in own:
                values, start = self.dials[other][:2]
                place = values.index(settings[other])
                place += 1 if place > values.index(start) else -1
                if other != name and 0 <= place < len(values):
                    yield back | {other: values[place]}

    def _moves(self, settings: Settings, now: Standing, aim: Aim, spare: bool) -> Iterator[Move]:
        wanted = 1 if now.value < aim.target else -1
        for name, dial in self.dials.items():
            place = dial.values.index(settings.get(name, dial.start))
            for step in (-1, 1):
                may_help = dial.sign * step != -wanted or aim.excess(now.turns)
                if dial.is_spare == spare and may_help and 0 <= place + step < len(dial.values):
                    yield name, step

    def _after(self, settings: Settings, move: Move) -> Settings:
        (name, step), dial = move, self.dials[move[0]]
        return {name: dial.values[dial.values.index(settings.get(name, dial.start)) + step]}

    def _race(
        self, arm: Arm, settings: Settings, moves: list[Move], now: Standing, aim: Aim
    ) -> Move | None:
        few = self._few_of(arm)
        arms: dict[Move | None, Arm] = {} if few is arm else {None: with_knobs(few, settings)}
        for move in moves:
            try:
                arms[move] = with_knobs(few, {**settings, **self._after(settings, move)})
            except InputError:  # knobs that clash
                continue
        totals = dict.fromkeys(arms, Totals())
        moves = [move for move in moves if move in arms]

        def expected(move: Move) -> Standing:
            own = self._standing_of(totals[move])
            return own if few is arm else self._moved(now, self._standing_of(totals[None]), own)

        def merit(move: Move) -> tuple[bool, bool, bool, float]:
            """Overshooting counts double, since it takes another change to mend."""
            then, is_changed = expected(move), move[0] in settings
            gain = self._miss(now, aim) - self._miss(then, aim)
            beyond = max((then.value - aim.target) * math.copysign(1, aim.target - now.value), 0)
            worth = gain * (_THRIFT if is_changed and gain > 0 else 1) - beyond
            is_final = self.is_one_way and beyond > aim.tolerance
            return gain > aim.tolerance / 5, self.has_arrived(then, aim), not is_final, worth

        for heat, (fraction, kept) in enumerate(_HEATS):
            runners = [*moves, *[None] * (few is not arm)]
            if not moves or self.left < len(runners) * self._games // fraction:
                self._is_cut_short = bool(moves)
                return None
            played = self._play([arms[each] for each in runners], self._games // fraction)
            for runner, more in zip(runners, played, strict=True):
                totals[runner] += more
            moves.sort(key=merit, reverse=True)
            if heat == 1:
                self._promising = moves[:_SHORTLIST]
            moves = moves[: min(kept, max(len(moves) // 2, 2)) if heat else kept]
        return moves[0] if merit(moves[0])[0] else None

    def _few_of(self, arm: Arm) -> Arm:
        """Some of a large field, others each time, since a pairing is slow to set up."""
        if arm.game.seats == 1 or len(arm.entries) <= _MOST_OPPONENTS:
            return arm
        self._races += 1
        stride = -(-len(arm.entries) // _MOST_OPPONENTS)
        return Arm(arm.entries[self._races % stride :: stride])

    def _moved(self, now: Standing, before: Standing, after: Standing) -> Standing:
        """Where the whole field would stand, after the change that some of it saw."""
        moved = Standing(*(a + c - b for a, b, c in zip(now, before, after, strict=True)))
        if self._metric != WINS_PLACE:
            return moved
        a, b, c = ((each.value + 0.01) / (1.01 - each.value) for each in (now, before, after))
        return moved._replace(value=1.02 * a * c / (a * c + b) - 0.01)

    def _miss(self, standing: Standing, aim: Aim) -> float:
        """Where nearly every game is lost, or won, progress shows the way."""
        miss, excess = abs(standing.value - aim.target), aim.excess(standing.turns)
        if self._metric == WINS_PLACE:
            lack = 1 - standing.progress if standing.value < aim.target else standing.progress
            miss += lack * min(max(miss - _FAR, 0) / _FAR, 1)
        return miss + aim.tolerance * (bool(excess) + 4 * excess)

    def _play(self, arms: list[Arm], games: int) -> list[Totals]:
        count = arms[0].indices_for(max(games, _FEWEST_GAMES))
        indices = range(self._next_index, self._next_index + count)
        self._next_index += count
        self.left -= len(arms) * count * arms[0].games_an_index
        return self._lab.search(arms, indices, is_paired=False)

    def _standing_of(self, totals: Totals) -> Standing:
        tally = totals.tally
        progress = tally.progress / PROGRESS_UNIT / tally.games
        return Standing(mean(totals, self._metric), tally.turns / tally.games, progress)


def changed(dials: Mapping[str, Dial], settings: Settings) -> dict[str, Value]:
    """Without the numbers that are back at their start."""
    return {name: value for name, value in settings.items() if value != dials[name].start}
