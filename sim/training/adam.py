"""One step of Adam, with weight decay and a running mean of the weights."""

from typing import Annotated

from sim.ai.learned.network import Parameters
from sim.kernel.kernels import kernel
from sim.kernel.simd import broadcast, load, roots, store
from sim.kernel.structs import Array, Struct, struct
from sim.training.backpropagation import Gradient

SHARDS = 8  # of a batch. Each sums its own gradient, so the number of threads changes no bit
_MOMENTUM = 0.9
_MEMORY = 0.995  # of squared gradients
_DAMPING = 0.3  # against sums over a batch
_FLOOR = 1e-20  # keeps the moments of unused rows from going subnormal, which is slow
_DECAY = 0.02
_AVERAGED_STEPS = 300


@struct
class Shard(Struct):
    gradient: Gradient
    padding: Annotated[Array[float], 7]  # so that each starts on a cache line


@struct
class Adam(Struct):
    average: Parameters  # over the latest steps, which takes out most of their noise
    momentum: Parameters
    squares: Parameters
    shards: Annotated[Array[Shard], SHARDS]
    steps: int


@kernel
def take_step(adam: Adam, parameters: Parameters, row_count: int, rate: float) -> None:
    adam.steps += 1
    rate *= min(adam.steps * (1.0 - _MEMORY), 1.0)  # until the squares are known
    freshness = 1.0 / min(_AVERAGED_STEPS, 1.0 + adam.steps / 8)
    for row in range(row_count):
        gradient, is_touched = broadcast(0.0), False
        for shard in range(SHARDS):
            own = adam.shards[shard].gradient
            if own.is_touched[row]:
                gradient, is_touched = gradient + load(own.by_row.rows[row]), True
                store(own.by_row.rows[row], broadcast(0.0))
                own.is_touched[row] = False
        if not is_touched:
            continue
        momentum = load(adam.momentum.rows[row]) * _MOMENTUM + gradient * (1.0 - _MOMENTUM)
        squares = load(adam.squares.rows[row]) * _MEMORY + gradient * gradient * (1.0 - _MEMORY)
        store(adam.momentum.rows[row], momentum + _FLOOR)
        store(adam.squares.rows[row], squares + _FLOOR)
        weights = load(parameters.rows[row]) * (1.0 - rate * _DECAY)
        weights -= momentum * rate / (roots(squares) + _DAMPING)
        store(parameters.rows[row], weights)
        average = load(adam.average.rows[row])
        store(adam.average.rows[row], average + (weights - average) * freshness)
