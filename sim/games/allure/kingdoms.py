"""Kingdoms (L4): the built-in ones, users' files, and what makes one legal."""

import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import Field

from sim.base.errors import InputError, located
from sim.base.names import Names, fold
from sim.cardkit.deck_export import exported
from sim.cardkit.deck_lists.deck_list import Built, listed_deck
from sim.cardkit.deck_lists.items import CardCounts, Item
from sim.cardkit.deck_lists.tables import DeckSheet
from sim.contract.game import BLANK, RETAIL, STAND_IN, Deck
from sim.formats.files import Record, inline_toml, validate_file
from sim.formats.syntax import parse_toml
from sim.games.allure.cards.facts import BLANK_CARD, NEUTRAL, Card
from sim.games.allure.cards.pool import DATA, FACTIONS, IN_KINGDOMS, Pool, Spellings, built_in
from sim.games.allure.engine.state import MOST_CARDS
from sim.games.allure.vocabulary import Type

FORMAT = 1
_GROUPS = {"units": Type.UNIT, "items": Type.ITEM, "abilities": Type.ABILITY}
_MOST_ERRORS = 10


class _KingdomFile(Record):
    format: Literal[1] = 1
    name: str = Field("", max_length=80)
    hero: CardCounts = Field(default=[])
    units: CardCounts = Field(default=[])
    items: CardCounts = Field(default=[])
    abilities: CardCounts = Field(default=[])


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


def build_kingdom(names: Sequence[str], pool: Pool, dealt_as: Deck | None = None) -> Deck:
    cards = [_card_called(name, pool) for name in names]
    if dealt_as is None:
        cards.sort(key=lambda card: (card.type, card.name))
    leaders = [card for card in cards if card.type == Type.HERO] or cards
    faction = Counter(card.faction for card in leaders).most_common(1)[0][0]
    broken = broken_rules(cards, pool.kingdom_gold)
    return Deck("built", faction, tuple(cards), {"cards": "user"}, broken, dealt_as)


class _Spellings(Spellings):
    needed_groups = frozenset(["hero", "unit"])

    def is_single(self, card: Card) -> bool:
        return self.is_leader(card)

    def is_leader(self, card: Card) -> bool:
        return card.type == Type.HERO

    def groups(self, card: Card) -> set[str]:
        return {card.type.name.lower()}


def read_kingdom(path: Path, pool: Pool) -> Deck:
    def build(items: Sequence[Item], _: Sequence[Item]) -> Built:
        kingdom = _kingdom(path, path.stem, items, pool)
        return Built(kingdom, sizes={gold_of(kingdom.cards)})

    sheet = DeckSheet(path)
    if not sheet.is_toml(r"(hero|units)[ \t]*="):
        return listed_deck(sheet, _Spellings(pool.cards.values(), pool.factions), build)
    file = validate_file(_KingdomFile, parse_toml(path, sheet.text), path, FORMAT)
    items = [Item(key, *pair) for key in ("hero", *_GROUPS) for pair in getattr(file, key)]
    return _kingdom(path, file.name.strip() or path.stem, items, pool)


def _kingdom(path: Path, name: str, items: Sequence[Item], pool: Pool) -> Deck:
    names: list[str] = []
    errors = []
    for item in items:
        try:
            names += [_card_called(item.name, pool).name] * item.copies
        except InputError as error:
            errors.append(f"{path}: {item.place}: {error}")
        if len(errors) == _MOST_ERRORS:
            break
    if errors:
        raise InputError("\n".join(errors))
    with located(path):
        if not names:
            raise InputError(
                "it lists no cards. Write a line for each, such as `4x Swordsman`, "
                "or start from `talus deck export --game allure arengard`."
            )
        if len(names) > MOST_CARDS:
            raise InputError(f"a kingdom holds at most {MOST_CARDS} cards. List fewer.")
    return replace(build_kingdom(names, pool), name=name)


@functools.cache
def _as_shipped(faction: str) -> Deck:
    return read_kingdom(DATA / f"{fold(faction)}-kingdom.toml", built_in())


def stand_in_kingdom(faction: str, pool: Pool) -> Deck:
    """It is judged by the built-in cards, so that entering a real card never bars it."""
    if faction in pool.factions and fold(faction) not in map(fold, FACTIONS):
        raise InputError(f"the faction {faction} has no built-in kingdom. Give one with --deck.")
    shipped = _as_shipped(Names("faction", {name: name for name in FACTIONS}).find(faction))
    return Deck(
        RETAIL,
        shipped.faction,
        build_kingdom([card.name for card in shipped.cards], pool).cards,
        {"cards": STAND_IN},
        broken_rules(shipped.cards, pool.kingdom_gold),
    )


def kingdom_bytes(deck: Deck, suffix: str) -> bytes:
    counts = Counter(card.name for card in deck.cards)
    return exported(counts, suffix, lambda: _toml(deck, counts))


def _toml(deck: Deck, counts: Counter[str]) -> str:
    name = f"My {deck.faction}" if deck.name == RETAIL else deck.name
    hero = next(card.name for card in deck.cards if card.type == Type.HERO)
    lines = [f"name = {inline_toml(name)}", f"hero = {inline_toml(hero)}"]
    for group, kind in _GROUPS.items():
        names = dict.fromkeys(card.name for card in deck.cards if card.type == kind)
        lines += ["", f"[{group}]", *(f"{inline_toml(each)} = {counts[each]}" for each in names)]
    return "\n".join([*lines, ""])
