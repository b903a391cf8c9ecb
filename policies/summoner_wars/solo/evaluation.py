"""Scores the sketch: the player's best attacks, then the horde's answer, then what is left.

The horde's march and its targets follow from the rules, so only the dice are uncertain. Each unit
carries the odds of how much life it will have, and every term is weighted by them.
"""

from policies.summoner_wars.mind import Mind, Mishap, Shot, Sketch, Unit
from policies.summoner_wars.odds import at_life, note_mishap, occupied, start_unharmed, strike
from policies.summoner_wars.solo.attacks import make_attack, make_best_attacks
from policies.summoner_wars.solo.marching import danger_on, halts_of, march_end
from sim.games.summoner_wars.board import (
    FIRST_ROWS,
    LONGEST_WALK,
    STRIDE,
    Square,
    Squares,
    adjacent,
    bit,
    contains,
    distance,
    row_of,
    sight,
    within,
)
from sim.games.summoner_wars.engine.aim import preferred
from sim.games.summoner_wars.engine.state import Card, Rules
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits, each_bit, lowest_bit

_MIDFIELD = FIRST_ROWS[5] & ~FIRST_ROWS[2]  # rows 3 to 5, where the next waves will be met
_LIKELY = 0.5
_NEAR = 3


@kernel
def evaluate_solo(rules: Rules, mind: Mind, attacker: Card, target: Card, as_series: bool) -> float:
    sketch = mind.sketch
    halts = sketch.halts = halts_of(rules, sketch.friends, sketch.holders)
    _start(sketch)
    score = sketch.holdings
    if attacker:
        score -= make_attack(mind, attacker, target, as_series)
    score -= make_best_attacks(rules, mind)
    blockers = sketch.marched = _march(sketch, halts)
    score -= _suffer_attacks(rules, mind, blockers)
    score += _friends_worth(rules, mind, blockers)
    return score - _foes_threat(rules, mind, halts)


@kernel
def _start(sketch: Sketch) -> None:
    stunned = sketch.mishaps = sketch.staked = 0
    for square in each_bit(sketch.friends):
        friend = sketch.units[sketch.at[square]]
        start_unharmed(friend)
        stunned |= adjacent(bit(square)) if friend.knack.stuns else 0
    for square in each_bit(sketch.foes):
        foe = sketch.units[sketch.at[square]]
        start_unharmed(foe)
        is_stunned = foe.is_common & contains(stunned, square)
        foe.march_steps = 0 if is_stunned else foe.pace
        foe.is_quiet = foe.is_disarmed | is_stunned


@kernel
def _march(sketch: Sketch, halts: Squares) -> Squares:
    """Move each foe; those that will probably be dead block nobody. Returns all that blocks."""
    blockers = sketch.friends | sketch.walls
    for square in each_bit(sketch.foes):
        foe = sketch.units[sketch.at[square]]
        foe.ends_on = march_end(foe, blockers, halts)
        blockers |= bit(foe.ends_on) if foe.alive > _LIKELY else 0
    return blockers


@kernel
def _suffer_attacks(rules: Rules, mind: Mind, blockers: Squares) -> float:
    """S14, S15: shift the friends' odds. Returns the risk of one turning into a foe."""
    sketch = mind.sketch
    summoner = sketch.units[sketch.summoner].square
    guarded = sketch.friends
    risk = 0.0
    for square in each_bit(sketch.foes):
        foe = sketch.units[sketch.at[square]]
        near = seen = adjacent(bit(foe.ends_on))
        if foe.fire_range:
            seen = sight(foe.ends_on, foe.fire_range, rules.diagonal_fire, blockers)
        if seen & sketch.specials:
            seen = _narrowed(sketch, seen, near, foe.ends_on != square)
        if foe.is_quiet or not seen & sketch.friends:
            continue
        target = lowest_bit(seen & sketch.friends)
        if count_bits(seen & sketch.friends) > 1:
            target = preferred(rules, foe.ends_on, seen & sketch.friends, summoner) or target
        friend = sketch.units[sketch.at[target]]
        shot = Shot.ADJACENT if contains(near, target) else Shot.FAR
        guard = friend.guard if contains(guarded, target) else 0
        alive_before = friend.alive
        strike(friend, foe, shot, min(foe.alive * friend.exposure, 1.0), guard)
        guarded &= ~bit(target) if foe.alive > _LIKELY else guarded
        if foe.knack.infects:
            risk += (alive_before - friend.alive) * mind.scales.infection * danger_on(mind, target)
            note_mishap(sketch, Mishap.INFECTION, target, alive_before - friend.alive)
        if foe.knack.possession and near & sketch.friends & ~bit(summoner):
            risk += _risk_of_possession(mind, foe, near & sketch.friends & ~bit(summoner))
    return risk


