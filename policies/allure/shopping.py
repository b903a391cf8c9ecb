"""What buying, summoning and returning are worth."""

from policies.allure.mind import Mind
from policies.allure.places import place_worth
from sim.games.allure.engine.market import free_slots, other_level
from sim.games.allure.engine.piles import cards_in
from sim.games.allure.engine.state import HERO, NO_CARD, Card, Game
from sim.games.allure.engine.wounds import reward_for
from sim.games.allure.hexes import CENTRE, DISTANCE, FOUNTAINS, NOWHERE, Hex
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit

_PLENTY = 15.0  # gold left over, at which a coin is worth half as much


@kernel
def _cost(game: Game, mind: Mind, gold: int) -> float:
    spare = max(game.players[game.seat].gold - gold, 0)
    return mind.scales.price * gold * _PLENTY / (_PLENTY + spare)


@kernel
def _displaced(game: Game, mind: Mind, card: Card) -> float:
    """The worth of the lower level, or of the cheapest items, that it would destroy."""
    kingdom, opinions = game.kingdoms[game.seat], mind.opinions[game.seat]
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
def bargain(game: Game, mind: Mind, card: Card) -> float:
    gain = mind.opinions[game.seat][card].appeal - _displaced(game, mind, card)
    return gain - _cost(game, mind, game.kingdoms[game.seat].cards[card].gold)


@slow_kernel
def purchase_gain(game: Game, mind: Mind, card: Card) -> float:
    """Less what it delays: a better card that is too dear as yet."""
    player, gain, better = game.players[game.seat], bargain(game, mind, card), 0.0
    for other in each_bit(cards_in(player.market)):
        gold = game.kingdoms[game.seat].cards[other].gold
        if player.gold < gold <= player.gold + game.rules.round_income:
            better = max(better, bargain(game, mind, other) - gain)
    return mind.scales.buy + gain - mind.scales.patience * better


@kernel
def entry_gain(game: Game, mind: Mind, card: Card, at: Hex) -> float:
    """Of that hex for a new unit. It picks the hex, and has little say in what is bought."""
    worth = place_worth(game, mind, mind.opinions[game.seat][card].fresh, NOWHERE, at)
    march = mind.survey.push * (1 + mind.scales.siege) * DISTANCE[CENTRE][FOUNTAINS[0]]
    return mind.scales.buy_place * (worth + march)


@kernel
def summon_gain(game: Game, mind: Mind) -> float:
    worth = mind.scales.summon + mind.opinions[game.seat][HERO].worth
    return worth - _cost(game, mind, game.rules.hero_summon_cost)


@kernel
def return_gain(game: Game, mind: Mind, card: Card) -> float:
    """Only a deck that is running out needs its cards back."""
    scales, gold = mind.scales, game.kingdoms[game.seat].cards[card].gold
    gain = scales.give_back + bargain(game, mind, card) - _cost(game, mind, reward_for(game, gold))
    player = game.players[game.seat]
    return gain - scales.give_back_deck * (player.deck.size + player.market.size)
