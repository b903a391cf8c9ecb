"""What a hex is worth to one of the deciding side's units."""

from policies.allure.blows import attack_gain, loss, reach_of
from policies.allure.state import Harm, PolicyState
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
def harm_to(state: PolicyState, unit: Unit, harm: Harm) -> float:
    armor = unit.now[Stat.ARMOR]
    shots = max(harm.shots - harm.shot_count * (armor + unit.now[Stat.EVASION]), 0.0)
    blows = max(harm.blows - harm.blow_count * armor, 0.0)
    is_deterring = unit.now[Stat.RANGE] == 0 and power_of(unit) > 0 and blows < unit.life
    return shots + blows * (state.scales.deterrence if is_deterring else 1.0)


@kernel
def _danger(state: PolicyState, unit: Unit, at: Hex) -> float:
    threat = state.survey.threats[at]
    if threat.later.shot_count + threat.later.blow_count == 0:
        return 0.0
    now = harm_to(state, unit, threat.now)
    later = loss(state, unit, now + harm_to(state, unit, threat.later))
    return state.scales.danger_now * loss(state, unit, now) + state.survey.danger * later


@kernel
def _aim(game: Game, state: PolicyState, unit: Unit, at: Hex) -> float:
    """Its best attack from there. A structure cannot walk away from it."""
    scales, best = state.scales, 0.0
    usual = scales.aim_ranged if reach_of(unit) > 1 else scales.aim_melee
    if unit.now[Stat.COMBINABLE] and unit.now[Stat.RANGE]:
        usual = scales.aim_at_once
    for target in each_bit(within(at, reach_of(unit)) & state.survey.targets):
        share = max(scales.aim_structure, usual) if is_structure(game.units[target]) else usual
        best = max(best, share * min(attack_gain(game, state, unit, target), _MOST_AIM))
    return best * state.survey.aim


@kernel
def place_worth(game: Game, state: PolicyState, unit: Unit, origin: Hex, at: Hex) -> float:
    """Without the die on it. The unit now stands on `origin`, or nowhere."""
    scales, survey = state.scales, state.survey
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
        worth += _aim(game, state, unit, at)
    return worth - _danger(state, unit, at)


@kernel
def gain_by_going(game: Game, state: PolicyState, at: Hex, to: Hex) -> float:
    unit = game.units[at]
    return place_worth(game, state, unit, at, to) - place_worth(game, state, unit, at, at)
