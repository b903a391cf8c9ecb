"""The positions that a policy logs as it plays, for its value function to learn from."""

from abc import abstractmethod
from typing import Annotated, Self

from sim.ai.network import (
    FEATURES,
    ROLES,
    TRAITS,
    Accumulator,
    Network,
    Present,
    chance_from,
    log_odds,
)
from sim.contract.policy import Policy
from sim.kernel.kernels import kernel
from sim.kernel.structs import Array, Float32, Int16, Struct, struct

MOST_TERMS = 384  # of one sample
SAMPLES_A_LOG = 8192
AMOUNT_UNIT = 256  # amounts are kept as whole numbers of its inverse
_LARGEST_AMOUNT = 100.0
_NEAR_MISS = 0.3  # of a win: a lost game of one player that was all but won
_STALL = 0.3  # and a game of two that nobody won


@struct
class Sample(Struct):
    target: Float32  # first the accumulator's own view, and at the end of the game a better one
    offset: Float32  # log-odds that the policy adds to those of the network
    count: Int16
    indices: Annotated[Array[Int16], MOST_TERMS]
    amounts: Annotated[Array[Int16], MOST_TERMS]


@struct
class SampleLog(Struct):
    trace: float  # the share of a sample's target that comes from beyond the next sample
    count: int
    first: int  # of the game at hand
    totals: Annotated[Array[float], FEATURES]  # blank between samples
    samples: Annotated[Array[Sample], SAMPLES_A_LOG]


class LearningPolicy(Policy):
    """A policy with a value function, which `sim.training.network_fit` can fit."""

    @abstractmethod
    def with_values(self, network: Network) -> Self:
        """The same policy, reading this network."""

    @abstractmethod
    def open_sample_log(self, memory: Struct, sample_log: SampleLog) -> None:
        """From now on it logs positions there, and now and then tries an action that it doubts."""


@kernel
def worth_of_end(outcome: int, progress: float, seats: int, seat: int) -> float:
    """From 0 to 1. Progress counts for something, so that a deck that never wins still learns."""
    if 0 < outcome <= seats:
        return 1.0 if outcome == 1 + seat else 0.0
    return _STALL if seats > 1 else _NEAR_MISS * progress * progress


@kernel
def close_game(sample_log: SampleLog, worth: float) -> None:
    """Temporal differences: a position is worth what the following ones turned out to be."""
    if sample_log.count == SAMPLES_A_LOG:
        sample_log.count = sample_log.first  # some of the game is missing
    for place in range(sample_log.count - 1, sample_log.first - 1, -1):
        sample = sample_log.samples[place]
        own_view = sample.target
        sample.target = worth
        worth = sample_log.trace * worth + (1.0 - sample_log.trace) * own_view
    sample_log.first = sample_log.count


@kernel
def log_sample(sample_log: SampleLog, accumulator: Accumulator, offset: float) -> None:
    """Of the position that the accumulator holds. A full log takes no more."""
    if sample_log.count == SAMPLES_A_LOG:
        return
    sample = sample_log.samples[sample_log.count]
    sample_log.count += 1
    sample.target, sample.offset = chance_from(log_odds(accumulator) + offset), offset
    sample.count = 0
    for present in (accumulator.holdings, accumulator.board, accumulator.piles):
        _spell_out(sample_log, accumulator, present)
    for term in range(sample.count):
        amount = min(
            max(sample_log.totals[sample.indices[term]], -_LARGEST_AMOUNT), _LARGEST_AMOUNT
        )
        sample.amounts[term] = round(amount * AMOUNT_UNIT)
        sample_log.totals[sample.indices[term]] = 0.0


@kernel
def _spell_out(sample_log: SampleLog, accumulator: Accumulator, present: Present) -> None:
    for place in range(present.count):
        index, amount = present.indices[place], present.amounts[place]
        if index < FEATURES:
            _gather(sample_log, index, amount)
            continue
        card, role = divmod(index - FEATURES, ROLES)
        traits = accumulator.traits[card]
        for trait in range(traits.count):
            _gather(
                sample_log, role * TRAITS + traits.indices[trait], amount * traits.amounts[trait]
            )


@kernel
def _gather(sample_log: SampleLog, feature: int, amount: float) -> None:
    sample = sample_log.samples[sample_log.count - 1]
    if sample_log.totals[feature] == 0.0:
        if sample.count == MOST_TERMS or abs(amount) * AMOUNT_UNIT < 1.0:
            return
        sample.indices[sample.count] = feature
        sample.count += 1
    sample_log.totals[feature] += amount
