"""Buying plans, which stand for factions, and the starting deck."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import Field

from sim.base.errors import InputError, located
from sim.base.names import Names
from sim.cardkit.deck_export import exported
from sim.cardkit.deck_lists.deck_list import Built, listed_deck
from sim.cardkit.deck_lists.items import CardCounts, Item
from sim.cardkit.deck_lists.tables import DeckSheet
from sim.cardkit.spellings import Spellings
from sim.contract.game import RETAIL, STAND_IN, Deck, Row
from sim.formats.files import Record, inline_toml, validate_file
from sim.formats.syntax import parse_toml
from sim.games.eternal.catalog import ANY_STARTER, Catalog
from sim.games.eternal.schema import CardFacts
from sim.games.eternal.vocabulary import Influence

FORMAT = 1
OPEN = "Open"
_FIRST = "buys from the forge row only {0} cards, as long as it can afford one"
PLANS: Names[Row] = Names(
    "faction",
    {
        name: {"name": name, "plan": _FIRST.format(name)}
        for name in (i.name.title() for i in Influence)
    }
    | {OPEN: {"name": OPEN, "plan": "buys whatever it likes"}},
)


class _DeckFile(Record):
    format: Literal[1] = 1
    name: str | None = None
    faction: str = OPEN
    cards: CardCounts = Field(default=[])


def _starters(catalog: Catalog) -> list[CardFacts]:
    """E6."""
    return [*(c for c in catalog.in_pool("starter") for _ in range(c.copies)), ANY_STARTER]


def retail_deck(faction: str, catalog: Catalog) -> Deck:
    return _deck(RETAIL, faction, _starters(catalog), catalog)


def build_deck(
    faction: str, names: Sequence[str], catalog: Catalog, dealt_as: Deck | None = None
) -> Deck:
    cards = [catalog.names.find(name) for name in names]
    return _deck("own", faction, cards, catalog, dealt_as)


def _deck(
    name: str, faction: str, cards: list[CardFacts], catalog: Catalog, dealt_as: Deck | None = None
) -> Deck:
    if not cards:
        raise InputError("the deck holds no cards. List some, such as 6x Diplomacy.")
    if token := next((card for card in cards if card.pool == "token"), None):
        raise InputError(f"{token.name} is a token, which no deck can hold. Name a card.")
    bases = {"cards": "listing" if name == RETAIL else "user"}
    if any(card.basis == STAND_IN and card.copies for card in catalog.cards):
        bases |= {"forge": STAND_IN, "forge's pairs": "assumed"}
    ordered = tuple(cards if dealt_as else sorted(cards, key=lambda card: card.name))
    plan = PLANS.find(faction)["name"]
    return Deck(name, plan, ordered, bases, _broken_rules(cards, catalog), dealt_as)


def _broken_rules(cards: list[CardFacts], catalog: Catalog) -> tuple[str, ...]:
    """Any one starter unit will do."""
    held = Counter((ANY_STARTER if c.pool == "starter_unit" else c).name for c in cards)
    due = Counter(card.name for card in _starters(catalog))
    return tuple(
        f"E6: a starting deck holds {due[name]} {name}, not {held[name]}."
        for name in due | held
        if held[name] != due[name]
    )


class _Spellings(Spellings[CardFacts]):
    def groups(self, card: CardFacts) -> set[str]:
        return {card.type}


def read_deck(path: Path, catalog: Catalog) -> Deck:
    sheet, spellings = DeckSheet(path), _Spellings(catalog.names.values(), PLANS)

    def deck_of(items: Sequence[Item], name: str = path.stem, faction: str = OPEN) -> Deck:
        cards = []
        for item in items:
            with located(f"{path}: {item.place}"):
                found = spellings.matches(item.name) or [catalog.names.find(item.name)]
                cards += [found[0]] * item.copies
        with located(path):
            return _deck(name, faction, cards, catalog)

    if not sheet.is_toml(r"cards[ \t]*=|\[cards\]"):
        return listed_deck(sheet, spellings, lambda items, _: Built(deck_of(items)))
    file = validate_file(_DeckFile, parse_toml(path, sheet.text), path, FORMAT)
    items = [Item("cards", card, count) for card, count in file.cards]
    return deck_of(items, file.name or path.stem, file.faction)


def deck_bytes(deck: Deck, suffix: str) -> bytes:
    """Only TOML keeps the buying plan."""
    counts = dict(Counter(card.name for card in deck.cards))
    return exported(counts, suffix, lambda: _toml(deck, counts))


def _toml(deck: Deck, counts: dict[str, int]) -> str:
    name = f"My {deck.faction} deck" if deck.name == RETAIL else deck.name
    keys = {"name": name, "faction": deck.faction, "cards": counts}
    return "".join(f"{key} = {inline_toml(value)}\n" for key, value in keys.items())
