"""Makes a deck from a faction's retail list or from a user's file."""

import functools
from collections.abc import Sequence
from pathlib import Path

from sim.base.errors import InputError, located
from sim.base.names import fold
from sim.cardkit.deck_lists.deck_list import Built, listed_deck
from sim.cardkit.deck_lists.items import Item
from sim.cardkit.deck_lists.tables import DeckSheet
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
from sim.games.summoner_wars.decks.lists import completed, toml_list, usual_totals
from sim.games.summoner_wars.decks.spellings import Spellings
from sim.games.summoner_wars.engine.state import CARD_SLOTS

_RANKS = ("summoner", "champion", "mutation", "common", "event", "wall")
_MOST_ERRORS = 10


def retail_deck(faction: Faction) -> Deck:
    assert faction.deck is not None
    return _deck(RETAIL, faction, faction.retail_cards(), faction.deck.bases())


def read_deck(path: Path, catalog: Catalog) -> Deck:
    sheet, spellings = DeckSheet(path), Spellings(catalog)

    def build(items: Sequence[Item], taken_out: Sequence[Item]) -> Built:
        faction, cards = _listed_cards(path, items, spellings)
        gone = [(card, item) for item in taken_out for card in spellings.matches(item.name)]
        cards, notes = completed(faction, cards, items, gone)
        deck = _own_deck(path.stem, faction, cards)
        return Built(deck, notes, usual_totals(faction, deck))

    if file := toml_list(sheet):
        deck = _own_deck(file.name, *_listed_cards(path, file.items, spellings))
    else:
        deck = listed_deck(sheet, spellings, build)
    if note := lent_parts(catalog.factions.find(deck.faction), deck.cards):
        sheet.warn(note)
    return deck


def _listed_cards(
    path: Path, items: Sequence[Item], spellings: Spellings
) -> tuple[Faction, list[CardFacts]]:
    with located(path):
        if not items:
            raise InputError(
                "it lists no cards. Write a line for each, such as `7x Swordsman`, "
                "or start from `talus deck export FACTION`."
            )
        faction = _faction_of(items, spellings)
    return faction, _cards_of(path, items, faction, spellings)


def _own_deck(name: str, faction: Faction, cards: list[CardFacts]) -> Deck:
    assert faction.deck is not None
    bases = {"units": "user"}
    if not any(card.rank == "event" for card in cards):
        cards = cards + faction.events()
        bases["events"] = faction.deck.events_basis
    side_pile = faction.side_pile()
    if all(cards.count(card) == side_pile.count(card) for card in side_pile):
        cards = [card for card in cards if card not in side_pile]
    return _deck(name, faction, cards, bases)


def build_deck(
    faction: Faction, names: Sequence[str], catalog: Catalog, dealt_as: Deck | None
) -> Deck:
    cards = [_card_called(name, faction.name, catalog) for name in names]
    bases = {"units": "user"}
    if dealt_as is None:
        return _deck("built", faction, cards, bases)
    return Deck("built", faction.name, tuple(cards), bases, broken_rules(faction, cards), dealt_as)


@functools.lru_cache(maxsize=1024)  # a search builds thousands of decks from the same few cards
def _card_called(name: str, faction: str, catalog: Catalog) -> CardFacts:
    home = catalog.factions.find(faction)
    if name in home.cards:
        return home.cards.find(name)
    return BLANK_EVENT if fold(name) == fold(BLANK) else Spellings(catalog).find(name, home)


def deck_pool(faction: Faction, catalog: Catalog) -> list[str]:
    """K2: its own units and the mercenaries."""
    homes = dict.fromkeys([faction.name, MERCENARIES])
    cards = (card for home in homes for card in catalog.factions.find(home).cards.values())
    return [
        card.name_in(faction.name) for card in cards if card.is_unit and card.rank != "summoner"
    ]


def _faction_of(items: Sequence[Item], spellings: Spellings) -> Faction:
    """The summoner's. Without just one summoner, the likeliest, so that the rest can be checked."""
    named = [
        card for item in items if item.count_text != "0" for card in spellings.matches(item.name)
    ]
    led = {card.faction for card in named if card.rank == "summoner"}
    playable = spellings.catalog.playable_factions().values()
    candidates = [faction for faction in playable if faction.name in led or not led]
    if not candidates:
        raise InputError(f"the faction {min(led)} has no events. Add a [deck] to its card file.")
    return max(candidates, key=lambda faction: sum(c.faction == faction.name for c in named))


def _cards_of(
    path: Path, items: Sequence[Item], faction: Faction, spellings: Spellings
) -> list[CardFacts]:
    cards: list[CardFacts] = []
    errors: list[str] = []
    for item in items:
        try:
            cards += [spellings.find(item.name, faction)] * item.copies
        except InputError as error:
            errors.append(f"{path}: {item.place}: {error}")
        if len(cards) >= CARD_SLOTS:
            errors.append(
                f"{path}: {item.place}: a game holds at most {CARD_SLOTS - 1} cards, "
                "both sides' together. List fewer."
            )
        if len(cards) >= CARD_SLOTS or len(errors) == _MOST_ERRORS:
            break
    if errors:
        raise InputError("\n".join(errors))
    return cards


def _deck(name: str, faction: Faction, cards: list[CardFacts], bases: dict[str, str]) -> Deck:
    """In one order, however they were listed: a card's slot decides among equal actions."""
    if WALL not in cards:
        cards = cards + [WALL] * WALLS
    retail = {card.full_name: place for place, card in enumerate(faction.retail_cards())}
    cards = sorted(
        cards,
        key=lambda c: (_RANKS.index(c.rank), retail.get(c.full_name, len(retail)), c.full_name),
    )
    return Deck(name, faction.name, tuple(cards), bases, broken_rules(faction, cards))
