"""Plays one run of consecutive games in compiled code."""

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from sim.ai.players import Entry, Player, Rival
from sim.ai.replay_command import how_to_replay
from sim.ai.scripted.failures import PolicyError
from sim.ai.scripted.policy import ScriptedPolicy
from sim.base.errors import RunawayError
from sim.contract.capabilities import CountsCards, HasMetrics
from sim.contract.game import GameType, Machine, Setup
from sim.contract.positions import Position
from sim.kernel.jit import compile_meanwhile, compiled
from sim.kernel.kernels import kernel
from sim.kernel.structs import Array, Struct, clone, frozen, struct
from sim.stats.totals import MOST_OUTCOMES, PROGRESS_UNIT, Counts, Tally, count_pairs, count_values

Record = TypeVar("Record", bound=Machine)
Memory = TypeVar("Memory")
OtherMemory = TypeVar("OtherMemory")

MOST_STEPS = 1_000_000  # in one game
_LOG_LENGTH = 16_384
OUTCOME, TURNS, FIRST_METRIC = range(3)  # the columns of a log; the metrics follow seat by seat
Log = NDArray[np.int64]  # a line for each game
# Threads would only fight for the interpreter, and mix the games that a user's function sees.
_IN_PYTHON = threading.RLock()


@struct
class _Sums(Struct):
    games: int
    turns: int
    decisions: int
    progress: int
    outcomes: Annotated[Array[int], MOST_OUTCOMES]
    log: Annotated[Array[int], _LOG_LENGTH]  # of the latest call


@kernel
def play_games(
    record: Record,
    memory: Memory,
    other_memory: OtherMemory,
    deal: Callable[[Record, int, int], None],
    step: Callable[[Record, int], None],
    measure: Callable[[Record, int, int], int],
    choose: Callable[[Record, Memory, Callable[[Record, int], None]], int],
    other_choose: Callable[[Record, OtherMemory, Callable[[Record, int], None]], int],
    seats: int,
    metrics: int,
    seed: int,
    first: int,
    count: int,
    sums: _Sums,
) -> None:
    for index in range(first, first + count):
        deal(record, seed, index)
        for _ in range(MOST_STEPS):
            choice = 0
            if record.action_count > 1:
                record.decisions += 1
                if record.seat == 0:
                    choice = choose(record, memory, step)
                else:
                    choice = other_choose(record, other_memory, step)
                if not 0 <= choice < record.action_count:
                    raise RuntimeError("the policy chose an action that is not listed")
            step(record, record.actions[choice])
            if record.outcome:
                break
        if not record.outcome:
            raise RunawayError("the game does not end")
        sums.games += 1
        sums.turns += record.turn
        sums.decisions += record.decisions
        sums.progress += int(record.progress * PROGRESS_UNIT)
        sums.outcomes[record.outcome - 1] += 1
        line = (index - first) * (FIRST_METRIC + seats * metrics)
        sums.log[line + OUTCOME] = record.outcome
        sums.log[line + TURNS] = record.turn
        for seat in range(seats):
            for metric in range(metrics):
                sums.log[line + FIRST_METRIC + seat * metrics + metric] = measure(
                    record, seat, metric
                )


@kernel
def _no_measure(record: Record, seat: int, metric: int) -> int:
    return 0


@kernel
def _no_deal(record: Record, seed: int, index: int) -> None:
    pass


def measures_of(game: GameType) -> int:
    """The columns that a log has for each seat."""
    return len(game.metrics) + len(game.circumstances)


def _endings(game: GameType, log: Log) -> tuple[Counts, Counts]:
    outcomes, by_circumstance = log[:, OUTCOME] - 1, list[tuple[int, int, int]]()
    for place, circumstance in enumerate(game.circumstances.values()):
        codes = log[:, FIRST_METRIC + len(game.metrics) + place]
        applies = outcomes == game.outcomes.index(circumstance.outcome)
        by_circumstance += count_values(place, codes[applies])
    return count_values(outcomes, log[:, TURNS]), tuple(by_circumstance)


