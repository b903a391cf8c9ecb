"""The game, as the rest of Talus sees it."""

import math
from pathlib import Path

from sim.base.names import Names
from sim.base.variants import Variant
from sim.cardkit.card_game import CardGame
from sim.cardkit.card_knobs import numbers_in, tweaked
from sim.contract.capabilities import (
    HasDifficulty,
    HasGauges,
    HasMetrics,
    HasScenes,
    PlaysPositions,
    Resolution,
)
from sim.contract.game import Deck, Row, Setup
from sim.contract.positions import Position
from sim.contract.views import HasViewer, Viewer
from sim.games.eternal import card_files, card_trials, decks, knobs
from sim.games.eternal.catalog import Catalog, built_in
from sim.games.eternal.dead_knobs import dead_knobs
from sim.games.eternal.engine.deal import deal, determinize
from sim.games.eternal.engine.machine import step
from sim.games.eternal.engine.state import Count, Outcome, Zone
from sim.games.eternal.metrics import GAUGES, METRICS, gauge, measure
from sim.games.eternal.schema import CardFacts
from sim.games.eternal.table import (
    cards_in_play,
    copies_in,
    forge_slots,
    stand_in_share,
    starting_table,
    table_of,
)
from sim.games.eternal.text.narration import narrate
from sim.games.eternal.text.scenes import scenes
from sim.games.eternal.text.words import POOL_TITLES, effect_text, facts_of
from sim.games.eternal.view.viewer import VIEWER
from sim.games.eternal.vocabulary import word_of

_USUAL_FORGE, _USUAL_LEVELS = 100, 7
_LOSSES = {
    "health": "the player's health fell to 0",
    "level_limit": "Eremot reached the last level",
}


class Eternal(CardGame, HasDifficulty, HasGauges, HasMetrics, HasScenes, PlaysPositions, HasViewer):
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
    gauges = GAUGES
    gauge = staticmethod(gauge)
    handicaps = knobs.HANDICAPS
    faction_columns = ("name", "plan")
    automaton = "forge"
    shares_automaton_cards = True
    built_in = staticmethod(built_in)
    knobs_of = staticmethod(knobs.knobs_of)
    dead_knobs = staticmethod(dead_knobs)
    card_reader = card_files.Reader
    deck_reader = decks.Reader
    deck_keys = staticmethod(decks.deck_keys)
    retail_deck = staticmethod(decks.retail_deck)
    build_deck = staticmethod(decks.build_deck)
    counted = Count
    own_cards = staticmethod(card_trials.own_cards)
    is_in = staticmethod(card_trials.is_in)
    trial_decks = staticmethod(card_trials.trial_decks)
    card_use = staticmethod(card_trials.card_use)

    def factions(self, pool: Catalog | None = None) -> Names[Row]:
        return decks.PLANS

    def cards(self, pool: Catalog | None = None) -> list[Row]:
        catalog = pool or built_in()
        return [_card_row(card) for pool in POOL_TITLES for card in catalog.in_pool(pool)]

    def cards_as_played(self, variant: Variant) -> list[Row]:
        cards = (
            tweaked(card, variant) for pool in POOL_TITLES for card in variant.cards.in_pool(pool)
        )
        readings = ((card, self.reading_of(variant, card)) for card in cards)
        return [
            _card_row(card) | {"effect": text * bool(card.abilities), "reads_as": text}
            for card, text in readings
        ]

    def reading_of(self, variant: Variant, card: CardFacts) -> str:
        return effect_text(card, variant["power_threshold"]) or "It has no ability."

    def automaton_cards(self, variant: Variant) -> list[str]:
        return [slot.name for slot in forge_slots(variant)]

    def numbers_in_play(self, setup: Setup) -> dict[str, int]:
        """Less the Defense that a unit lacks."""
        cards = [*cards_in_play(setup), *setup.variant.cards.in_pool("token")]
        numbers = numbers_in(setup.variant, cards).items()
        return {name: n for name, n in numbers if n or not name.endswith(".defense")}

    def set_up(
        self, variant: Variant, deck: Deck | str, opponent: Deck | str | None = None
    ) -> Setup:
        """`Setup.cards` holds the designs, since the card in a slot can differ by game."""
        deck = self.as_deck(deck, variant)
        table = starting_table(variant, deck)
        share = stand_in_share(table)
        return Setup(self, variant, deck, table.game, table.designs, stand_in_share=share)

    def version_of(self, setup: Setup) -> int:
        """Version 2 is for cards of which none is built in, and for a forge that may run dry."""
        cards, rules = cards_in_play(setup), setup.record.rules
        forge = list(map(setup.variant.cards.names.find, self.automaton_cards(setup.variant)))
        forge_size = sum(origin.zone == Zone.FORGE for origin in setup.record.origins)
        starters = rules.starter_units[: rules.starter_unit_count]
        is_new = (
            any(a.condition == "spell" for c in cards if c.type == "spell" for a in c.abilities)
            or any(a.do == "show_influence" for card in forge for a in card.abilities)
            or len(set(starters)) < len(starters)
            or forge_size < _USUAL_FORGE
            or rules.losing_level - rules.starting_level > _USUAL_LEVELS
        )
        return 2 if is_new else 1

    def counted_slots(self, setup: Setup) -> list[tuple[int, Row, int]]:
        copies = copies_in(table_of(setup))
        return [
            (design, {"pool": card.pool, "card": card.name}, math.ceil(copies.get(design, 0)))
            for design, card in setup.cards.items()
            if design in copies or card.pool == "token"
        ]

    def resolve(self, position: Path, variant: Variant, seed: int) -> Resolution:
        from sim.games.eternal.text.positions import resolve

        return resolve(position, variant, seed)

    def set_up_position(self, position: Path, variant: Variant, seed: int) -> Position:
        from sim.games.eternal.text.positions import position_setup

        return position_setup(self, position, variant, seed)

    def viewer(self) -> Viewer:
        return VIEWER


def _card_row(card: CardFacts) -> Row:
    row = card.model_dump(mode="json", exclude={"abilities"})
    words = {"faction": POOL_TITLES[card.pool], "facts": facts_of(card)}
    return row | words | {"effect": effect_text(card)}


ETERNAL = Eternal()
