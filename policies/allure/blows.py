"""What damage and attacks are worth."""

from policies.allure.state import PolicyState
from sim.games.allure.engine.combat import attack_harm, power_of, retaliation
from sim.games.allure.engine.movement import movement_of
from sim.games.allure.engine.state import FOUNTAIN, HERO, Game, Unit
from sim.games.allure.engine.wounds import open_to_harm, toughness
from sim.games.allure.hexes import DISTANCE, FOUNTAINS, Hex, within
from sim.games.allure.vocabulary import Stat
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit

VICTORY = 1000.0
HOME = 4  # the distance from a Fountain within which an enemy intrudes


@kernel
def finish_of(state: PolicyState, unit: Unit) -> float:
    if unit.card == HERO:
        return state.survey.hero_finish[unit.side]
    return state.opinions[unit.side][unit.card].finish


@kernel
def loss(state: PolicyState, unit: Unit, harm: float) -> float:
    """To its owner. A wound counts for more, the nearer it brings the death."""
    point, left = state.opinions[unit.side][unit.card].point, toughness(unit)
    if harm >= left:
        return point * left + finish_of(state, unit)
    return harm * (point + state.scales.focus * finish_of(state, unit) / left)


@kernel
def gain_by_harm(game: Game, state: PolicyState, at: Hex, harm: int) -> float:
    """To the side that decides, whoever the unit belongs to."""
    unit, scales = game.units[at], state.scales
    gain = loss(state, unit, harm)
    if harm >= toughness(unit):
        gain += VICTORY * (unit.card == FOUNTAIN)
        gain += scales.denial * power_of(unit) * (game.ready >> at & 1)
    if unit.side == game.seat:
        return -scales.caution * gain
    urge = 1.0 + scales.squatter * (game.rules.gold_hexes >> at & 1)
    return gain * (urge + scales.intruder * max(HOME - DISTANCE[at][FOUNTAINS[game.seat]], 0))


@kernel
def attack_gain(game: Game, state: PolicyState, attacker: Unit, target: Hex) -> float:
    """To the attacker's side."""
    defender = game.units[target]
    harm = attack_harm(attacker, defender)
    gain = abs(gain_by_harm(game, state, target, harm))
    if attacker.now[Stat.RANGE]:
        return gain
    answer = retaliation(game, attacker, defender, harm >= toughness(defender))
    answer += defender.now[Stat.PHYSICAL_DAMAGE_RETURN]
    return gain - state.scales.caution * loss(state, attacker, answer) if answer else gain


@kernel
def reach_of(unit: Unit) -> int:
    """Of its attack, if nothing is in the way."""
    if unit.now[Stat.RANGE]:
        return unit.now[Stat.RANGE]
    return max(movement_of(unit), 1) if unit.now[Stat.CHARGING] else 1


@kernel
def menace(game: Game, state: PolicyState, unit: Unit, at: Hex) -> float:
    """Its best attack from there, for its own side."""
    best = 0.0
    if power_of(unit):
        for target in each_bit(within(at, reach_of(unit)) & open_to_harm(game, 1 - unit.side)):
            best = max(best, attack_gain(game, state, unit, target))
    return best
