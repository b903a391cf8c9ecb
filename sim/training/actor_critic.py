"""Trains a learned model on a course of set-ups, to the same bits on any number of threads."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from sim.ai.learned.models import Model
from sim.ai.learned.network import Agent, Bundles
from sim.ai.network_files import rows_of
from sim.ai.players import Player
from sim.batch.defaults import MOST_GAMES
from sim.contract.game import Setup
from sim.kernel.jit import compile_meanwhile, compiled
from sim.kernel.structs import Struct, frozen, on_fresh_pages
from sim.training.adam import SHARDS, Adam, take_step
from sim.training.episodes import BOTH_SEATS, Desk, Episode, Minibatch, nobody, play_minibatch

PlayerFor = Callable[[Setup], Player]
OnBatch = Callable[[int], object]  # called with its number of games

_GAMES_A_ROUND = 4096
# With two seats some games are against earlier selves, lest it forget how to beat them.
_RIVALS_KEPT = 12
_GAMES_A_RIVAL = 8192
_AGAINST_RIVALS = 0.2
_FIRST_SPREAD, _LEAST_SPREAD = 0.1, 0.01


class Plan(NamedTuple):
    """The rate and the entropy bonus each go from their first value to their second."""

    games: int
    rates: tuple[float, float]  # the size of a step
    entropies: tuple[float, float]
    seed: int
    minibatch_games: int = 1  # more make a step surer, and fewer make more steps
    trace: float = 0.9
    lift: float = 0.0  # of rare sorts of action, as a multiple of the entropy bonus

    def paces(self, count: int) -> list[list[float]]:
        """So many pairs of a rate and an entropy bonus, from the first to the last."""
        first, last = zip(self.rates, self.entropies, strict=True)
        return list(np.geomspace(first, last, count).tolist())


class Round(NamedTuple):
    """Of the games since the last one, in which the model still drew its actions by chance."""

    games: int  # played so far
    win_rate: float  # of seat 0, or against an earlier self
    stall_rate: float
    confidence: float  # the mean chance that it gave to the action taken
    error: float  # of the value head, as a root mean square


class _Seated(NamedTuple):
    """Frozen, since a course holds thousands."""

    seat: int
    record: Callable[[], Any]
    bundles: Callable[[], Bundles]
    notes: Callable[[], Struct]
    others_memories: list[Callable[[], Any]]  # by seat


class Trainer:
    def __init__(
        self,
        model: Model,
        course: Sequence[Setup],
        teacher: PlayerFor | None = None,
        opponent: PlayerFor | None = None,
    ) -> None:
        """It changes the model. A set-up that is listed twice is played twice as often.

        Without a teacher to imitate or an opponent to beat, the model plays every seat.
        """
        self._model, self._game = model, course[0].game
        self._teacher, self._opponent = teacher, opponent
        seated = {setup: self._seated(setup) for setup in dict.fromkeys(course)}
        self._course = [seated[setup] for setup in course]
        self._adam: Adam = on_fresh_pages(Adam)
        rows_of(self._adam.average)[:] = rows_of(model.parameters)
        self._local = threading.local()
        compile_meanwhile(self._game.step)
        deal, encode = compiled(self._game.deal), compiled(model.encoder.encode)
        self._kernels = deal, compiled(self._game.step), encode
        record_type, others = type(course[0].record), self._others(course[0])
        policy = others[0][1].policy if others else None
        self._other_choose: Callable[..., int] = (
            policy.ready_to_choose(record_type) if policy else compiled(nobody, Record=record_type)
        )
        self._play_minibatch = compiled(
            play_minibatch,
            Record=record_type,
            Notes=type(self._course[0].notes()),
            Memory=policy.memory_hint(record_type) if policy else Minibatch,
        )

    def _others(self, setup: Setup) -> list[tuple[Setup, Player]]:
        if self._opponent:
            return [(setup.other_side(), self._opponent(setup))]
        sides = [setup, setup.other_side()] if setup.opponent else [setup]
        return [(side, self._teacher(side)) for side in sides] if self._teacher else []

    def _seated(self, setup: Setup) -> _Seated:
        bundles, notes = self._model.bundles(setup, learns=True), self._model.encoder.notes(setup)
        memories = [frozen(p.policy.memory(side, p.weights)) for side, p in self._others(setup)]
        parts = frozen(setup.record), frozen(bundles), frozen(notes)
        return _Seated(setup.seat, *parts, memories or [Minibatch])

    def averaged(self) -> Model:
        """The model to play with."""
        rows = rows_of(self._adam.average)
        return Model(self._model.encoder, dict(zip(self._model.places, rows, strict=False)))

    def train(self, plan: Plan, threads: int, on_batch: OnBatch | None = None) -> Iterator[Round]:
        """It plays only games beyond those of any run."""
        random, batch_size = np.random.default_rng(plan.seed), SHARDS * plan.minibatch_games
        batches = max(plan.games // batch_size, 1)
        paces = plan.paces(batches)
        has_rivals = self._game.seats > 1 and not (self._teacher or self._opponent)
        rivals: deque[Model] = deque(maxlen=_RIVALS_KEPT)
        played: list[Minibatch] = []
        spread, games, step = _FIRST_SPREAD, 0, compiled(take_step)
        with ThreadPoolExecutor(threads) as pool:
            for rate, entropy in paces:
                if has_rivals and games % _GAMES_A_RIVAL < batch_size:
                    rivals.append(self.averaged())
                tasks = []
                for shard in range(SHARDS):
                    minibatch = self._minibatch(plan, games + shard * plan.minibatch_games)
                    rival = None
                    minibatch.entropy, minibatch.spread = entropy, spread
                    minibatch.lift = plan.lift * entropy
                    if rivals and random.random() < _AGAINST_RIVALS:
                        minibatch.learner, rival = shard % 2, rivals[random.integers(len(rivals))]
                    seated = self._course[random.integers(len(self._course))]
                    tasks.append((shard, seated, minibatch, rival))
                played += (pool.map if threads > 1 else map)(lambda task: self._play(*task), tasks)
                step(self._adam, self._model.parameters, len(self._model.places), rate)
                spread += (max(_round(0, played[-SHARDS:]).error, _LEAST_SPREAD) - spread) / 32
                games += batch_size
                if on_batch:
                    on_batch(batch_size)
                if games % _GAMES_A_ROUND < batch_size or games == batches * batch_size:
                    yield _round(games, played)
                    played = []

    def _minibatch(self, plan: Plan, games: int) -> Minibatch:
        minibatch = Minibatch()
        minibatch.seats, minibatch.learner = self._game.seats, BOTH_SEATS
        minibatch.imitates, minibatch.trace = self._teacher is not None, plan.trace
        minibatch.seed, minibatch.first = plan.seed, MOST_GAMES + games
        minibatch.count = plan.minibatch_games
        return minibatch

    def _play(
        self, shard: int, seated: _Seated, minibatch: Minibatch, rival: Model | None
    ) -> Minibatch:
        own = self._local
        if not hasattr(own, "episode"):
            own.agent, own.rival, own.episode = map(on_fresh_pages, (Agent, Agent, Episode))
        if self._opponent:
            minibatch.opposes, minibatch.learner = True, seated.seat
        bundles = seated.bundles()
        self._model.seat(own.agent, bundles)
        if rival:
            rival.seat(own.rival, bundles)
        work = own.agent, own.rival, own.episode, self._adam.shards[shard].gradient
        desk = Desk(*work, seated.notes(), *self._kernels)
        memories = [thawed() for thawed in seated.others_memories]
        self._play_minibatch(
            seated.record(), desk, minibatch, self._other_choose, memories[0], memories[-1]
        )
        return minibatch


def _round(games: int, minibatches: Sequence[Minibatch]) -> Round:
    def total(name: str, of: Sequence[Minibatch] = minibatches) -> float:
        return float(sum(getattr(minibatch, name) for minibatch in of))

    telling = [each for each in minibatches if each.learner != BOTH_SEATS] or minibatches
    decisions = max(total("decisions"), 1)
    return Round(
        games,
        total("wins", telling) / total("count", telling),
        total("stalls") / total("count"),
        total("confidence") / decisions,
        (total("squared_error") / decisions) ** 0.5,
    )
