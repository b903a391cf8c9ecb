"""What the solo scenario and the duel share: the cards, the decks and the engine."""

from collections import Counter
from collections.abc import Iterator

from sim.base.names import Names
from sim.base.variants import Variant
from sim.cardkit.card_game import CardGame
from sim.contract.capabilities import (
    HasMetrics,
    HasScenes,
)
from sim.contract.game import Deck, Row, Setup, doubts_in
from sim.contract.views import HasViewer, Viewer
from sim.games.summoner_wars import card_trials
from sim.games.summoner_wars.card_files.reader import Reader
from sim.games.summoner_wars.catalog import CardFacts, Catalog, built_in
from sim.games.summoner_wars.dead_knobs import dead_knobs
from sim.games.summoner_wars.decks import lists
from sim.games.summoner_wars.decks.deck import build_deck, deck_pool, layout_basis, retail_deck
from sim.games.summoner_wars.engine.counts import Count
from sim.games.summoner_wars.engine.deal import deal
from sim.games.summoner_wars.engine.hidden_cards import determinize
from sim.games.summoner_wars.engine.machine import step
from sim.games.summoner_wars.engine.state import NOBODY
from sim.games.summoner_wars.gauges import Gauged
from sim.games.summoner_wars.hordes import horde_name
from sim.games.summoner_wars.second.cards import SecondCard
from sim.games.summoner_wars.text.narration import narrate
from sim.games.summoner_wars.text.scenes import scenes
from sim.games.summoner_wars.text.secrets import seen_by
from sim.games.summoner_wars.tweaks import numbers_in_play, tweaked
from sim.games.summoner_wars.versions import version_of
from sim.games.summoner_wars.view.viewer import VIEWER
from sim.games.summoner_wars.wording.faces import listed_words, rule_of


class SummonerWars(CardGame, Gauged, HasMetrics, HasScenes, HasViewer):
    version = 2
    deal = staticmethod(deal)
    step = staticmethod(step)
    determinize = staticmethod(determinize)
    narrate = staticmethod(narrate)
    scenes = staticmethod(scenes)
    seen_by = staticmethod(seen_by)
    faction_columns = ("name", "summoner", "champions", "commons", "unsourced")
    version_of = staticmethod(version_of)
    built_in = staticmethod(built_in)
    numbers_in_play = staticmethod(numbers_in_play)
    dead_knobs = staticmethod(dead_knobs)
    card_reader = Reader
    deck_reader = lists.Reader
    deck_keys = staticmethod(lists.deck_keys)
    retail_deck = staticmethod(retail_deck)
    build_deck = staticmethod(build_deck)
    deck_pool = staticmethod(deck_pool)
    counted = Count
    own_cards = staticmethod(card_trials.own_cards)
    is_in = staticmethod(card_trials.is_in)
    trial_decks = staticmethod(card_trials.trial_decks)
    watch = staticmethod(card_trials.watch)
    card_use = staticmethod(card_trials.card_use)

    def factions(self, pool: Catalog | None = None) -> Names[Row]:
        rows = {
            faction.name: {
                "name": faction.name,
                **faction.deck.model_dump(exclude=None if faction.deck.factions else {"factions"}),
                "unsourced": doubts_in(faction.deck.bases() | layout_basis(faction)),
            }
            for faction in (pool or self.built_in()).factions.values()
            if faction.deck
        }
        return Names("faction", rows)

    def cards(self, pool: Catalog | None = None) -> list[Row]:
        return [_card_row(card) for card in (pool or self.built_in()).all_cards()]

    def cards_as_played(self, variant: Variant) -> list[Row]:
        return [_card_row(tweaked(card, variant, False)) for card in variant.cards.all_cards()]

    def reading_of(self, variant: Variant, card: CardFacts) -> str:
        return rule_of(card)

    def card_names(self, deck: Deck) -> list[str]:
        return [card.name_in(deck.faction) for card in deck.cards]

    def listed_counts(self, deck: Deck) -> dict[str, int]:
        return Counter(card.name_in(deck.faction) for card in deck.cards if card.is_unit)

    def replaceable(self, setup: Setup) -> list[str]:
        printed = setup.record.printed
        own = {card.full_name for n, card in setup.cards.items() if printed[n].owner == setup.seat}
        cards = (c for c in setup.deck.cards if c.rank != "summoner" and c.full_name in own)
        return list(dict.fromkeys(card.name_in(setup.faction) for card in cards))

    def basic_cards(self, deck: Deck) -> set[str]:
        return {card.name_in(deck.faction) for card in deck.cards if not card.faction}

    def viewer(self) -> Viewer:
        return VIEWER

    def counted_slots(self, setup: Setup) -> Iterator[tuple[int, Row, int]]:
        """A card counts for the side whose deck it came from, whoever controls it."""
        other = (
            ("opponent", setup.opponent.faction)
            if setup.opponent
            else ("horde", horde_name(setup.variant))
        )
        owners = {slot: setup.record.printed[slot].owner for slot in setup.cards}
        for slot in sorted(owners, key=lambda slot: owners[slot] != setup.seat):
            side, home = ("player", setup.faction) if owners[slot] == setup.seat else other
            if owners[slot] != NOBODY:
                card = setup.cards[slot]
                yield slot, {"side": side, "card": card.name_in(home), "ability": card.ability}, 1


def _card_row(card: CardFacts) -> Row:
    row: Row = {"name": card.name, "faction": card.faction, "class": card.rank}
    if card.is_unit:
        shown = {"attack", "life", "cost", "range", "ability", "confirmed"}
        row |= card.model_dump(include=shown, by_alias=True)
    elif card.wall:
        row["life"] = card.life
    if isinstance(card, SecondCard):
        kinds = (kind for kind in ("epic", "active", "structure", "limited") if getattr(card, kind))
        row |= {"cost": card.cost, "phase": card.phase, "kinds": ", ".join(kinds)}
        row["symbols"] = ", ".join(card.symbols)
    return row | listed_words(card) | {"basis": card.basis}
