"""Plays games in which the players log positions, and tells each sample how the game went on."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sim.ai.samples import LearningPolicy, SampleLog, close_game, worth_of_end
from sim.contract.game import Machine, Setup
from sim.contract.policy import Weights
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.structs import clone, frozen

Record = TypeVar("Record", bound=Machine)
Memory = TypeVar("Memory")

_MOST_STEPS = 20_000


@kernel
def self_play_games(
    record: Record,
    memory: Memory,
    other_memory: Memory,
    sample_log: SampleLog,
    other_log: SampleLog,
    deal: Callable[[Record, int, int], None],
    step: Callable[[Record, int], None],
    choose: Callable[[Record, Memory, Callable[[Record, int], None]], int],
    seats: int,
    seed: int,
    first: int,
    count: int,
) -> int:
    """Returns the wins of seat 0."""
    wins = 0
    for index in range(first, first + count):
        deal(record, seed, index)
        for _ in range(_MOST_STEPS):
            choice = 0
            if record.action_count > 1:
                record.decisions += 1
                choice = choose(record, other_memory if record.seat else memory, step)
            step(record, record.actions[choice])
            if record.outcome:
                break
        for seat in range(seats):
            worth = worth_of_end(record.outcome, record.progress, seats, seat)
            close_game(other_log if seat else sample_log, worth)
        wins += record.outcome == 1
    return wins


class SelfPlay:
    """A set-up, with a learning policy in every seat."""

    def __init__(self, setup: Setup, policy: LearningPolicy, weights: Sequence[Weights]) -> None:
        self.setup, self._policy = setup, policy
        self._memories = [
            frozen(policy.memory(setup.other_side() if seat else setup, own))
            for seat, own in enumerate(weights)
        ]
        record_type, game = type(setup.record), setup.game
        self._kernels = (
            compiled(game.deal),
            compiled(game.step),
            policy.ready_to_choose(record_type),
        )
        self._self_play = compiled(
            self_play_games, Record=record_type, Memory=policy.memory_hint(record_type)
        )

    def play(self, sample_logs: list[SampleLog], trace: float, seed: int, games: range) -> int:
        """Fill a log for each seat; return the wins of seat 0."""
        memories = [thawed() for thawed in self._memories]
        for memory, sample_log in zip(memories, sample_logs, strict=True):
            sample_log.count, sample_log.first, sample_log.trace = 0, 0, trace
            self._policy.open_sample_log(memory, sample_log)
        both = memories[0], memories[-1], sample_logs[0], sample_logs[-1]
        numbers = len(memories), seed, games.start, len(games)
        return self._self_play(clone(self.setup.record), *both, *self._kernels, *numbers)
