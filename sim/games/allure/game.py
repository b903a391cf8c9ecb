"""Legacy's Allure, as the rest of Talus sees it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from sim.base.knobs import Dead, Knob
from sim.base.names import Names
from sim.base.variants import Rules, Variant
from sim.contract.capabilities import (
    CountsCards,
    HasCardFiles,
    HasDecks,
    HasMetrics,
    HasScenes,
)
from sim.contract.game import Deck, Row, Setup
from sim.contract.views import HasViewer, Viewer
from sim.formats.grids import Grid
from sim.games.allure import kingdoms, knobs
from sim.games.allure.cards.entries import COLUMNS, row_of
from sim.games.allure.cards.facts import NEUTRAL, Card
from sim.games.allure.cards.phrases import Ability
from sim.games.allure.cards.pool import FACTIONS, Pool, built_in, load_pool
from sim.games.allure.dead_knobs import dead_knobs
from sim.games.allure.engine.deal import deal, determinize
from sim.games.allure.engine.machine import step
from sim.games.allure.engine.state import COUNTS, KINDS, Count, Outcome
from sim.games.allure.metrics import METRICS, measure
from sim.games.allure.setups import cards_of, idle_cards, lay_out, stand_in_share
from sim.games.allure.text.narration import narrate, scenes
from sim.games.allure.view.viewer import VIEWER
from sim.games.allure.vocabulary import FOR_SALE, Stat, Verb


class Allure(HasDecks, HasCardFiles, CountsCards, HasMetrics, HasScenes, HasViewer):
    name = "allure"
    title = "Legacy's Allure, summoner variant"
    version = 2
    seats = 2
    outcomes = tuple(outcome.name.lower() for outcome in Outcome if outcome)
    presets = knobs.PRESETS
    metrics = METRICS
    deal = staticmethod(deal)
    step = staticmethod(step)
    determinize = staticmethod(determinize)
    narrate = staticmethod(narrate)
    scenes = staticmethod(scenes)
    measure = staticmethod(measure)
    faction_columns = ("name", "hero", "gold", "basis", "cards")

    def card_pool(self, card_files: Sequence[Path]) -> Pool:
        return load_pool(card_files)

    def variant(
        self,
        rules: str | PathLike[str] | Rules | None = None,
        knobs: Mapping[str, object] | None = None,
        card_files: Iterable[str | PathLike[str]] = (),
    ) -> Variant:
        """Kingdoms are judged by their pool, so it takes the ceiling with it."""
        variant = super().variant(rules, knobs, card_files)
        return replace(variant, cards=replace(variant.cards, kingdom_gold=variant["kingdom_gold"]))

    def knobs(self, pool: Pool | None = None) -> Names[Knob]:
        return knobs.all_knobs(pool or built_in())

    def factions(self, pool: Pool | None = None) -> Names[Row]:
        decks = (self.retail_deck(faction, pool or built_in()) for faction in FACTIONS)
        return Names("faction", {deck.faction: _faction_row(deck) for deck in decks})

    def cards(self, pool: Pool | None = None) -> list[Row]:
        return [_card_row(card) for card in (pool or built_in()).cards.values()]

    def card_grid(self, pool: Pool) -> Grid:
        return [COLUMNS, *map(row_of, pool.cards.values())]

    def retail_deck(self, faction: str, pool: Pool) -> Deck:
        return kingdoms.stand_in_kingdom(faction, pool)

    def read_deck(self, path: Path, pool: Pool) -> Deck:
        return kingdoms.read_kingdom(path, pool)

    def build_deck(
        self, faction: str, names: Sequence[str], pool: Pool, dealt_as: Deck | None = None
    ) -> Deck:
        return replace(kingdoms.build_kingdom(names, pool, dealt_as), faction=faction)

    def deck_pool(self, faction: str, pool: Pool) -> list[str]:
        cards = (card for card in pool.cards.values() if card.type in FOR_SALE)
        return [card.name for card in cards if card.faction in (faction, NEUTRAL)]

    def replaceable(self, setup: Setup) -> list[str]:
        return list(dict.fromkeys(c.name for c in setup.deck.cards if c.type in FOR_SALE))

    def numbers_in_play(self, setup: Setup) -> dict[str, int]:
        """Those of the rules and of the player's own cards."""
        variant = setup.variant
        names = [
            knob.name
            for knob in variant.knobs.values()
            if "." not in knob.name and knob.name not in knobs.IDLE_IN_PLAY
        ]
        names.append(knobs.faction_gold(setup.faction))
        names += [k.name for card in cards_of(setup, setup.seat) for k in knobs.card_knobs(card)]
        values = {name: variant[name] for name in names if name in variant.knobs}
        return {name: value for name, value in values.items() if type(value) is int}

    def dead_knobs(self, setup: Setup, names: Iterable[str]) -> dict[str, Dead]:
        return dead_knobs(setup, names)

    def deck_bytes(self, deck: Deck, suffix: str) -> bytes:
        return kingdoms.kingdom_bytes(deck, suffix)

    def set_up(
        self, variant: Variant, deck: Deck | str, opponent: Deck | str | None = None
    ) -> Setup:
        first, second = decks = [self.as_deck(each, variant) for each in (deck, opponent or deck)]
        record, cards = lay_out(variant, decks)
        warnings = tuple(
            f"With your cards the stand-in kingdom of {each.faction} is played although it breaks "
            + rule
            for each in decks
            if variant.card_files and not each.broken_rules
            for rule in kingdoms.broken_rules(each.cards, variant.cards.kingdom_gold)
        )
        share = stand_in_share(variant, decks)
        setup = Setup(self, variant, first, record, cards, (), second, stand_in_share=share)
        return replace(setup, warnings=(*warnings, *idle_cards(setup)))

    def version_of(self, setup: Setup) -> int:
        """Version 2 is for abilities that no built-in card has."""
        abilities = (ability for card in setup.cards.values() for ability in card.abilities)
        return 2 if any(map(_needs_version_2, abilities)) else 1

    def card_counts(self, setup: Setup, counts: Sequence[int]) -> list[Row]:
        rows = []
        for own, who in ((setup, "player"), (setup.other_side(), "opponent")):
            copies = Counter(self.card_names(own.deck))
            for slot, card in enumerate(cards_of(own, own.seat), start=own.seat * KINDS):
                done = {what.name.lower(): counts[slot * COUNTS + what] for what in Count}
                rows.append({"side": who, "card": card.name, "copies": copies[card.name], **done})
        return rows

    def viewer(self) -> Viewer:
        return VIEWER


