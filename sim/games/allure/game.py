"""Legacy's Allure, as the rest of Talus sees it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from os import PathLike

from sim.base.names import Names
from sim.base.variants import Rules, Variant
from sim.cardkit.card_game import CardGame
from sim.cardkit.card_knobs import numbers_in, tweaked
from sim.contract.capabilities import (
    HasGauges,
    HasMetrics,
    HasScenes,
)
from sim.contract.game import Deck, Row, Setup
from sim.contract.scenes import Scene
from sim.contract.views import HasViewer, Viewer
from sim.games.allure import card_trials, kingdoms, knobs
from sim.games.allure.cards.card_files import Reader
from sim.games.allure.cards.facts import NEUTRAL, Card
from sim.games.allure.cards.phrases import Ability
from sim.games.allure.cards.pool import FACTIONS, Pool, built_in
from sim.games.allure.dead_knobs import dead_knobs
from sim.games.allure.engine.deal import deal, determinize
from sim.games.allure.engine.machine import step
from sim.games.allure.engine.state import KINDS, Count, Outcome
from sim.games.allure.metrics import GAUGES, METRICS, gauge, measure
from sim.games.allure.setups import cards_of, idle_cards, lay_out, stand_in_share
from sim.games.allure.text.narration import narrate, scenes
from sim.games.allure.view.viewer import VIEWER
from sim.games.allure.vocabulary import FOR_SALE, Stat, Verb


class Allure(CardGame, HasGauges, HasMetrics, HasScenes, HasViewer):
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
    gauges = GAUGES
    gauge = staticmethod(gauge)
    faction_columns = ("name", "hero", "gold", "basis", "cards")
    built_in = staticmethod(built_in)
    knobs_of = staticmethod(knobs.knobs_of)
    dead_knobs = staticmethod(dead_knobs)
    card_reader = Reader
    deck_reader = kingdoms.Reader
    deck_keys = staticmethod(kingdoms.deck_keys)
    retail_deck = staticmethod(kingdoms.stand_in_kingdom)
    build_deck = staticmethod(kingdoms.build_kingdom)
    counted = Count
    own_cards = staticmethod(card_trials.own_cards)
    is_in = staticmethod(card_trials.is_in)
    trial_decks = staticmethod(card_trials.trial_decks)
    card_use = staticmethod(card_trials.card_use)

    def variant(
        self,
        rules: str | PathLike[str] | Rules | None = None,
        knobs: Mapping[str, object] | None = None,
        card_files: Iterable[str | PathLike[str]] = (),
    ) -> Variant:
        """Kingdoms are judged by their pool, so it takes the ceiling with it."""
        variant = super().variant(rules, knobs, card_files)
        return replace(variant, cards=replace(variant.cards, kingdom_gold=variant["kingdom_gold"]))

    def factions(self, pool: Pool | None = None) -> Names[Row]:
        decks = (self.retail_deck(faction, pool or built_in()) for faction in FACTIONS)
        return Names("faction", {deck.faction: _faction_row(deck) for deck in decks})

    def cards(self, pool: Pool | None = None) -> list[Row]:
        return [_card_row(card) for card in (pool or built_in()).cards.values()]

    def cards_as_played(self, variant: Variant) -> list[Row]:
        cards = (tweaked(card, variant) for card in variant.cards.cards.values())
        return [_card_row(card) | {"reads_as": self.reading_of(variant, card)} for card in cards]

    def reading_of(self, variant: Variant, card: Card) -> str:
        return card_trials.reading_of(variant, card)

    def deck_pool(self, deck: Deck, pool: Pool) -> list[str]:
        cards = (card for card in pool.cards.values() if card.type in FOR_SALE)
        return [card.name for card in cards if card.faction in (deck.faction, NEUTRAL)]

    def replaceable(self, setup: Setup) -> list[str]:
        return list(dict.fromkeys(c.name for c in setup.deck.cards if c.type in FOR_SALE))

    def numbers_in_play(self, setup: Setup) -> dict[str, int]:
        """Those of the rules and of the player's own cards."""
        variant, handicap = setup.variant, knobs.faction_gold(setup.faction)
        numbers = numbers_in(variant, [])
        numbers |= {handicap: variant[handicap]} if handicap in variant.knobs else {}
        numbers |= numbers_in(variant, cards_of(setup, setup.seat))
        return {name: n for name, n in numbers.items() if name not in knobs.IDLE_IN_PLAY}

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

    def counted_slots(self, setup: Setup) -> Iterator[tuple[int, Row, int]]:
        for own, who in ((setup, "player"), (setup.other_side(), "opponent")):
            copies = Counter(self.card_names(own.deck))
            for slot, card in enumerate(cards_of(own, own.seat), start=own.seat * KINDS):
                yield slot, {"side": who, "card": card.name}, copies[card.name]

    def seen_by(self, scene: Scene, seat: int) -> Scene:
        """Only the other's first pick is secret, and only until the markets open."""
        is_secret = scene.side != seat and scene.turn == "Set-up"
        lines = (re.sub(r" picks .*", " picks a card", line) for line in scene.lines)
        return scene._replace(lines=tuple(lines)) if is_secret else scene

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
