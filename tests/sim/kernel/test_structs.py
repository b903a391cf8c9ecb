"""Copies of a struct that cost little memory."""

import tracemalloc
from typing import Annotated

from sim.kernel.structs import Array, Int8, Struct, frozen, on_fresh_pages, size_of, struct

LENGTH = 100_003  # no whole number of pages


@struct
class Wide(Struct):
    cells: Annotated[Array[Int8], LENGTH]


def test_a_frozen_struct_comes_back_to_its_last_byte_and_apart_from_other_copies():
    original = on_fresh_pages(Wide)
    assert bytes(original) == bytes(size_of(Wide))
    for place in (0, 1023, 1024, 50_000, LENGTH - 1):
        original.cells[place] = place % 100 + 1
    thawed, wanted = frozen(original), bytes(original)
    original.cells[0] = thawed().cells[1024] = -1
    assert bytes(thawed()) == wanted


def test_a_hundred_nearly_equal_ones_take_less_room_than_ten():
    original, kept = Wide(), []
    original.cells[:] = [place % 101 for place in range(LENGTH)]
    frozen(original)
    tracemalloc.start()
    for place in range(100):
        original.cells[place] = -1
        kept.append(frozen(original))
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert taken < 10 * LENGTH
