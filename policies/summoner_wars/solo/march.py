"""Where a foe's march will end, and what that puts at stake."""

from policies.summoner_wars.state import PolicyState, Unit
from sim.games.summoner_wars.board import (
    FIRST_ROWS,
    RAYS,
    STRIDE,
    Direction,
    Square,
    Squares,
    adjacent,
    beside,
    bit,
    contains,
    row_of,
)
from sim.games.summoner_wars.engine.state import Rules
from sim.kernel.kernels import kernel
from sim.kernel.primitives import highest_bit


@kernel
def halts_of(rules: Rules, friends: Squares, holders: Squares) -> Squares:
    """The squares from which these friends let no foe step."""
    return adjacent(holders) | (beside(friends) if rules.horde_flank_blocks else 0)


@kernel
def march_end(foe: Unit, blockers: Squares, halts: Squares) -> Square:
    """S10, S11."""
    column = RAYS[foe.square][Direction.DOWN] | bit(foe.square)
    stops = column & (halts | blockers << STRIDE | FIRST_ROWS[1])
    return max(highest_bit(stops), foe.square - STRIDE * foe.march_steps)


@kernel
def danger_on(state: PolicyState, square: Square) -> float:
    return state.danger[row_of(square)] if row_of(square) else state.scratch.breach


@kernel
def stake_of(state: PolicyState, foe: Unit) -> float:
    """A first guess at what a foe's death is worth, to choose the attacks by."""
    scratch = state.scratch
    if not contains(scratch.staked, foe.square):
        scratch.staked |= bit(foe.square)
        stop = march_end(foe, scratch.friends | scratch.walls, scratch.halts)
        foe.stake = state.opinions[scratch.at[foe.square]].as_foe + scratch.impatience
        foe.stake += danger_on(state, stop) * (state.scales.frozen if foe.is_frozen else 1.0)
        if foe.fire_range or contains(adjacent(scratch.friends), stop):
            foe.stake += state.scales.attack_dice * foe.mean_wounds
    return foe.stake
