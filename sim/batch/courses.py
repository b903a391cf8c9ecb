"""Plays games one at a time, and notes how each stood turn by turn."""

import contextlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sim.ai.learned.policy import Learned, learner_in
from sim.ai.players import Entry
from sim.ai.search import NO_VALUE, Advice
from sim.base import interrupts
from sim.base.errors import RunawayError
from sim.batch.game_loop import MOST_STEPS, Match, Seating
from sim.batch.runner import Runner
from sim.contract.capabilities import CountsCards, HasDice, HasGauges
from sim.contract.game import GameType, Machine, Row
from sim.contract.registry import policies_for
from sim.kernel.chance import derive, game_key
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.structs import Array, Struct, clone, frozen, struct

Record = TypeVar("Record", bound=Machine)
Memory = TypeVar("Memory")
OtherMemory = TypeVar("OtherMemory")
Judge = TypeVar("Judge")

MOST_TURNS = 128  # later ones are played, but not noted
_COLUMNS = 16  # of a turn: the judge's value, then the gauges
_GAMES_A_BLOCK = 25
_NEVER = -1
_OTHER_LUCK = -7  # labels the key of a game's second playing


@struct
class _Notes(Struct):
    seat: int
    gauges: int
    pause: int  # the turn at whose first decision play stops
    gauged: int  # the latest turns that have their gauges and their value
    judged: int
    advice: Advice
    table: Annotated[Array[float], MOST_TURNS * _COLUMNS]


@kernel
def follow(
    record: Record,
    memory: Memory,
    other_memory: OtherMemory,
    judge: Judge,
    step: Callable[[Record, int], None],
    choose: Callable[[Record, Memory, Callable[[Record, int], None]], int],
    other_choose: Callable[[Record, OtherMemory, Callable[[Record, int], None]], int],
    advise: Callable[[Record, Judge, Callable[[Record, int], None], Advice], None],
    gauge: Callable[[Record, int, int], int],
    notes: _Notes,
) -> None:
    """Plays on just as `play_games` does. A turn is noted at the seat's first choice in it."""
    for _ in range(MOST_STEPS):
        if record.outcome:
            return
        choice = 0
        if record.action_count > 1:
            if 0 <= notes.pause <= record.turn:
                return
            record.decisions += 1
            if record.seat == notes.seat and notes.judged < record.turn < MOST_TURNS:
                line = record.turn * _COLUMNS
                for place in range(notes.gauges if notes.gauged < record.turn else 0):
                    notes.table[line + 1 + place] = gauge(record, notes.seat, place)
                notes.gauged = record.turn
                notes.advice.count, notes.advice.value = 0, NO_VALUE
                advise(record, judge, step, notes.advice)
                if notes.advice.value != NO_VALUE:
                    notes.table[line], notes.judged = notes.advice.value, record.turn
            if record.seat == 0:
                choice = choose(record, memory, step)
            else:
                choice = other_choose(record, other_memory, step)
            if not 0 <= choice < record.action_count:
                raise RuntimeError("the policy chose an action that is not listed")
        step(record, record.actions[choice])
    raise RunawayError("the game does not end")


@kernel
def _no_advice(
    record: Record, judge: Advice, step: Callable[[Record, int], None], advice: Advice
) -> None:
    advice.value = 0.5


@kernel
def _no_gauge(record: Record, seat: int, place: int) -> int:
    return 0


class Course(NamedTuple):
    """One game, as the entry's own player had it."""

    outcome: int  # its place in `GameType.outcomes`
    turns: int
    table: NDArray[np.float64]  # by turn from 0: the value, then the gauges; NaN where not noted
    cards: list[Row]  # if they are counted


def gauges_of(game: GameType) -> dict[str, str]:
    gauges = game.gauges.items() if isinstance(game, HasGauges) else ()
    return dict(list(gauges)[: _COLUMNS - 1])


