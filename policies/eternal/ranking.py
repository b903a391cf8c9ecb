"""Gives each listed action a score, and takes the best."""

from policies.eternal.card_worth import (
    effect_worth,
    gain_from_adding,
    gain_from_thinning,
    survey,
    threat_of,
    worth_of,
)
from policies.eternal.fight import enlist, outlook, scratch
from policies.eternal.play_order import Turn, runs_out_the_clock, turn_of, turn_to_play
from policies.eternal.state import NEVER, PolicyState
from sim.games.eternal.engine.abilities import ability_at, holds, is_throne_uncovered
from sim.games.eternal.engine.actions import Action, Kind, ability_of, card_of, kind_of, number_of
from sim.games.eternal.engine.effects import is_among, survives
from sim.games.eternal.engine.state import EREMOT, NO_CARD, YOU, Ability, Card, Game, Phase, Zone
from sim.games.eternal.engine.turns import cost_of
from sim.games.eternal.vocabulary import Aim, CardType, Condition, Effect, Target, Trigger
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit

_DECISIVE = 1000.0
_USE_IT = 1e-3  # an ability that makes no difference to the score is used if it may do good


@kernel
def rate(game: Game, state: PolicyState) -> int:
    """The best action's place. Unless it is obvious, `mind.scores` then holds all the scores."""
    best, first = 0, 0
    is_main = game.phase == Phase.MAIN and not game.aiming
    if is_main:
        for place in range(game.action_count):
            turn = turn_of(game, game.actions[place])
            if turn > first:
                best, first = place, turn
    state.is_obvious = is_main and first != Turn.BUY
    if state.is_obvious:
        return best
    survey(game, state)
    scratch(game, state)
    now = outlook(game, state, NO_CARD, NO_CARD)
    for place in range(game.action_count):
        state.scores[place] = _score(game, state, game.actions[place], now)
    if is_main:
        _plan_purchases(game, state)
    best = 0
    for place in range(game.action_count):
        if state.scores[place] > state.scores[best]:
            best = place
    return best


@kernel
def _score(game: Game, state: PolicyState, action: Action, now: float) -> float:
    """As a gain over `now`, the outlook of the fight as it stands."""
    kind, card = kind_of(action), card_of(action)
    if kind == Kind.PLAY or kind == Kind.USE:
        return NEVER
    if kind == Kind.BUY:
        return gain_from_adding(game, state, card)
    if kind == Kind.PASS and not game.attacker:
        return 0.0
    scratch(game, state)
    score, blocker = 0.0, NO_CARD
    if kind == Kind.TARGET:
        ability = ability_at(game, game.aiming, ability_of(action))
        score = _gain_from_target(game, state, ability, card, number_of(action))
        _try_effect(game, state, ability, card)
    elif kind == Kind.WARP:
        score = _gain_from_warping(game, state, card)
        if game.pieces[card].type == CardType.UNIT:
            enlist(game, state, YOU, card)
    elif kind == Kind.BLOCK:
        blocker = card
    elif kind != Kind.PASS:  # a tie in Eremot's blocks, which takes that card out of the fight
        state.pieces[card].strength = 0
    change = outlook(game, state, blocker, game.attacker) - now
    return score + change * (state.scales.warp_fight if kind == Kind.WARP else 1.0)


@kernel
def _gain_from_warping(game: Game, state: PolicyState, card: Card) -> float:
    if turn_to_play(game, card) == Turn.NEVER:
        return NEVER
    scales, design = state.scales, game.designs[game.pieces[card].design]
    price = scales.warp_token + scales.last_token * (game.warp_tokens == 1)
    price += scales.throne_token * is_throne_uncovered(game)
    price += scales.early_token * state.earliness + scales.urgent_token * state.urgency
    price += scales.healthy_token * game.players[YOU].health / game.rules.starting_health[YOU]
    at_once = scales.warp_relic * (design.type == CardType.RELIC)
    for index in each_bit(design.set_off_by[Trigger.PLAYED]):
        ability = design.abilities[index]
        lacks_foe = ability.aim == Aim.UNIT and not (ability.is_good or state.counts[EREMOT])
        if holds(game, YOU, card, ability) and not lacks_foe:
            at_once += scales.warp_abilities * effect_worth(game, state, ability)
    return gain_from_adding(game, state, card) + at_once - price


