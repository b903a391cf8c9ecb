"""A unit on the scratch board as its odds: of being alive, and of the life that it has left."""

from policies.summoner_wars.state import MOST_LIFE, ByLife, PolicyState, ScratchBoard, Unit
from sim.games.summoner_wars.board import (
    BOARD,
    COLUMNS,
    ROWS,
    SQUARE_SLOTS,
    STRIDE,
    Square,
    Squares,
    adjacent,
    bit,
    column_of,
    contains,
    line_to,
    row_of,
)
from sim.games.summoner_wars.engine.seats import square_seen_by
from sim.games.summoner_wars.engine.state import NO_CARD
from sim.kernel.kernels import kernel
from sim.kernel.structs import table

TINY = 1e-9
TILT = 1e-7
FROM_EDGE = table(
    [max(min(column_of(s), COLUMNS - 1 - column_of(s)), 0) for s in range(SQUARE_SLOTS)]
)


@kernel
def occupied(scratch: ScratchBoard) -> Squares:
    return scratch.friends | scratch.foes | scratch.walls | scratch.foe_walls | scratch.blocked


@kernel
def stands_of(square: Square, steps: int, empty: Squares, held: Squares) -> Squares:
    stands = bit(square)
    for _ in range(steps):
        stands |= adjacent(stands & ~held) & empty
    return stands


@kernel
def _fired_along(stands: Squares, reach: int, empty: Squares, shift: int) -> Squares:
    """Both ways along one line."""
    seen = 0
    rising = falling = stands
    for _ in range(reach):
        rising = rising << shift & BOARD
        falling >>= shift
        seen |= rising | falling
        rising &= empty
        falling &= empty
    return seen


@kernel
def fields_of_fire(stands: Squares, reach: int, empty: Squares, diagonal: bool) -> Squares:
    """What a unit could attack from any of these squares."""
    if reach == 1:
        return adjacent(stands)
    seen = _fired_along(stands, reach, empty, 1) | _fired_along(stands, reach, empty, STRIDE)
    if diagonal:
        seen |= _fired_along(stands, reach, empty, STRIDE - 1)
        seen |= _fired_along(stands, reach, empty, STRIDE + 1)
    return seen & BOARD


@kernel
def tilt(state: PolicyState, square: Square) -> float:
    """Breaks a tie the same way from either seat, so that neither end of the board is favoured."""
    return TILT * square_seen_by(state.side, square) if state.in_duel else 0.0


@kernel
def start_unharmed(unit: Unit) -> None:
    unit.alive = 1.0
    unit.life_left = unit.life
    unit.planned_target = NO_CARD


@kernel
def note_mishap(scratch: ScratchBoard, mishap: int, square: Square, odds: float) -> None:
    place = mishap * ROWS + row_of(square)
    known = scratch.mishap_odds[place] if scratch.mishaps >> place & 1 else 0.0
    scratch.mishap_odds[place] = known + odds
    scratch.mishaps |= 1 << place


@kernel
def at_life(by_life: ByLife, life: float) -> float:
    """Read a table between two whole lives."""
    whole = int(life)
    return by_life[whole] + (life - whole) * (by_life[whole + 1] - by_life[whole])


@kernel
def strike(victim: Unit, attacker: Unit, shot: int, chance: float, guard: int) -> None:
    """Shift a victim's odds by an attack that happens with some chance.

    A unit is its chance to be alive and its mean life if it is. That is exact for the first
    attack on it and close for later ones, at a fraction of the cost of the whole distribution.
    """
    life = min(victim.life_left + guard, MOST_LIFE)
    spared = 1.0 - chance * at_life(attacker.at_least[shot], life)
    lost = at_life(attacker.takes[shot], life) - attacker.takes[shot][min(guard, MOST_LIFE)]
    left = (victim.life_left - chance * lost) / max(spared, TINY)
    victim.life_left = min(max(left, 1.0), victim.life_left)
    victim.alive *= spared


@kernel
def pierced(scratch: ScratchBoard, unit: Unit, target: Square) -> Squares:
    """The units that its shot strikes on the way."""
    if not unit.pierces:
        return 0
    return line_to(unit.square, target) & (scratch.foes | scratch.friends) & ~bit(target)


@kernel
def bystander_chance(scratch: ScratchBoard, unit: Unit, target: Square, square: Square) -> float:
    """A splash may need a roll, but a piercing shot does not."""
    return 1.0 if contains(pierced(scratch, unit, target), square) else unit.splash_chance
