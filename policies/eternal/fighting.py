"""Scores a sketch of the units in play by the fight that they would have."""

from policies.eternal.mind import Mind
from sim.games.eternal.engine.combat import can_block, damage_of, has
from sim.games.eternal.engine.state import EREMOT, NO_CARD, YOU, Card, Game, Piece, Side, Zone
from sim.games.eternal.vocabulary import CardType, Skill, Trigger
from sim.kernel.kernels import kernel
from sim.kernel.primitives import copy_bytes
from sim.kernel.structs import size_of

_PIECE_BYTES = size_of(Piece)
_FATAL = 50.0  # for each point of health that is missing to survive
_SPARING = 1e-3  # of two blockers that cost alike, keep the one that could block more


@kernel
def sketch(game: Game, mind: Mind) -> None:
    for side in range(2):
        mind.counts[side] = 0
        for place in range(game.sizes[Zone.PLAY + side]):
            card = game.zones[Zone.PLAY + side][place]
            if game.pieces[card].type == CardType.UNIT:
                enlist(game, mind, side, card)


@kernel
def enlist(game: Game, mind: Mind, side: Side, card: Card) -> None:
    copy_bytes(mind.pieces[card], game.pieces[card], _PIECE_BYTES)
    mind.fighters[side][mind.counts[side]] = card
    mind.counts[side] += 1


@kernel
def _comfort(mind: Mind, health: int) -> float:
    scales = mind.scales
    shortfall = max(scales.margin - health, 0.0)
    return scales.health * health - scales.peril * shortfall**2 - _FATAL * max(1 - health, 0)


@kernel
def _has_reward(game: Game, piece: Piece) -> bool:
    return game.designs[piece.design].set_off_by[Trigger.THIS_HITS] != 0 and piece.strength > 0


@kernel
def _spoils(game: Game, mind: Mind, foe: Piece) -> float:
    """What Eremot gains by this attacker's hit, beyond the damage."""
    lifesteal = mind.scales.foe_lifesteal * damage_of(game, foe) * has(foe, Skill.LIFESTEAL)
    return lifesteal + mind.scales.foe_reward * _has_reward(game, foe)


@kernel
def _price_attacks(game: Game, mind: Mind) -> None:
    scales, total = mind.scales, 0
    for place in range(mind.counts[YOU]):
        total += damage_of(game, mind.pieces[mind.fighters[YOU][place]])
    reach = min(total / max(game.players[EREMOT].health, 1), 1.0)
    price = 1.0 + scales.finish * reach + scales.haste * mind.urgency + scales.lethal * (reach >= 1)
    for place in range(mind.counts[YOU]):
        card = mind.fighters[YOU][place]
        unit = mind.pieces[card]
        each_point = price + scales.lifesteal_attacker * has(unit, Skill.LIFESTEAL)
        each_point += scales.flying_attacker * has(unit, Skill.FLYING)
        each_point += scales.unblockable_attacker * has(unit, Skill.UNBLOCKABLE)
        mind.attacks[card] = each_point * damage_of(game, unit)
        mind.attacks[card] += scales.attacker * (unit.strength > 0)
        mind.attacks[card] += scales.own_reward * _has_reward(game, unit)


@kernel
def outlook(game: Game, mind: Mind, blocker: Card, attacker: Card) -> float:
    """After that block, if any, and then the cheapest that pays against each foe, strongest first.

    It uses the sketch up. A unit of strength 0 in it has been destroyed.
    """
    _price_attacks(game, mind)
    score, health = 0.0, game.players[YOU].health
    for place in range(mind.counts[YOU]):
        score += mind.attacks[mind.fighters[YOU][place]]
    for place in range(mind.counts[EREMOT]):
        foe = mind.pieces[mind.fighters[EREMOT][place]]
        health -= damage_of(game, foe)
        score -= _spoils(game, mind, foe)
    for _ in range(mind.counts[EREMOT]):
        foe_card = attacker or _strongest_open_foe(mind)
        if not foe_card:
            break
        foe = mind.pieces[foe_card]
        foe.is_unblocked = True
        card = blocker if attacker else _cheapest_blocker(game, mind, foe)
        if card:
            damage, loss = damage_of(game, foe), _loss(mind, card)
            relief = _comfort(mind, health + damage) - _comfort(mind, health)
            if attacker or relief + _spoils(game, mind, foe) > loss:
                health += damage
                score += _spoils(game, mind, foe) - loss
                mind.pieces[card].blocks += 1
                mind.pieces[card].strength *= has(mind.pieces[card], Skill.ENDURANCE)
        attacker = NO_CARD
    return score + _comfort(mind, health)


@kernel
def _strongest_open_foe(mind: Mind) -> Card:
    best, most = NO_CARD, 0
    for place in range(mind.counts[EREMOT]):
        card = mind.fighters[EREMOT][place]
        if not mind.pieces[card].is_unblocked and mind.pieces[card].strength > most:
            best, most = card, mind.pieces[card].strength
    return best


@kernel
def _loss(mind: Mind, card: Card) -> float:
    unit = mind.pieces[card]
    prowess = unit.strength + unit.defense + has(unit, Skill.FLYING)
    return _SPARING * prowess + (0.0 if has(unit, Skill.ENDURANCE) else mind.attacks[card])


@kernel
def _cheapest_blocker(game: Game, mind: Mind, foe: Piece) -> Card:
    best = NO_CARD
    for place in range(mind.counts[YOU]):
        card = mind.fighters[YOU][place]
        is_able = mind.pieces[card].strength > 0 and can_block(game, mind.pieces[card], foe)
        if is_able and (not best or _loss(mind, card) < _loss(mind, best)):
            best = card
    return best
