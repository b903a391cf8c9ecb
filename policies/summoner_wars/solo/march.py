"""Where a foe's march will end, and what that puts at stake."""

from policies.summoner_wars.state import PolicyState, ScratchBoard, Unit
from sim.games.summoner_wars.board import (
    STRIDE,
    Square,
    Squares,
    adjacent,
    bit,
    contains,
    row_of,
)
from sim.games.summoner_wars.engine.marches import flanked_squares, quarry_of, walk_end
from sim.games.summoner_wars.engine.state import Rules
from sim.kernel.kernels import kernel


@kernel
def halts_of(rules: Rules, friends: Squares, holders: Squares) -> Squares:
    """The squares from which these friends let no foe step."""
    return adjacent(holders) | flanked_squares(rules, friends)


@kernel
def march_end(scratch: ScratchBoard, foe: Unit, blockers: Squares, halts: Squares) -> Square:
    """By the engine's own rule. On a shorter board, too, a breach is a square of row 1."""
    quarry = quarry_of(scratch.movement, scratch.friends, scratch.units[scratch.summoner].square)
    later = scratch.foes & -bit(foe.square + 1) if quarry else 0
    end = walk_end(foe.square, foe.march_steps, blockers | scratch.blocked | later, halts, quarry)
    return end % STRIDE if contains(scratch.breach_row, end) else end


@kernel
def danger_on(state: PolicyState, square: Square) -> float:
    return state.danger[row_of(square)] if row_of(square) else state.scratch.breach


@kernel
def stake_of(state: PolicyState, foe: Unit) -> float:
    """A first guess at what a foe's death is worth, to choose the attacks by."""
    scratch = state.scratch
    if not contains(scratch.staked, foe.square):
        scratch.staked |= bit(foe.square)
        stop = march_end(scratch, foe, scratch.friends | scratch.walls, scratch.halts)
        foe.stake = state.opinions[scratch.at[foe.square]].as_foe + scratch.impatience
        foe.stake += danger_on(state, stop) * (state.scales.frozen if foe.is_frozen else 1.0)
        if foe.fire_range or contains(adjacent(scratch.friends), stop):
            foe.stake += state.scales.attack_dice * foe.mean_wounds
    return foe.stake
