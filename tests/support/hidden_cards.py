"""Summoner Wars: the same game, with all that the side to decide cannot see changed (B20)."""

from sim.games.summoner_wars.engine.hidden_cards import known_on_top, sees_other_hand
from sim.games.summoner_wars.engine.places import lift, put_on_pile
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Mark, Pile
from sim.games.summoner_wars.text.board_text import cards_in
from sim.kernel.structs import clone


def with_another_future(game, chance):
    """Reorder the player's draw pile, mix the horde's two piles, and rekey the dice.

    Only the cards that the player has seen and put on top stay where they are.
    """
    other = clone(game)
    other.dice_key = chance.getrandbits(63)
    for piles in ([Pile.DRAW + PLAYER], [Pile.DRAW + HORDE, Pile.RESERVE + HORDE]):
        known = {pile: cards_in(other, pile)[: known_on_top(other, pile, PLAYER)] for pile in piles}
        places = [pile for pile in piles for _ in range(other.size[pile] - len(known[pile]))]
        cards = [
            card for pile in piles for card in cards_in(other, pile) if card not in known[pile]
        ]
        chance.shuffle(cards)
        back_on_top = [(card, pile) for pile in piles for card in reversed(known[pile])]
        for card, pile in [*zip(cards, places, strict=True), *back_on_top]:
            lift(other, card)
            put_on_pile(other, card, pile)
    return other


def with_another_hand(game, chance):
    """Mix all that the opponent holds unseen, reorder one's own draw pile and rekey the dice."""
    other = clone(game)
    other.dice_key = chance.getrandbits(63)
    seat, rival = game.seat, 1 - game.seat
    hand = [] if sees_other_hand(game) else [Pile.HAND + rival]
    for piles in ([Pile.DRAW + seat], [Pile.DRAW + rival, Pile.MAGIC + rival, *hand]):
        order = {pile: cards_in(other, pile) for pile in piles}
        unseen = order[piles[0]][known_on_top(game, piles[0], seat) :]
        if piles[1:]:
            unseen += [card for card in order[piles[1]] if game.pieces[card].marks & Mark.FACE_DOWN]
            unseen += order.get(Pile.HAND + rival, [])
        instead = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
        for card in (card for cards in order.values() for card in cards):
            lift(other, card)
        for pile, cards in order.items():
            for card in reversed(cards):
                put_on_pile(other, instead.get(card, card), pile)
        for card, substitute in instead.items():
            other.pieces[substitute].marks = game.pieces[card].marks
    return other
