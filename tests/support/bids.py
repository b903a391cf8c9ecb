"""A game for two with one stock of cards, and secret choices."""

from sim.game_kit import Card, Hidden, Pile, Private, Seat, State, actions

HIDE = actions("hide {card} with {bid} coins")


class Prize(Card):
    sheet = "bids.csv"

    worth: int
    is_wild: bool


class Bids(State):
    seats_alike = True
    training_games = 4096

    stock: Hidden[Pile[Prize]]
    hand: Private[Pile[Prize]]
    hidden: Private[Pile[Prize, 1]]
    bid: Private[int]
    trump: Prize
    leader: Seat


def deal(game):
    game.stock.extend(game.shared_cards)
    game.stock.shuffle()
    game.trump = game.stock.pop()
    for hand in game.hand:
        for _ in range(2):
            hand.append(game.stock.pop())


def determinize(game):
    game.bid[1 - game.seat] = game.roll(2) if game.hidden[1 - game.seat] else 0


def legal_actions(game):
    for card in game.hand[game.seat]:
        game.offer(HIDE, card, 1)
        game.offer(HIDE, card, 2)


def step(game, action, card, bid):
    me = game.seat
    game.hand[me].remove(card)
    game.hidden[me].append(card)
    game.bid[me] = bid
    if not game.hidden[1 - me]:
        game.leader = me
    elif value(game, me) > value(game, game.leader):
        game.win(me)
    else:
        game.win(game.leader)
    game.end_turn()


def value(game, seat):
    card = game.hidden[seat][0]
    return card.worth + game.bid[seat] + 3 * (card.is_wild or card == game.trump)
