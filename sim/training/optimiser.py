"""Gradient descent on a value network: cross-entropy, by Adam with weight decay."""

from typing import Annotated, TypeVar

from sim.ai.network import FEATURES, Network, chance_from
from sim.ai.samples import AMOUNT_UNIT, Sample
from sim.kernel.chance import derive, uniform_below
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit
from sim.kernel.simd import LANES, Row, broadcast, load, positive_bits, roots, store, sum_lanes
from sim.kernel.simd import where_positive as gated
from sim.kernel.structs import Array, Struct, size_of, struct

BATCH = 1024
_MOMENTUM = 0.9
_MEMORY = 0.995  # of squared gradients
_DAMPING = 0.05  # against sums over a batch
_FLOOR = 1e-20  # keeps the moments of unused rows from going subnormal, which is slow
_DECAY = 0.03
_OUTER_ROWS = size_of(Network) // (4 * LANES) - FEATURES - LANES


@struct
class LongBuffer(Struct):
    """The latest samples."""

    count: int
    samples: Annotated[Array[Sample], 2_500_000]  # about 4 GB


@struct
class ShortBuffer(Struct):
    count: int
    samples: Annotated[Array[Sample], 50_000]


Buffer = TypeVar("Buffer", LongBuffer, ShortBuffer)


@struct
class Learner(Struct):
    network: Network
    average: Network  # over the latest steps, which takes out most of their noise
    gradient: Network
    momentum: Network
    squares: Network
    hidden: Row
    blame: Row
    steps: int


@kernel
def optimise(learner: Learner, buffer: Buffer, steps: int, rate: float, span: float) -> float:
    """Returns the mean squared error. `span` is how many steps the average remembers."""
    squared_error = 0.0
    for _ in range(steps):
        learner.steps += 1
        key = derive(0, learner.steps)
        for draw in range(BATCH):
            sample = buffer.samples[uniform_below(derive(key, draw), buffer.count)]
            squared_error += _add_gradient(learner, sample) ** 2
        warmed = rate * min(learner.steps * (1.0 - _MEMORY), 1.0)
        for row in range(FEATURES + LANES + _OUTER_ROWS):
            _step_row(learner, row, warmed, 1.0 / min(span, learner.steps))
    return squared_error / max(steps * BATCH, 1)


@kernel
def _add_gradient(learner: Learner, sample: Sample) -> float:
    network, gradient = learner.network, learner.gradient
    hidden = broadcast(0.0)
    for term in range(sample.count):
        hidden += load(network.rows[sample.indices[term]]) * (sample.amounts[term] / AMOUNT_UNIT)
    store(learner.hidden, hidden)
    inner = load(network.inner_bias)
    for lane in each_bit(positive_bits(hidden)):
        inner += load(network.inner[lane]) * learner.hidden[lane]
    odds = sum_lanes(gated(inner, inner) * load(network.outer) + hidden * load(network.direct))
    error = chance_from(odds + sample.offset) - sample.target

    inner_blame = gated(inner, load(network.outer) * error)
    store(gradient.outer, load(gradient.outer) + gated(inner, inner) * error)
    store(gradient.direct, load(gradient.direct) + hidden * error)
    store(gradient.inner_bias, load(gradient.inner_bias) + inner_blame)
    store(learner.blame, broadcast(0.0))
    for lane in each_bit(positive_bits(hidden)):
        learner.blame[lane] = sum_lanes(load(network.inner[lane]) * inner_blame)
        store(gradient.inner[lane], load(gradient.inner[lane]) + inner_blame * learner.hidden[lane])
    blame = load(learner.blame) + load(network.direct) * error
    for term in range(sample.count):
        row = gradient.rows[sample.indices[term]]
        store(row, load(row) + blame * (sample.amounts[term] / AMOUNT_UNIT))
    return error


@kernel
def _row_of(network: Network, row: int) -> Row:
    if row < FEATURES:
        return network.rows[row]
    if row < FEATURES + LANES:
        return network.inner[row - FEATURES]
    return (network.inner_bias, network.outer, network.direct)[row - FEATURES - LANES]


@kernel
def _step_row(learner: Learner, row: int, rate: float, freshness: float) -> None:
    gradient = load(_row_of(learner.gradient, row))
    store(_row_of(learner.gradient, row), broadcast(0.0))
    momentum = load(_row_of(learner.momentum, row)) * _MOMENTUM + gradient * (1.0 - _MOMENTUM)
    squares = load(_row_of(learner.squares, row)) * _MEMORY + gradient * gradient * (1.0 - _MEMORY)
    store(_row_of(learner.momentum, row), momentum + _FLOOR)
    store(_row_of(learner.squares, row), squares + _FLOOR)
    weights = load(_row_of(learner.network, row)) * (1.0 - rate * _DECAY)
    weights -= momentum * rate / (roots(squares) + _DAMPING)
    store(_row_of(learner.network, row), weights)
    average = load(_row_of(learner.average, row))
    store(_row_of(learner.average, row), average + (weights - average) * freshness)
