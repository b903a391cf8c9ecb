"""The cards that a duel starts with (D1, B6), and a faction's starting layout."""

from sim.base.errors import InputError
from sim.base.names import fold
from sim.base.variants import Variant
from sim.contract.game import Deck
from sim.games.summoner_wars.board import (
    BOARD,
    FIRST_ROWS,
    ROWS,
    SQUARE_NAMES,
    SQUARES,
    Square,
    Squares,
    adjacent,
    bit,
    contains,
    distance,
)
from sim.games.summoner_wars.catalog import MAGIC_TOKEN, WALL, CardFacts, Faction
from sim.games.summoner_wars.engine.seats import square_seen_by
from sim.games.summoner_wars.engine.state import BOTTOM, NOBODY, Pile, Side, enemy_of
from sim.games.summoner_wars.table import Slot, Table, lay_table, stock, summoner_in
from sim.kernel.primitives import each_bit


def duel_table(variant: Variant, first: Deck, second: Deck, first_side: Side = BOTTOM) -> Table:
    slots = _slots(variant, first, first_side) + _slots(variant, second, enemy_of(first_side))
    table = lay_table(variant, slots, NOBODY, first_side)
    own, other = (table.game.printed[card].starts_on for card in table.game.rules.summoners)
    if not contains(reachable_from(bit(own), table.game.rules.blocked), other):
        raise InputError("blocked_squares leaves no way from one summoner to the other. Open one.")
    return table


def reachable_from(squares: Squares, blocked: Squares) -> Squares:
    for _ in SQUARES if blocked else ():
        squares |= adjacent(squares) & ~blocked
    return squares if blocked else BOARD


def _slots(variant: Variant, deck: Deck, side: Side) -> list[Slot]:
    """A starting card that an illegal deck lacks leaves its square empty."""
    faction = variant.cards.home_of(deck.faction, deck.cards)
    placings = placings_of(variant, faction, summoner_in(deck), side)
    walls_to_place = variant["starting_walls"] - len(placings.get(WALL.full_name, []))
    slots = []
    for card, dealt_as in deck.dealt_cards():
        if squares := placings.get(card.full_name):
            slots.append(Slot(card, side, Pile.NOWHERE, squares.pop(0), dealt_as))
        elif card is WALL and walls_to_place > 0:
            walls_to_place -= 1
            slots.append(Slot(card, side, Pile.HAND + side, dealt_as=dealt_as))
        else:
            slots.append(Slot(card, side, Pile.DRAW + side, dealt_as=dealt_as))
    slots += [Slot(MAGIC_TOKEN, NOBODY, Pile.MAGIC + side)] * variant["starting_magic"]
    return slots + [Slot(card, side, Pile.RESERVE + side) for card in stock(variant, faction)]


def placings_of(
    variant: Variant,
    faction: Faction,
    summoner: CardFacts,
    side: Side = BOTTOM,
    beyond: Squares = 0,
) -> dict[str, list[Square]]:
    """By full name. The deck's summoner takes the place of the faction's.

    The squares `beyond` a smaller board, as that side sees them, are blocked for the others.
    """
    setup = faction.deck.setup if faction.deck else ()
    names = variant["blocked_squares"] if "blocked_squares" in variant.knobs else ()
    blocked = {square_seen_by(side, SQUARES[name]) for name in names}
    wanted = [SQUARES[fold(placing.square)] for placing in setup]
    free = set(each_bit(FIRST_ROWS[ROWS // 2] & ~beyond)) - blocked - set(wanted)
    placings: dict[str, list[Square]] = {}
    for placing, square in zip(setup, wanted, strict=True):
        is_wall = fold(placing.card) == fold(faction.wall.name)
        card = faction.wall if is_wall else faction.find(placing.card)
        card = summoner if card.rank == "summoner" else card
        if square in blocked and (card is summoner or not free):
            raise InputError(
                f"blocked_squares: {SQUARE_NAMES[square_seen_by(side, square)]} is where "
                f"{card.name} of the {faction.name} starts. Leave it open, or play another faction."
            )
        if square in blocked or contains(beyond, square):  # B31
            square = min((distance(square, other), other) for other in free)[1]
            free.remove(square)
        placings.setdefault(card.full_name, []).append(square_seen_by(side, square))
    if summoner.full_name not in placings:
        needs = "starting_units=setup" if "starting_units" in variant.knobs else "a duel"
        raise InputError(
            f"the faction {faction.name} has no starting square for its summoner, which {needs} "
            "needs. Add a `setup` to the [deck] of its card file."
        )
    return placings
