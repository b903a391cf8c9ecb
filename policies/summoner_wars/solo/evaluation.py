"""Scores the scratch board: the player's best attacks, then the horde's answer, then what is left.

The horde's march and its targets follow from the rules, so only the dice are uncertain. Each unit
carries the odds of how much life it will have, and every term is weighted by them.
"""

from policies.summoner_wars.odds import at_life, note_mishap, occupied, start_unharmed, strike
from policies.summoner_wars.solo.attacks import make_attack, make_best_attacks
from policies.summoner_wars.solo.march import danger_on, halts_of, march_end
from policies.summoner_wars.state import Mishap, PolicyState, ScratchBoard, Shot, Unit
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
def evaluate_solo(
    rules: Rules, state: PolicyState, attacker: Card, target: Card, as_series: bool
) -> float:
    scratch = state.scratch
    halts = scratch.halts = halts_of(rules, scratch.friends, scratch.holders)
    _start(scratch)
    score = scratch.holdings
    if attacker:
        score -= make_attack(state, attacker, target, as_series)
    score -= make_best_attacks(rules, state)
    blockers = scratch.marched = _march(scratch, halts)
    score -= _suffer_attacks(rules, state, blockers)
    score += _friends_worth(rules, state, blockers)
    return score - _foes_threat(rules, state, halts)


@kernel
def _start(scratch: ScratchBoard) -> None:
    stunned = scratch.mishaps = scratch.staked = 0
    for square in each_bit(scratch.friends):
        friend = scratch.units[scratch.at[square]]
        start_unharmed(friend)
        stunned |= adjacent(bit(square)) if friend.effect.stuns else 0
    for square in each_bit(scratch.foes):
        foe = scratch.units[scratch.at[square]]
        start_unharmed(foe)
        is_stunned = foe.is_common & contains(stunned, square)
        foe.march_steps = 0 if is_stunned else foe.pace
        foe.is_quiet = foe.is_disarmed | is_stunned


@kernel
def _march(scratch: ScratchBoard, halts: Squares) -> Squares:
    """Move each foe; those that will probably be dead block nobody. Returns all that blocks."""
    blockers = scratch.friends | scratch.walls | scratch.blocked
    for square in each_bit(scratch.foes):
        foe = scratch.units[scratch.at[square]]
        foe.ends_on = march_end(scratch, foe, blockers, halts)
        blockers |= bit(foe.ends_on) if foe.alive > _LIKELY else 0
    return blockers


@kernel
def _suffer_attacks(rules: Rules, state: PolicyState, blockers: Squares) -> float:
    """S14, S15: shift the friends' odds. Returns the risk of one turning into a foe."""
    scratch = state.scratch
    summoner = scratch.units[scratch.summoner].square
    guarded = scratch.friends
    risk = 0.0
    for square in each_bit(scratch.foes):
        foe = scratch.units[scratch.at[square]]
        near = seen = adjacent(bit(foe.ends_on))
        if foe.fire_range:
            seen = sight(foe.ends_on, foe.fire_range, rules.diagonal_fire, blockers)
        if seen & scratch.specials:
            seen = _narrowed(scratch, seen, near, foe.ends_on != square)
        if foe.is_quiet or not seen & scratch.friends:
            continue
        target = lowest_bit(seen & scratch.friends)
        if count_bits(seen & scratch.friends) > 1:
            target = preferred(rules, foe.ends_on, seen & scratch.friends, summoner) or target
        friend = scratch.units[scratch.at[target]]
        shot = Shot.ADJACENT if contains(near, target) else Shot.FAR
        guard = friend.guard if contains(guarded, target) else 0
        alive_before = friend.alive
        strike(friend, foe, shot, min(foe.alive * friend.exposure, 1.0), guard)
        guarded &= ~bit(target) if foe.alive > _LIKELY else guarded
        if foe.effect.infects:
            risk += (
                (alive_before - friend.alive) * state.scales.infection * danger_on(state, target)
            )
            note_mishap(scratch, Mishap.INFECTION, target, alive_before - friend.alive)
        if foe.effect.possession and near & scratch.friends & ~bit(summoner):
            risk += _risk_of_possession(state, foe, near & scratch.friends & ~bit(summoner))
    return risk


@kernel
def _risk_of_possession(state: PolicyState, foe: Unit, near: Squares) -> float:
    """S18: it goes for the one with the most life."""
    scratch = state.scratch
    card = scratch.at[lowest_bit(near)]
    for square in each_bit(near):
        is_sturdier = scratch.units[scratch.at[square]].life > scratch.units[card].life
        card = scratch.at[square] if is_sturdier else card
    prey, odds = scratch.units[card], foe.alive * foe.effect.possession
    mishap = Mishap.POSSESSION if prey.is_common else Mishap.CHAMPIONS_POSSESSION
    note_mishap(scratch, mishap, prey.square, odds)
    worth = state.opinions[card].by_life[prey.life]
    return odds * (state.scales.possession * worth + danger_on(state, prey.square))


