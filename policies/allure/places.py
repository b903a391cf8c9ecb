"""What a hex is worth to one of the deciding side's units."""

from policies.allure.blows import attack_gain, loss, reach_of
from policies.allure.mind import Harm, Mind
from sim.games.allure.engine.combat import power_of
from sim.games.allure.engine.movement import movement_of
from sim.games.allure.engine.state import Game, Unit, is_structure
from sim.games.allure.hexes import DISTANCE, FOUNTAINS, Hex, within
from sim.games.allure.vocabulary import Stat
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits, each_bit

_NEAR = 2
_MOST_AIM = 25.0  # or a Fountain about to fall would blind a unit to all else


@kernel
def harm_to(mind: Mind, unit: Unit, harm: Harm) -> float:
    armor = unit.now[Stat.ARMOR]
    shots = max(harm.shots - harm.shot_count * (armor + unit.now[Stat.EVASION]), 0.0)
    blows = max(harm.blows - harm.blow_count * armor, 0.0)
    is_deterring = unit.now[Stat.RANGE] == 0 and power_of(unit) > 0 and blows < unit.life
    return shots + blows * (mind.scales.deterrence if is_deterring else 1.0)


@kernel
def _danger(mind: Mind, unit: Unit, at: Hex) -> float:
    threat = mind.survey.threats[at]
    if threat.later.shot_count + threat.later.blow_count == 0:
        return 0.0
    now = harm_to(mind, unit, threat.now)
    later = loss(mind, unit, now + harm_to(mind, unit, threat.later))
    return mind.scales.danger_now * loss(mind, unit, now) + mind.survey.danger * later


@kernel
def _aim(game: Game, mind: Mind, unit: Unit, at: Hex) -> float:
    """Its best attack from there. A structure cannot walk away from it."""
    scales, best = mind.scales, 0.0
    usual = scales.aim_ranged if reach_of(unit) > 1 else scales.aim_melee
    if unit.now[Stat.COMBINABLE] and unit.now[Stat.RANGE]:
        usual = scales.aim_at_once
    for target in each_bit(within(at, reach_of(unit)) & mind.survey.targets):
        share = max(scales.aim_structure, usual) if is_structure(game.units[target]) else usual
        best = max(best, share * min(attack_gain(game, mind, unit, target), _MOST_AIM))
    return best * mind.survey.aim


@kernel
def place_worth(game: Game, mind: Mind, unit: Unit, origin: Hex, at: Hex) -> float:
    """Without the die on it. The unit now stands on `origin`, or nowhere."""
    scales, survey = mind.scales, mind.survey
    worth = scales.gold_hex * game.rules.hex_income * (game.rules.gold_hexes >> at & 1)
    next_die = 0
    for near in each_bit(within(at, movement_of(unit)) & survey.dice & ~(1 << at)):
        next_die = max(next_die, game.dice[near])
    worth += scales.near_die * next_die
    worth += scales.company * count_bits(within(at, _NEAR) & survey.troops & ~(1 << origin))
    if power_of(unit):
        distances, reach = DISTANCE[at], max(unit.now[Stat.RANGE], 1)
        way = max(distances[FOUNTAINS[1 - game.seat]], reach)
        worth -= survey.push * (way + scales.siege * max(distances[survey.besieged], reach))
        worth -= survey.alarm * max(distances[survey.intruder], reach)
        worth += _aim(game, mind, unit, at)
    return worth - _danger(mind, unit, at)


@kernel
def gain_by_going(game: Game, mind: Mind, at: Hex, to: Hex) -> float:
    unit = game.units[at]
    return place_worth(game, mind, unit, at, to) - place_worth(game, mind, unit, at, at)