def _needs_version_2(ability: Ability) -> bool:
    """It follows a target that it may kill, or changes actions by more than a plain `action +N`."""
    if {Verb.DAMAGE, Verb.FOLLOW} <= {effect.verb for effect in ability.effects}:
        return True
    return any(
        effect.lasts or ability.is_at_start or not effect.adds or effect.amount < 0
        for effect in ability.effects
        if (effect.verb, effect.stat) == (Verb.GIVE, Stat.ACTION)
    )


def _faction_row(deck: Deck) -> Row:
    hero, *others = deck.cards
    return {
        "name": deck.faction,
        "hero": hero.name,
        "gold": kingdoms.gold_of(deck.cards),
        "basis": deck.basis,
        "cards": dict(Counter(card.name for card in others)),
    }


def _card_row(card: Card) -> Row:
    numbers = {part: getattr(card, part) for part in card.numbers}
    shown = {part: n for part, n in numbers.items() if n or part not in ("range", "mana")}
    kind, keywords = card.type.name.lower(), list(map(str, card.keywords))
    facts = [kind + f" of {card.hero}" * bool(card.hero), *(f"{p} {n}" for p, n in shown.items())]
    return {
        "name": card.name,
        "faction": card.faction,
        "class": kind,
        **numbers,
        "keywords": keywords,
        "facts": facts + keywords + [f"allows {card.allows}"] * bool(card.allows),
        "ability": "; ".join(map(str, card.abilities)),
        "ruling": card.note,
        "basis": card.basis,
    }


ALLURE = Allure()
