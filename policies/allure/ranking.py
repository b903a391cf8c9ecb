"""Scores every listed action by what it gains. Doing nothing gains 0."""

from policies.allure.blows import attack_gain, finish_of, gain_by_harm, loss, menace
from policies.allure.effects import choice_gain, use_gain
from policies.allure.places import gain_by_going, harm_to, place_worth
from policies.allure.purchases import bargain, entry_gain, purchase_gain, return_gain, summon_gain
from policies.allure.state import PolicyState
from policies.allure.survey import SEEN, TILT, survey_map
from sim.games.allure.engine.actions import (
    Action,
    Kind,
    destination_of,
    detail_of,
    kind_of,
    source_of,
    target_of,
)
from sim.games.allure.engine.combat import attack_harm
from sim.games.allure.engine.movement import movement_of, trample_harm
from sim.games.allure.engine.state import FOUNTAIN, HERO, NO_CARD, NOBODY, Game, is_structure
from sim.games.allure.engine.wounds import toughness
from sim.games.allure.hexes import HEXES, NOWHERE, Hex
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit

NEVER = -1e6
_OVERRIDING = 100.0  # more than any ordinary gain


@kernel
def _strike_gain(game: Game, state: PolicyState, at: Hex, target: Hex) -> float:
    """With its part in a kill that takes several attacks."""
    unit, defender, scales = game.units[at], game.units[target], state.scales
    harm, left = attack_harm(unit, defender), toughness(defender)
    if harm == 0:
        return NEVER
    gain = attack_gain(game, state, unit, target)
    if harm < left <= state.survey.volleys[target]:
        prize = finish_of(state, defender) + _OVERRIDING * (defender.card == FOUNTAIN)
        gain += scales.gang * prize * harm / left
    return gain + (scales.attack_tower if is_structure(unit) else scales.attack)


@kernel
def _hastened(game: Game, state: PolicyState, action: Action, gain: float) -> float:
    """A gain that may not wait counts for more, and so is taken sooner."""
    kind, scales = kind_of(action), state.scales
    if kind == Kind.MOVE:
        return gain * scales.haste_move
    if kind == Kind.BUY:
        return gain * scales.haste_buy
    if kind == Kind.ATTACK or kind == Kind.SHOOT:
        at, target = source_of(action), target_of(action)
        may_flee = game.ready >> target & 1 != 0 and not is_structure(game.units[target])
        return gain + scales.haste * _peril(game, state, at) + scales.haste_ready * may_flee
    return gain


@kernel
def _peril(game: Game, state: PolicyState, at: Hex) -> float:
    unit = game.units[at]
    return loss(state, unit, harm_to(state, unit, state.survey.threats[at].now))


@kernel
def _melee_gain(game: Game, state: PolicyState, at: Hex, stand: Hex, target: Hex) -> float:
    unit, defender, scales = game.units[at], game.units[target], state.scales
    gain = _strike_gain(game, state, at, target)
    advances = attack_harm(unit, defender) >= toughness(defender) and movement_of(unit) > 0
    end = target if advances else stand
    if end != at:
        gain += scales.drift * gain_by_going(game, state, at, end)
    return gain + scales.die * game.dice[end]


@kernel
def _trample_gain(game: Game, state: PolicyState, at: Hex, victim: Hex) -> float:
    gain = gain_by_harm(game, state, victim, trample_harm(game.units[at], game.units[victim]))
    if game.deed.is_trampling:
        return _OVERRIDING + gain
    return state.scales.trample + gain + state.scales.drift * gain_by_going(game, state, at, victim)


@slow_kernel
def _gain(game: Game, state: PolicyState, action: Action) -> float:
    """Of anything but a move, a purchase or a rest."""
    kind, at, scales = kind_of(action), source_of(action), state.scales
    to, target, detail = destination_of(action), target_of(action), detail_of(action)
    die = scales.die * game.dice[at]
    if kind == Kind.SKIP:
        return die if die else NEVER
    if kind == Kind.SHOOT:
        return die + _strike_gain(game, state, at, target)
    if kind == Kind.ATTACK:
        return _melee_gain(game, state, at, to, target)
    if kind == Kind.TRAMPLE:
        return _trample_gain(game, state, at, target)
    if kind == Kind.USE:
        return die + use_gain(game, state, detail, at, target)
    if kind == Kind.CHOOSE:
        return choice_gain(game, state, at, to, detail)
    if kind == Kind.ADVANCE:
        return gain_by_going(game, state, at, to) + scales.die * game.dice[to] - die
    if kind == Kind.SUMMON or kind == Kind.PLACE:
        return summon_gain(game, state) + entry_gain(game, state, HERO, to)
    if kind == Kind.RETURN:
        return return_gain(game, state, detail)
    if kind == Kind.DISCARD:
        return -state.opinions[game.seat][detail].worth
    if kind == Kind.PICK and detail != NO_CARD:
        is_affordable = game.kingdoms[game.seat].cards[detail].gold <= game.players[game.seat].gold
        return _OVERRIDING * is_affordable + bargain(game, state, detail)
    return 0.0


@kernel
def _rest_gain(game: Game, state: PolicyState, left: float) -> float:
    """The first to rest starts the next round. The second ends this one for both (L39)."""
    scales, own = state.scales, game.players[game.seat].units
    if game.rested == NOBODY:
        strike = 0.0
        for at in each_bit(state.survey.troops):
            strike = max(strike, menace(game, state, game.units[at], at))
        share = scales.rest_left if game.rules.act_after_fountain else 1.0
        return scales.rest + scales.rest_strike * min(strike, _OVERRIDING) - share * left
    threat = 0.0
    for at in each_bit(own if game.rules.act_after_fountain else 0):
        threat += _peril(game, state, at)
    return scales.end + scales.end_threat * threat - scales.end_left * left


@kernel
def _tilt(game: Game, action: Action) -> float:
    seen = SEEN[game.seat]
    rank = (seen[source_of(action)] * HEXES + seen[destination_of(action)]) * HEXES
    return -TILT * (rank + seen[target_of(action)] + 1)


@slow_kernel
def score_actions(game: Game, state: PolicyState) -> int:
    """Fills `mind.scores`, and returns the best. One unit's actions are listed together."""
    survey_map(game, state)
    scales, best = state.scales, 0
    source, card = NOWHERE, NO_CARD
    staying = bargain_now = unit_best = left = 0.0
    for index in range(game.action_count):
        action = game.actions[index]
        kind, at, to = kind_of(action), source_of(action), destination_of(action)
        if at != source:
            source, left, unit_best = at, left + unit_best, 0.0
            if at != NOWHERE and movement_of(game.units[at]):
                staying = place_worth(game, state, game.units[at], at, at)
        if kind == Kind.MOVE:
            gain = place_worth(game, state, game.units[at], at, to) - staying
            gain += scales.die * game.dice[to] - scales.move
        elif kind == Kind.BUY:
            if detail_of(action) != card:
                card = detail_of(action)
                bargain_now = purchase_gain(game, state, card)
            gain = bargain_now + (entry_gain(game, state, card, to) if to != NOWHERE else 0.0)
        else:
            gain = _gain(game, state, action)
        unit_best = max(unit_best, gain)
        if gain > 0 and game.deed.actor == NOWHERE:
            gain = _hastened(game, state, action, gain)
        state.scores[index] = gain + _tilt(game, action)
        if state.scores[index] > state.scores[best]:
            best = index
    if kind_of(game.actions[0]) == Kind.REST:
        state.scores[0] = _rest_gain(game, state, left + unit_best)
        if state.scores[best] <= max(state.scores[0], 0.0):
            return 0
    return best
