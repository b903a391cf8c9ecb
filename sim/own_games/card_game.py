"""A user's game that has a sheet of cards, and so has factions and decks."""

import functools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pydantic import Field

from sim.base.errors import InputError
from sim.base.knobs import ABSENT, Dead, Knob
from sim.base.names import Names, fold
from sim.base.variants import Variant
from sim.batch.fingerprints import digest
from sim.cardkit.deck_files import DeckFile, DeckReader, exported
from sim.cardkit.deck_lists.items import Built, CardCounts, Item
from sim.cardkit.spellings import Spellings
from sim.contract.capabilities import CountsCards, HasCardFiles, HasDecks
from sim.contract.game import BLANK, RETAIL, Deck, GameType, Row, Setup
from sim.formats.grids import Grid
from sim.kernel.states import cells as at
from sim.own_games.blueprint import Blueprint
from sim.own_games.cards import SHARED, Columns, Design, Pool, find_card
from sim.own_games.game import OwnGame
from sim.own_games.record import Table

_BASES = {"cards": "user"}


class OwnCardGame(OwnGame, HasDecks, HasCardFiles, CountsCards):
    faction_columns = ("name", "cards")

    def __init__(self, blueprint: Blueprint, files: Mapping[Path, bytes], sheet: Path) -> None:
        super().__init__(blueprint, files)
        self.columns = Columns(blueprint)
        self._pool = self.columns.read(sheet)
        cards = [(card.knob_prefix, card.copies, card.values) for card in self._pool]
        self.essence = digest([self.essence, cards])
        self.files = self.files._replace(fingerprint=digest([self.files.fingerprint, cards]))
        self._knobs = functools.lru_cache(maxsize=8)(self._knobs_of)

    def card_pool(self, card_files: Sequence[Path]) -> Pool:
        return functools.reduce(lambda pool, f: self.columns.read(f, pool), card_files, self._pool)

    def card_grid(self, pool: Pool) -> Grid:
        return self.columns.grid(pool)

    def played_grid(self, variant: Variant) -> Grid:
        return self.card_grid(
            tuple(self.columns.as_played(card, variant) for card in variant.cards)
        )

    def card_counts(self, setup: Setup, counts: Sequence[int]) -> list[Row]:
        held = (*setup.deck.cards, *_copies_of(SHARED, setup.variant.cards))
        copies = Counter(card.knob_prefix for card in held)
        return [
            {"side": "player", "card": card.name, "copies": copies[card.knob_prefix]}
            | {"played": counts[setup.seat * at.MOST_CARDS + number]}
            for number, card in setup.cards.items()
            if card.knob_prefix in copies
        ]

    def knobs(self, pool: Pool | None = None) -> Names[Knob]:
        return self._knobs(pool or self._pool)

    def _knobs_of(self, pool: Pool) -> Names[Knob]:
        of_cards = {knob.name: knob for card in pool for knob in self.columns.knobs(card)}
        hint = f"`talus list knobs --game {self.files.given}` explains them."
        return Names("knob", self.rule_knobs | of_cards, hint)

    def _knobs_of_cards(self, cards: Iterable[Design]) -> list[Knob]:
        return [knob for card in cards if card.name != BLANK for knob in self.columns.knobs(card)]

    def numbers_in_play(self, setup: Setup) -> dict[str, int]:
        """Less the opponent's cards, and the numbers that a card lacks."""
        held = {card.knob_prefix for card in setup.deck.cards}
        cards = (c for c in setup.cards.values() if c.knob_prefix in held or c.faction == SHARED)
        values = {knob.name: knob.default for knob in self._knobs_of_cards(cards)}
        of_cards = {name: value for name, value in values.items() if type(value) is int and value}
        return super().numbers_in_play(setup) | of_cards

    def dead_knobs(self, setup: Setup, names: Iterable[str]) -> dict[str, Dead]:
        live = {
            *self.rule_knobs,
            *(knob.name for knob in self._knobs_of_cards(setup.cards.values())),
        }
        return {name: ABSENT for name in names if name not in live}

    def factions(self, pool: Pool | None = None) -> Names[Row]:
        sizes = Counter[str]()
        for card in pool or self._pool:
            sizes[card.faction] += card.copies
        rows = {name: {"name": name, "cards": n} for name, n in sizes.items() if name != SHARED}
        return Names("faction", rows) if rows else GameType.factions(self)

    def cards(self, pool: Pool | None = None) -> list[Row]:
        return [
            dict(zip(self.columns.domains, card.values, strict=True))
            | {"name": card.name, "faction": card.faction, "copies": card.copies, "basis": "user"}
            | {"facts": [*self.columns.facts(card), f"copies {card.copies}"]}
            | ({"effect": card.effect} if "effect" not in self.columns.domains else {})
            for card in pool or self._pool
        ]

    def retail_deck(self, faction: str, pool: Pool) -> Deck:
        name = self.factions(pool).find(faction)["name"]
        return Deck(RETAIL, name, _copies_of(name, pool), _BASES)

    def build_deck(
        self, faction: str, names: Sequence[str], pool: Pool, dealt_as: Deck | None = None
    ) -> Deck:
        retail, known = self.retail_deck(faction, pool), (*pool, self.columns.blank)
        found = {name: find_card(known, name, retail.faction) for name in dict.fromkeys(names)}
        cards = [found[name] for name in names]
        if not dealt_as:
            cards.sort(key=lambda card: card.knob_prefix)
        broken = self._broken_rules(retail, cards, pool)
        return Deck("built", retail.faction, tuple(cards), _BASES, tuple(broken), dealt_as)

    def _broken_rules(self, retail: Deck, cards: list[Design], pool: Pool) -> Iterable[str]:
        if len(cards) != len(retail.cards):
            yield f"A {retail.faction} deck holds {len(retail.cards)} cards, not {len(cards)}."
        own = [card.copies for card in pool if card.faction != SHARED]
        most = self.blueprint.most_copies or max(own, default=0)
        for card, copies in Counter(card for card in cards if card.name != BLANK).items():
            if card.faction != retail.faction:
                yield f"{card.name} is a card of {card.faction}, not of {retail.faction}."
            elif copies > max(most, card.copies):
                yield f"A deck holds at most {max(most, card.copies)} {card.name}, not {copies}."

    def deck_pool(self, deck: Deck, pool: Pool) -> list[str]:
        return [card.name for card in pool if card.faction == deck.faction]

    def read_deck(self, path: Path, pool: Pool) -> Deck:
        return _Reader(self, path, pool).read()

    def deck_bytes(self, deck: Deck, suffix: str) -> bytes:
        counts = self.deck_counts(deck)
        return exported(deck, counts, {"faction": deck.faction, "cards": counts}, suffix)

    def lay_cards(self, table: Table, variant: Variant, decks: Sequence[Deck]) -> dict[int, Design]:
        """Only the cards of this game get a number."""
        piles = dict(enumerate(deck.cards for deck in decks))
        piles[2] = _copies_of(SHARED, variant.cards)
        present = {card.knob_prefix: card for pile in piles.values() for card in pile}
        numbers = {key: number for number, key in enumerate(sorted(present), start=1)}
        width = 1 + len(self.columns.domains)
        if (most := min((at.OFFER_COUNT - at.CARDS) // width, at.MOST_CARDS) - 1) < len(numbers):
            raise InputError(
                f"{self.files.given}: one game has {len(numbers)} different cards, and there is "
                f"room for {most}. Use fewer cards, or fewer columns."
            )
        for place, pile in piles.items():
            held = [len(pile), *(numbers[card.knob_prefix] for card in pile)]
            _put(table, at.DECKS + place * (1 + at.MOST_IN_A_DECK), held)
        cards = {n: self.columns.as_played(present[key], variant) for key, n in numbers.items()}
        for number, card in cards.items():
            _put(table, at.CARDS + number * width, [number, *self.columns.numbers(card)])
        table.cells[at.CARD_COUNT] = len(cards)
        return cards


def _copies_of(faction: str, pool: Pool) -> tuple[Design, ...]:
    return tuple(card for card in pool if card.faction == faction for _ in range(card.copies))


def _put(table: Table, start: int, values: Iterable[int]) -> None:
    for place, value in enumerate(values, start):
        table.cells[place] = value


class _File(DeckFile):
    mark = r"cards[ \t]*=|\[cards\]"

    faction: str = ""
    cards: CardCounts = Field(default=[])


class _Reader(DeckReader[Design]):
    toml = _File
    most_cards = at.MOST_IN_A_DECK

    def __init__(self, game: OwnCardGame, path: Path, pool: Pool) -> None:
        self._game, faction = game, next(iter(game.factions(pool)))
        self.example = f"2x {pool[0].name}"
        self.export = f"talus deck export --game {game.files.given} {fold(faction)}"
        super().__init__(path, pool)

    def spellings_of(self, pool: Pool) -> Spellings[Design]:
        return Spellings(pool, self._game.factions(pool))

    def find(self, name: str) -> Design:
        return (self.spellings.matches(name) or [find_card(self.pool, name, "")])[0]

    def build(self, items: Sequence[Item], taken_out: Sequence[Item]) -> Built:
        """Its faction is the one that has the most of its cards."""
        names = [card.name for card in self.cards_of(items)]
        fits = {
            faction: sum(names.count(card.name) for card in self.pool if card.faction == faction)
            for faction in self._game.factions(self.pool)
        }
        faction = (self.file and self.file.faction) or max(fits, key=fits.__getitem__)
        return Built(self._game.build_deck(faction, names, self.pool))
