"""Fords: two companies send troops to three river crossings. Whoever holds more of them wins."""

from enum import IntEnum

from sim.game_kit import (
    Array,
    Card,
    Hidden,
    PerSeat,
    Pile,
    Private,
    State,
    actions,
    between,
    knob,
    metric,
)

FORDS = 3
ROOM = 3  # troops of one side at a ford

REST, SEND = actions("rest", "send {card} to ford {ford}")


class Trick(IntEnum):
    NONE = 0
    AMBUSH = 1  # routs the weakest enemy at its ford, unless that one is stronger
    RALLY = 2  # has 1 more power for each friend at its ford
    TRADE = 3  # brings in 2 coins


class Troop(Card):
    sheet = "fords.csv"
    most_copies = 5

    cost: int = between(0, 9)
    power: int = between(0, 12)
    trick: Trick


class Fords(State):
    seats = 2
    seats_alike = True

    rounds: int = knob(8, 1, 12, "the turns that each player takes")
    income: int = knob(2, 0, 9, "coins at the start of each turn")
    hand_size: int = knob(4, 1, 7, "cards that a player draws up to")
    head_start: int = knob(1, 0, 9, "coins for the first player, who lacks the last word")

    deck: Hidden[PerSeat[Pile[Troop, 30]]]
    hand: Private[Pile[Troop, 7]]
    troops: PerSeat[Array[Pile[Troop, ROOM], FORDS]]
    discard: PerSeat[Pile[Troop, 12]]
    coins: PerSeat[int]


def deal(game):
    for seat in range(2):
        game.deck[seat].extend(game.decks[seat])
        game.deck[seat].shuffle()
        draw(game, seat)
    game.coins[0] = game.head_start + game.income


def draw(game, seat):
    while len(game.hand[seat]) < game.hand_size and game.deck[seat]:
        game.hand[seat].append(game.deck[seat].pop())


def legal_actions(game):
    me = game.seat
    game.offer(REST)
    for card in game.hand[me]:
        for ford in range(FORDS):
            if card.cost <= game.coins[me] and len(game.troops[me][ford]) < ROOM:
                game.offer(SEND, card, ford)


def step(game, action, card, ford):
    if action == SEND:
        send(game, card, ford)
    if game.turn == 2 * game.rounds:
        finish(game)
    else:
        draw(game, game.seat)
        game.end_turn()
        game.coins[game.seat] += game.income


def send(game, card, ford):
    me = game.seat
    game.coins[me] -= card.cost
    game.hand[me].remove(card)
    game.troops[me][ford].append(card)
    if card.trick == Trick.TRADE:
        game.coins[me] += 2
    if card.trick == Trick.AMBUSH:
        ambush(game, card, game.troops[1 - me][ford])


def ambush(game, card, enemies):
    if not enemies:
        return
    weakest = enemies[0]
    for enemy in enemies:
        if enemy.power < weakest.power:
            weakest = enemy
    if weakest.power <= card.power:
        game.say(f"The {card} routs the {weakest}.")
        enemies.remove(weakest)
        game.discard[1 - game.seat].append(weakest)


def strength(troops):
    total = 0
    for card in troops:
        total += card.power
        if card.trick == Trick.RALLY:
            total += len(troops) - 1
    return total


def lead(game, seat, ford):
    return strength(game.troops[seat][ford]) - strength(game.troops[1 - seat][ford])


@metric
def fords_held(game, seat):
    """Fords held at the end."""
    held = 0
    for ford in range(FORDS):
        if lead(game, seat, ford) > 0:
            held += 1
    return held


def finish(game):
    first, second = fords_held(game, 0), fords_held(game, 1)
    game.say(f"The fords are held {first} to {second}.")
    if first == second:  # then the greater strength in all decides
        first, second = sum(lead(game, 0, ford) for ford in range(FORDS)), 0
    if first == second:
        game.tie()
    else:
        game.win(0 if first > second else 1)


def features(game):
    """Optional: what a person would look at. The player learns sooner with it."""
    for ford in range(FORDS):
        game.feature(lead(game, game.seat, ford))
    game.feature(fords_held(game, game.seat) - fords_held(game, 1 - game.seat))
