"""How every study gets its totals: so many games or so precise, and retuned or not."""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from sim.ai.learned.policy import learner_in
from sim.ai.players import Entry, Player
from sim.ai.scripted.failures import PolicyError
from sim.batch.defaults import MOST_GAMES, default_games
from sim.batch.jobs import Arm, Job
from sim.batch.runner import Runner, Stopped
from sim.lab.adaptation import MOST_COMPARED, Adapter
from sim.lab.arms import batches
from sim.lab.card_trials import Lookout
from sim.lab.lineup import identity, usual_games
from sim.lab.options import Terms
from sim.lab.provenance import Retuned
from sim.stats.estimates import difference, level
from sim.stats.totals import JobTotals, Tally, Totals, added
from sim.training.evolution import evolve

HalfWidth = Callable[[JobTotals], float]  # of the widest interval that a job's totals give
Item = TypeVar("Item")
_FIRST_LOOK_GAMES = 200
_FIRST_LOOK_INDICES = 30
_LOOK_GROWTH = 1.15
_LUCK_PREVAILS = 10  # over the variance of the games, so that more would narrow nothing
_ARMS_A_JOB = 16  # of a search


def looks(games_an_index: int) -> Iterator[int]:
    """The counts of indices at which a precision is checked. They depend on no result."""
    count = max(math.ceil(_FIRST_LOOK_GAMES / games_an_index), _FIRST_LOOK_INDICES)
    while True:
        yield count
        count = math.ceil(count * _LOOK_GROWTH)


@contextlib.contextmanager
def _unreplayable() -> Iterator[None]:
    try:
        yield
    except PolicyError as failure:
        failure.replay = "That was in a search, whose games `talus replay` does not reach."
        raise


def some_of(items: Sequence[Item]) -> list[Item]:
    """As many as a player adapts to, of the set-ups of a study: the first, and others by chance."""
    return [items[0], *Random(0).sample(items[1:], min(len(items), MOST_COMPARED) - 1)]


def games_for(terms: Terms, arm: Arm, pairings: int = 1) -> int:
    return terms.games or default_games(pairings, arm.game.seats, usual_games(arm.entries[0]))


