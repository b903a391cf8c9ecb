"""Arithmetic on a whole row of floats at once. `sim.kernel.jit.simd` holds the compiled twins.

Vectors add, subtract, multiply and divide with each other, and multiply by a number. Both twins
round every operation alike and add in one order, so no processor or compiler flag changes a game.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from sim.kernel.structs import Array, Float32

LANES = 64
Row = Annotated[Array[Float32], LANES]
Vector = NDArray[Any]  # of float32, which numpy's stubs would widen


def broadcast(value: float) -> Vector:
    return np.full(LANES, value, np.float32)


def load(row: Array[float]) -> Vector:
    return np.frombuffer(row, np.float32).copy()  # type: ignore[call-overload, no-any-return]


def load_from(floats: Array[float], first: int) -> Vector:
    """A row's worth of a longer array. Nothing checks that it holds that many."""
    return load(floats)[first : first + LANES]


def store(row: Array[float], lanes: Vector) -> None:
    np.frombuffer(row, np.float32)[:] = lanes  # type: ignore[call-overload]


def where_positive(gate: Vector, lanes: Vector) -> Vector:
    """And 0 elsewhere."""
    return np.where(gate > 0, lanes, np.float32(0))


def positive_bits(lanes: Vector) -> int:
    """For `each_bit`."""
    return int.from_bytes(np.packbits(lanes > 0, bitorder="little").tobytes(), "little")


def roots(lanes: Vector) -> Vector:
    return np.sqrt(lanes)


def sum_lanes(lanes: Vector) -> float:
    while len(lanes) > 1:
        lanes = lanes[: len(lanes) // 2] + lanes[len(lanes) // 2 :]
    return float(lanes[0])
