"""Squares as the learnt tables index them. Columns count from the nearer edge or the other unit."""

from policies.summoner_wars.odds import FROM_EDGE
from sim.games.summoner_wars.board import COLUMNS, ROWS, SQUARE_SLOTS, Square, column_of, row_of
from sim.kernel.kernels import kernel
from sim.kernel.structs import grid

EDGES = COLUMNS // 2
PLACES = ROWS * EDGES
_ASIDE = 5  # columns between two units, and more
_AHEAD = 11  # rows, from 4 behind to 6 ahead
_BEHIND = 4
OFFSETS = _ASIDE * _AHEAD


@kernel
def place_of(square: Square) -> int:
    return row_of(square) * EDGES + FROM_EDGE[square]


def _offset(origin: Square, other: Square) -> int:
    ahead = min(max(row_of(other) - row_of(origin) + _BEHIND, 0), _AHEAD - 1)
    return min(abs(column_of(other) - column_of(origin)), _ASIDE - 1) * _AHEAD + ahead


OFFSET = grid([[_offset(a, b) for b in range(SQUARE_SLOTS)] for a in range(SQUARE_SLOTS)])
