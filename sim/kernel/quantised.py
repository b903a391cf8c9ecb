"""Rows in 16-bit fixed point, which add up twice as fast as floats and take half the cache.

`sim.kernel.jit.quantised` holds the compiled twins. Both give the same bits on any processor.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from sim.kernel.simd import LANES, Vector
from sim.kernel.structs import Array, Int16

MOST_FIXED = 2**15 - 1
PRODUCT_SHIFT = 15
QuantisedRow = Annotated[Array[Int16], LANES]
QuantisedVector = NDArray[Any]


def load_quantised(row: Array[int]) -> QuantisedVector:
    return np.frombuffer(row, np.int16).astype(np.int32)  # type: ignore[call-overload, no-any-return]


def store_quantised(row: Array[int], lanes: QuantisedVector) -> None:
    np.frombuffer(row, np.int16)[:] = lanes  # type: ignore[call-overload]


def add_quantised(left: QuantisedVector, right: QuantisedVector) -> QuantisedVector:
    """A sum that would overflow stops short."""
    return np.asarray(np.clip(left + right, -MOST_FIXED - 1, MOST_FIXED))


def add_share(total: QuantisedVector, lanes: QuantisedVector, share: int) -> QuantisedVector:
    """Add `lanes * share / 2**PRODUCT_SHIFT`, rounded."""
    return add_quantised(total, (lanes * share + (1 << PRODUCT_SHIFT - 1)) >> PRODUCT_SHIFT)


def to_fixed(lanes: Vector) -> QuantisedVector:
    """The nearest whole numbers that fit."""
    return np.asarray(np.rint(np.clip(lanes, -MOST_FIXED, MOST_FIXED)), np.int32)


def to_floats(lanes: QuantisedVector) -> Vector:
    return lanes.astype(np.float32)


def positive_fixed_bits(lanes: QuantisedVector) -> int:
    """For `each_bit`."""
    return int.from_bytes(np.packbits(lanes > 0, bitorder="little").tobytes(), "little")
