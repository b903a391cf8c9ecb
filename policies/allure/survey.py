"""Looks the map over once a decision: where the enemy can strike, and where to march."""

from policies.allure.blows import HOME, reach_of
from policies.allure.state import Harm, PolicyState, Survey
from sim.games.allure.engine.combat import attack_harm, melee_stands, power_of
from sim.games.allure.engine.movement import movement_of
from sim.games.allure.engine.state import HERO, Game, Side, is_structure
from sim.games.allure.engine.wounds import bounty_on, open_to_harm
from sim.games.allure.hexes import (
    DISTANCE,
    FOUNTAINS,
    HEXES,
    NOWHERE,
    Hex,
    beside,
    turned,
    within,
)
from sim.games.allure.vocabulary import Stat
from sim.kernel.kernels import kernel
from sim.kernel.primitives import clear_bytes, count_bits, each_bit
from sim.kernel.structs import grid, size_of

# A hex as each side sees it. Ties are broken by it, so that both ends of the map play alike.
SEEN = grid([[*range(HEXES), NOWHERE], [*map(turned, range(HEXES)), NOWHERE]])
TILT = 1e-9
_SURVEY_BYTES = size_of(Survey)
_DECISIVE_LEAD = 30.0
_LATE = 30  # rounds


@kernel
def gear_of(game: Game, state: PolicyState, side: Side) -> float:
    held, worth = game.players[side].held, 0.0
    for place in range(held.size):
        worth += state.opinions[side][held.cards[place]].worth
    return worth


@kernel
def _add(harm: Harm, is_shot: bool, power: int, share: float) -> None:
    if is_shot:
        harm.shots += power * share
        harm.shot_count += share
    else:
        harm.blows += power * share
        harm.blow_count += share


@kernel
def _note_threat(game: Game, state: PolicyState, at: Hex) -> None:
    """Of its attack, or of a damaging ability if that is stronger."""
    unit, scales = game.units[at], state.scales
    power, is_shot = power_of(unit), unit.now[Stat.RANGE] > 0
    if is_shot:
        zone = within(at, reach_of(unit) + movement_of(unit) * unit.now[Stat.COMBINABLE])
    else:
        zone = beside(melee_stands(game, at))
    for index in each_bit(unit.abilities):
        ability = game.kingdoms[unit.side].abilities[index]
        if state.bolts[unit.side][index] > power and ability.mana <= unit.mana:
            power, is_shot = state.bolts[unit.side][index], True
            zone = within(at, ability.reach + unit.now[Stat.CAST_RANGE])
    if power == 0:
        return
    share = 1.0 / (1.0 + scales.crowd * count_bits(zone & state.survey.troops))
    share *= scales.tower_threat if is_structure(unit) else 1.0
    is_ready = game.ready >> at & 1
    for hit in each_bit(zone):
        _add(state.survey.threats[hit].later, is_shot, power, share)
        if is_ready:
            _add(state.survey.threats[hit].now, is_shot, power, 1.0)


@kernel
def _army(game: Game, state: PolicyState, side: Side) -> float:
    """The worth of its troops. Also notes what its hero's death would cost."""
    hero, worth, gear = state.opinions[side][HERO], 0.0, gear_of(game, state, side)
    state.survey.hero_finish[side] = hero.finish
    for at in each_bit(game.players[side].units):
        unit = game.units[at]
        if unit.card == HERO:
            extra = state.scales.hero_gear * gear + state.scales.bounty * bounty_on(game, unit)
            state.survey.hero_finish[side] += extra
            worth += gear
        if not is_structure(unit):
            worth += state.opinions[side][unit.card].worth
            state.survey.troops |= (side == game.seat) << at
    return worth


@kernel
def _choose_goals(game: Game, state: PolicyState) -> None:
    """The structure that is weakest and nearest, and the enemy deepest in one's own half."""
    survey, side = state.survey, game.seat
    least_effort, most_alarm = 1e9, 0.0
    survey.besieged = survey.intruder = FOUNTAINS[side]
    for at in each_bit(survey.targets):
        unit, tilt = game.units[at], TILT * SEEN[side][at]
        if is_structure(unit):
            way = 0
            for own in each_bit(survey.troops):
                way += DISTANCE[at][own]
            effort = unit.life + state.scales.siege_distance * way + tilt
            if effort < least_effort:
                least_effort, survey.besieged = effort, at
        else:
            depth = HOME + 1 - DISTANCE[at][FOUNTAINS[side]]
            if depth > 0 and depth + tilt > most_alarm:
                most_alarm, survey.intruder = depth + tilt, at
                survey.alarm = state.scales.defend * depth


@kernel
def _count_volleys(game: Game, state: PolicyState) -> None:
    for at in each_bit(game.players[game.seat].units & game.ready):
        unit = game.units[at]
        for target in each_bit(within(at, reach_of(unit)) & state.survey.targets):
            state.survey.volleys[target] += attack_harm(unit, game.units[target])


@kernel
def survey_map(game: Game, state: PolicyState) -> None:
    survey, scales, side = state.survey, state.scales, game.seat
    clear_bytes(survey, _SURVEY_BYTES)
    survey.targets = open_to_harm(game, 1 - side)
    army = _army(game, state, side)
    lead = min(max(army - _army(game, state, 1 - side), -_DECISIVE_LEAD), _DECISIVE_LEAD)
    survey.push = scales.push + scales.push_lead * lead + scales.push_round * min(game.turn, _LATE)
    survey.push += scales.push_army * min(army, 2 * _DECISIVE_LEAD)
    for at in each_bit(game.rules.gold_hexes):
        survey.dice |= (game.dice[at] > 0) << at
    for at in each_bit(game.players[1 - side].units):
        _note_threat(game, state, at)
    _choose_goals(game, state)
    _count_volleys(game, state)
    leads = int(game.rested == side) - int(game.rested == 1 - side)
    survey.aim = 1 + scales.lead_aim * leads
    survey.danger = scales.danger_later * (1 - scales.lead_danger * leads)
