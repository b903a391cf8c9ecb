"""What each foe alone would mean for a unit on each square that it can reach."""

from policies.summoner_wars.duel.evaluation import MENACING, standing_worth
from policies.summoner_wars.duel.volleys import harm_to
from policies.summoner_wars.odds import occupied
from policies.summoner_wars.state import PolicyState, Shot
from sim.games.summoner_wars.board import Squares, adjacent, bit, contains, distance, sight
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Rules
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit

_SHARED_HARM = 0.4  # of a foe's attack, if it has another target too
_SHIELDED = 0.25  # the share of the summoner's peril that one more guard takes off
_ONE_GATE = 0.1  # and the share of a side's room that one square is


@kernel
def map_duel_priority(rules: Rules, state: PolicyState, card: Card, squares: Squares) -> None:
    scratch, move_order, scales = state.scratch, state.move_order, state.scales
    unit = scratch.units[card]
    home = scratch.units[scratch.summoner].square
    if not contains(scratch.actors, unit.square):
        _map_pushes(state, card, squares)
        return
    guarding = 0 if card == scratch.summoner else adjacent(bit(home))
    guard = scales.guard + _SHIELDED * scratch.peril
    for square in each_bit(squares):
        worth = standing_worth(state, card, square, unit.mean_wounds)
        worth += guard * contains(guarding, square)
        worth += _ONE_GATE * state.outlook.foe_room * contains(scratch.foe_gates, square)
        worth -= _ONE_GATE * state.outlook.room * contains(scratch.gates, square)
        move_order.standing[square] = worth
        move_order.attacking[square] = move_order.harm[square] = 0.0
    may_attack = unit.attacks_free or (unit.may_attack and scratch.attacks_left > 0)
    for square in each_bit(
        (scratch.foes | scratch.foe_walls) & ~bit(unit.square) if may_attack else 0
    ):
        _add_target(rules, state, card, scratch.at[square], squares)
    threatened = 0
    for square in each_bit(scratch.foes & ~scratch.actors):
        threatened |= _add_threat(state, card, scratch.at[square], squares)
    caution = state.outlook.caution * (1.0 + scales.summoner_caution * (card == scratch.summoner))
    for square in each_bit(threatened):
        harm = min(move_order.harm[square], unit.stake + unit.per_life * unit.life)
        move_order.standing[square] -= caution * harm


@kernel
def _add_target(
    rules: Rules, state: PolicyState, card: Card, target: Card, squares: Squares
) -> None:
    scratch = state.scratch
    unit, foe = scratch.units[card], scratch.units[target]
    near = shoots = adjacent(bit(foe.square))
    if unit.reach > 1 and not foe.hides:
        blockers = occupied(scratch) & ~bit(unit.square)
        shoots = sight(foe.square, unit.reach, rules.diagonal_fire, blockers)
    if not shoots & squares:
        return
    is_own = target == unit.planned_target
    alive, life = (unit.target_alive, 1.0 * foe.life) if is_own else (foe.alive, foe.life_left)
    spared = foe.gain if foe.planned_target else 0.0  # its own attack
    for shot in (Shot.ADJACENT, Shot.FAR):
        places = squares & (near if shot == Shot.ADJACENT else shoots & ~near)
        if places:
            gain = alive * harm_to(foe, life, unit, Shot.WITH_BLAST + shot)
            gain += spared * unit.at_least[Shot.WITH_BLAST + shot][foe.life]
            for square in each_bit(places):
                state.move_order.attacking[square] = max(state.move_order.attacking[square], gain)


@kernel
def _add_threat(state: PolicyState, card: Card, attacker: Card, squares: Squares) -> Squares:
    unit, foe = state.scratch.units[card], state.scratch.units[attacker]
    threatened = squares & (foe.near & foe.seen if unit.hides else foe.seen)
    if threatened:
        shot = Shot.WITH_BLAST + (Shot.FAR if foe.reach > 1 else Shot.ADJACENT)
        harm = foe.alive * harm_to(unit, unit.life, foe, shot)
        if foe.planned_target not in (NO_CARD, card) and card != state.scratch.summoner:
            harm *= _SHARED_HARM
        for square in each_bit(threatened):
            state.move_order.harm[square] += harm
    return threatened


@kernel
def _map_pushes(state: PolicyState, card: Card, squares: Squares) -> None:
    """A foe is better further from the summoner, and beside a friend that has yet to attack."""
    scratch = state.scratch
    foe = scratch.units[card]
    home = scratch.units[scratch.summoner].square
    attacked = 0
    for square in each_bit(scratch.actors if scratch.attacks_left else 0):
        friend = scratch.units[scratch.at[square]]
        attacked |= friend.seen if friend.may_attack else 0
    for square in each_bit(squares):
        menace = foe.mean_wounds * max(MENACING - distance(square, home), 0)
        state.move_order.standing[square] = -state.scales.menace * menace
        state.move_order.attacking[square] = (
            foe.per_life + 1.0 if contains(attacked, square) else 0.0
        )
