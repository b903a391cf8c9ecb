"""The map (L1-L3). A hex is a number, and a set of hexes is the bits of one word.

    number  A   B   C   D   E   F   G   H   I
      7     6      19      32      45      58
      6        12      25      38      51
      :     :   :   :   :   :   :   :   :   :
      1         7      20      33      46
      1     0      13      26      39      52

So a hex's neighbours are 1, 6 and 7 away, and the map turned round has 58 - hex in its place.
"""

from collections.abc import Iterable

from sim.kernel.kernels import kernel
from sim.kernel.structs import grid, table

Hex = int
Hexes = int

COLUMNS = "ABCDEFGHI"
# The column, and the height in half hexes.
PLACES = [(column, y) for column in range(len(COLUMNS)) for y in range(column % 2, 13, 2)]
NAMES = [f"{COLUMNS[column]}{y // 2 + 1}" for column, y in PLACES]
HEXES = len(PLACES)
NOWHERE = HEXES  # of a unit that is not on the map
MAP = (1 << HEXES) - 1
ANYWHERE = 10  # the distance between opposite corners


def hex_called(name: str) -> Hex:
    return NAMES.index(name.upper())


def set_of(hexes: Iterable[Hex]) -> Hexes:
    return sum(1 << each for each in set(hexes))


def turned(at: Hex) -> Hex:
    return HEXES - 1 - at


def _distance(one: Hex, other: Hex) -> int:
    across, up = (abs(a - b) for a, b in zip(PLACES[one], PLACES[other], strict=True))
    return across + max(0, (up - across) // 2)


_DISTANCES = [[_distance(one, other) for other in range(HEXES)] for one in range(HEXES)]
DISTANCE = grid(_DISTANCES)
_WITHIN = grid(
    [
        [set_of(other for other, far in enumerate(row) if far <= limit) for row in _DISTANCES]
        + [MAP if limit == ANYWHERE else 0]
        for limit in range(ANYWHERE + 1)
    ]
)
# The hexes that have a neighbour so much higher.
_UP_1, _UP_6, _UP_7 = (
    set_of(at for at in range(HEXES - shift) if _DISTANCES[at][at + shift] == 1)
    for shift in (1, 6, 7)
)
_NEAR_ZONE = [at for at, (_, y) in enumerate(PLACES) if y < 4]
ZONES = table([set_of(_NEAR_ZONE), set_of(map(turned, _NEAR_ZONE))])
CENTRE = hex_called("E4")
FOUNTAINS = table([hex_called("E1"), hex_called("E7")])


@kernel
def within(at: Hex, distance: int) -> Hexes:
    """With the hex itself. From nowhere, only what reaches anywhere reaches at all."""
    return _WITHIN[min(distance, ANYWHERE)][at]


@kernel
def beside(hexes: Hexes) -> Hexes:
    """Every neighbour of any of them."""
    higher = (hexes & _UP_1) << 1 | (hexes & _UP_6) << 6 | (hexes & _UP_7) << 7
    return higher | hexes >> 1 & _UP_1 | hexes >> 6 & _UP_6 | hexes >> 7 & _UP_7


@kernel
def flood(start: Hex, steps: int, passable: Hexes) -> Hexes:
    """The start, and where so many steps over passable hexes lead."""
    reached = 1 << start
    for _ in range(steps):
        reached |= beside(reached) & passable
    return reached
