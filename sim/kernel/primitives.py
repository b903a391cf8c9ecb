"""Machine operations that Python lacks. `sim.kernel.jit.intrinsics` holds their compiled twins."""

import ctypes
from collections.abc import Iterator
from typing import Any


def count_bits(mask: int) -> int:
    return mask.bit_count()


def lowest_bit(mask: int) -> int:
    """The index of the lowest set bit of a mask that is not 0."""
    return (mask & -mask).bit_length() - 1


def highest_bit(mask: int) -> int:
    """The index of the highest set bit of a positive mask."""
    return mask.bit_length() - 1


def reverse_bits(mask: int) -> int:
    """Bit 0 becomes bit 63, and so on, in a mask that has neither."""
    return int(f"{mask:064b}"[::-1], 2)


def each_bit(mask: int) -> Iterator[int]:
    """The indices of the set bits of a mask that is not negative, lowest first."""
    while mask:
        yield lowest_bit(mask)
        mask &= mask - 1


def wrapping_product(left: int, right: int) -> int:
    """The product as a signed 64-bit register holds it."""
    return ctypes.c_int64(left * right).value


def copy_bytes(target: Any, source: Any, count: int) -> None:
    """Copy the first bytes of one struct over another."""
    ctypes.memmove(ctypes.byref(target), ctypes.byref(source), count)


def clear_bytes(target: Any, count: int) -> None:
    """Zero the first bytes of a struct."""
    ctypes.memset(ctypes.byref(target), 0, count)
