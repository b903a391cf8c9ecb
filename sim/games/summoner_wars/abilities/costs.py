"""What traits add to the price of a summon or an event, or take from it."""

from sim.games.summoner_wars.abilities.effects import reaches_side
from sim.games.summoner_wars.abilities.filters import amount_of, holds
from sim.games.summoner_wars.abilities.sorts import fits
from sim.games.summoner_wars.abilities.tables import Mechanisms
from sim.games.summoner_wars.abilities.traits import strength
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.engine.counts import count_use
from sim.games.summoner_wars.engine.state import HORDE, NO_CARD, PLAYER, Card, Game, Got, Pile, Side
from sim.games.summoner_wars.engine.watch import watch_condition, watch_mechanism
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit


@kernel
def changed_cost(game: Game, card: Card, side: Side, cost: int) -> int:
    return max(cost + _change(game, card, side, False), 0) if game.rules.minds_costs else cost


@kernel
def credit_cost(game: Game, card: Card, side: Side) -> None:
    """As the price is paid."""
    if game.keeps_counts and game.rules.minds_costs:
        _change(game, card, side, True)


@kernel
def _prices(game: Game, side: Side) -> Mechanisms:
    return game.rules.with_hook[side][Hook.COSTS_LESS] | game.rules.with_hook[side][Hook.COSTS_MORE]


@slow_kernel
def _change(game: Game, card: Card, side: Side, is_paid: bool) -> int:
    """A trait with `which` works from the board, once however many cards have it (B25)."""
    change = 0
    for index in each_bit(game.printed[card].abilities & _prices(game, side)):
        if not game.rules.mechanisms[index].which:
            change += _share(game, index, card, side, card, is_paid)
    for owner in (PLAYER, HORDE):
        left = _prices(game, owner)
        for holder in range(1, game.card_count + 1 if left & game.fielded else 0):
            piece = game.pieces[holder]
            is_in_force = piece.side == owner and piece.pile in (Pile.BOARD, Pile.ACTIVE)
            for index in each_bit(piece.abilities & left if is_in_force else 0):
                if game.rules.mechanisms[index].which:
                    share = _share(game, index, holder, owner, card, is_paid)
                    is_effect = game.rules.effects >> index & 1
                    left ^= (share != 0 and not is_effect) << index
                    change += share
        change += _given(game, card, owner, left, is_paid)
    return change


@kernel
def _given(game: Game, card: Card, owner: Side, left: Mechanisms, is_paid: bool) -> int:
    """By the gifts that a whole side has."""
    change = 0
    for place in range(game.effect_count):
        effect = game.effects[place]
        gives = game.rules.steps[effect.step].gives & left
        for index in each_bit(gives if reaches_side(game, effect, owner) else 0):
            share = _share(game, index, effect.source, owner, card, is_paid)
            is_effect = game.rules.effects >> index & 1
            left ^= (share != 0 and not is_effect) << index
            change += share * effect.times if is_effect else share
    return change


@slow_kernel
def _share(game: Game, index: int, holder: Card, side: Side, card: Card, is_paid: bool) -> int:
    mechanism = game.rules.mechanisms[index]
    if not fits(game, game.rules.filters[mechanism.which], card, holder, side):
        return 0
    amount = 0
    if holds(game, mechanism.condition, holder, NO_CARD, side):
        is_on_holder = game.pieces[holder].abilities >> index & 1 and holder != card
        if is_on_holder:
            amount = strength(game, index, holder, NO_CARD)
        else:
            amount = amount_of(game, mechanism.amount, holder, NO_CARD, side, 0)
    if is_paid:
        watch_condition(game, index, holder, holder, NO_CARD, side)
        watch_mechanism(game, index, holder, Got.WORKED if amount else Got.REACHED)
        if amount and game.printed[holder].abilities >> index & 1:
            count_use(game, holder)
    return amount if mechanism.hook == Hook.COSTS_MORE else -amount
