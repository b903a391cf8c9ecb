"""The cards that a duel starts with (D1, B6)."""

from sim.base.errors import InputError
from sim.base.names import fold
from sim.base.variants import Variant
from sim.contract.game import Deck
from sim.games.summoner_wars.board import SQUARES, Square
from sim.games.summoner_wars.catalog import MAGIC_TOKEN, WALL, CardFacts, Faction
from sim.games.summoner_wars.engine.seats import square_seen_by
from sim.games.summoner_wars.engine.state import BOTTOM, NOBODY, Pile, Side, enemy_of
from sim.games.summoner_wars.table import Slot, Table, lay_table, stock, summoner_in


def duel_table(variant: Variant, first: Deck, second: Deck, first_side: Side = BOTTOM) -> Table:
    slots = _slots(variant, first, first_side) + _slots(variant, second, enemy_of(first_side))
    return lay_table(variant, slots, NOBODY, first_side)


def _slots(variant: Variant, deck: Deck, side: Side) -> list[Slot]:
    """A starting card that an illegal deck lacks leaves its square empty."""
    placings = _placings(variant.cards.factions.find(deck.faction), summoner_in(deck))
    walls_to_place = variant["starting_walls"] - len(placings.get(WALL.full_name, []))
    slots = []
    for card, dealt_as in deck.dealt_cards():
        if squares := placings.get(card.full_name):
            square = squares.pop(0)
            slots.append(Slot(card, side, Pile.NOWHERE, square_seen_by(side, square), dealt_as))
        elif card is WALL and walls_to_place > 0:
            walls_to_place -= 1
            slots.append(Slot(card, side, Pile.HAND + side, dealt_as=dealt_as))
        else:
            slots.append(Slot(card, side, Pile.DRAW + side, dealt_as=dealt_as))
    slots += [Slot(MAGIC_TOKEN, NOBODY, Pile.MAGIC + side)] * variant["starting_magic"]
    return slots + [Slot(wall, side, Pile.RESERVE + side) for wall in stock(variant, deck.faction)]


def _placings(faction: Faction, summoner: CardFacts) -> dict[str, list[Square]]:
    """By full name. The deck's summoner takes the place of the faction's."""
    placings: dict[str, list[Square]] = {}
    for placing in faction.deck.setup if faction.deck else ():
        is_wall = fold(placing.card) == fold(WALL.name)
        card = WALL if is_wall else faction.cards.find(placing.card)
        name = (summoner if card.rank == "summoner" else card).full_name
        placings.setdefault(name, []).append(SQUARES[fold(placing.square)])
    if summoner.full_name not in placings:
        raise InputError(
            f"the faction {faction.name} has no starting square for its summoner, which a duel "
            "needs. Add a `setup` to the [deck] of its card file."
        )
    return placings
