"""Scores every listed action by what it gains. Doing nothing gains 0."""

from policies.allure.blows import attack_gain, finish_of, gain_by_harm, loss, menace
from policies.allure.effects import choice_gain, use_gain
from policies.allure.mind import Mind
from policies.allure.places import gain_by_going, harm_to, place_worth
from policies.allure.shopping import bargain, entry_gain, purchase_gain, return_gain, summon_gain
from policies.allure.surveying import SEEN, TILT, survey_map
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
def _strike_gain(game: Game, mind: Mind, at: Hex, target: Hex) -> float:
    """With its part in a kill that takes several attacks."""
    unit, defender, scales = game.units[at], game.units[target], mind.scales
    harm, left = attack_harm(unit, defender), toughness(defender)
    if harm == 0:
        return NEVER
    gain = attack_gain(game, mind, unit, target)
    if harm < left <= mind.survey.volleys[target]:
        prize = finish_of(mind, defender) + _OVERRIDING * (defender.card == FOUNTAIN)
        gain += scales.gang * prize * harm / left
    return gain + (scales.attack_tower if is_structure(unit) else scales.attack)


@kernel
def _hastened(game: Game, mind: Mind, action: Action, gain: float) -> float:
    """A gain that may not wait counts for more, and so is taken sooner."""
    kind, scales = kind_of(action), mind.scales
    if kind == Kind.MOVE:
        return gain * scales.haste_move
    if kind == Kind.BUY:
        return gain * scales.haste_buy
    if kind == Kind.ATTACK or kind == Kind.SHOOT:
        at, target = source_of(action), target_of(action)
        may_flee = game.ready >> target & 1 != 0 and not is_structure(game.units[target])
        return gain + scales.haste * _peril(game, mind, at) + scales.haste_ready * may_flee
    return gain


@kernel
def _peril(game: Game, mind: Mind, at: Hex) -> float:
    unit = game.units[at]
    return loss(mind, unit, harm_to(mind, unit, mind.survey.threats[at].now))


@kernel
def _melee_gain(game: Game, mind: Mind, at: Hex, stand: Hex, target: Hex) -> float:
    unit, defender, scales = game.units[at], game.units[target], mind.scales
    gain = _strike_gain(game, mind, at, target)
    advances = attack_harm(unit, defender) >= toughness(defender) and movement_of(unit) > 0
    end = target if advances else stand
    if end != at:
        gain += scales.drift * gain_by_going(game, mind, at, end)
    return gain + scales.die * game.dice[end]


@kernel
def _trample_gain(game: Game, mind: Mind, at: Hex, victim: Hex) -> float:
    gain = gain_by_harm(game, mind, victim, trample_harm(game.units[at], game.units[victim]))
    if game.deed.is_trampling:
        return _OVERRIDING + gain
    return mind.scales.trample + gain + mind.scales.drift * gain_by_going(game, mind, at, victim)


@slow_kernel
def _gain(game: Game, mind: Mind, action: Action) -> float:
    """Of anything but a move, a purchase or a rest."""
    kind, at, scales = kind_of(action), source_of(action), mind.scales
    to, target, detail = destination_of(action), target_of(action), detail_of(action)
    die = scales.die * game.dice[at]
    if kind == Kind.SKIP:
        return die if die else NEVER
    if kind == Kind.SHOOT:
        return die + _strike_gain(game, mind, at, target)
    if kind == Kind.ATTACK:
        return _melee_gain(game, mind, at, to, target)
    if kind == Kind.TRAMPLE:
        return _trample_gain(game, mind, at, target)
    if kind == Kind.USE:
        return die + use_gain(game, mind, detail, at, target)
    if kind == Kind.CHOOSE:
        return choice_gain(game, mind, at, to, detail)
    if kind == Kind.ADVANCE:
        return gain_by_going(game, mind, at, to) + scales.die * game.dice[to] - die
    if kind == Kind.SUMMON or kind == Kind.PLACE:
        return summon_gain(game, mind) + entry_gain(game, mind, HERO, to)
    if kind == Kind.RETURN:
        return return_gain(game, mind, detail)
    if kind == Kind.DISCARD:
        return -mind.opinions[game.seat][detail].worth
    if kind == Kind.PICK and detail != NO_CARD:
        is_affordable = game.kingdoms[game.seat].cards[detail].gold <= game.players[game.seat].gold
        return _OVERRIDING * is_affordable + bargain(game, mind, detail)
    return 0.0


@kernel
def _rest_gain(game: Game, mind: Mind, left: float) -> float:
    """The first to rest starts the next round. The second ends this one for both (L39)."""
    scales, own = mind.scales, game.players[game.seat].units
    if game.rested == NOBODY:
        strike = 0.0
        for at in each_bit(mind.survey.troops):
            strike = max(strike, menace(game, mind, game.units[at], at))
        share = scales.rest_left if game.rules.act_after_fountain else 1.0
        return scales.rest + scales.rest_strike * min(strike, _OVERRIDING) - share * left
    threat = 0.0
    for at in each_bit(own if game.rules.act_after_fountain else 0):
        threat += _peril(game, mind, at)
    return scales.end + scales.end_threat * threat - scales.end_left * left


@kernel
def _tilt(game: Game, action: Action) -> float:
    seen = SEEN[game.seat]
    rank = (seen[source_of(action)] * HEXES + seen[destination_of(action)]) * HEXES
    return -TILT * (rank + seen[target_of(action)] + 1)


@slow_kernel
def score_actions(game: Game, mind: Mind) -> int:
    """Fills `mind.scores`, and returns the best. One unit's actions are listed together."""
    survey_map(game, mind)
    scales, best = mind.scales, 0
    source, card = NOWHERE, NO_CARD
    staying = bargain_now = unit_best = left = 0.0
    for index in range(game.action_count):
        action = game.actions[index]
        kind, at, to = kind_of(action), source_of(action), destination_of(action)
        if at != source:
            source, left, unit_best = at, left + unit_best, 0.0
            if at != NOWHERE and movement_of(game.units[at]):
                staying = place_worth(game, mind, game.units[at], at, at)
        if kind == Kind.MOVE:
            gain = place_worth(game, mind, game.units[at], at, to) - staying
            gain += scales.die * game.dice[to] - scales.move
        elif kind == Kind.BUY:
            if detail_of(action) != card:
                card = detail_of(action)
                bargain_now = purchase_gain(game, mind, card)
            gain = bargain_now + (entry_gain(game, mind, card, to) if to != NOWHERE else 0.0)
        else:
            gain = _gain(game, mind, action)
        unit_best = max(unit_best, gain)
        if gain > 0 and game.deed.actor == NOWHERE:
            gain = _hastened(game, mind, action, gain)
        mind.scores[index] = gain + _tilt(game, action)
        if mind.scores[index] > mind.scores[best]:
            best = index
    if kind_of(game.actions[0]) == Kind.REST:
        mind.scores[0] = _rest_gain(game, mind, left + unit_best)
        if mind.scores[best] <= max(mind.scores[0], 0.0):
            return 0
    return best