@kernel
def _risk_of_possession(mind: Mind, foe: Unit, near: Squares) -> float:
    """S18: it goes for the one with the most life."""
    sketch = mind.sketch
    card = sketch.at[lowest_bit(near)]
    for square in each_bit(near):
        is_sturdier = sketch.units[sketch.at[square]].life > sketch.units[card].life
        card = sketch.at[square] if is_sturdier else card
    prey, odds = sketch.units[card], foe.alive * foe.knack.possession
    mishap = Mishap.POSSESSION if prey.is_common else Mishap.CHAMPIONS_POSSESSION
    note_mishap(sketch, mishap, prey.square, odds)
    worth = mind.opinions[card].by_life[prey.life]
    return odds * (mind.scales.possession * worth + danger_on(mind, prey.square))


@kernel
def _narrowed(sketch: Sketch, seen: Squares, near: Squares, has_moved: bool) -> Squares:
    """What a foe may still attack, where friends hide, protect or scare."""
    protectors = 0
    for square in each_bit(seen & sketch.specials):
        friend = sketch.units[sketch.at[square]]
        is_near = contains(near, square)
        if is_near and has_moved and friend.knack.scares:
            return 0
        seen ^= bit(square) if friend.hides and not is_near else 0
        protectors |= bit(square) if friend.protects and is_near else 0
    return protectors or seen


@kernel
def formation_worth(mind: Mind, friends: Squares, covered: Squares) -> float:
    spread = mind.scales.spread * count_bits(covered & _MIDFIELD)
    return spread + mind.scales.huddle * count_bits(adjacent(friends) & friends)


@kernel
def _friends_worth(rules: Rules, mind: Mind, blockers: Squares) -> float:
    sketch = mind.sketch
    scales = mind.scales
    worth = 0.0
    covered = count = 0
    for square in each_bit(sketch.friends):
        card = sketch.at[square]
        friend = sketch.units[card]
        opinion = mind.opinions[card]
        worth += opinion.by_square[square]
        if_alive = at_life(opinion.by_life, friend.life_left) - opinion.by_life[0]
        scale = 1.0 if card == sketch.summoner else sketch.friend_scale
        worth += scale * friend.alive * if_alive + opinion.by_life[0]
        friend.cover = 0 if friend.is_frozen else within(square, friend.steps + friend.reach)
        covered |= friend.cover
        cover = sketch.covers[count]
        count += 1
        cover.squares = friend.cover
        cover.wounds = scales.cover * friend.alive * friend.mean_wounds
        cover.body = scales.blocker * friend.alive
    sketch.cover_count = count
    worth += formation_worth(mind, sketch.friends, covered)
    summon_room = (rules.summon_squares | adjacent(sketch.walls)) & ~blockers
    return worth + scales.summon_room * min(count_bits(summon_room), 2)


@kernel
def _foes_threat(rules: Rules, mind: Mind, halts: Squares) -> float:
    sketch = mind.sketch
    scales = mind.scales
    summoner = sketch.units[sketch.summoner]
    stopped = halts | occupied(sketch) << STRIDE & ~(sketch.foes << STRIDE)
    near_summoner = within(summoner.square, _NEAR)
    beside_summoner = adjacent(bit(summoner.square))
    threat = dangers = pressure = 0.0
    for square in each_bit(sketch.foes):
        card = sketch.at[square]
        foe = sketch.units[card]
        alive = foe.alive
        threat += alive * (mind.opinions[card].as_foe + scales.foe_life * foe.life_left)
        row = row_of(foe.ends_on)
        answer = foe.answer = _answer_to(sketch, foe)
        danger = mind.danger[row] * foe.life_left / (foe.life_left + answer)
        danger += scales.uncovered if answer == 0.0 and row <= rules.horde_steps else 0.0
        danger *= scales.engaged if contains(stopped, foe.ends_on) else 1.0
        danger *= scales.frozen if foe.is_frozen else 1.0
        danger *= 1.0 + scales.danger_per_life * (foe.life_left - 1.0)
        threat += alive * (danger * (1.0 + scales.crowd * dangers) if row else sketch.breach)
        dangers += alive * danger
        pressure += alive * foe.mean_wounds if contains(near_summoner, foe.ends_on) else 0.0
        threat += alive * scales.summoner_engaged if contains(beside_summoner, foe.ends_on) else 0.0
        if sketch.hunting:
            gap = _gap(sketch, foe.ends_on)
            threat += alive * (scales.hunt * gap + sketch.impatience * (gap + foe.life_left))
    return threat + scales.summoner_near * pressure / max(summoner.life, 1)


@kernel
def _answer_to(sketch: Sketch, foe: Unit) -> float:
    """How well the player can meet a foe next turn, in wounds."""
    answer = 0.0
    for index in range(sketch.cover_count):
        cover = sketch.covers[index]
        answer += (cover.squares >> foe.ends_on & 1) * (cover.wounds + cover.body * foe.life_left)
    return answer


@kernel
def _gap(sketch: Sketch, square: Square) -> int:
    gap = LONGEST_WALK
    for friend in each_bit(sketch.friends):
        gap = min(gap, distance(friend, square))
    return gap
