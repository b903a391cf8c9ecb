"""The labels on loads and stores never hide that two of them touch one place."""

from typing import Annotated

from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import clear_bytes
from sim.kernel.structs import Array, Struct, size_of, struct

Numbers = Annotated[Array[int], 2]


@struct
class Base(Struct):
    count: int
    numbers: Numbers


@struct
class Extended(Base):
    others: Numbers


_BASE_BYTES = size_of(Base)


@slow_kernel
def through_an_argument(whole: Extended, numbers: Numbers) -> int:
    whole.numbers[0] = 1
    numbers[0] = 2
    return whole.numbers[0]


@kernel
def latest_stores(whole: Extended, base: Base, own: bool) -> tuple[int, int, int, int]:
    whole.count = 1
    base.count = 2
    by_base = whole.count
    by_argument = through_an_argument(whole, base.numbers if own else whole.others)
    whole.numbers[1] = 1
    either = base.numbers if own else whole.others
    either[1] = 2
    by_choice = whole.numbers[1]
    clear_bytes(base, _BASE_BYTES)
    return by_base, by_argument, by_choice, whole.count


def test_a_store_by_any_name_is_read_back():
    whole = Extended()
    assert compiled(latest_stores)(whole, Base.from_buffer(whole), True) == (2, 2, 2, 0)
