"""The extra actions: buying, summoning the hero and returning a card (L48-L54, L57)."""

from sim.games.allure.engine.abilities import targets_of
from sim.games.allure.engine.actions import TARGET, TO, Kind, action_of, offer, offer_each
from sim.games.allure.engine.piles import cards_in, put_into, put_on, take_from
from sim.games.allure.engine.state import (
    HERO,
    NO_CARD,
    Card,
    Count,
    Game,
    Player,
    Printed,
    count,
    empty,
)
from sim.games.allure.engine.units import enter, gain_actions, refresh, take_counters
from sim.games.allure.engine.wounds import reward_for
from sim.games.allure.hexes import NOWHERE, ZONES, Hex
from sim.games.allure.vocabulary import Stat, Type
from sim.kernel.chance import derive, uniform_below
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit

_RETURNS = 2  # the label of this luck; 0 and 1 are the sides' shuffles


@kernel
def restock(game: Game, player: Player) -> None:
    deck = player.deck
    while player.market.size < game.rules.market_size and deck.size:
        deck.size -= 1
        put_on(player.market, deck.cards[deck.size])
    player.known_bottom = min(player.known_bottom, deck.size)


@kernel
def other_level(game: Game, printed: Printed) -> Card:
    """The held level of the same ability, if there is one."""
    for card in each_bit(cards_in(game.players[game.seat].held) if printed.family else 0):
        if game.kingdoms[game.seat].cards[card].family == printed.family:
            return card
    return NO_CARD


@kernel
def free_slots(game: Game) -> int:
    held, slots = game.players[game.seat].held, game.rules.item_slots
    for place in range(held.size):
        slots -= game.kingdoms[game.seat].cards[held.cards[place]].slots
    return slots


@kernel
def can_take(game: Game, printed: Printed) -> bool:
    """An item or an ability, whatever it costs."""
    kingdom = game.kingdoms[game.seat]
    if printed.is_one_off:
        hero, ability = game.players[game.seat].hero, kingdom.abilities[printed.on_purchase]
        return printed.on_purchase == 0 or targets_of(game, hero, ability) != 0
    held = other_level(game, printed)
    is_higher = held == NO_CARD or kingdom.cards[held].level < printed.level
    return is_higher and printed.slots <= game.rules.item_slots


@kernel
def offer_extras(game: Game) -> None:
    player, kingdom = game.players[game.seat], game.kingdoms[game.seat]
    room = ZONES[game.seat] & empty(game)
    for card in each_bit(cards_in(player.market)):
        printed = kingdom.cards[card]
        if printed.gold <= player.gold:
            if printed.type == Type.UNIT:
                offer_each(game, action_of(Kind.BUY, NOWHERE, card), TO, room)
            elif can_take(game, printed):
                offer(game, action_of(Kind.BUY, NOWHERE, card))
    is_due = player.hero == NOWHERE and game.turn >= player.hero_due
    if is_due and game.rules.hero_summon_cost <= player.gold:
        offer_each(game, action_of(Kind.SUMMON, NOWHERE, HERO), TO, room)
    for card in each_bit(cards_in(player.graveyard)):
        if reward_for(game, kingdom.cards[card].gold) <= player.gold:
            offer(game, action_of(Kind.RETURN, NOWHERE, card))


@kernel
def buy(game: Game, card: Card, at: Hex) -> None:
    player, deed = game.players[game.seat], game.deed
    player.gold -= game.kingdoms[game.seat].cards[card].gold
    take_from(player.market, card)
    restock(game, player)
    count(game, game.seat, card, Count.BOUGHT)
    deed.bought, deed.actor = card, player.hero
    if at != NOWHERE:
        enter(game, game.seat, card, at, False)
        deed.actor = at


@kernel
def destroy(game: Game, card: Card) -> None:
    """A held card. What is left of its Shield goes with it (L25)."""
    player = game.players[game.seat]
    take_from(player.held, card)
    put_on(player.graveyard, card)
    if player.hero != NOWHERE:
        now, shield = game.units[player.hero].now, game.kingdoms[game.seat].cards[card].stats
        now[Stat.SHIELD] = max(now[Stat.SHIELD] - shield[Stat.SHIELD], 0)


@kernel
def _hold(game: Game, card: Card, printed: Printed) -> None:
    player, lower = game.players[game.seat], other_level(game, printed)
    if lower != NO_CARD:
        destroy(game, lower)
    put_on(player.held, card)
    if player.hero != NOWHERE:
        refresh(game, game.units[player.hero])
        take_counters(game.units[player.hero], printed)
        gain_actions(game, player.hero, printed.stats[Stat.ACTION])


@slow_kernel
def settle_purchase(game: Game) -> None:
    """Asks for the items that must make room (L52), then for a start-of-battle target (L57)."""
    player, kingdom, deed = game.players[game.seat], game.kingdoms[game.seat], game.deed
    printed = kingdom.cards[deed.bought]
    if printed.is_one_off:
        put_on(player.graveyard, deed.bought)
    elif printed.slots > free_slots(game):
        for card in each_bit(cards_in(player.held)):
            if kingdom.cards[card].slots:
                offer(game, action_of(Kind.DISCARD, NOWHERE, card))
        return
    elif printed.type != Type.UNIT:
        _hold(game, deed.bought, printed)
    deed.bought = NO_CARD
    if printed.on_purchase:
        targets = targets_of(game, deed.actor, kingdom.abilities[printed.on_purchase])
        offer_each(game, action_of(Kind.USE, deed.actor, printed.on_purchase), TARGET, targets)


@kernel
def summon_hero(game: Game, at: Hex) -> None:
    game.players[game.seat].gold -= game.rules.hero_summon_cost
    enter(game, game.seat, HERO, at, game.rules.hero_summon_ready)


@kernel
def return_card(game: Game, card: Card) -> None:
    """A random place in a shuffled deck is as good as a new shuffle, and disturbs less luck."""
    player, place = game.players[game.seat], 0
    player.gold -= reward_for(game, game.kingdoms[game.seat].cards[card].gold)
    take_from(player.graveyard, card)
    player.returns += 1
    if game.rules.returns_to_bottom:
        player.known_bottom += 1
    else:
        key = derive(derive(game.luck_key, _RETURNS + game.seat), player.returns)
        place = uniform_below(key, player.deck.size + 1)
    put_into(player.deck, place, card)
    restock(game, player)
    count(game, game.seat, card, Count.RETURNED)