@kernel
def _plan_purchases(game: Game, state: PolicyState) -> None:
    """Adds the best second purchase that each one leaves power for.

    Buying nothing means the next waiting ability if there is one, and only then passing.
    """
    scales, rest = state.scales, 0
    for place in range(game.action_count):
        action = game.actions[place]
        if kind_of(action) >= Kind.BUY:
            state.scores[place] -= scales.thrift * cost_of(game, card_of(action))
        elif kind_of(action) == Kind.USE and not rest:
            rest = place
        state.gains[place] = state.scores[place]
    for place in range(game.action_count):
        card, second = card_of(game.actions[place]), 0.0
        if kind_of(game.actions[place]) < Kind.BUY:
            state.scores[place] = 0.0 if place == rest else NEVER
            continue
        left = game.players[YOU].power - cost_of(game, card)
        for other_place in range(game.action_count):
            other = card_of(game.actions[other_place])
            is_left = other != card or game.pieces[card].zone != Zone.ROW
            if is_left and cost_of(game, other) <= left:
                second = max(second, state.gains[other_place])
        state.scores[place] += scales.second_buy * second * (state.gains[place] > 0)


@kernel
def _try_effect(game: Game, state: PolicyState, ability: Ability, target: Card) -> None:
    """On the units of the scratch board."""
    only = game.aiming if ability.target == Target.THIS else target
    for side in range(2 if ability.effect >= Effect.SACRIFICE else 0):
        for place in range(state.counts[side]):
            card = state.fighters[side][place]
            piece = state.pieces[card]
            is_touched = card == only or is_among(ability, piece, side == game.active)
            if is_touched and not survives(piece, ability, ability.amount):
                piece.strength = 0


@kernel
def _gain_from_target(
    game: Game, state: PolicyState, ability: Ability, card: Card, number: int
) -> float:
    """All that the fight does not show."""
    scales, effect, aim = state.scales, ability.effect, ability.aim
    gain = gain_from_thinning(game, state, game.aiming) if ability.banishes_this else 0.0
    if effect >= Effect.SACRIFICE:
        is_own = not card or game.pieces[card].zone == Zone.PLAY
        return gain + (_USE_IT if is_own == ability.is_good else -_USE_IT)
    if aim == Aim.PLAYER:
        is_lethal = ability.amount >= game.players[EREMOT].health
        return gain + (ability.amount + _DECISIVE * is_lethal if number == EREMOT else NEVER)
    if aim == Aim.RELIC:
        side = game.pieces[card].zone - Zone.PLAY
        return gain + (1 if side == EREMOT else -1) * worth_of(game, state, card, side)
    if aim == Aim.INFLUENCE:
        return gain + _USE_IT + _switched_on_by(game, state, number)
    if effect == Effect.VOIDBIND:
        return gain + gain_from_thinning(game, state, card)
    if effect == Effect.ACQUIRE:
        return gain + gain_from_adding(game, state, card)
    if effect == Effect.BANISH_ROW:
        wish = scales.row_wish * worth_of(game, state, card, YOU)
        return gain + scales.row_threat * threat_of(game, state, card) - wish
    if effect == Effect.DRAW and runs_out_the_clock(game, ability.amount):
        return NEVER
    return gain + effect_worth(game, state, ability)


@kernel
def _switched_on_by(game: Game, state: PolicyState, influence: int) -> float:
    worth = 0.0
    for place in range(game.sizes[Zone.PLAY]):
        card = game.zones[Zone.PLAY][place]
        for index in each_bit(game.pieces[card].dormant):
            ability = ability_at(game, card, index)
            if ability.condition == Condition.INFLUENCE and ability.needs >> influence & 1:
                worth += effect_worth(game, state, ability)
    return worth