def _turned(log: Log) -> Log:
    """With the two seats exchanged."""
    ends, turned = log[:, OUTCOME], log.copy()
    turned[:, OUTCOME] = np.where(ends <= 2, 3 - ends, ends)
    turned[:, FIRST_METRIC:] = np.hstack(np.hsplit(log[:, FIRST_METRIC:], 2)[::-1])
    return turned


class Seating:
    """A set-up in seat 0, with a player in each of its seats, compiled."""

    def __init__(self, setup: Setup, *players: Player) -> None:
        self.setup, self._players = setup, players
        record_type = type(setup.record)
        self._is_in_play = isinstance(setup, Position)
        compile_meanwhile(setup.game.step)
        self.choices = [each.policy.ready_to_choose(record_type) for each in players]
        self._deal = (
            compiled(_no_deal, Record=record_type)
            if self._is_in_play
            else compiled(setup.game.deal)
        )
        self.step = compiled(setup.game.step)
        self._measure = (
            compiled(setup.game.measure)
            if isinstance(setup.game, HasMetrics)
            else compiled(_no_measure, Record=record_type)
        )
        self._is_compiled = all(each.policy.is_compiled for each in players)
        self.turn_to_play: contextlib.AbstractContextManager[object] = (
            contextlib.nullcontext() if self._is_compiled else _IN_PYTHON
        )
        self._play_games = self.loop(play_games)

    def loop(self, entry: Callable[..., None], **structs: Any) -> Callable[..., None]:
        """A kernel that calls these players: compiled, unless one of them is plain Python."""
        if not self._is_compiled:
            return entry
        record_type = type(self.setup.record)
        first, last = (self._players[n].policy.memory_hint(record_type) for n in (0, -1))
        return compiled(entry, Record=record_type, Memory=first, OtherMemory=last, **structs)

    @functools.cached_property
    def _frozen_memories(self) -> list[Callable[[], Any]]:
        """Frozen, since a matrix of matchups holds hundreds."""
        return [
            frozen(
                each.policy.memory(self.setup.other_side() if seat else self.setup, each.weights)
            )
            for seat, each in enumerate(self._players)
        ]

    def memories(self) -> list[Any]:
        return [thawed() for thawed in self._frozen_memories]

    def play(
        self, seed: int, first: int, count: int, counts_cards: bool, record: Any = None
    ) -> tuple[Tally, Log]:
        """Totals and outcomes are those of seat 0. A `record` that is given keeps its counts."""
        sums = _Sums()
        record, memories = record or clone(self.setup.record), self.memories()
        if counts_cards:
            record.keeps_counts = True
        kernels = self._deal, self.step, self._measure, self.choices[0], self.choices[-1]
        game = self.setup.game
        seats, metrics = game.seats, measures_of(game)
        log = np.empty((count, FIRST_METRIC + seats * metrics), np.int64)
        latest = np.ctypeslib.as_array(sums.log)
        lines = 1 if self._is_in_play else _LOG_LENGTH // log.shape[1]
        for done in range(0, count, lines):
            if self._is_in_play:
                record = self._position(seed, first + done, record if counts_cards else None)
            part = log[done : done + lines]
            numbers = seats, metrics, seed, first + done, len(part)
            with (
                self.blaming(record, memories, seed, lambda: first + sums.games),
                self.turn_to_play,
            ):
                self._play_games(record, memories[0], memories[-1], *kernels, *numbers, sums)
            part[:] = latest[: part.size].reshape(part.shape)
        totals = sums.games, sums.turns, sums.decisions, sums.progress
        counts = tuple(record.counts if counts_cards else ())
        return Tally(*totals, tuple(sums.outcomes), counts, *_endings(game, log)), log

    def _position(self, seed: int, index: int, counting: Any) -> Any:
        record = self.setup.dealt(seed, index)
        if counting:
            record.keeps_counts, record.counts = True, counting.counts
        return record

    @contextlib.contextmanager
    def blaming(
        self, record: Machine, memories: list[Any], seed: int, index: Callable[[], int]
    ) -> Iterator[None]:
        """Says of any error in which game it came, and whether a user's policy caused it."""
        try:
            yield
        except Exception as error:
            if failure := self._users_failure(error, record, memories):
                failure.deal = index()
                raise failure from error
            error.add_note(self._game_name(seed, index()))
            raise

    def _users_failure(
        self, error: Exception, record: Machine, memories: list[Any]
    ) -> PolicyError | None:
        seat = min(record.seat, len(memories) - 1)
        policy = self._players[seat].policy
        if not isinstance(policy, ScriptedPolicy):
            return None
        return policy.blame(error, record, memories[seat])

    def _game_name(self, seed: int, index: int) -> str:
        setup = self.setup
        against = f" against {setup.opponent.faction}" if setup.opponent else ""
        return f"{setup.faction}{against}, seed {seed}, game {index * setup.game.seats}"

    def chooser(self) -> Callable[[Any], int]:
        """The action at each point of a game, exactly as `play` takes it."""
        memories = self.memories()

        def choose(record: Machine) -> int:
            if record.action_count == 1:
                return record.actions[0]
            record.decisions += 1
            seat = min(record.seat, len(memories) - 1)
            try:
                return record.actions[self.choices[seat](record, memories[seat], self.step)]
            except Exception as error:
                if failure := self._users_failure(error, record, memories):
                    raise failure from error
                raise

        return choose


