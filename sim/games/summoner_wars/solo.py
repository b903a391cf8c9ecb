"""The solo scenario, as the rest of Talus sees it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from sim.core.contract import GameType, Resolution, Row, Setup
from sim.core.knobs import Knob
from sim.core.names import Names
from sim.core.variants import Variant
from sim.games.summoner_wars import knobs, scenario
from sim.games.summoner_wars.catalog import CardFacts, Catalog, built_in
from sim.games.summoner_wars.engine.dealing import deal
from sim.games.summoner_wars.engine.machine import step
from sim.games.summoner_wars.engine.state import Outcome


class Solo(GameType):
    name = "solo"
    title = "Summoner Wars solo"
    version = 1
    outcomes = tuple(outcome.name.lower() for outcome in Outcome if outcome)
    presets = knobs.PRESETS
    deal = staticmethod(deal)
    step = staticmethod(step)

    def card_pool(self, card_files: Sequence[Path]) -> Catalog:
        return built_in()

    def knobs(self, pool: Catalog | None = None) -> Names[Knob]:
        return knobs.all_knobs(pool or built_in())

    def factions(self, pool: Catalog | None = None) -> Names[Row]:
        rows = {
            faction.name: {"name": faction.name, **faction.deck.model_dump()}
            for faction in (pool or built_in()).factions.values()
            if faction.deck
        }
        return Names("faction", rows)

    def cards(self, pool: Catalog | None = None) -> list[Row]:
        return [_card_row(card) for card in (pool or built_in()).all_cards()]

    def set_up(self, variant: Variant, faction: str) -> Setup:
        facts = self.factions(variant.cards).find(faction)
        table = scenario.starting_table(variant, faction)
        return Setup(
            game=self,
            variant=variant,
            faction=facts["name"],
            deck="retail",
            deck_basis=facts["commons_basis"],
            record=table.game,
            cards=table.cards,
            warnings=tuple(scenario.lost_abilities(table, variant.cards)),
        )

    # These two import the compiler, which listing cards or knobs must not.
    def narrate(
        self, setup: Setup, seed: int, index: int, choose: Callable[[Any], int]
    ) -> Iterator[str]:
        from sim.games.summoner_wars.text.replay import replay

        return replay(scenario.starting_table(setup.variant, setup.faction), seed, index, choose)

    def resolve(self, position: Path, variant: Variant, seed: int) -> Resolution:
        from sim.games.summoner_wars.text.resolve import resolve

        return resolve(position, variant, seed)


def _card_row(card: CardFacts) -> Row:
    row: Row = {"name": card.name, "faction": card.faction, "class": card.rank}
    if card.is_unit:
        row |= card.model_dump(include={"attack", "life", "cost", "range", "ability", "confirmed"})
    elif card.wall:
        row["life"] = card.life
    return row | card.model_dump(include={"effect", "ruling", "basis"})


SOLO = Solo()
