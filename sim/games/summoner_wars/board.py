"""The board's geometry. A square is a bit index; a set of squares is a mask.

   a  b  c  d  e  f
8 57 58 59 60 61 62      Each row has an unused bit at both ends, so a sideways shift
7 49 50 51 52 53 54      never wraps, and square 0 can mean "no square".
...                      Rising indices are the horde's sweep order (S9).
2  9 10 11 12 13 14
1  1  2  3  4  5  6
"""

import functools
from collections.abc import Iterable
from enum import auto

from sim.kernel.kernels import Codes, kernel
from sim.kernel.primitives import highest_bit
from sim.kernel.structs import grid, table

Square = int
Squares = int

COLUMN_NAMES = "abcdef"
COLUMNS = len(COLUMN_NAMES)
ROWS = 8
STRIDE = 8
SQUARE_SLOTS = ROWS * STRIDE
NO_SQUARE = 0
LONGEST_LINE = ROWS - 1
LONGEST_WALK = ROWS + COLUMNS - 2

SQUARES = {
    f"{letter}{row + 1}": row * STRIDE + column + 1
    for row in range(ROWS)
    for column, letter in enumerate(COLUMN_NAMES)
}
SQUARE_NAMES = {square: name for name, square in SQUARES.items()}
BOARD = sum(1 << square for square in SQUARE_NAMES)
BOTTOM_ROW = BOARD & ((1 << STRIDE) - 1)
TURNED = SQUARE_SLOTS - 1  # `square ^ TURNED` is that square with the board turned round


class Direction(Codes):
    """The first four rise in index along their line; the last four fall."""

    UP = auto()
    RIGHT = auto()
    UP_LEFT = auto()
    UP_RIGHT = auto()
    DOWN = auto()
    LEFT = auto()
    DOWN_LEFT = auto()
    DOWN_RIGHT = auto()


LINES = (int(Direction.UP), int(Direction.RIGHT), int(Direction.DOWN), int(Direction.LEFT))
_OFFSETS = [(0, 1), (1, 0), (-1, 1), (1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1)]


@kernel
def row_of(square: Square) -> int:
    """0 for row 1."""
    return square >> 3


@kernel
def column_of(square: Square) -> int:
    """0 for column a."""
    return (square & (STRIDE - 1)) - 1


@functools.cache
def _gaps(origin: Square) -> list[tuple[Square, int, int]]:
    return [
        (square, column_of(square) - column_of(origin), row_of(square) - row_of(origin))
        for square in SQUARE_NAMES
        if square != origin and origin in SQUARE_NAMES
    ]


def _ray(origin: Square, right: int, up: int) -> Squares:
    on_ray = {(right * n, up * n) for n in range(1, ROWS)}
    return sum(1 << square for square, x, y in _gaps(origin) if (x, y) in on_ray)


def _diamonds(origin: Square) -> list[Squares]:
    gaps = _gaps(origin)
    return [
        sum(1 << s for s, x, y in gaps if abs(x) + abs(y) <= n) for n in range(LONGEST_WALK + 1)
    ]


def _boxes(origin: Square) -> list[Squares]:
    gaps = _gaps(origin)
    return [sum(1 << s for s, x, y in gaps if max(abs(x), abs(y)) <= n) for n in range(ROWS)]


RAYS = grid([[_ray(square, *offset) for offset in _OFFSETS] for square in range(SQUARE_SLOTS)])
_DIAMONDS = grid([_diamonds(square) for square in range(SQUARE_SLOTS)])
_BOXES = grid([_boxes(square) for square in range(SQUARE_SLOTS)])
FIRST_ROWS = table([BOARD & ((1 << STRIDE * rows) - 1) for rows in range(ROWS + 1)])


@kernel
def bit(square: Square) -> Squares:
    return 1 << square


@kernel
def contains(squares: Squares, square: Square) -> bool:
    return (squares >> square) & 1 != 0


@kernel
def below(square: Square) -> Square:
    return square - STRIDE if square > STRIDE else NO_SQUARE


@kernel
def beside(squares: Squares) -> Squares:
    """Directly to the left or right."""
    return (squares << 1 | squares >> 1) & BOARD


@kernel
def adjacent(squares: Squares) -> Squares:
    return (squares << STRIDE | squares >> STRIDE | squares << 1 | squares >> 1) & BOARD


@kernel
def surrounding(squares: Squares) -> Squares:
    """Adjacent, or diagonally next to."""
    sides = beside(squares)
    return adjacent(squares) | (sides << STRIDE | sides >> STRIDE) & BOARD


@kernel
def within(square: Square, spaces: int) -> Squares:
    """B22: by orthogonal steps, ignoring blockers, without the square itself."""
    return _DIAMONDS[square][min(spaces, LONGEST_WALK)]


@kernel
def distance(first: Square, second: Square) -> int:
    return abs(row_of(first) - row_of(second)) + abs(column_of(first) - column_of(second))


@kernel
def line(square: Square, direction: int, blockers: Squares) -> Squares:
    """The squares in one direction, up to and including the first blocker."""
    ray = RAYS[square][direction]
    blocking = ray & blockers
    if direction < Direction.DOWN:
        return ray & (blocking ^ (blocking - 1))
    return ray & -bit(highest_bit(blocking | 1))


@kernel
def sight(square: Square, reach: int, diagonal: bool, blockers: Squares) -> Squares:
    """B14, B4: every square that a shot from here could land on."""
    seen = line(square, Direction.UP, blockers) | line(square, Direction.DOWN, blockers)
    seen |= line(square, Direction.LEFT, blockers) | line(square, Direction.RIGHT, blockers)
    seen &= _BOXES[square][min(reach, LONGEST_LINE)]
    return seen | diagonal_sight(square, reach, blockers) if diagonal else seen


@kernel
def diagonal_sight(square: Square, reach: int, blockers: Squares) -> Squares:
    seen = line(square, Direction.UP_LEFT, blockers) | line(square, Direction.UP_RIGHT, blockers)
    seen |= line(square, Direction.DOWN_LEFT, blockers)
    seen |= line(square, Direction.DOWN_RIGHT, blockers)
    return seen & _BOXES[square][min(reach, LONGEST_LINE)]


@kernel
def line_to(origin: Square, target: Square) -> Squares:
    """The squares from beside the origin up to a target in line with it."""
    for direction in range(Direction.DOWN_RIGHT + 1):
        if contains(RAYS[origin][direction], target):
            return line(origin, direction, bit(target))
    return 0


@kernel
def beyond(viewer: Square, target: Square) -> Squares:
    """Where the line from a viewer through a target goes on."""
    for direction in range(Direction.DOWN_RIGHT + 1):
        if contains(RAYS[viewer][direction], target):
            return RAYS[target][direction]
    return 0


@kernel
def next_to(square: Square, direction: int) -> Square:
    """NO_SQUARE past the edge."""
    return highest_bit(RAYS[square][direction] & _BOXES[square][1] | 1)


def squares_called(names: Iterable[str]) -> Squares:
    return sum({1 << SQUARES[name] for name in names})
