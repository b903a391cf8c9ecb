"""Reads a deck from TOML, a table or plain lines, and writes one as a file to edit."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal

from sim.base.errors import InputError, located
from sim.base.names import shorten
from sim.cardkit.deck_lists.items import Builder, Built, Item
from sim.cardkit.spellings import Card, Spellings
from sim.contract.game import RETAIL, Deck
from sim.formats.files import Record, inline_toml, validate_file
from sim.formats.grids import WRITERS, Sheet
from sim.formats.syntax import parse_toml

FORMAT = 1
_MOST_ERRORS = 10


class DeckFile(Record):
    """A deck in TOML. A game adds a key of `CardCounts` for each group of cards."""

    mark: ClassVar[str]  # starts a line of such a file, and of no plain list

    format: Literal[1] = 1
    name: str = ""

    def listed(self) -> list[Item]:
        return [
            Item(key, *pair) for key, pairs in self if isinstance(pairs, list) for pair in pairs
        ]


class DeckReader(ABC, Generic[Card]):
    """Reads one file. An illegal deck is no error."""

    toml: type[DeckFile]
    most_cards: int
    example: str  # of a line
    export: str  # the command that writes such a file

    def __init__(self, path: Path, pool: Any) -> None:
        self.sheet, self.pool = Sheet(path), pool
        self.spellings = self.spellings_of(pool)
        self.file: Any = None  # its content, if that is TOML
        if self.sheet.is_toml(self.toml.mark):
            self.file = validate_file(self.toml, parse_toml(path, self.sheet.text), path, FORMAT)

    @abstractmethod
    def spellings_of(self, pool: Any) -> Spellings[Card]: ...

    @abstractmethod
    def find(self, name: str) -> Card: ...

    @abstractmethod
    def build(self, items: Sequence[Item], taken_out: Sequence[Item]) -> Built:
        """The deck that `cards_of` these items make. A list is tried in each of its readings."""

    def read(self) -> Deck:
        def build(items: Sequence[Item], taken_out: Sequence[Item]) -> Built:
            with located(self.sheet.path):
                return self.build(items, taken_out)

        if self.file:
            deck, name = build(self.file.listed(), ()).deck, shorten(self.file.name.strip())
        else:
            deck, name = self._listed(build), ""
        return replace(deck, name=name or self.sheet.path.stem)

    def _listed(self, build: Builder) -> Deck:
        from sim.cardkit.deck_lists.deck_list import listed_deck  # its patterns are slow to compile

        return listed_deck(self.sheet, self.spellings, build)

    def read_collection(self) -> list[tuple[list[Card], int]]:
        """What each entry may mean, and its copies. No rule of deck building bears on it."""
        listed: list[Item] = self.file.listed() if self.file else []

        def build(items: Sequence[Item], taken_out: Sequence[Item]) -> Built:
            listed[:] = items
            with located(self.sheet.path):
                cards = [cards[0] for cards, n in map(self._meanings, items) for _ in range(n)]
            return Built(Deck("", "", tuple(cards), {}))

        if not self.file:
            self._listed(build)
        with located(self.sheet.path):
            if not listed:
                raise InputError(
                    f"it lists no cards. Write a line for each, such as `{self.example}`."
                )
            return list(map(self._meanings, listed))

    def _meanings(self, item: Item) -> tuple[list[Card], int]:
        with located(item.place):
            if not (cards := self.spellings.matches(item.name)):
                self.spellings.known().find(item.name)
            return list(cards), item.copies

    def cards_of(self, items: Sequence[Item]) -> list[Card]:
        """One for each copy. Several faulty lines are named at once."""
        cards: list[Card] = []
        errors: list[str] = []
        for item in items:
            try:
                cards += [self.find(item.name)] * item.copies
            except InputError as error:
                errors.append(f"{item.place}: {error}")
            if is_full := len(cards) > self.most_cards:
                most = f"a deck holds at most {self.most_cards} cards in this game"
                errors.append(f"{item.place}: {most}. List fewer.")
            if is_full or len(errors) == _MOST_ERRORS:
                break
        if errors:
            raise InputError(f"\n{self.sheet.path}: ".join(errors))
        if not cards:
            raise InputError(
                f"it lists no cards. Write a line for each, such as `{self.example}`, "
                f"or start from `{self.export}`."
            )
        return cards


def exported(deck: Deck, counts: Mapping[str, int], keys: Mapping[str, Any], suffix: str) -> bytes:
    """In the format that the ending asks for. `keys` are those of the game's `DeckFile`."""
    if suffix == ".toml":
        return _toml(deck, keys).encode()
    if suffix == ".txt":
        return "".join(f"{count}x {name}\n" for name, count in counts.items()).encode()
    if suffix in WRITERS:
        return WRITERS[suffix]([("card", "count"), *counts.items()])
    raise InputError("its ending names no format. Use .toml, .txt, .csv or .xlsx.")


def _toml(deck: Deck, keys: Mapping[str, Any]) -> str:
    """Counts stand under a heading, a card a line, so they come last among the keys."""
    lines = [f"# Retail {part}: {basis}, not sourced." for part, basis in deck.doubts.items()]
    name = f"My {deck.faction} deck" if deck.name == RETAIL else deck.name
    for key, value in {"name": name, **keys}.items():
        if isinstance(value, dict):
            lines += ["", f"[{key}]", *(inline_toml({c: n}).strip("{ }") for c, n in value.items())]
        elif value:
            lines.append(f"{key} = {inline_toml(value)}")
    return "\n".join([*lines, ""])
