"""Where a horde unit steps (S10, S33). The engine and the players that foresee it both ask here."""

from sim.games.summoner_wars.board import (
    BOARD,
    COLUMNS,
    FIRST_ROWS,
    RAYS,
    SQUARE_SLOTS,
    STRIDE,
    Direction,
    Square,
    Squares,
    adjacent,
    beside,
    bit,
    column_of,
    contains,
    next_to,
)
from sim.games.summoner_wars.engine.state import Movement, Rules
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import highest_bit


@kernel
def flanked_squares(rules: Rules, foes: Squares) -> Squares:
    """S10. `foes` are the player's units."""
    return beside(foes) if rules.horde_flank_blocks else 0


@kernel
def quarry_of(movement: int, foes: Squares, summoner: Square) -> Squares:
    """The units that the horde makes for. With none it marches."""
    if movement == Movement.MARCH:
        return 0
    return foes if movement == Movement.NEAREST else foes & bit(summoner)


@kernel
def walk_end(
    square: Square, steps: int, blockers: Squares, halts: Squares, quarry: Squares
) -> Square:
    """After so many tries. A unit takes no step from the `halts`."""
    if quarry:
        return _hunt(square, steps, blockers, halts, quarry)
    column = RAYS[square][Direction.DOWN] | bit(square)
    stops = column & (halts | blockers << STRIDE | FIRST_ROWS[1])
    return max(highest_bit(stops), square - STRIDE * steps)


@slow_kernel
def _hunt(square: Square, steps: int, blockers: Squares, halts: Squares, quarry: Squares) -> Square:
    free = BOARD & ~blockers | bit(square)
    for _ in range(steps):
        if contains(halts | adjacent(quarry) | FIRST_ROWS[1], square):
            break
        nearer = _first_steps(square, free, quarry) or _first_steps(square, BOARD, quarry) & free
        is_left = column_of(square) < COLUMNS // 2
        middle = Direction.RIGHT if is_left else Direction.LEFT
        edge = Direction.LEFT if is_left else Direction.RIGHT
        for direction in (int(Direction.DOWN), int(middle), int(edge), int(Direction.UP)):
            if contains(nearer, next_to(square, direction)):
                square = next_to(square, direction)
                break
    return square


@kernel
def _first_steps(square: Square, free: Squares, quarry: Squares) -> Squares:
    """Of the shortest ways over the free squares to one beside the quarry."""
    near, reached = adjacent(bit(square)), adjacent(quarry) & free
    for _ in range(SQUARE_SLOTS):
        wider = reached | adjacent(reached) & free
        if reached & near or wider == reached:
            break
        reached = wider
    return reached & near
