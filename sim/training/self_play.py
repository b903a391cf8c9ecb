"""Plays games in which the players note positions, and tells each note how the game went on."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sim.ai.samples import LearningPolicy, Notebook, close_game, worth_of_end
from sim.contract.game import Machine, Setup
from sim.contract.policy import Weights
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.structs import clone, packed, unpacked

Record = TypeVar("Record", bound=Machine)
Memory = TypeVar("Memory")

_MOST_STEPS = 20_000


@kernel
def practise_games(
    record: Record,
    memory: Memory,
    other_memory: Memory,
    notebook: Notebook,
    other_notebook: Notebook,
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
            close_game(other_notebook if seat else notebook, worth)
        wins += record.outcome == 1
    return wins


class Practice:
    """A set-up, with a learning policy in every seat."""

    def __init__(self, setup: Setup, policy: LearningPolicy, weights: Sequence[Weights]) -> None:
        self.setup, self._policy = setup, policy
        self._memories = [
            packed(policy.memory(setup.other_side() if seat else setup, own))
            for seat, own in enumerate(weights)
        ]
        record_type, game = type(setup.record), setup.game
        self._kernels = (
            compiled(game.deal),
            compiled(game.step),
            policy.ready_to_choose(record_type),
        )
        self._practise = compiled(practise_games, Record=record_type, Memory=policy.memory_type)

    def play(self, notebooks: list[Notebook], trace: float, seed: int, games: range) -> int:
        """Fill a notebook for each seat; return the wins of seat 0."""
        memories = [unpacked(self._policy.memory_type, data) for data in self._memories]
        for memory, notebook in zip(memories, notebooks, strict=True):
            notebook.count, notebook.first, notebook.trace = 0, 0, trace
            self._policy.open_notebook(memory, notebook)
        both = memories[0], memories[-1], notebooks[0], notebooks[-1]
        numbers = len(memories), seed, games.start, len(games)
        return self._practise(clone(self.setup.record), *both, *self._kernels, *numbers)
