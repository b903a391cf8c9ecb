"""Plans one side's attacks on the scratch board, leaving each target's odds of surviving them."""

from policies.summoner_wars.odds import (
    at_life,
    bystander_chance,
    fields_of_fire,
    occupied,
    pierced,
    stands_of,
    strike,
)
from policies.summoner_wars.state import MOST_LIFE, PolicyState, ScratchBoard, Shot, Unit
from sim.games.summoner_wars.board import (
    BOARD,
    Squares,
    adjacent,
    bit,
    contains,
    sight,
    within,
)
from sim.games.summoner_wars.engine.seats import square_seen_by, squares_seen_by
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Rules
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import count_bits, each_bit, highest_bit, lowest_bit


@kernel
def look_around(rules: Rules, scratch: ScratchBoard, unit: Unit, steps: int, held: Squares) -> None:
    """Fill in where a unit could stand after so many steps, and what it could then attack."""
    empty = BOARD & ~occupied(scratch)
    stands = unit.stands = stands_of(unit.square, steps, empty | scratch.vines, held)
    unit.near = unit.seen = adjacent(stands)
    if unit.reach == 1:
        return
    empty |= scratch.friends | scratch.foes if unit.shoots_over else bit(unit.square)
    if stands == bit(unit.square):
        unit.seen = sight(unit.square, unit.reach, rules.diagonal_fire, ~empty & BOARD)
    else:
        unit.seen = fields_of_fire(stands, unit.reach, empty, rules.diagonal_fire)


@slow_kernel
def heed_defences(scratch: ScratchBoard, unit: Unit, defenders: Squares) -> None:
    """Narrow what a unit can attack, where these hide, protect, stun or scare."""
    for square in each_bit(defenders):
        defender = scratch.units[scratch.at[square]]
        around = adjacent(bit(square))
        if defender.hides and not unit.stands & around:
            unit.seen &= ~bit(square)
        if defender.protects and not unit.stands & ~around:
            unit.seen &= defenders
        if defender.effect.stuns and unit.is_common and contains(around, unit.square):
            unit.seen = 0
        if defender.effect.scares and unit.reach == 1 and not contains(around, unit.square):
            unit.seen &= ~bit(square)


@kernel
def shot_at(unit: Unit, target: Unit) -> int:
    shot = Shot.ADJACENT if contains(unit.near, target.square) else Shot.FAR
    return shot + (Shot.WITH_BLAST if unit.effect.blast_wounds else 0)


@kernel
def harm_to(victim: Unit, life: float, attacker: Unit, shot: int) -> float:
    """The worth that one attack takes from a victim with this much life."""
    life = min(life + victim.guard, MOST_LIFE)
    kill = at_life(attacker.at_least[shot], life) * (1.0 - victim.effect.revival)
    lost = at_life(attacker.takes[shot], life) - attacker.takes[shot][min(victim.guard, MOST_LIFE)]
    return min(victim.exposure, 1.0) * (kill * victim.stake + lost * victim.per_life)


@kernel
def _expected_harm(victim: Unit, attacker: Unit, shot: int) -> float:
    return attacker.alive * victim.alive * harm_to(victim, victim.life_left, attacker, shot)


@kernel
def _aim(scratch: ScratchBoard, unit: Unit, targets: Squares, taken: Squares) -> None:
    """A melee unit needs a square beside its target that no earlier attacker has taken."""
    if unit.reach == 1 and taken:
        targets &= adjacent(unit.stands & ~taken)
    unit.gain = 0.0
    unit.planned_target = NO_CARD
    for square in each_bit(unit.seen & targets & ~bit(unit.square)):
        victim = scratch.units[scratch.at[square]]
        gain = _expected_harm(victim, unit, shot_at(unit, victim))
        if (unit.hits_others or unit.effect.sweeps) and contains(scratch.actors, unit.square):
            gain += _strike_bystanders(scratch, unit, victim, True, False)
        if gain > unit.gain:
            unit.gain = gain
            unit.planned_target = scratch.at[square]


