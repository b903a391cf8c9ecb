"""The game, as the rest of Talus sees it."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from sim.base.knobs import Dead, Knob
from sim.base.names import Names
from sim.base.variants import Variant
from sim.contract.capabilities import (
    CountsCards,
    HasCardFiles,
    HasDecks,
    HasMetrics,
    HasPositions,
    HasScenes,
    Resolution,
)
from sim.contract.game import Deck, Row, Setup
from sim.contract.views import HasViewer, Viewer
from sim.formats.grids import Grid
from sim.games.eternal import decks, knobs
from sim.games.eternal.card_files import card_grid, load_catalog
from sim.games.eternal.catalog import BLANK_CARD, Catalog, built_in
from sim.games.eternal.dead_knobs import dead_knobs
from sim.games.eternal.engine.deal import deal, determinize
from sim.games.eternal.engine.machine import step
from sim.games.eternal.engine.state import COUNTS, Count, Outcome
from sim.games.eternal.metrics import METRICS, measure
from sim.games.eternal.schema import CardFacts
from sim.games.eternal.table import Table, copies_in, forge_slots, stand_in_share, starting_table
from sim.games.eternal.text.narration import narrate
from sim.games.eternal.text.scenes import scenes
from sim.games.eternal.text.words import POOL_TITLES, effect_text, facts_of
from sim.games.eternal.view.viewer import VIEWER
from sim.games.eternal.vocabulary import word_of

_LOSSES = {
    "health": "the player's health fell to 0",
    "level_limit": "Eremot reached the last level",
}


class Eternal(HasDecks, HasCardFiles, CountsCards, HasMetrics, HasScenes, HasPositions, HasViewer):
    name = "eternal"
    title = "Eternal, solo against Eremot"
    version = 2
    outcomes = tuple(word_of(outcome) for outcome in Outcome if outcome)
    outcome_meanings = _LOSSES
    presets = knobs.PRESETS
    metrics = METRICS
    deal = staticmethod(deal)
    step = staticmethod(step)
    determinize = staticmethod(determinize)
    narrate = staticmethod(narrate)
    scenes = staticmethod(scenes)
    measure = staticmethod(measure)
    faction_columns = ("name", "plan")
    automaton = "forge"
    shares_automaton_cards = True

    def card_pool(self, card_files: Sequence[Path]) -> Catalog:
        return load_catalog(card_files) if card_files else built_in()

    def knobs(self, pool: Catalog | None = None) -> Names[Knob]:
        return knobs.knobs_of(pool or built_in())

    def factions(self, pool: Catalog | None = None) -> Names[Row]:
        return decks.PLANS

    def cards(self, pool: Catalog | None = None) -> list[Row]:
        catalog = pool or built_in()
        return [_card_row(card) for pool in POOL_TITLES for card in catalog.in_pool(pool)]

    def card_grid(self, pool: Catalog) -> Grid:
        return card_grid(pool)

    def retail_deck(self, faction: str, pool: Catalog) -> Deck:
        return decks.retail_deck(faction, pool)

    def read_deck(self, path: Path, pool: Catalog) -> Deck:
        return decks.read_deck(path, pool)

    def build_deck(
        self, faction: str, names: Sequence[str], pool: Catalog, dealt_as: Deck | None = None
    ) -> Deck:
        return decks.build_deck(faction, names, pool, dealt_as)

    def automaton_cards(self, variant: Variant) -> list[str]:
        return [slot.name for slot in forge_slots(variant)]

    def numbers_in_play(self, setup: Setup) -> dict[str, int]:
        table = _table_of(setup)
        cards = [table.designs[design] for design in copies_in(table)]
        cards = [card for card in cards if card is not BLANK_CARD]
        return knobs.numbers_of(setup.variant, [*cards, *setup.variant.cards.in_pool("token")])

    def dead_knobs(self, setup: Setup, names: Iterable[str]) -> dict[str, Dead]:
        return dead_knobs(setup, names)

    def deck_bytes(self, deck: Deck, suffix: str) -> bytes:
        return decks.deck_bytes(deck, suffix)

    def set_up(
        self, variant: Variant, deck: Deck | str, opponent: Deck | str | None = None
    ) -> Setup:
        """`Setup.cards` holds the designs, since the card in a slot can differ by game."""
        deck = self.as_deck(deck, variant)
        table = starting_table(variant, deck)
        share = stand_in_share(table)
        return Setup(self, variant, deck, table.game, table.designs, stand_in_share=share)

    def version_of(self, setup: Setup) -> int:
        """Version 2 is for cards of which none is built in."""
        table, rules = _table_of(setup), setup.record.rules
        cards = [table.designs[design] for design in copies_in(table)]
        forge = map(setup.variant.cards.names.find, self.automaton_cards(setup.variant))
        starters = rules.starter_units[: rules.starter_unit_count]
        is_new = (
            any(a.condition == "spell" for c in cards if c.type == "spell" for a in c.abilities)
            or any(a.do == "show_influence" for card in forge for a in card.abilities)
            or len(set(starters)) < len(starters)
        )
        return 2 if is_new else 1

    def card_counts(self, setup: Setup, counts: Sequence[int]) -> list[Row]:
        copies = copies_in(_table_of(setup))
        return [
            {"pool": card.pool, "card": card.name, "copies": math.ceil(copies.get(design, 0))}
            | {word_of(what): counts[design * COUNTS + what] for what in Count}
            for design, card in setup.cards.items()
            if design in copies or card.pool == "token"
        ]

    def resolve(self, position: Path, variant: Variant, seed: int) -> Resolution:
        from sim.games.eternal.text.positions import resolve

        return resolve(position, variant, seed)

    def viewer(self) -> Viewer:
        return VIEWER


def _table_of(setup: Setup) -> Table:
    return Table(setup.record, dict(setup.cards))


def _card_row(card: CardFacts) -> Row:
    row = card.model_dump(mode="json", exclude={"abilities"})
    words = {"faction": POOL_TITLES[card.pool], "facts": facts_of(card)}
    return row | words | {"effect": effect_text(card)}


ETERNAL = Eternal()
