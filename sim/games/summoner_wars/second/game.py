"""The second edition, as the rest of Talus sees it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from types import MappingProxyType

from sim.base.variants import Rules, Variant
from sim.contract.capabilities import PlaysPositions, Resolution
from sim.contract.game import Deck, Metric, Row, Setup
from sim.contract.pairings import Pairing
from sim.contract.positions import Position
from sim.contract.views import Viewer
from sim.games.summoner_wars.base import SummonerWars
from sim.games.summoner_wars.catalog import Catalog
from sim.games.summoner_wars.engine.deal import deal
from sim.games.summoner_wars.engine.hidden_cards import determinize
from sim.games.summoner_wars.engine.machine import second_step
from sim.games.summoner_wars.gauges import gauge
from sim.games.summoner_wars.metrics import measure_duel
from sim.games.summoner_wars.second import card_files, decks, knobs
from sim.games.summoner_wars.second.catalog import built_in, under
from sim.games.summoner_wars.second.legality import Building
from sim.games.summoner_wars.second.positions import position_setup, resolve
from sim.games.summoner_wars.second.setups import as_judged, second_table
from sim.games.summoner_wars.text.secrets import seen_in_the_second
from sim.games.summoner_wars.view.viewer import SECOND_VIEWER
from sim.kernel.switches import switched_on


class SecondEdition(SummonerWars, PlaysPositions):
    name = "second-edition"
    title = "Summoner Wars, second edition"
    version = 1
    seats = 2
    outcomes = ("win", "loss", "turn_limit")
    presets = MappingProxyType({"standard": {}})
    metrics = MappingProxyType(
        {
            "summoner_wounds": Metric("damage on the player's summoner at the end", is_cost=True),
            "opponent_wounds": Metric("damage on the opponent's summoner at the end"),
        }
    )
    deal = staticmethod(switched_on(deal))
    step = staticmethod(second_step)
    determinize = staticmethod(switched_on(determinize))
    gauge = staticmethod(switched_on(gauge))
    seen_by = staticmethod(seen_in_the_second)  # type: ignore[assignment]
    measure = staticmethod(measure_duel)
    built_in = staticmethod(built_in)
    knobs_of = staticmethod(knobs.second_knobs)
    numbers_in_play = staticmethod(knobs.numbers_in_play)
    dead_knobs = staticmethod(knobs.dead_knobs)
    card_reader = card_files.Reader
    deck_reader = decks.Reader
    deck_keys = staticmethod(decks.deck_keys)

    @staticmethod
    def version_of(setup: Setup) -> int:
        return SecondEdition.version

    def variant(
        self,
        rules: str | PathLike[str] | Rules | None = None,
        knobs: Mapping[str, object] | None = None,
        card_files: Iterable[str | PathLike[str]] = (),
    ) -> Variant:
        """Decks are read and judged with its pool, so that holds the rules of deck building."""
        variant = super().variant(rules, knobs, card_files)
        return replace(variant, cards=under(variant.cards, Building.of(variant)))

    def set_up(
        self, variant: Variant, deck: Deck | str, opponent: Deck | str | None = None
    ) -> Setup:
        given = [self.as_deck(each, variant) for each in (deck, opponent or deck)]
        played = [as_judged(variant, each) for each in given]
        first, second = (
            replace(a, broken_rules=b.broken_rules) for a, b in zip(given, played, strict=True)
        )
        table = second_table(variant, played[0], played[1])
        return Pairing(self, variant, first, table.game, table.cards, opponent=second)

    @staticmethod
    def deck_pool(deck: Deck, pool: Catalog) -> list[str]:
        return [card.name_in(deck.faction) for card in decks.allowed_cards(deck, pool)]

    def listed_counts(self, deck: Deck) -> dict[str, int]:
        return Counter(card.name_in(deck.faction) for card in deck.cards if card.faction)

    def counted_slots(self, setup: Setup) -> Iterator[tuple[int, Row, int]]:
        return (each for each in super().counted_slots(setup) if not setup.cards[each[0]].is_rule)

    def resolve(self, position: Path, variant: Variant, seed: int) -> Resolution:
        return resolve(position, variant, seed)

    def set_up_position(self, position: Path, variant: Variant, seed: int) -> Position:
        return position_setup(self, position, variant, seed)

    def viewer(self) -> Viewer:
        return SECOND_VIEWER


SECOND = SecondEdition()