@slow_kernel
def _strike_bystanders(
    scratch: ScratchBoard, unit: Unit, target: Unit, as_series: bool, is_made: bool
) -> float:
    """For the player's own attackers, once it is known where they stand."""
    struck = within(unit.square, unit.splash) & (scratch.foes | scratch.friends)
    if unit.effect.sweeps and as_series:
        struck = adjacent(bit(unit.square)) & scratch.foes
    struck |= pierced(scratch, unit, target.square)
    gain = 0.0
    for square in each_bit(struck & ~bit(target.square) if count_bits(unit.stands) == 1 else 0):
        victim = scratch.units[scratch.at[square]]
        chance = bystander_chance(scratch, unit, target.square, square)
        harm = chance * _expected_harm(victim, unit, Shot.ADJACENT)
        gain += harm if contains(scratch.foes, square) else -harm
        if is_made:
            strike(victim, unit, Shot.ADJACENT, chance, victim.guard)
    return gain


@kernel
def _hit(unit: Unit, victim: Unit) -> None:
    chance = unit.alive * min(victim.exposure, 1.0) * (1.0 - victim.effect.revival)
    strike(victim, unit, shot_at(unit, victim), chance, victim.guard)


@kernel
def make_attack(state: PolicyState, attacker: Card, target: Card, as_series: bool) -> float:
    """Make one given attack of the player's, and return what it gains."""
    scratch = state.scratch
    unit, victim = scratch.units[attacker], scratch.units[target]
    unit.stands = bit(unit.square)
    unit.near = adjacent(unit.stands)
    shot = Shot.ADJACENT if contains(unit.near, victim.square) else Shot.FAR
    gain = _expected_harm(victim, unit, shot)
    strike(victim, unit, shot, min(victim.exposure, 1.0), victim.guard)
    kill = 1.0 - victim.alive
    if contains(scratch.friends, victim.square):
        gain = kill * (state.scales.harvest - state.opinions[target].by_life[0]) - gain
    gain -= kill * victim.effect.curse * (unit.per_life if unit.life > 1 else unit.stake)
    return gain + _strike_bystanders(scratch, unit, victim, as_series, True)


@kernel
def make_volley(
    state: PolicyState, attackers: Squares, targets: Squares, attacks: int, free_attacks: int
) -> float:
    """Make the most valuable attacks one after another, and return the worth that they take."""
    scratch = state.scratch
    for square in each_bit(attackers):
        _aim(scratch, scratch.units[scratch.at[square]], targets, 0)
    total = 0.0
    taken = 0
    for _ in range(count_bits(attackers)):
        best = scratch.units[NO_CARD]
        for seen in each_bit(squares_seen_by(state.side, attackers)):
            unit = scratch.units[scratch.at[square_seen_by(state.side, seen)]]
            if unit.gain > best.gain and (free_attacks if unit.attacks_free else attacks):
                best = unit
        if not best.planned_target:
            break
        victim = scratch.units[best.planned_target]
        total += best.gain
        scratch.peril += best.gain if best.planned_target == scratch.summoner else 0.0
        best.target_alive = victim.alive
        _hit(best, victim)
        attackers ^= bit(best.square)
        attacks -= 0 if best.attacks_free else 1
        free_attacks -= 1 if best.attacks_free else 0
        beside = best.stands & adjacent(bit(victim.square)) & ~taken
        if best.reach == 1 and beside and not contains(beside, best.square):
            taken |= bit(highest_bit(beside) if state.side else lowest_bit(beside))
        for square in each_bit(attackers if attacks or free_attacks else 0):
            unit = scratch.units[scratch.at[square]]
            if unit.planned_target == best.planned_target:
                _aim(scratch, unit, targets, taken)
    for square in each_bit(attackers):
        scratch.units[scratch.at[square]].planned_target = NO_CARD
    return total