class Lab:
    def __init__(self, runner: Runner, terms: Terms, is_stored: bool = False) -> None:
        self.runner, self.terms = runner, terms
        self.is_stored = is_stored  # so a study also counts cards, for its report
        self.is_stopped = False
        self.imprecise = 0  # jobs that used up their games first
        self.is_unlucky = False  # for one of them, because more would not have helped
        self.lookout = Lookout()
        self._adapter = Adapter(runner, terms.adaptation_games)
        self._tuned: dict[tuple[str, ...], Retuned] = {}

    def levels(self, arms: Sequence[Arm]) -> list[Totals]:
        def half_width(totals: JobTotals) -> float:
            return level(totals[0], self.terms.metric_place).half_width

        return [totals for (totals,) in self.measure([(arm,) for arm in arms], half_width)]

    def differences(
        self, groups: Sequence[tuple[Arm, ...]], comparisons: int = 1, first: int = 0
    ) -> list[JobTotals]:
        """Each group's later arms against its first."""

        def half_width(totals: JobTotals) -> float:
            place = self.terms.metric_place
            return max(difference(totals[0], t, place, comparisons).half_width for t in totals[1:])

        return self.measure(groups, half_width, first)

    def measure(
        self,
        groups: Sequence[tuple[Arm, ...]],
        half_width: HalfWidth,
        first: int = 0,
        pairings: int = 1,
    ) -> list[JobTotals]:
        """After Ctrl-C it returns what was finished, and any further call raises it again."""
        self._check_not_stopped()
        precision = self.terms.precision
        totals = [tuple(Totals(Tally(luck=arm.luck)) for arm in arms) for arms in groups]
        ends = {n: self._ends(arms, pairings) for n, arms in enumerate(groups)}
        while ends and not self.is_stopped:
            spans = {n: range(first + totals[n][0].indices, first + next(ends[n])) for n in ends}
            spent = [totals[n][-1].tally for n, span in spans.items() if not span]
            self.imprecise += len(spent)
            self.is_unlucky |= any(each.luck * each.games >= _LUCK_PREVAILS for each in spent)
            jobs = {n: Job(groups[n], span) for n, span in spans.items() if span}
            try:
                played = self.runner.play(list(jobs.values()))
            except Stopped as stop:
                played, self.is_stopped = stop.totals, True
            for n, more in zip(jobs, played, strict=True):
                totals[n] = added(totals[n], more)
            if precision is None or self.is_stopped:
                break
            excess = {n: half_width(totals[n]) / precision for n in jobs}
            ends = {n: ends[n] for n in jobs if excess[n] > 1}
            to_come = sum(t.tally.games * (excess[n] ** 2 - 1) for n in ends for t in totals[n])
            self.runner.expected = self.runner.games + int(to_come)
        for arms, (played_first, *_) in zip(groups, totals, strict=True):
            self.lookout.note(
                (entry for arm in arms for entry in arm.entries), played_first.indices
            )
        return totals

    def _ends(self, arms: Sequence[Arm], pairings: int) -> Iterator[int]:
        arm, luck = arms[0], max(each.luck for each in arms)
        if self.terms.precision is None:
            return iter([arm.indices_for(games_for(self.terms, arm, pairings))])
        useful = int(_LUCK_PREVAILS / luck) + 1 if luck else MOST_GAMES
        most = arm.indices_for(min(self.terms.games or MOST_GAMES, useful))
        return (min(count, most) for count in looks(arm.games_an_index))

    def search(self, arms: Iterable[Arm], indices: range, is_paired: bool = True) -> list[Totals]:
        """With no per-game rows and no precision. Unpaired arms get longer, quicker blocks."""
        self._check_not_stopped()
        totals, size = [], _ARMS_A_JOB if is_paired else 1
        for batch in batches(arms):
            groups = (batch[n : n + size] for n in range(0, len(batch), size))
            with _unreplayable():
                played = self.runner.play([Job(tuple(group), indices) for group in groups])
            totals += [each for job in played for each in job]
        return totals

    def expect(self, games: int) -> None:
        """For the progress bar, unless a precision decides."""
        if self.terms.precision is None:
            self.runner.expected = self.runner.games + games

    def tuned(self, *arms: Arm) -> tuple[Arm, ...]:
        """With players that are fit to compare them."""
        return tuple(map(self.tuner(arms), arms))

    def tuner(self, compared: Sequence[Arm]) -> Callable[[Arm], Arm]:
        """Gives any arm like these its players. `learned` adapts once, to all of these together.

        The weights of another policy are retuned for each arm, if that was asked for. It is a new
        arm in any case, so that the memories that it builds do not outlast its games.
        """
        entries = zip(*(arm.entries for arm in compared), strict=True)
        adapters = list(map(self._adapter.among, entries))

        def tuned(arm: Arm) -> Arm:
            self._check_not_stopped()
            pairs = zip(adapters, arm.entries, strict=True)
            adapted = [adapt(entry) for adapt, entry in pairs]
            players = self.retuned_players(adapted)
            own = (e._replace(player=players.get(identity(*e[:2]), e.player)) for e in adapted)
            return replace(arm, entries=tuple(own))

        return tuned

    def adapter(self, compared: Sequence[Entry]) -> Callable[[Entry], Entry]:
        """Gives any entry the one network that trained on all of these."""
        return self._adapter.among(compared)

    def adapted(self, entry: Entry) -> Entry:
        return self._adapter.among([entry])(entry)

    def retuned_players(self, entries: Sequence[Entry]) -> dict[tuple[str, ...], Player]:
        """For each deck whose player has weights, fitted to its entries."""
        fields: dict[tuple[str, ...], list[Entry]] = {}
        for entry in entries if self.terms.retune_games else ():
            if not learner_in(entry.player.policy):
                fields.setdefault(identity(entry.setup, entry.player), []).append(entry)
        return {
            name: replace(field[0].player, weights=self._weights_for(field))
            for name, field in fields.items()
        }

    def _weights_for(self, field: list[Entry]) -> Retuned:
        self._check_not_stopped()
        key, budget = tuple(Arm(tuple(field)).fingerprints), self.terms.retune_games

        def tune() -> dict[str, float]:
            self.runner.expected = max(self.runner.expected, self.runner.games) + budget
            for generation in evolve(field, field[0].player, budget, self.runner):
                weights = generation.player.weights
            return dict(weights)

        if key not in self._tuned:
            self._tuned[key] = Retuned(self.runner.remembered(["tune", key, budget], tune))
        return self._tuned[key]

    def _check_not_stopped(self) -> None:
        if self.is_stopped:
            raise KeyboardInterrupt
