"""The cards that a game of the second edition starts with (N5)."""

from dataclasses import replace

from sim.base.variants import Variant
from sim.contract.game import Deck
from sim.games.summoner_wars.board import BOARD, COLUMNS, FIRST_ROWS, ROWS, STRIDE
from sim.games.summoner_wars.decks.legality import broken_rules
from sim.games.summoner_wars.engine.state import BOTTOM, NOBODY, TOP, Pile, Side, enemy_of
from sim.games.summoner_wars.second.cards import GATE, inaction
from sim.games.summoner_wars.second.catalog import under
from sim.games.summoner_wars.second.legality import Building
from sim.games.summoner_wars.second.rule_fields import beyond_the_board
from sim.games.summoner_wars.setups import placings_of
from sim.games.summoner_wars.table import Slot, Table, lay_table, stock, summoner_in


def second_table(variant: Variant, first: Deck, second: Deck, first_side: Side = BOTTOM) -> Table:
    slots = _slots(variant, first, first_side) + _slots(variant, second, enemy_of(first_side))
    return lay_table(variant, slots + rule_slots(variant), NOBODY, first_side)


def rule_slots(variant: Variant) -> list[Slot]:
    damage = variant["inaction_damage"]
    return [Slot(inaction(damage), side, Pile.ACTIVE) for side in (BOTTOM, TOP) if damage]


def as_judged(variant: Variant, deck: Deck) -> Deck:
    """A tweak may change the rules of deck building, and with them the gates."""
    rules = Building.of(variant)
    made_for = variant.cards.factions.find(deck.faction).rules
    if rules == made_for:
        return deck
    more = rules.gates - made_for.gates

    def regated(old: Deck) -> Deck:
        places = [n for n, card in enumerate(deck.cards) if card is GATE]
        gone = places[len(places) + min(more, 0) :]
        kept = (card for n, card in enumerate(old.cards) if n not in gone)
        return replace(old, cards=(*kept, *[GATE] * more))

    new = replace(regated(deck), dealt_as=deck.dealt_as and regated(deck.dealt_as))
    home = under(variant.cards, rules).home_of(deck.faction, deck.cards)
    return replace(new, broken_rules=broken_rules(home, new.cards))


def _slots(variant: Variant, deck: Deck, side: Side) -> list[Slot]:
    """A starting card that an illegal deck lacks leaves its square empty."""
    faction = variant.cards.home_of(deck.faction, deck.cards)
    beyond = beyond_the_board(variant) | BOARD & ~FIRST_ROWS[variant["board_rows"] // 2]
    placings = placings_of(variant, faction, summoner_in(deck), side, beyond)
    # Turned round, a smaller board lies in the corner f8.
    shift = COLUMNS - variant["board_columns"] + STRIDE * (ROWS - variant["board_rows"])
    slots = []
    for card, dealt_as in deck.dealt_cards():
        if squares := placings.get(card.full_name):
            slots.append(Slot(card, side, Pile.NOWHERE, squares.pop(0) - shift * side, dealt_as))
        else:
            slots.append(Slot(card, side, Pile.DRAW + side, dealt_as=dealt_as))
    return slots + [Slot(card, side, Pile.RESERVE + side) for card in stock(variant, faction)]