class Match:
    """A player at a set-up. Any thread may play any of its games.

    Against a rival, each index is played twice: with the player first, and then second. A position
    fixes the seat, so one of its two playings is only told as if from the other.
    """

    def __init__(
        self, setup: Setup, player: Player, rival: Rival | None = None, counts_cards: bool = False
    ) -> None:
        self.setup, self.player, self.rival = setup, player, rival
        self._counts_cards = counts_cards and isinstance(setup.game, CountsCards)
        self._seats = [0, 1]  # the player's real one, in each seating
        if rival and isinstance(setup, Position):
            self._seats = [setup.seat] * 2
            first = setup.other_side() if setup.seat else setup
            players = (player, rival.player)[:: -1 if setup.seat else 1]
            self.seatings = [Seating(replace(first, playing=n), *players) for n in range(2)]
        elif rival:
            second = Seating(rival.exchanged.other_side(), rival.player, player)
            self.seatings = [Seating(setup, player, rival.player), second]
        else:
            self.seatings = [Seating(setup, player)]

    def play(self, seed: int, first: int, count: int) -> Tally:
        return self.play_logged(seed, first, count)[0]

    def play_logged(self, seed: int, first: int, count: int) -> tuple[Tally, list[Log]]:
        """With a log for each seat that the player takes."""
        played = []
        for seat, seating in enumerate(self.seatings):
            try:
                tally, log = seating.play(seed, first, count, self._counts_cards)
                is_turned = seat != self._seats[seat]
                played.append((tally.for_opponent(), _turned(log)) if is_turned else (tally, log))
            except PolicyError as failure:
                index = failure.deal * len(self.seatings) + seat
                entry = Entry(self.setup, self.player, self.rival)
                failure.replay = how_to_replay(entry, seed, index)
                raise
        if not self.rival:
            return played[0][0], [played[0][1]]
        (own, own_log), (other, other_log) = played
        pairs = count_pairs(first, own_log[:, OUTCOME], other_log[:, OUTCOME])
        return replace(own + other.for_opponent(), flat_pairs=pairs), [own_log, other_log]

    def chooser(self) -> Callable[[Any], int]:
        return self.seatings[0].chooser()
