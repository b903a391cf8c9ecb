"""A game with cards and decks, from the few things that are particular to it."""

import functools
from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any

from sim.base.knobs import Knob
from sim.base.names import Names
from sim.base.variants import Variant
from sim.cardkit.card_files import CardReader
from sim.cardkit.deck_files import DeckReader, exported
from sim.contract.capabilities import ChecksCards, HasCardFiles, HasDecks
from sim.contract.game import Deck, Row, Setup
from sim.formats.grids import Grid


class CardGame(HasDecks, HasCardFiles, ChecksCards):
    built_in: Callable[[], Any]  # its pool without card files, always the same object
    knobs_of: Callable[[Any], Iterable[Knob]]  # of the rules, and of a pool's cards
    card_reader: Callable[[Any], CardReader[Any]]  # that starts from a pool
    deck_reader: type[DeckReader[Any]]
    deck_keys: Callable[[Deck], dict[str, Any]]  # of its TOML file, besides the name
    counted: type[IntEnum]  # what `counts` holds for each slot, from 0 up

    @abstractmethod
    def counted_slots(self, setup: Setup) -> Iterable[tuple[int, Row, int]]:
        """Each with the words that name its card, and its copies. Equal words share a row."""

    def listed_counts(self, deck: Deck) -> dict[str, int]:
        """The cards that an exported list names."""
        return self.deck_counts(deck)

    def card_pool(self, card_files: Sequence[Path]) -> Any:
        if not card_files:
            return self.built_in()
        reader = self.card_reader(self.built_in())
        for path in card_files:
            reader.read(path)
        return reader.pool()

    def card_grid(self, pool: Any) -> Grid:
        return self.card_reader(pool).grid()

    def played_grid(self, variant: Variant) -> Grid:
        reader = self.card_reader(variant.cards)
        played = {reader.key_of(card): card for card in self.own_cards(variant)}
        reader.cards = {key: played.get(key, card) for key, card in reader.cards.items()}
        return reader.grid()

    def knobs(self, pool: Any = None) -> Names[Knob]:
        return _knobs(self, pool or self.built_in())

    def read_deck(self, path: Path, pool: Any) -> Deck:
        return self.deck_reader(path, pool).read()

    def read_collection(self, path: Path, pool: Any) -> list[tuple[list[tuple[str, str]], int]]:
        entries = self.deck_reader(path, pool).read_collection()
        return [([(card.faction, card.name) for card in cards], n) for cards, n in entries]

    def deck_bytes(self, deck: Deck, suffix: str) -> bytes:
        return exported(deck, self.listed_counts(deck), self.deck_keys(deck), suffix)

    def card_counts(self, setup: Setup, counts: Sequence[int]) -> list[Row]:
        rows: dict[tuple[str, ...], Row] = {}
        for slot, words, copies in self.counted_slots(setup):
            row, first = rows.setdefault(tuple(words.values()), words), slot * len(self.counted)
            done = {what.name.lower(): counts[first + what] for what in self.counted}
            row |= {key: row.get(key, 0) + n for key, n in {"copies": copies, **done}.items()}
        return list(rows.values())


@functools.lru_cache(maxsize=16)
def _knobs(game: CardGame, pool: Any) -> Names[Knob]:
    hint = f"`talus list knobs --game {game.name}` explains them."
    return Names("knob", {knob.name: knob for knob in game.knobs_of(pool)}, hint)
