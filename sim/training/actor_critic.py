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
from sim.contract.policy import Policy
from sim.kernel.jit import compiled
from sim.kernel.structs import Struct, clone, on_fresh_pages, packed, unpacked
from sim.training.adam import SHARDS, Adam, take_step
from sim.training.episodes import BOTH_SEATS, Episode, Lesson, play_lesson

_GAMES_A_LESSON = 4
GAMES_A_BATCH = SHARDS * _GAMES_A_LESSON
_BATCHES_A_ROUND = 128
# With two seats some games are against earlier selves, lest it forget how to beat them.
_RIVALS_KEPT = 12
_ROUNDS_A_RIVAL = 2
_AGAINST_RIVALS = 0.2
_FIRST_SPREAD, _LEAST_SPREAD = 0.1, 0.01


class Pace(NamedTuple):
    rate: float  # the size of a step
    entropy: float
    trace: float = 0.92


class Round(NamedTuple):
    """Of the games since the last one, in which the model still drew its actions by chance."""

    games: int  # played so far
    win_rate: float  # of seat 0, or against an earlier self
    stall_rate: float
    confidence: float  # the mean chance that it gave to the action taken
    error: float  # of the value head, as a root mean square


class _Seated(NamedTuple):
    """Packed, since a course holds thousands."""

    setup: Setup
    record: bytes
    bundles: bytes
    notes: Struct


class Trainer:
    def __init__(
        self,
        model: Model,
        course: Sequence[Setup],
        teacher: Policy,
        weights_of: Callable[[Setup], Player] | None = None,
    ) -> None:
        """With `weights_of` it imitates the teacher. A set-up that is listed twice is played so."""
        self._model, self._teacher, self._player = model, teacher, weights_of
        seated = {id(setup): self._seated(setup) for setup in dict.fromkeys(course)}
        self._course = [seated[id(setup)] for setup in course]
        self._adam: Adam = on_fresh_pages(Adam)
        rows_of(self._adam.average)[:] = rows_of(model.parameters)
        self._desk = threading.local()
        self._taught: dict[Setup, list[bytes]] = {}
        game, self._record_type = course[0].game, type(course[0].record)
        kernels = game.deal, game.step, model.encoder.encode
        self._kernels = (*map(compiled, kernels), teacher.ready_to_choose(self._record_type))
        types = {"Notes": type(self._course[0].notes), "Memory": teacher.memory_type}
        self._play_lesson = compiled(play_lesson, Record=self._record_type, **types)

    def _seated(self, setup: Setup) -> _Seated:
        bundles = packed(self._model.bundles(setup, learns=True))
        return _Seated(setup, packed(setup.record), bundles, self._model.encoder.notes(setup))

    def averaged(self) -> Model:
        """The model to play with."""
        rows = rows_of(self._adam.average)
        return Model(self._model.encoder, dict(zip(self._model.places, rows, strict=False)))

    def train(
        self, games: int, paces: tuple[Pace, Pace], seed: int, threads: int
    ) -> Iterator[Round]:
        """It goes from one pace to the other, and plays only games beyond those of any run."""
        random, seats = np.random.default_rng(seed), self._course[0].setup.game.seats
        rivals: deque[Model] = deque(maxlen=_RIVALS_KEPT)
        schedule = np.geomspace(*paces, max(games // GAMES_A_BATCH, 1))
        played: list[Lesson] = []
        spread = _FIRST_SPREAD
        with ThreadPoolExecutor(threads) as pool:
            for batch, (rate, entropy, trace) in enumerate(schedule):
                if (
                    seats > 1
                    and not self._player
                    and not batch % (_ROUNDS_A_RIVAL * _BATCHES_A_ROUND)
                ):
                    rivals.append(self.averaged())
                tasks = []
                for shard in range(SHARDS):
                    lesson = Lesson()
                    lesson.seats, lesson.imitates = seats, self._player is not None
                    lesson.trace, lesson.entropy, lesson.seed = trace, entropy, seed
                    lesson.first = MOST_GAMES + (batch * SHARDS + shard) * _GAMES_A_LESSON
                    lesson.spread = spread
                    lesson.count, lesson.learner, rival = _GAMES_A_LESSON, BOTH_SEATS, None
                    if rivals and random.random() < _AGAINST_RIVALS:
                        lesson.learner, rival = shard % seats, rivals[random.integers(len(rivals))]
                    tasks.append(
                        (shard, self._course[random.integers(len(self._course))], lesson, rival)
                    )
                run = pool.map if threads > 1 else map
                played += run(lambda task: self._play(*task), tasks)
                spread += (max(_round(0, played[-SHARDS:]).error, _LEAST_SPREAD) - spread) / 32
                compiled(take_step)(
                    self._adam, self._model.parameters, len(self._model.places), rate
                )
                if (batch + 1) % _BATCHES_A_ROUND == 0 or batch + 1 == len(schedule):
                    yield _round((batch + 1) * GAMES_A_BATCH, played)
                    played = []

    def _play(self, shard: int, seated: _Seated, lesson: Lesson, rival: Model | None) -> Lesson:
        desk = self._desk
        if not hasattr(desk, "episode"):
            desk.agent, desk.rival, desk.episode = map(on_fresh_pages, (Agent, Agent, Episode))
        bundles = unpacked(Bundles, seated.bundles)
        self._model.seat(desk.agent, bundles)
        if rival:
            rival.seat(desk.rival, bundles)
        record, notes = unpacked(self._record_type, seated.record), clone(seated.notes)
        gradient, memories = self._adam.shards[shard].gradient, self._memories(seated.setup)
        work = desk.agent, desk.rival, desk.episode, gradient, lesson
        self._play_lesson(record, notes, *work, *self._kernels, memories[0], memories[-1])
        return lesson

    def _memories(self, setup: Setup) -> list[Any]:
        if setup not in self._taught:
            sides = [setup, setup.other_side()] if setup.opponent else [setup]
            weights = (self._player(side).weights if self._player else {} for side in sides)
            self._taught[setup] = list(map(packed, map(self._teacher.memory, sides, weights)))
        return [unpacked(self._teacher.memory_type, data) for data in self._taught[setup]]


def _round(games: int, lessons: Sequence[Lesson]) -> Round:
    def total(name: str, of: Sequence[Lesson] = lessons) -> float:
        return float(sum(getattr(lesson, name) for lesson in of))

    telling = [lesson for lesson in lessons if lesson.learner != BOTH_SEATS] or lessons
    decisions = max(total("decisions"), 1)
    return Round(
        games,
        total("wins", telling) / total("count", telling),
        total("stalls") / total("count"),
        total("confidence") / decisions,
        (total("squared_error") / decisions) ** 0.5,
    )