def judge_of(entry: Entry) -> Learned | None:
    """The player's own network, or else the game's."""
    usual = policies_for(entry.setup.game)
    own = learner_in(entry.player.policy)
    return own or (learner_in(usual.find(Learned.name)) if Learned.name in usual else None)


class _Follower:
    """Of one seating, for the player in one of its seats."""

    def __init__(self, seating: Seating, seat: int, judge: Learned | None) -> None:
        self._seating, self._seat = seating, seat
        self._own = seating.setup.other_side() if seat else seating.setup
        game, record_type = self._own.game, type(self._own.record)
        has_gauges = isinstance(game, HasGauges)
        self._gauge = (
            compiled(HasGauges.of(game).gauge)
            if has_gauges
            else compiled(_no_gauge, Record=record_type)
        )
        self._advise = (
            judge.ready_to_advise(record_type)
            if judge
            else compiled(_no_advice, Record=record_type)
        )
        self._judge = frozen(judge.memory(self._own, {}) if judge else Advice())
        judge_type = judge.memory_hint(record_type) if judge else Advice
        self._follow = seating.loop(follow, Judge=judge_type)

    def play(self, seed: int, indices: Sequence[int], is_rerolled: bool) -> list[Course]:
        seating, game = self._seating, self._own.game
        memories, judge = seating.memories(), self._judge()
        gauges = len(gauges_of(game))
        kernels = seating.step, seating.choices[0], seating.choices[-1], self._advise, self._gauge
        notes = _Notes()
        notes.seat, notes.gauges = self._seat, gauges
        notes.advice.breadth, notes.advice.wants_value = 1, True
        table = np.ctypeslib.as_array(notes.table).reshape(MOST_TURNS, _COLUMNS)

        def play_on(record: Any, pause: int = _NEVER) -> None:
            notes.pause = pause
            with seating.turn_to_play, seating.blaming(record, memories, seed, lambda: index):
                self._follow(record, memories[0], memories[-1], judge, *kernels, notes)

        courses = []
        for index in indices:
            record = seating.setup.dealt(seed, index)
            table[:], notes.gauged = np.nan, 0
            notes.judged = MOST_TURNS if is_rerolled else 0
            if is_rerolled:
                key = derive(game_key(seed, index), _OTHER_LUCK)
                if isinstance(game, HasDice):
                    game.reroll(record, key)
                else:
                    play_on(record, pause=1)
                    record = seating.setup.dealt(seed, index) if record.outcome else record
                    compiled(game.determinize)(record, clone(record), key)
                record.policy_key = derive(key, _OTHER_LUCK)
            counter = game if isinstance(game, CountsCards) and not is_rerolled else None
            if counter:
                record.keeps_counts = True
            play_on(record)
            outcome = record.outcome - 1
            courses.append(
                Course(
                    outcome ^ self._seat if outcome < 2 else outcome,
                    record.turn,
                    table[: record.turn + 1, : 1 + gauges].copy(),
                    counter.card_counts(self._own, record.counts[:]) if counter else [],
                )
            )
        return courses


def play_courses(
    entry: Entry, indices: range, runner: Runner, is_rerolled: bool = False
) -> list[Course]:
    """The games of a run, in the order of a replay's --index. They are played on this machine.

    If `is_rerolled`, each keeps its deal and has other luck, and only its ending is noted.
    """
    judge, seatings = judge_of(entry), Match(*entry).seatings
    followers = [_Follower(seating, seat, judge) for seat, seating in enumerate(seatings)]

    def play(first: int) -> list[Course]:
        block = indices[first : first + _GAMES_A_BLOCK]
        by_seat = [follower.play(runner.seed, block, is_rerolled) for follower in followers]
        return [course for each in zip(*by_seat, strict=True) for course in each]

    courses: list[Course] = []
    with contextlib.ExitStack() as stack:
        pool = ThreadPoolExecutor(runner.threads)
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        stack.enter_context(interrupts.heeded())
        for block in pool.map(play, range(0, len(indices), _GAMES_A_BLOCK)):
            courses += block
            runner.count(len(block))
    return courses
