"""What the solo scenario and the duel share: the cards, the decks and the engine."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from sim.base.errors import InputError
from sim.base.knobs import Dead
from sim.base.names import Names
from sim.contract.capabilities import (
    CountsCards,
    HasCardFiles,
    HasDecks,
    HasMetrics,
    HasScenes,
)
from sim.contract.game import Deck, Row, Setup, doubts_in
from sim.contract.views import HasViewer, Viewer
from sim.formats.grids import Grid
from sim.games.summoner_wars.card_counts import card_counts
from sim.games.summoner_wars.card_files.overlay import load_catalog
from sim.games.summoner_wars.card_files.sheet import card_grid
from sim.games.summoner_wars.catalog import CardFacts, Catalog, built_in
from sim.games.summoner_wars.dead_knobs import dead_knobs
from sim.games.summoner_wars.decks.deck import build_deck, deck_pool, read_deck, retail_deck
from sim.games.summoner_wars.decks.export import deck_bytes
from sim.games.summoner_wars.engine.deal import deal
from sim.games.summoner_wars.engine.hidden_cards import determinize
from sim.games.summoner_wars.engine.machine import step
from sim.games.summoner_wars.text.narration import narrate
from sim.games.summoner_wars.text.scenes import scenes
from sim.games.summoner_wars.tweaks import numbers_in_play
from sim.games.summoner_wars.versions import version_of
from sim.games.summoner_wars.view.viewer import VIEWER
from sim.games.summoner_wars.wording.faces import listed_words


class SummonerWars(HasDecks, HasCardFiles, CountsCards, HasMetrics, HasScenes, HasViewer):
    version = 2
    deal = staticmethod(deal)
    step = staticmethod(step)
    determinize = staticmethod(determinize)
    narrate = staticmethod(narrate)
    scenes = staticmethod(scenes)
    faction_columns = ("name", "summoner", "champions", "commons", "unsourced")

    def card_pool(self, card_files: Sequence[Path]) -> Catalog:
        return load_catalog(card_files) if card_files else built_in()

    def factions(self, pool: Catalog | None = None) -> Names[Row]:
        rows = {
            faction.name: {
                "name": faction.name,
                **faction.deck.model_dump(),
                "unsourced": doubts_in(faction.deck.bases()),
            }
            for faction in (pool or built_in()).factions.values()
            if faction.deck
        }
        return Names("faction", rows)

    def cards(self, pool: Catalog | None = None) -> list[Row]:
        return [_card_row(card) for card in (pool or built_in()).all_cards()]

    def card_grid(self, pool: Catalog) -> Grid:
        return card_grid(pool)

    def retail_deck(self, faction: str, pool: Catalog) -> Deck:
        if faction in pool.factions and not pool.factions.find(faction).deck:
            raise InputError(f"the faction {faction} has no deck. Add a [deck] to its card file.")
        return retail_deck(pool.playable_factions().find(faction))

    def read_deck(self, path: Path, pool: Catalog) -> Deck:
        return read_deck(path, pool)

    def card_names(self, deck: Deck) -> list[str]:
        return [card.name_in(deck.faction) for card in deck.cards]

    def build_deck(
        self, faction: str, names: Sequence[str], pool: Catalog, dealt_as: Deck | None = None
    ) -> Deck:
        return build_deck(pool.factions.find(faction), names, pool, dealt_as)

    def deck_pool(self, faction: str, pool: Catalog) -> list[str]:
        return deck_pool(pool.factions.find(faction), pool)

    def replaceable(self, setup: Setup) -> list[str]:
        printed = setup.record.printed
        own = {card.full_name for n, card in setup.cards.items() if printed[n].owner == setup.seat}
        cards = (c for c in setup.deck.cards if c.rank != "summoner" and c.full_name in own)
        return list(dict.fromkeys(card.name_in(setup.faction) for card in cards))

    def numbers_in_play(self, setup: Setup) -> dict[str, int]:
        return numbers_in_play(setup)

    def dead_knobs(self, setup: Setup, names: Iterable[str]) -> dict[str, Dead]:
        return dead_knobs(setup, names)

    def version_of(self, setup: Setup) -> int:
        return version_of(setup)

    def deck_bytes(self, deck: Deck, suffix: str) -> bytes:
        return deck_bytes(deck, suffix)

    def viewer(self) -> Viewer:
        return VIEWER

    def card_counts(self, setup: Setup, counts: Sequence[int]) -> list[Row]:
        return card_counts(setup, counts)


def _card_row(card: CardFacts) -> Row:
    row: Row = {"name": card.name, "faction": card.faction, "class": card.rank}
    if card.is_unit:
        row |= card.model_dump(include={"attack", "life", "cost", "range", "ability", "confirmed"})
    elif card.wall:
        row["life"] = card.life
    return row | listed_words(card) | {"basis": card.basis}
