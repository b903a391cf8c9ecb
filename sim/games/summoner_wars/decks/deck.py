"""Makes a deck from a faction's retail list or from the names of its cards."""

import functools
import logging
from collections.abc import Sequence
from dataclasses import replace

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
from sim.games.summoner_wars.decks.legality import WALLS, broken_rules, lent_parts
from sim.games.summoner_wars.decks.spellings import Spellings

log = logging.getLogger(__name__)
_RANKS = ("summoner", "champion", "mutation", "common", "event", "wall")


def retail_deck(faction: str, pool: Catalog) -> Deck:
    """`faction` may also be the name of a summoner."""
    if faction in pool.factions and not pool.factions.find(faction).deck:
        raise InputError(f"the faction {faction} has no deck. Add a [deck] to its card file.")
    summoner = None if faction in pool.factions else _summoner_called(faction, pool)
    usual = pool.playable_factions().find(summoner.faction if summoner else faction)
    home = pool.led(usual.name, summoner)
    assert home.deck is not None
    deck = sorted_deck(RETAIL, home, home.retail_cards(), home.deck.bases() | layout_basis(home))
    if not summoner or summoner.name == usual.summoner().name:
        return deck
    if note := lent_parts(home, deck.cards):
        log.warning(note)
    return replace(deck, name=summoner.name, called=summoner.full_name)


def layout_basis(faction: Faction) -> dict[str, str]:
    """The second edition's layouts were not seen, which its results must say."""
    return {"layout": faction.deck.setup_basis} if faction.rules and faction.deck else {}


def _summoner_called(name: str, pool: Catalog) -> CardFacts | None:
    summoners = (card for card in pool.all_cards() if card.rank == "summoner")
    found = [card for card in summoners if fold(name) in (fold(card.name), fold(card.full_name))]
    if found[1:]:
        names = " or ".join(card.full_name for card in found)
        raise InputError(f"several summoners are called {name}. Write {names}.")
    return found[0] if found else None


def build_deck(
    faction: str, names: Sequence[str], pool: Catalog, dealt_as: Deck | None = None
) -> Deck:
    home, bases = pool.factions.find(faction), {"units": "user"}
    cards = [_card_called(name, home.name, pool) for name in names]
    home = pool.home_of(faction, cards)
    bases |= layout_basis(home)
    if dealt_as is None:
        return sorted_deck("built", home, cards, bases)
    return Deck("built", home.name, tuple(cards), bases, broken_rules(home, cards), dealt_as)


@functools.lru_cache(maxsize=1024)  # a search builds thousands of decks from the same few cards
def _card_called(name: str, faction: str, catalog: Catalog) -> CardFacts:
    home = catalog.factions.find(faction)
    if name in home.cards:
        return home.cards.find(name)
    return BLANK_EVENT if fold(name) == fold(BLANK) else Spellings(catalog).find(name, home)


def deck_pool(deck: Deck, pool: Catalog) -> list[str]:
    """K2, K4: the units of its summoner's factions, and the mercenaries."""
    own, allies = deck.faction, pool.home_of(deck.faction, deck.cards).allies
    homes = map(pool.factions.find, dict.fromkeys([own, *(a.name for a in allies), MERCENARIES]))
    cards = (card for home in homes for card in home.cards.values())
    return [card.name_in(own) for card in cards if card.is_unit and card.rank != "summoner"]


def sorted_deck(name: str, faction: Faction, cards: list[CardFacts], bases: dict[str, str]) -> Deck:
    """In one order, however they were listed: a card's slot decides among equal actions."""
    walls = faction.rules.walls if faction.rules else (WALL,) * WALLS
    if not set(walls) & set(cards):
        cards = [*cards, *walls]
    retail = {card.full_name: place for place, card in enumerate(faction.retail_cards())}
    cards = sorted(
        cards,
        key=lambda c: (_RANKS.index(c.rank), retail.get(c.full_name, len(retail)), c.full_name),
    )
    return Deck(name, faction.name, tuple(cards), bases, broken_rules(faction, cards))
