"""The positions that a policy notes down as it plays, for its value function to learn from."""

from abc import abstractmethod
from typing import Annotated, Self

from sim.ai.network import FEATURES, ROLES, TRAITS, Judge, Network, Present, chance_from, log_odds
from sim.contract.policy import Policy
from sim.kernel.kernels import kernel
from sim.kernel.structs import Array, Float32, Int16, Struct, struct

MOST_TERMS = 384  # of one lesson
LESSONS_A_BOOK = 8192
AMOUNT_UNIT = 256  # amounts are kept as whole numbers of its inverse
_LARGEST_AMOUNT = 100.0
_NEAR_MISS = 0.3  # of a win: a lost game of one player that was all but won
_STALL = 0.35  # and a game of two that nobody won


@struct
class Lesson(Struct):
    target: Float32  # first the judge's own view, and at the end of the game a better one
    count: Int16
    indices: Annotated[Array[Int16], MOST_TERMS]
    amounts: Annotated[Array[Int16], MOST_TERMS]


@struct
class Notebook(Struct):
    trace: float  # the share of a lesson's target that comes from beyond the next lesson
    count: int
    first: int  # of the game at hand
    totals: Annotated[Array[float], FEATURES]  # blank between notes
    lessons: Annotated[Array[Lesson], LESSONS_A_BOOK]


class LearningPolicy(Policy):
    """A policy with a value function, which `sim.training.network_fit` can fit."""

    @abstractmethod
    def with_values(self, network: Network) -> Self:
        """The same policy, reading this network."""

    @abstractmethod
    def open_notebook(self, memory: Struct, notebook: Notebook) -> None:
        """From now on it notes positions there, and now and then tries an action that it doubts."""


@kernel
def worth_of_end(outcome: int, progress: float, seats: int, seat: int) -> float:
    """From 0 to 1. Progress counts for something, so that a deck that never wins still learns."""
    if outcome <= seats:
        return 1.0 if outcome == 1 + seat else 0.0
    return _STALL if seats > 1 else _NEAR_MISS * progress * progress


@kernel
def close_game(notebook: Notebook, worth: float) -> None:
    """Temporal differences: a position is worth what the following ones turned out to be."""
    if notebook.count == LESSONS_A_BOOK:
        notebook.count = notebook.first  # some of the game is missing
    for place in range(notebook.count - 1, notebook.first - 1, -1):
        lesson = notebook.lessons[place]
        own_view = lesson.target
        lesson.target = worth
        worth = notebook.trace * worth + (1.0 - notebook.trace) * own_view
    notebook.first = notebook.count


@kernel
def take_note(notebook: Notebook, judge: Judge) -> None:
    """Of the position that the judge holds. A full notebook takes no more."""
    if notebook.count == LESSONS_A_BOOK:
        return
    lesson = notebook.lessons[notebook.count]
    notebook.count += 1
    lesson.target = chance_from(log_odds(judge))
    lesson.count = 0
    for present in (judge.holdings, judge.board, judge.piles):
        _spell_out(notebook, judge, present)
    for term in range(lesson.count):
        amount = min(max(notebook.totals[lesson.indices[term]], -_LARGEST_AMOUNT), _LARGEST_AMOUNT)
        lesson.amounts[term] = round(amount * AMOUNT_UNIT)
        notebook.totals[lesson.indices[term]] = 0.0


@kernel
def _spell_out(notebook: Notebook, judge: Judge, present: Present) -> None:
    for place in range(present.count):
        index, amount = present.indices[place], present.amounts[place]
        if index < FEATURES:
            _gather(notebook, index, amount)
            continue
        card, role = divmod(index - FEATURES, ROLES)
        traits = judge.traits[card]
        for trait in range(traits.count):
            _gather(notebook, role * TRAITS + traits.indices[trait], amount * traits.amounts[trait])


@kernel
def _gather(notebook: Notebook, feature: int, amount: float) -> None:
    lesson = notebook.lessons[notebook.count - 1]
    if notebook.totals[feature] == 0.0:
        if lesson.count == MOST_TERMS or abs(amount) * AMOUNT_UNIT < 1.0:
            return
        lesson.indices[lesson.count] = feature
        lesson.count += 1
    notebook.totals[feature] += amount
