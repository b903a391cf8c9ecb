"""Scores a scratch copy of the units in play by the fight that they would have."""

from policies.eternal.state import PolicyState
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
def scratch(game: Game, state: PolicyState) -> None:
    for side in range(2):
        state.counts[side] = 0
        for place in range(game.sizes[Zone.PLAY + side]):
            card = game.zones[Zone.PLAY + side][place]
            if game.pieces[card].type == CardType.UNIT:
                enlist(game, state, side, card)


@kernel
def enlist(game: Game, state: PolicyState, side: Side, card: Card) -> None:
    copy_bytes(state.pieces[card], game.pieces[card], _PIECE_BYTES)
    state.fighters[side][state.counts[side]] = card
    state.counts[side] += 1


@kernel
def _comfort(state: PolicyState, health: int) -> float:
    scales = state.scales
    shortfall = max(scales.margin - health, 0.0)
    return scales.health * health - scales.peril * shortfall**2 - _FATAL * max(1 - health, 0)


@kernel
def _has_reward(game: Game, piece: Piece) -> bool:
    return game.designs[piece.design].set_off_by[Trigger.THIS_HITS] != 0 and piece.strength > 0


@kernel
def _spoils(game: Game, state: PolicyState, foe: Piece) -> float:
    """What Eremot gains by this attacker's hit, beyond the damage."""
    lifesteal = state.scales.foe_lifesteal * damage_of(game, foe) * has(foe, Skill.LIFESTEAL)
    return lifesteal + state.scales.foe_reward * _has_reward(game, foe)


@kernel
def _price_attacks(game: Game, state: PolicyState) -> None:
    scales, total = state.scales, 0
    for place in range(state.counts[YOU]):
        total += damage_of(game, state.pieces[state.fighters[YOU][place]])
    reach = min(total / max(game.players[EREMOT].health, 1), 1.0)
    price = (
        1.0 + scales.finish * reach + scales.haste * state.urgency + scales.lethal * (reach >= 1)
    )
    for place in range(state.counts[YOU]):
        card = state.fighters[YOU][place]
        unit = state.pieces[card]
        each_point = price + scales.lifesteal_attacker * has(unit, Skill.LIFESTEAL)
        each_point += scales.flying_attacker * has(unit, Skill.FLYING)
        each_point += scales.unblockable_attacker * has(unit, Skill.UNBLOCKABLE)
        state.attacks[card] = each_point * damage_of(game, unit)
        state.attacks[card] += scales.attacker * (unit.strength > 0)
        state.attacks[card] += scales.own_reward * _has_reward(game, unit)


@kernel
def outlook(game: Game, state: PolicyState, blocker: Card, attacker: Card) -> float:
    """After that block, if any, and then the cheapest that pays against each foe, strongest first.

    It uses the scratch board up. A unit of strength 0 in it has been destroyed.
    """
    _price_attacks(game, state)
    score, health = 0.0, game.players[YOU].health
    for place in range(state.counts[YOU]):
        score += state.attacks[state.fighters[YOU][place]]
    for place in range(state.counts[EREMOT]):
        foe = state.pieces[state.fighters[EREMOT][place]]
        health -= damage_of(game, foe)
        score -= _spoils(game, state, foe)
    for _ in range(state.counts[EREMOT]):
        foe_card = attacker or _strongest_open_foe(state)
        if not foe_card:
            break
        foe = state.pieces[foe_card]
        foe.is_unblocked = True
        card = blocker if attacker else _cheapest_blocker(game, state, foe)
        if card:
            damage, loss = damage_of(game, foe), _loss(state, card)
            relief = _comfort(state, health + damage) - _comfort(state, health)
            if attacker or relief + _spoils(game, state, foe) > loss:
                health += damage
                score += _spoils(game, state, foe) - loss
                state.pieces[card].blocks += 1
                state.pieces[card].strength *= has(state.pieces[card], Skill.ENDURANCE)
        attacker = NO_CARD
    return score + _comfort(state, health)


@kernel
def _strongest_open_foe(state: PolicyState) -> Card:
    best, most = NO_CARD, 0
    for place in range(state.counts[EREMOT]):
        card = state.fighters[EREMOT][place]
        if not state.pieces[card].is_unblocked and state.pieces[card].strength > most:
            best, most = card, state.pieces[card].strength
    return best


@kernel
def _loss(state: PolicyState, card: Card) -> float:
    unit = state.pieces[card]
    prowess = unit.strength + unit.defense + has(unit, Skill.FLYING)
    return _SPARING * prowess + (0.0 if has(unit, Skill.ENDURANCE) else state.attacks[card])


@kernel
def _cheapest_blocker(game: Game, state: PolicyState, foe: Piece) -> Card:
    best = NO_CARD
    for place in range(state.counts[YOU]):
        card = state.fighters[YOU][place]
        is_able = state.pieces[card].strength > 0 and can_block(game, state.pieces[card], foe)
        if is_able and (not best or _loss(state, card) < _loss(state, best)):
            best = card
    return best
