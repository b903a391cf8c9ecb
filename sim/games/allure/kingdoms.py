"""Kingdoms (L4): the built-in ones, users' files, and what makes one legal."""

import functools
from collections import Counter
from collections.abc import Sequence
from typing import Any

from pydantic import Field

from sim.base.errors import InputError
from sim.base.names import Names, fold
from sim.cardkit.deck_files import DeckFile, DeckReader
from sim.cardkit.deck_lists.items import Built, CardCounts, Item
from sim.contract.game import BLANK, RETAIL, STAND_IN, Deck
from sim.games.allure.cards.facts import BLANK_CARD, NEUTRAL, Card
from sim.games.allure.cards.pool import DATA, FACTIONS, IN_KINGDOMS, Pool, Spellings, built_in
from sim.games.allure.engine.state import MOST_CARDS
from sim.games.allure.vocabulary import Type

_GROUPS = {"units": Type.UNIT, "items": Type.ITEM, "abilities": Type.ABILITY}


def gold_of(cards: Sequence[Card]) -> int:
    return sum(card.gold for card in cards)


def broken_rules(cards: Sequence[Card], kingdom_gold: int) -> tuple[str, ...]:
    heroes = [card for card in cards if card.type == Type.HERO]
    broken = []
    if len(heroes) != 1:
        broken.append(f"L4: a kingdom has one hero, and this has {len(heroes)}.")
    if gold_of(cards) > kingdom_gold:
        broken.append(f"L4: it costs {gold_of(cards)} gold, and kingdom_gold is {kingdom_gold}.")
    allowed = {NEUTRAL, *(hero.faction for hero in heroes), *(card.allows for card in cards)}
    for card in dict.fromkeys(cards if heroes else ()):
        if card.type == Type.UNIT and card.faction not in allowed:
            broken.append(f"L4: {card.name} is of {card.faction}, and the hero is not.")
        if card.hero and card.hero not in (hero.name for hero in heroes):
            broken.append(f"L4: {card.name} is an ability of {card.hero}.")
    return tuple(broken)


def _card_called(name: str, pool: Pool) -> Card:
    card = BLANK_CARD if fold(name) == fold(BLANK) else pool.find(name)
    if card.type not in IN_KINGDOMS:
        raise InputError(f"{card.name} is a {card.type.name.lower()}, not for sale. Leave it out.")
    return card


def build_kingdom(
    faction: str, names: Sequence[str], pool: Pool, dealt_as: Deck | None = None
) -> Deck:
    """Without a faction, it is of its hero's."""
    cards = [_card_called(name, pool) for name in names]
    if dealt_as is None:
        cards.sort(key=lambda card: (card.type, card.name))
    leaders = [card for card in cards if card.type == Type.HERO] or cards
    faction = faction or Counter(card.faction for card in leaders).most_common(1)[0][0]
    broken = broken_rules(cards, pool.kingdom_gold)
    return Deck("built", faction, tuple(cards), {"cards": "user"}, broken, dealt_as)


class _File(DeckFile):
    mark = r"(hero|units)[ \t]*="

    hero: CardCounts = Field(default=[])
    units: CardCounts = Field(default=[])
    items: CardCounts = Field(default=[])
    abilities: CardCounts = Field(default=[])


class Reader(DeckReader[Card]):
    toml = _File
    most_cards = MOST_CARDS
    example, export = "4x Swordsman", "talus deck export --game allure arengard"

    def spellings_of(self, pool: Pool) -> Spellings:
        return pool.spellings

    def find(self, name: str) -> Card:
        return _card_called(name, self.pool)

    def build(self, items: Sequence[Item], taken_out: Sequence[Item]) -> Built:
        kingdom = build_kingdom("", [card.name for card in self.cards_of(items)], self.pool)
        return Built(kingdom, sizes={gold_of(kingdom.cards)})


def deck_keys(deck: Deck) -> dict[str, Any]:
    hero = next((card.name for card in deck.cards if card.type == Type.HERO), "")
    return {"hero": hero} | {
        group: Counter(card.name for card in deck.cards if card.type == kind)
        for group, kind in _GROUPS.items()
    }


@functools.cache
def _as_shipped(faction: str) -> Deck:
    return Reader(DATA / f"{fold(faction)}-kingdom.toml", built_in()).read()


def stand_in_kingdom(faction: str, pool: Pool) -> Deck:
    """It is judged by the built-in cards, so that entering a real card never bars it."""
    if faction in pool.factions and fold(faction) not in map(fold, FACTIONS):
        raise InputError(f"the faction {faction} has no built-in kingdom. Give one with --deck.")
    shipped = _as_shipped(Names("faction", {name: name for name in FACTIONS}).find(faction))
    return Deck(
        RETAIL,
        shipped.faction,
        build_kingdom(faction, [card.name for card in shipped.cards], pool).cards,
        {"cards": STAND_IN},
        broken_rules(shipped.cards, pool.kingdom_gold),
    )
