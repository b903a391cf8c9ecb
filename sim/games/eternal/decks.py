"""Buying plans, which stand for factions, and the starting deck."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pydantic import Field

from sim.base.errors import InputError
from sim.base.names import Names
from sim.cardkit.deck_files import DeckFile, DeckReader
from sim.cardkit.deck_lists.items import Built, CardCounts, Item
from sim.cardkit.spellings import Spellings
from sim.contract.game import RETAIL, STAND_IN, Deck, Row
from sim.games.eternal.catalog import ANY_STARTER, Catalog
from sim.games.eternal.engine.state import MOST_CARDS
from sim.games.eternal.schema import CardFacts
from sim.games.eternal.vocabulary import Influence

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


def _starters(catalog: Catalog) -> list[CardFacts]:
    """E6."""
    return [*(c for c in catalog.in_pool("starter") for _ in range(c.copies)), ANY_STARTER]


def retail_deck(faction: str, pool: Catalog) -> Deck:
    return _deck(RETAIL, faction, _starters(pool), pool)


def build_deck(
    faction: str, names: Sequence[str], pool: Catalog, dealt_as: Deck | None = None
) -> Deck:
    cards = [pool.names.find(name) for name in names]
    return _deck("built", faction, cards, pool, dealt_as)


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


class _File(DeckFile):
    mark = r"cards[ \t]*=|\[cards\]"

    faction: str = OPEN
    cards: CardCounts = Field(default=[])


class Reader(DeckReader[CardFacts]):
    toml = _File
    most_cards = MOST_CARDS
    example, export = "6x Diplomacy", "talus deck export --game eternal open"

    def spellings_of(self, pool: Catalog) -> _Spellings:
        return _Spellings(pool.names.values(), PLANS)

    def find(self, name: str) -> CardFacts:
        return (self.spellings.matches(name) or [self.pool.names.find(name)])[0]

    def build(self, items: Sequence[Item], taken_out: Sequence[Item]) -> Built:
        """Only TOML has a buying plan."""
        plan = self.file.faction if self.file else OPEN
        return Built(_deck("built", plan, self.cards_of(items), self.pool))


def deck_keys(deck: Deck) -> dict[str, Any]:
    return {"faction": deck.faction, "cards": Counter(card.name for card in deck.cards)}
