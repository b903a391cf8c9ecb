"""Keeps a player from going round in circles, where cards offer something for ever at no cost."""

from typing import Annotated

from sim.kernel.kernels import kernel
from sim.kernel.structs import Array, Struct, struct

_MOST_MARKS = 256
_HARMLESS = 1  # returns to a decision, as when an attack misses and may be made again
_MOST_DECISIONS_A_TURN = 150  # on average; usual play makes a few dozen


@struct
class Trail(Struct):
    """The decisions of this turn so far."""

    turn_key: int
    count: int
    decisions: Annotated[Array[int], _MOST_MARKS]
    marks: Annotated[Array[float], _MOST_MARKS]


@kernel
def times_round(trail: Trail, turn_key: int, decision: int, mark: float) -> int:
    """How often it has come back to this decision in vain. Alike decisions have the same `mark`."""
    count, times = trail.count if turn_key == trail.turn_key else 0, 0
    for _ in range(count):  # asked again, it answers the same
        count -= trail.decisions[count - 1] >= decision
    for place in range(count):
        times += trail.marks[place] == mark
    count = min(count, _MOST_MARKS - 1)
    trail.decisions[count], trail.marks[count] = decision, mark
    trail.turn_key, trail.count = turn_key, count + 1
    return max(times - _HARMLESS, 0)


@kernel
def goes_in_circles(decisions: int, turn: int) -> bool:
    """The last resort, after which a player takes the first action, which does nothing."""
    return decisions > _MOST_DECISIONS_A_TURN * (turn + 1)
