"""The set-up (L37, L38), and the copies on which policies may look ahead."""

from sim.games.allure.engine.actions import TO, Kind, action_of, offer, offer_each
from sim.games.allure.engine.market import restock
from sim.games.allure.engine.piles import put_into, put_on
from sim.games.allure.engine.state import HERO, NO_CARD, STATE_BYTES, Card, Game, Side, empty
from sim.games.allure.engine.units import enter
from sim.games.allure.hexes import NOWHERE, ZONES, Hex
from sim.kernel.chance import derive, game_key, uniform_below
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import copy_bytes, each_bit

_LUCK, _POLICY = range(2)


@kernel
def _offer_picks(game: Game) -> None:
    kingdom, cards = game.kingdoms[game.seat], 1 << NO_CARD
    for copy in range(kingdom.size):
        cards |= 1 << kingdom.copies[copy]
    for card in each_bit(cards):
        offer(game, action_of(Kind.PICK, NOWHERE, card))


@kernel
def deal(game: Game, seed: int, index: int) -> None:
    copy_bytes(game, game.opening, STATE_BYTES)
    key = game_key(seed, index)
    game.luck_key, game.policy_key = derive(key, _LUCK), derive(key, _POLICY)
    game.action_count = 0
    _offer_picks(game)


@kernel
def _open_market(game: Game, side: Side) -> None:
    """Each copy is sorted by a key of its own, so a change to one leaves the rest in order."""
    player, kingdom, key = game.players[side], game.kingdoms[side], derive(game.luck_key, side)
    deck = player.deck
    for copy in range(kingdom.size):
        if kingdom.copies[copy] == player.pick and player.market.size == 0:
            put_on(player.market, player.pick)
            continue
        place, own = deck.size, derive(key, kingdom.luck[copy])
        while place > 0 and derive(key, kingdom.luck[deck.cards[place - 1]]) > own:
            place -= 1
        put_into(deck, place, copy)
    for place in range(deck.size):
        deck.cards[place] = kingdom.copies[deck.cards[place]]
    restock(game, player)


@kernel
def _offer_places(game: Game) -> None:
    offer_each(game, action_of(Kind.PLACE, NOWHERE, HERO), TO, ZONES[game.seat] & empty(game))


@slow_kernel
def pick(game: Game, card: Card) -> None:
    game.players[game.seat].pick = card
    game.seat = 1 - game.seat
    if game.seat != game.first:
        _offer_picks(game)
        return
    for side in range(2):
        _open_market(game, side)
    _offer_places(game)


@slow_kernel
def place_hero(game: Game, at: Hex) -> None:
    """After the second, round 1 begins."""
    enter(game, game.seat, HERO, at, game.seat == game.first or game.rules.second_hero_ready)
    game.seat = 1 - game.seat
    if game.seat != game.first:
        _offer_places(game)
    else:
        game.turn = 1


@kernel
def determinize(copy: Game, game: Game, key: int) -> None:
    """The game as the side to decide might find it (L30), on a record of the same set-up.

    Both market decks are shuffled anew, a pick that is still secret is dropped, and all later luck
    follows from `key`.
    """
    copy_bytes(copy, game, STATE_BYTES)
    copy.luck_key, copy.policy_key = derive(key, _LUCK), derive(key, _POLICY)
    copy.action_count = game.action_count
    for index in range(game.action_count):
        copy.actions[index] = game.actions[index]
    for side in range(2):
        player, cards = copy.players[side], copy.players[side].deck.cards
        player.pick, bottom = NO_CARD, player.known_bottom
        for place in range(bottom + 1, player.deck.size):  # sorted first, to forget the true order
            while place > bottom and cards[place - 1] > cards[place]:
                cards[place - 1], cards[place] = cards[place], cards[place - 1]
                place -= 1
        for place in range(bottom + 1, player.deck.size):
            other = bottom + uniform_below(derive(derive(key, ~side), place), place - bottom + 1)
            cards[other], cards[place] = cards[place], cards[other]
