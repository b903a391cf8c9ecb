"""Scores the scratch board of a duel: the best attacks, the foes' best answer, and the places."""

from policies.summoner_wars.duel.volleys import (
    heed_defences,
    look_around,
    make_attack,
    make_volley,
)
from policies.summoner_wars.odds import occupied, start_unharmed
from policies.summoner_wars.state import PolicyState, ScratchBoard, Stance
from sim.games.summoner_wars.board import Square, Squares, adjacent, bit, contains, distance
from sim.games.summoner_wars.engine.state import Card, Rules
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits, each_bit

MENACING = 7  # spaces from the summoner, within which a foe is a menace


@kernel
def evaluate_duel(
    rules: Rules, state: PolicyState, attacker: Card, target: Card, as_series: bool
) -> float:
    scratch = state.scratch
    holders = specials = 0
    for square in each_bit(scratch.friends | scratch.foes | scratch.foe_walls):
        unit = scratch.units[scratch.at[square]]
        start_unharmed(unit)
        holders |= unit.holds << square
        specials |= unit.is_special << square
    score = scratch.holdings
    if not scratch.units[scratch.summoner].life or not scratch.units[scratch.foe_summoner].life:
        return score + _places_worth(state)
    if attacker:
        score += make_attack(state, attacker, target, as_series)
    score += _attack(rules, state, adjacent(holders & scratch.foes), specials & scratch.foes)
    score += _places_worth(state)
    harm = _answer(rules, state, adjacent(holders & scratch.friends), specials & scratch.friends)
    harm += state.scales.summoner_caution * scratch.peril
    harm *= state.scales.early_caution if scratch.stance == Stance.MOVE_AND_ATTACK else 1.0
    return score - state.outlook.caution * scratch.units[scratch.foe_summoner].alive * harm


@kernel
def _attack(rules: Rules, state: PolicyState, held: Squares, defenders: Squares) -> float:
    scratch = state.scratch
    targets = scratch.foes | scratch.foe_walls
    attackers = 0
    for square in each_bit(scratch.actors):
        unit = scratch.units[scratch.at[square]]
        if unit.attacks_free or (unit.may_attack and scratch.attacks_left > 0):
            may_move = scratch.stance == Stance.MOVE_AND_ATTACK and unit.may_move
            look_around(rules, scratch, unit, unit.steps if may_move else 0, held)
            if unit.seen & defenders:
                heed_defences(scratch, unit, defenders)
            attackers |= bit(square) if unit.seen & targets else 0
    return make_volley(state, attackers, targets, scratch.attacks_left, scratch.free_attacks)


@kernel
def _answer(rules: Rules, state: PolicyState, held: Squares, defenders: Squares) -> float:
    """The foes move and attack as if each had the board to itself."""
    scratch = state.scratch
    attackers = free_attacks = 0
    for square in each_bit(scratch.foes & ~scratch.actors):
        foe = scratch.units[scratch.at[square]]
        look_around(rules, scratch, foe, foe.steps, held)
        if foe.seen & defenders:
            heed_defences(scratch, foe, defenders)
        foe.attacks_free = foe.effect.late_attacks > 0
        free_attacks = max(free_attacks, foe.effect.late_attacks)
        attackers |= bit(square) if foe.seen & scratch.friends else 0
    scratch.peril = 0.0
    return make_volley(state, attackers, scratch.friends, rules.attacks_per_turn, free_attacks)


@kernel
def standing_worth(state: PolicyState, card: Card, square: Square, force: float) -> float:
    """Of one of the player's units on a square, whoever else stands where."""
    outlook = state.outlook
    worth = state.opinions[card].by_square[square]
    ambushed = state.scratch.ambush_odds * contains(state.scratch.ambushed, square)
    if card == state.scratch.summoner:
        worth += outlook.summoner_advance * outlook.near_summoner[square]
        return worth - state.scales.summoner_ambush * ambushed * outlook.caution
    pull = outlook.advance * outlook.near_summoner[square]
    pull += state.scales.engage * outlook.near_foes[square]
    return worth + pull * (1.0 + state.scales.force * force) - state.scales.ambush * ambushed


@kernel
def _room(scratch: ScratchBoard, gates: Squares) -> float:
    """The first free square beside a side's walls matters most."""
    free = count_bits(gates & ~occupied(scratch))
    return free / (free + 0.5)


@kernel
def _places_worth(state: PolicyState) -> float:
    scratch = state.scratch
    scales = state.scales
    home = scratch.units[scratch.summoner].square
    worth = scales.guard * count_bits(adjacent(bit(home)) & (scratch.friends | scratch.walls))
    worth += scales.huddle * count_bits(adjacent(scratch.friends) & scratch.friends)
    worth += state.outlook.room * _room(scratch, scratch.gates)
    worth -= state.outlook.foe_room * _room(scratch, scratch.foe_gates)
    for square in each_bit(scratch.friends):
        card = scratch.at[square]
        worth += standing_worth(state, card, square, scratch.units[card].mean_wounds)
    menace = 0.0
    for square in each_bit(scratch.foes):
        foe = scratch.units[scratch.at[square]]
        menace += foe.mean_wounds * max(MENACING - distance(square, home), 0) * foe.alive
    return worth - scales.menace * menace * state.outlook.caution