@kernel
def _narrowed(scratch: ScratchBoard, seen: Squares, near: Squares, has_moved: bool) -> Squares:
    """What a foe may still attack, where friends hide, protect or scare."""
    protectors = 0
    for square in each_bit(seen & scratch.specials):
        friend = scratch.units[scratch.at[square]]
        is_near = contains(near, square)
        if is_near and has_moved and friend.effect.scares:
            return 0
        seen ^= bit(square) if friend.hides and not is_near else 0
        protectors |= bit(square) if friend.protects and is_near else 0
    return protectors or seen


@kernel
def formation_worth(state: PolicyState, friends: Squares, covered: Squares) -> float:
    spread = state.scales.spread * count_bits(covered & _MIDFIELD)
    return spread + state.scales.huddle * count_bits(adjacent(friends) & friends)


@kernel
def _friends_worth(rules: Rules, state: PolicyState, blockers: Squares) -> float:
    scratch = state.scratch
    scales = state.scales
    worth = 0.0
    covered = count = 0
    for square in each_bit(scratch.friends):
        card = scratch.at[square]
        friend = scratch.units[card]
        opinion = state.opinions[card]
        worth += opinion.by_square[square]
        if_alive = at_life(opinion.by_life, friend.life_left) - opinion.by_life[0]
        scale = 1.0 if card == scratch.summoner else scratch.friend_scale
        worth += scale * friend.alive * if_alive + opinion.by_life[0]
        friend.cover = 0 if friend.is_frozen else within(square, friend.steps + friend.reach)
        covered |= friend.cover
        cover = scratch.covers[count]
        count += 1
        cover.squares = friend.cover
        cover.wounds = scales.cover * friend.alive * friend.mean_wounds
        cover.body = scales.blocker * friend.alive
    scratch.cover_count = count
    worth += formation_worth(state, scratch.friends, covered)
    summon_room = (rules.summon_squares | adjacent(scratch.walls)) & ~blockers
    return worth + scales.summon_room * min(count_bits(summon_room), 2)


@kernel
def _foes_threat(rules: Rules, state: PolicyState, halts: Squares) -> float:
    scratch = state.scratch
    scales = state.scales
    summoner = scratch.units[scratch.summoner]
    stopped = halts | occupied(scratch) << STRIDE & ~(scratch.foes << STRIDE)
    near_summoner = within(summoner.square, _NEAR)
    beside_summoner = adjacent(bit(summoner.square))
    threat = dangers = pressure = 0.0
    for square in each_bit(scratch.foes):
        card = scratch.at[square]
        foe = scratch.units[card]
        alive = foe.alive
        threat += alive * (state.opinions[card].as_foe + scales.foe_life * foe.life_left)
        row = row_of(foe.ends_on)
        answer = foe.answer = _answer_to(scratch, foe)
        danger = state.danger[row] * foe.life_left / (foe.life_left + answer)
        danger += scales.uncovered if answer == 0.0 and row <= rules.horde_steps else 0.0
        danger *= scales.engaged if contains(stopped, foe.ends_on) else 1.0
        danger *= scales.frozen if foe.is_frozen else 1.0
        danger *= 1.0 + scales.danger_per_life * (foe.life_left - 1.0)
        threat += alive * (danger * (1.0 + scales.crowd * dangers) if row else scratch.breach)
        dangers += alive * danger
        pressure += alive * foe.mean_wounds if contains(near_summoner, foe.ends_on) else 0.0
        threat += alive * scales.summoner_engaged if contains(beside_summoner, foe.ends_on) else 0.0
        if scratch.hunting:
            gap = _gap(scratch, foe.ends_on)
            threat += alive * (scales.hunt * gap + scratch.impatience * (gap + foe.life_left))
    return threat + scales.summoner_near * pressure / max(summoner.life, 1)


@kernel
def _answer_to(scratch: ScratchBoard, foe: Unit) -> float:
    """How well the player can meet a foe next turn, in wounds."""
    answer = 0.0
    for index in range(scratch.cover_count):
        cover = scratch.covers[index]
        answer += (cover.squares >> foe.ends_on & 1) * (cover.wounds + cover.body * foe.life_left)
    return answer


@kernel
def _gap(scratch: ScratchBoard, square: Square) -> int:
    gap = LONGEST_WALK
    for friend in each_bit(scratch.friends):
        gap = min(gap, distance(friend, square))
    return gap
