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
from sim.kernel.jit import compiled
from sim.kernel.structs import Struct, frozen, on_fresh_pages
from sim.training.adam import SHARDS, Adam, take_step
from sim.training.episodes import BOTH_SEATS, Desk, Episode, Minibatch, no_teacher, play_minibatch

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


class Round(NamedTuple):
    """Of the games since the last one, in which the model still drew its actions by chance."""

    games: int  # played so far
    win_rate: float  # of seat 0, or against an earlier self
    stall_rate: float
    confidence: float  # the mean chance that it gave to the action taken
    error: float  # of the value head, as a root mean square


class _Seated(NamedTuple):
    """Frozen, since a course holds thousands."""

    record: Callable[[], Struct]
    bundles: Callable[[], Bundles]
    notes: Callable[[], Struct]
    teachers_memories: list[Callable[[], Any]]  # by seat


class Trainer:
    def __init__(
        self,
        model: Model,
        course: Sequence[Setup],
        teacher: Callable[[Setup], Player] | None = None,
    ) -> None:
        """It changes the model. A set-up that is listed twice is played twice as often."""
        self._model, self._teacher, self._game = model, teacher, course[0].game
        seated = {setup: self._seated(setup) for setup in dict.fromkeys(course)}
        self._course = [seated[setup] for setup in course]
        self._adam: Adam = on_fresh_pages(Adam)
        rows_of(self._adam.average)[:] = rows_of(model.parameters)
        self._local = threading.local()
        kernels = self._game.deal, self._game.step, model.encoder.encode
        self._kernels: list[Any] = list(map(compiled, kernels))
        record_type, policy = type(course[0].record), teacher and teacher(course[0]).policy
        self._teach: Callable[..., int] = (
            policy.ready_to_choose(record_type)
            if policy
            else compiled(no_teacher, Record=record_type)
        )
        self._play_minibatch = compiled(
            play_minibatch,
            Record=record_type,
            Notes=type(self._course[0].notes()),
            Memory=policy.memory_type if policy else Minibatch,
        )

    def _seated(self, setup: Setup) -> _Seated:
        memories: list[Callable[[], Any]] = [Minibatch]
        if self._teacher:
            sides = [setup, setup.other_side()] if setup.opponent else [setup]
            players = zip(sides, map(self._teacher, sides), strict=True)
            memories = [frozen(each.policy.memory(side, each.weights)) for side, each in players]
        bundles, notes = self._model.bundles(setup, learns=True), self._model.encoder.notes(setup)
        return _Seated(frozen(setup.record), frozen(bundles), frozen(notes), memories)

    def averaged(self) -> Model:
        """The model to play with."""
        rows = rows_of(self._adam.average)
        return Model(self._model.encoder, dict(zip(self._model.places, rows, strict=False)))

    def train(self, plan: Plan, threads: int) -> Iterator[Round]:
        """It plays only games beyond those of any run."""
        random, batch_size = np.random.default_rng(plan.seed), SHARDS * plan.minibatch_games
        batches = max(plan.games // batch_size, 1)
        paces = np.geomspace(*zip(plan.rates, plan.entropies, strict=True), batches)
        has_rivals = self._game.seats > 1 and not self._teacher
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
                    if rivals and random.random() < _AGAINST_RIVALS:
                        minibatch.learner, rival = shard % 2, rivals[random.integers(len(rivals))]
                    seated = self._course[random.integers(len(self._course))]
                    tasks.append((shard, seated, minibatch, rival))
                played += (pool.map if threads > 1 else map)(lambda task: self._play(*task), tasks)
                step(self._adam, self._model.parameters, len(self._model.places), rate)
                spread += (max(_round(0, played[-SHARDS:]).error, _LEAST_SPREAD) - spread) / 32
                games += batch_size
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
        bundles = seated.bundles()
        self._model.seat(own.agent, bundles)
        if rival:
            rival.seat(own.rival, bundles)
        work = own.agent, own.rival, own.episode, self._adam.shards[shard].gradient
        desk = Desk(*work, seated.notes(), *self._kernels)
        memories = [thawed() for thawed in seated.teachers_memories]
        self._play_minibatch(
            seated.record(), desk, minibatch, self._teach, memories[0], memories[-1]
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
