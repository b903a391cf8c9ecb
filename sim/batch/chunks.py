"""Plays one run of consecutive games in compiled code."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Annotated, Any, TypeVar

from sim.core.contract import Machine, Setup
from sim.core.errors import RunawayError
from sim.core.jit import compiled
from sim.core.kernels import kernel
from sim.core.players import Player
from sim.core.structs import Array, Struct, clone, struct

Record = TypeVar("Record", bound=Machine)
Memory = TypeVar("Memory")

MOST_OUTCOMES = 16
MOST_STEPS = 1_000_000  # in one game
PROGRESS_UNIT = 1_000_000  # whole numbers add up the same in any order


@struct
class _Sums(Struct):
    games: int
    turns: int
    decisions: int
    progress: int
    outcomes: Annotated[Array[int], MOST_OUTCOMES]


@dataclass(frozen=True)
class Tally:
    """Totals over some games. Immutable, so that Ctrl-C cannot leave one half added."""

    games: int = 0
    turns: int = 0
    decisions: int = 0
    progress: int = 0
    outcomes: tuple[int, ...] = (0,) * MOST_OUTCOMES
    card_counts: tuple[int, ...] = ()

    @property
    def wins(self) -> int:
        return self.outcomes[0]

    def __add__(self, more: "Tally") -> "Tally":
        return Tally(
            self.games + more.games,
            self.turns + more.turns,
            self.decisions + more.decisions,
            self.progress + more.progress,
            tuple(a + b for a, b in zip(self.outcomes, more.outcomes, strict=True)),
            tuple(map(sum, zip_longest(self.card_counts, more.card_counts, fillvalue=0))),
        )


@kernel
def play_games(
    record: Record,
    memory: Memory,
    deal: Callable[[Record, int, int], None],
    step: Callable[[Record, int], None],
    choose: Callable[[Record, Memory, Callable[[Record, int], None]], int],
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
                choice = choose(record, memory, step)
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


class Match:
    """A player at a set-up, compiled. Any thread may play any of its games."""

    def __init__(self, setup: Setup, player: Player, counts_cards: bool = False) -> None:
        self.setup, self.player, self._counts_cards = setup, player, counts_cards
        structs = {"Record": type(setup.record), "Memory": player.policy.memory_type}
        self._deal = compiled(setup.game.deal)
        self._step = compiled(setup.game.step)
        self._choose = compiled(player.policy.choose, **structs)
        self._play_games = compiled(play_games, **structs)

    @functools.cached_property
    def _memory(self) -> Struct:
        return self.player.policy.memory(self.setup, self.player.weights)

    def play(self, seed: int, first: int, count: int) -> Tally:
        sums = _Sums()
        record, memory = clone(self.setup.record), clone(self._memory)
        record.keeps_counts = self._counts_cards
        kernels = self._deal, self._step, self._choose
        try:
            self._play_games(record, memory, *kernels, seed, first, count, sums)
        except Exception as error:
            error.add_note(f"{self.setup.faction}, seed {seed}, game {first + sums.games}")
            raise
        totals = sums.games, sums.turns, sums.decisions, sums.progress
        return Tally(
            *totals, tuple(sums.outcomes), tuple(record.counts if self._counts_cards else ())
        )

    def chooser(self) -> Callable[[Any], int]:
        """The player's action at each point of a game, exactly as `play` takes it."""
        memory = clone(self._memory)

        def choose(record: Machine) -> int:
            if record.action_count == 1:
                return record.actions[0]
            record.decisions += 1
            return record.actions[self._choose(record, memory, self._step)]

        return choose
