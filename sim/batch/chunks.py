"""Plays one run of consecutive games in compiled code."""

import contextlib
import functools
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from sim.batch.tallies import MOST_OUTCOMES, PROGRESS_UNIT, Tally, count_pairs
from sim.core.contract import Machine, Setup
from sim.core.errors import RunawayError
from sim.core.jit import compiled
from sim.core.kernels import kernel
from sim.core.players import Entry, Player, Rival
from sim.core.replay_command import how_to_replay
from sim.core.scripted.failures import PolicyError
from sim.core.scripted.policy import ScriptedPolicy
from sim.core.structs import Array, Int8, Struct, clone, packed, struct, unpacked

Record = TypeVar("Record", bound=Machine)
Memory = TypeVar("Memory")
OtherMemory = TypeVar("OtherMemory")

MOST_STEPS = 1_000_000  # in one game
_LOGGED = 4096
# Threads would only fight for the interpreter, and mix the games that a user's function sees.
_IN_PYTHON = threading.RLock()


@struct
class _Sums(Struct):
    games: int
    turns: int
    decisions: int
    progress: int
    outcomes: Annotated[Array[int], MOST_OUTCOMES]
    log: Annotated[Array[Int8], _LOGGED]  # the outcomes of the latest call


@kernel
def play_games(
    record: Record,
    memory: Memory,
    other_memory: OtherMemory,
    deal: Callable[[Record, int, int], None],
    step: Callable[[Record, int], None],
    choose: Callable[[Record, Memory, Callable[[Record, int], None]], int],
    other_choose: Callable[[Record, OtherMemory, Callable[[Record, int], None]], int],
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
        sums.log[index - first] = record.outcome


class Seating:
    """A set-up in seat 0, with a player in each of its seats, compiled."""

    def __init__(self, setup: Setup, *players: Player) -> None:
        self.setup, self._players = setup, players
        record_type = type(setup.record)
        self._deal = compiled(setup.game.deal)
        self._step = compiled(setup.game.step)
        self._choices = [each.policy.ready_to_choose(record_type) for each in players]
        self._play_games: Callable[..., None] = play_games
        self._turn_to_play: contextlib.AbstractContextManager[object] = _IN_PYTHON
        if all(each.policy.is_compiled for each in players):
            self._turn_to_play = contextlib.nullcontext()
            self._play_games = compiled(
                play_games,
                Record=record_type,
                Memory=players[0].policy.memory_type,
                OtherMemory=players[-1].policy.memory_type,
            )

    @functools.cached_property
    def _packed_memories(self) -> list[bytes]:
        """Packed, since a matrix of matchups holds hundreds."""
        return [
            packed(
                each.policy.memory(self.setup.other_side() if seat else self.setup, each.weights)
            )
            for seat, each in enumerate(self._players)
        ]

    def _memories(self) -> list[Struct]:
        both = zip(self._players, self._packed_memories, strict=True)
        return [unpacked(player.policy.memory_type, data) for player, data in both]

    def play(self, seed: int, first: int, count: int, counts_cards: bool) -> tuple[Tally, bytes]:
        """The totals and each game's outcome, for seat 0."""
        sums = _Sums()
        record, memories = clone(self.setup.record), self._memories()
        record.keeps_counts = counts_cards
        kernels = self._deal, self._step, self._choices[0], self._choices[-1]
        outcomes = b""
        try:
            for start in range(first, first + count, _LOGGED):
                size = min(_LOGGED, first + count - start)
                with self._turn_to_play:
                    self._play_games(
                        record, memories[0], memories[-1], *kernels, seed, start, size, sums
                    )
                outcomes += bytes(sums.log)[:size]
        except Exception as error:
            if failure := self._users_failure(error, record, memories):
                failure.deal = first + sums.games
                raise failure from error
            error.add_note(self._game_name(seed, first + sums.games))
            raise
        totals = sums.games, sums.turns, sums.decisions, sums.progress
        counts = tuple(record.counts if counts_cards else ())
        return Tally(*totals, tuple(sums.outcomes), counts), outcomes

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
        memories = self._memories()

        def choose(record: Machine) -> int:
            if record.action_count == 1:
                return record.actions[0]
            record.decisions += 1
            seat = min(record.seat, len(memories) - 1)
            try:
                return record.actions[self._choices[seat](record, memories[seat], self._step)]
            except Exception as error:
                if failure := self._users_failure(error, record, memories):
                    raise failure from error
                raise

        return choose


class Match:
    """A player at a set-up. Any thread may play any of its games.

    Against a rival, each index is played twice: with the player first, and then second.
    """

    def __init__(
        self, setup: Setup, player: Player, rival: Rival | None = None, counts_cards: bool = False
    ) -> None:
        self.setup, self.player, self.rival = setup, player, rival
        self._counts_cards = counts_cards
        if rival:
            second = Seating(rival.exchanged.other_side(), rival.player, player)
            self.seatings = [Seating(setup, player, rival.player), second]
        else:
            self.seatings = [Seating(setup, player)]

    def play(self, seed: int, first: int, count: int) -> Tally:
        played = []
        for seat, seating in enumerate(self.seatings):
            try:
                played.append(seating.play(seed, first, count, self._counts_cards))
            except PolicyError as failure:
                index = failure.deal * len(self.seatings) + seat
                entry = Entry(self.setup, self.player, self.rival)
                failure.replay = how_to_replay(entry, seed, index)
                raise
        if not self.rival:
            return played[0][0]
        (own, own_outcomes), (other, other_outcomes) = played
        pairs = count_pairs(first, own_outcomes, other_outcomes)
        return replace(own + other.for_opponent(), flat_pairs=pairs)

    def indices(self, games: int) -> range:
        """Those that give at least this many games."""
        return range(-(-games // len(self.seatings)))

    def chooser(self) -> Callable[[Any], int]:
        return self.seatings[0].chooser()
