"""Decks, markets, graveyards and what a hero holds."""

from sim.games.allure.engine.state import Card, Pile
from sim.kernel.kernels import kernel


@kernel
def put_into(pile: Pile, place: int, card: Card) -> None:
    for above in range(pile.size, place, -1):
        pile.cards[above] = pile.cards[above - 1]
    pile.cards[place] = card
    pile.size += 1


@kernel
def put_on(pile: Pile, card: Card) -> None:
    pile.cards[pile.size] = card
    pile.size += 1


@kernel
def take_from(pile: Pile, card: Card) -> None:
    """One copy, which must be there."""
    is_past = False
    pile.size -= 1
    for place in range(pile.size):
        is_past = is_past or pile.cards[place] == card
        if is_past:
            pile.cards[place] = pile.cards[place + 1]


@kernel
def cards_in(pile: Pile) -> int:
    """A bit for each different card."""
    cards = 0
    for place in range(pile.size):
        cards |= 1 << pile.cards[place]
    return cards
