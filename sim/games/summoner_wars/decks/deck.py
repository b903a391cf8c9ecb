"""Makes a deck from a faction's retail list or from the names of its cards."""

import functools
from collections.abc import Sequence

from sim.base.errors import InputError
from sim.base.names import fold
from sim.contract.game import BLANK, RETAIL, Deck
from sim.games.summoner_wars.catalog import (
    BLANK_EVENT,
    MERCENARIES,
    WALL,
    CardFacts,
    Catalog,
    Faction,
)
from sim.games.summoner_wars.decks.legality import WALLS, broken_rules
from sim.games.summoner_wars.decks.spellings import Spellings

_RANKS = ("summoner", "champion", "mutation", "common", "event", "wall")


def retail_deck(faction: str, pool: Catalog) -> Deck:
    if faction in pool.factions and not pool.factions.find(faction).deck:
        raise InputError(f"the faction {faction} has no deck. Add a [deck] to its card file.")
    home = pool.playable_factions().find(faction)
    assert home.deck is not None
    return sorted_deck(RETAIL, home, home.retail_cards(), home.deck.bases())


def build_deck(
    faction: str, names: Sequence[str], pool: Catalog, dealt_as: Deck | None = None
) -> Deck:
    home, bases = pool.factions.find(faction), {"units": "user"}
    cards = [_card_called(name, home.name, pool) for name in names]
    if dealt_as is None:
        return sorted_deck("built", home, cards, bases)
    return Deck("built", home.name, tuple(cards), bases, broken_rules(home, cards), dealt_as)


@functools.lru_cache(maxsize=1024)  # a search builds thousands of decks from the same few cards
def _card_called(name: str, faction: str, catalog: Catalog) -> CardFacts:
    home = catalog.factions.find(faction)
    if name in home.cards:
        return home.cards.find(name)
    return BLANK_EVENT if fold(name) == fold(BLANK) else Spellings(catalog).find(name, home)


def deck_pool(faction: str, pool: Catalog) -> list[str]:
    """K2: its own units and the mercenaries."""
    own = pool.factions.find(faction).name
    homes = map(pool.factions.find, dict.fromkeys([own, MERCENARIES]))
    cards = (card for home in homes for card in home.cards.values())
    return [card.name_in(own) for card in cards if card.is_unit and card.rank != "summoner"]


def sorted_deck(name: str, faction: Faction, cards: list[CardFacts], bases: dict[str, str]) -> Deck:
    """In one order, however they were listed: a card's slot decides among equal actions."""
    if WALL not in cards:
        cards = cards + [WALL] * WALLS
    retail = {card.full_name: place for place, card in enumerate(faction.retail_cards())}
    cards = sorted(
        cards,
        key=lambda c: (_RANKS.index(c.rank), retail.get(c.full_name, len(retail)), c.full_name),
    )
    return Deck(name, faction.name, tuple(cards), bases, broken_rules(faction, cards))
