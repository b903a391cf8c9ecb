"""The memory in which a game writes down what one player sees: a row of integer cells.

A thing is one cell for each of its fields. A field that holds a thing, a list or a text is a link:
the distance from that cell to it, or 0 for None. A list is its length and then a link for each
item. A text is its length, the bytes of a character, whether it is ASCII, and then its characters.
"""

import ctypes
from typing import Annotated

from sim.base.errors import InputError
from sim.kernel.chance import derive
from sim.kernel.kernels import kernel
from sim.kernel.structs import Array, Struct, struct

CELLS = 2**16
MOST_FIXED = CELLS // 4
CELL_BYTES = 8
TEXT_HEAD = 3
ENCODINGS = {1: "latin-1", 2: "utf-16-le", 4: "utf-32-le"}
# The first cells. The view comes straight after its random stream.
ACTIONS, RANDOM_KEY, RANDOM_DRAWS, VIEW = range(4)
NOTHING = 0


@struct
class Observation(Struct):
    token: int  # by which the policy finds the set-up
    is_being_read: bool  # so an error now is the user's
    fixed: int  # the cells that are written once for a set-up
    used: int
    cells: Annotated[Array[int], CELLS]


@kernel
def begin_decision(observation: Observation, policy_key: int, decisions: int) -> None:
    """The sum of two keys cannot be worked back to the game's own, as one could."""
    observation.used = observation.fixed
    key = derive(policy_key, decisions)
    observation.cells[RANDOM_KEY] = (derive(key, 0) >> 1) + (derive(key, 1) >> 1)
    observation.cells[RANDOM_DRAWS] = 0


@kernel
def take_cells(observation: Observation, count: int) -> int:
    if observation.used + count > CELLS:
        raise MemoryError("the view is too large")
    observation.used += count
    return observation.used - count


@kernel
def link(observation: Observation, cell: int, target: int) -> None:
    observation.cells[cell] = target - cell if target != NOTHING else 0


@kernel
def new_list(observation: Observation, cell: int, room: int) -> int:
    start = take_cells(observation, 1 + room)
    observation.cells[start] = 0
    link(observation, cell, start)
    return start


@kernel
def append(observation: Observation, start: int, item: int) -> None:
    observation.cells[start] += 1
    link(observation, start + observation.cells[start], item)


def new_text(observation: Observation, text: str) -> int:
    """In the narrowest encoding, as Python and numba keep their own."""
    highest = max(map(ord, text), default=0)
    width = 1 if highest < 2**8 else 2 if highest < 2**16 else 4
    data = text.encode(ENCODINGS[width], "surrogatepass")
    count = TEXT_HEAD + len(data) // CELL_BYTES + 1
    if observation.used + count > MOST_FIXED:
        raise InputError("the names of the cards are too long for a policy's view. Shorten them.")
    start = take_cells(observation, count)
    for place, value in enumerate((len(text), width, text.isascii())):
        observation.cells[start + place] = value
    ctypes.memmove(address_of(observation, start + TEXT_HEAD), data, len(data))
    return start


def address_of(observation: Observation, cell: int) -> int:
    return ctypes.addressof(observation.cells) + cell * CELL_BYTES  # type: ignore[arg-type]
