"""Picks the targets of an ability: any for you (E18), and Eremot's by its rules (E41-E46)."""

from sim.games.eternal.engine.abilities import ability_at, holds, queue_use
from sim.games.eternal.engine.actions import (
    Action,
    Kind,
    ability_of,
    action_of,
    card_of,
    kind_of,
    number_of,
    offer,
    offer_ranked,
)
from sim.games.eternal.engine.state import EREMOT, NO_CARD, YOU, Ability, Game, Piece, Zone
from sim.games.eternal.vocabulary import Aim, CardType, Condition, Effect, Influence, Target
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit, lowest_bit

_INFLUENCES, _FIRE = len(Influence), Influence.FIRE.value


@kernel
def offer_targets(game: Game) -> None:
    """Eremot turns to a second option only if the first has no target (E45)."""
    first, is_yours = game.aimed_ability, game.active == YOU
    ability = ability_at(game, game.aiming, first)
    if is_yours and not ability.is_forced:
        offer_ranked(game, Kind.PASS, 0)
    for index in range(first, first + 1 + (ability.has_alternative and not game.first_target)):
        option = ability_at(game, game.aiming, index)
        if is_yours or not (game.action_count or option.eremot_skips):
            _offer_option(game, option, index, is_yours)
    if not game.action_count:
        offer(game, Kind.PASS)


@kernel
def _offer_option(game: Game, ability: Ability, index: int, is_yours: bool) -> None:
    aim = ability.aim
    if aim == Aim.NOTHING:
        offer(game, action_of(Kind.TARGET, NO_CARD, index, 0))
    elif aim == Aim.PLAYER:
        offer(game, action_of(Kind.TARGET, NO_CARD, index, 1 - game.active))
        if is_yours:
            offer(game, action_of(Kind.TARGET, NO_CARD, index, YOU))
    elif aim == Aim.INFLUENCE and not is_yours:
        offer(game, action_of(Kind.TARGET, NO_CARD, index, _eremots_influence(game)))
    elif aim == Aim.INFLUENCE:
        for influence in range(_INFLUENCES):
            offer(game, action_of(Kind.TARGET, NO_CARD, index, influence))
    elif aim == Aim.ROW_CARD:
        for place in range(game.rules.row_size):
            card = game.zones[Zone.ROW][place]
            design = game.designs[game.pieces[card].design]
            fits = card and ability.types >> design.type & 1 and design.cost <= ability.up_to
            if fits and (is_yours or not game.action_count):
                offer(game, action_of(Kind.TARGET, card, index, 0))
    else:
        first_zone = Zone.HAND if aim == Aim.OWN_CARD else Zone.PLAY
        for zone in range(first_zone, first_zone + 2):
            for place in range(game.sizes[zone]):
                card = game.zones[zone][place]
                piece = game.pieces[card]
                if card == game.first_target or not _fits(game, ability, piece):
                    continue
                if is_yours or _suits_eremot(ability, piece):
                    rank = 0 if is_yours else _eremots_rank(game, ability, piece)
                    offer_ranked(game, action_of(Kind.TARGET, card, index, 0), rank)


@kernel
def _eremots_influence(game: Game) -> int:
    """The first that an ability of its other cards still lacks, or else Fire (E44)."""
    for place in range(game.sizes[Zone.EREMOT_PLAY]):
        card = game.zones[Zone.EREMOT_PLAY][place]
        for index in each_bit(0 if card == game.aiming else game.pieces[card].dormant):
            ability = ability_at(game, card, index)
            is_of_influence = ability.condition == Condition.INFLUENCE and not ability.eremot_skips
            if is_of_influence and not holds(game, EREMOT, card, ability):
                return lowest_bit(ability.needs)
    return _FIRE


@kernel
def _fits(game: Game, ability: Ability, piece: Piece) -> bool:
    if ability.aim == Aim.OWN_CARD:
        return True
    if ability.aim == Aim.RELIC:
        return piece.type == CardType.RELIC
    if ability.aim == Aim.OWN_UNIT and piece.zone != Zone.PLAY + game.active:
        return False
    return piece.type == CardType.UNIT and piece.strength <= ability.up_to


@kernel
def _suits_eremot(ability: Ability, piece: Piece) -> bool:
    """Good for its own, bad for yours, and a skill only where it changes something (E41, E43)."""
    if ability.aim == Aim.OWN_UNIT:
        return True
    if ability.skill and bool(piece.skills & ability.skill) == (ability.effect == Effect.GRANT):
        return False
    return (piece.zone == Zone.PLAY + EREMOT) == ability.is_good


@kernel
def _eremots_rank(game: Game, ability: Ability, piece: Piece) -> int:
    """E42, E44."""
    if ability.aim == Aim.RELIC:
        return game.designs[piece.design].cost
    wants_weakest = ability.aim == Aim.OWN_UNIT or ability.effect == Effect.DEFEND
    return -piece.strength if wants_weakest else piece.strength


@kernel
def take_target(game: Game, action: Action) -> None:
    """The first of two targets leaves the ability aiming."""
    card, index = game.aiming, ability_of(action)
    if kind_of(action) == Kind.TARGET:
        queue_use(game, game.active, card, index, card_of(action), number_of(action), 1)
        if ability_at(game, card, index).target == Target.TWO_UNITS and not game.first_target:
            game.first_target, game.aimed_ability = card_of(action), index
            return
    game.aiming = game.first_target = NO_CARD
