"""Scores the sketch of a duel: the player's best attacks, the foes' best answer, and the places."""

from policies.summoner_wars.duel.volleys import (
    heed_defences,
    look_around,
    make_attack,
    make_volley,
)
from policies.summoner_wars.mind import Mind, Sketch, Stance
from policies.summoner_wars.odds import occupied, start_unharmed
from sim.games.summoner_wars.board import Square, Squares, adjacent, bit, contains, distance
from sim.games.summoner_wars.engine.state import Card, Rules
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits, each_bit

MENACING = 7  # spaces from the summoner, within which a foe is a menace


@kernel
def evaluate_duel(rules: Rules, mind: Mind, attacker: Card, target: Card, as_series: bool) -> float:
    sketch = mind.sketch
    holders = specials = 0
    for square in each_bit(sketch.friends | sketch.foes | sketch.foe_walls):
        unit = sketch.units[sketch.at[square]]
        start_unharmed(unit)
        holders |= unit.holds << square
        specials |= unit.is_special << square
    score = sketch.holdings
    if not sketch.units[sketch.summoner].life or not sketch.units[sketch.foe_summoner].life:
        return score + _places_worth(mind)
    if attacker:
        score += make_attack(mind, attacker, target, as_series)
    score += _attack(rules, mind, adjacent(holders & sketch.foes), specials & sketch.foes)
    score += _places_worth(mind)
    harm = _answer(rules, mind, adjacent(holders & sketch.friends), specials & sketch.friends)
    harm += mind.scales.summoner_caution * sketch.peril
    harm *= mind.scales.early_caution if sketch.stance == Stance.MOVE_AND_ATTACK else 1.0
    return score - mind.outlook.caution * sketch.units[sketch.foe_summoner].alive * harm


@kernel
def _attack(rules: Rules, mind: Mind, held: Squares, defenders: Squares) -> float:
    sketch = mind.sketch
    targets = sketch.foes | sketch.foe_walls
    attackers = 0
    for square in each_bit(sketch.actors):
        unit = sketch.units[sketch.at[square]]
        if unit.attacks_free or (unit.may_attack and sketch.attacks_left > 0):
            may_move = sketch.stance == Stance.MOVE_AND_ATTACK and unit.may_move
            look_around(rules, sketch, unit, unit.steps if may_move else 0, held)
            if unit.seen & defenders:
                heed_defences(sketch, unit, defenders)
            attackers |= bit(square) if unit.seen & targets else 0
    return make_volley(mind, attackers, targets, sketch.attacks_left, sketch.free_attacks)


@kernel
def _answer(rules: Rules, mind: Mind, held: Squares, defenders: Squares) -> float:
    """The foes move and attack as if each had the board to itself."""
    sketch = mind.sketch
    attackers = free_attacks = 0
    for square in each_bit(sketch.foes & ~sketch.actors):
        foe = sketch.units[sketch.at[square]]
        look_around(rules, sketch, foe, foe.steps, held)
        if foe.seen & defenders:
            heed_defences(sketch, foe, defenders)
        foe.attacks_free = foe.knack.late_attacks > 0
        free_attacks = max(free_attacks, foe.knack.late_attacks)
        attackers |= bit(square) if foe.seen & sketch.friends else 0
    sketch.peril = 0.0
    return make_volley(mind, attackers, sketch.friends, rules.attacks_per_turn, free_attacks)


@kernel
def standing_worth(mind: Mind, card: Card, square: Square, force: float) -> float:
    """Of one of the player's units on a square, whoever else stands where."""
    outlook = mind.outlook
    worth = mind.opinions[card].by_square[square]
    ambushed = mind.sketch.ambush_odds * contains(mind.sketch.ambushed, square)
    if card == mind.sketch.summoner:
        worth += outlook.summoner_advance * outlook.near_summoner[square]
        return worth - mind.scales.summoner_ambush * ambushed * outlook.caution
    pull = outlook.advance * outlook.near_summoner[square]
    pull += mind.scales.engage * outlook.near_foes[square]
    return worth + pull * (1.0 + mind.scales.force * force) - mind.scales.ambush * ambushed


@kernel
def _room(sketch: Sketch, gates: Squares) -> float:
    """The first free square beside a side's walls matters most."""
    free = count_bits(gates & ~occupied(sketch))
    return free / (free + 0.5)


@kernel
def _places_worth(mind: Mind) -> float:
    sketch = mind.sketch
    scales = mind.scales
    home = sketch.units[sketch.summoner].square
    worth = scales.guard * count_bits(adjacent(bit(home)) & (sketch.friends | sketch.walls))
    worth += scales.huddle * count_bits(adjacent(sketch.friends) & sketch.friends)
    worth += mind.outlook.room * _room(sketch, sketch.gates)
    worth -= mind.outlook.foe_room * _room(sketch, sketch.foe_gates)
    for square in each_bit(sketch.friends):
        card = sketch.at[square]
        worth += standing_worth(mind, card, square, sketch.units[card].mean_wounds)
    menace = 0.0
    for square in each_bit(sketch.foes):
        foe = sketch.units[sketch.at[square]]
        menace += foe.mean_wounds * max(MENACING - distance(square, home), 0) * foe.alive
    return worth - scales.menace * menace * mind.outlook.caution
