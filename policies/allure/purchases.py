"""What buying, summoning and returning are worth."""

from policies.allure.places import place_worth
from policies.allure.state import PolicyState
from sim.games.allure.engine.market import free_slots, other_level
from sim.games.allure.engine.piles import cards_in
from sim.games.allure.engine.state import HERO, NO_CARD, Card, Game
from sim.games.allure.engine.wounds import reward_for
from sim.games.allure.hexes import CENTRE, DISTANCE, FOUNTAINS, NOWHERE, Hex
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit

_PLENTY = 15.0  # gold left over, at which a coin is worth half as much


@kernel
def _cost(game: Game, state: PolicyState, gold: int) -> float:
    spare = max(game.players[game.seat].gold - gold, 0)
    return state.scales.price * gold * _PLENTY / (_PLENTY + spare)


@kernel
def _displaced(game: Game, state: PolicyState, card: Card) -> float:
    """The worth of the lower level, or of the cheapest items, that it would destroy."""
    kingdom, opinions = game.kingdoms[game.seat], state.opinions[game.seat]
    lower = other_level(game, kingdom.cards[card])
    if lower != NO_CARD:
        return opinions[lower].worth
    missing, cheapest = kingdom.cards[card].slots - free_slots(game), 1e9
    if missing <= 0:
        return 0.0
    for held in each_bit(cards_in(game.players[game.seat].held)):
        if kingdom.cards[held].slots:
            cheapest = min(cheapest, opinions[held].worth / kingdom.cards[held].slots)
    return missing * cheapest


@kernel
def bargain(game: Game, state: PolicyState, card: Card) -> float:
    gain = state.opinions[game.seat][card].appeal - _displaced(game, state, card)
    return gain - _cost(game, state, game.kingdoms[game.seat].cards[card].gold)


@slow_kernel
def purchase_gain(game: Game, state: PolicyState, card: Card) -> float:
    """Less what it delays: a better card that is too dear as yet."""
    player, gain, better = game.players[game.seat], bargain(game, state, card), 0.0
    for other in each_bit(cards_in(player.market)):
        gold = game.kingdoms[game.seat].cards[other].gold
        if player.gold < gold <= player.gold + game.rules.round_income:
            better = max(better, bargain(game, state, other) - gain)
    return state.scales.buy + gain - state.scales.patience * better


@kernel
def entry_gain(game: Game, state: PolicyState, card: Card, at: Hex) -> float:
    """Of that hex for a new unit. It picks the hex, and has little say in what is bought."""
    worth = place_worth(game, state, state.opinions[game.seat][card].fresh, NOWHERE, at)
    march = state.survey.push * (1 + state.scales.siege) * DISTANCE[CENTRE][FOUNTAINS[0]]
    return state.scales.buy_place * (worth + march)


@kernel
def summon_gain(game: Game, state: PolicyState) -> float:
    worth = state.scales.summon + state.opinions[game.seat][HERO].worth
    return worth - _cost(game, state, game.rules.hero_summon_cost)


@kernel
def return_gain(game: Game, state: PolicyState, card: Card) -> float:
    """Only a deck that is running out needs its cards back."""
    scales, gold = state.scales, game.kingdoms[game.seat].cards[card].gold
    gain = (
        scales.give_back + bargain(game, state, card) - _cost(game, state, reward_for(game, gold))
    )
    player = game.players[game.seat]
    return gain - scales.give_back_deck * (player.deck.size + player.market.size)
