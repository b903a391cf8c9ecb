"""The worth of the hand, of magic, and of what effects allow later in the turn."""

from policies.summoner_wars.state import PolicyState
from sim.games.summoner_wars.abilities.filters import count_matches
from sim.games.summoner_wars.abilities.traits import mechanisms_of, side_total
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Game, Phase, Pile
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit

_USEFUL_MAGIC = 8
_DEAREST_COMMON = 3


@kernel
def hand_and_magic(game: Game, state: PolicyState) -> float:
    scales = state.scales
    magic = game.size[Pile.MAGIC + state.side]
    worth = 0.0
    dearest = 0
    bill = game.size[Pile.DRAW + state.side]  # about one magic a card
    bill += _USEFUL_MAGIC if state.in_duel and game.rules.reshuffle else 0
    card = game.top[Pile.HAND + state.side]
    for _ in range(game.size[Pile.HAND + state.side]):
        worth += state.opinions[card].in_hand
        worth -= scales.clog if game.size[Pile.DRAW + state.side] else 0.0
        dearest = max(dearest, game.printed[card].cost)
        card = game.pieces[card].next
    useful = min(magic, _USEFUL_MAGIC, dearest + bill)
    worth += scales.magic * useful + scales.spare_magic * (magic - useful)
    return worth + (scales.saving * min(magic, dearest) if dearest > _DEAREST_COMMON else 0.0)


@kernel
def chances(game: Game, state: PolicyState) -> float:
    """What effects let the player do later in this turn."""
    worth = 0.0
    if game.phase == Phase.EVENTS and side_total(game, state.side, Hook.MAY_SUMMON):
        card = game.top[Pile.HAND + state.side]
        for _ in range(game.size[Pile.HAND + state.side]):
            printed = game.printed[card]
            if printed.rank <= Rank.COMMON and printed.cost <= game.size[Pile.MAGIC + state.side]:
                worth = state.scales.may_summon
            card = game.pieces[card].next
    if side_total(game, state.side, Hook.ABILITY_DISCOUNT):
        for square in each_bit(game.units[state.side]):
            has_price = game.pieces[game.board[square]].abilities & state.priced
            worth += state.scales.discount if has_price else 0.0
    for square in each_bit(game.units[state.side] if game.phase < Phase.ATTACK else 0):
        worth += state.scales.granted_action * _granted_actions(game, state, game.board[square])
    return worth


@kernel
def _granted_actions(game: Game, state: PolicyState, card: Card) -> int:
    """The cards that a unit could act on by what it has been given in place of its attack."""
    cards = 0
    granted = mechanisms_of(game, card, Hook.INSTEAD_OF_ATTACKING) & ~game.printed[card].abilities
    for index in each_bit(granted):
        mechanism = game.rules.mechanisms[index]
        step = game.rules.steps[mechanism.first_step]
        if mechanism.magic <= game.size[Pile.MAGIC + state.side]:
            cards += min(count_matches(game, step.cards, card, NO_CARD, state.side), step.times)
    return cards
