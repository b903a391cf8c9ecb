"""The solo scenario, as the rest of Talus sees it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sim.core.contract import GameType, Resolution, Row, Setup
from sim.core.knobs import Knob
from sim.core.names import Names
from sim.core.variants import Variant
from sim.games.summoner_wars import catalog, knobs, scenario
from sim.games.summoner_wars.catalog import CardFacts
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

    def knobs(self) -> Names[Knob]:
        return knobs.all_knobs()

    def factions(self) -> Names[Row]:
        rows = {
            faction.name: {"name": faction.name, **faction.deck.model_dump()}
            for faction in catalog.factions().values()
            if faction.deck
        }
        return Names("faction", rows)

    def cards(self) -> list[Row]:
        return [_card_row(card) for card in catalog.all_cards()]

    def set_up(self, variant: Variant, faction: str) -> Setup:
        facts = self.factions().find(faction)
        table = scenario.starting_table(variant, faction)
        return Setup(
            game=self,
            variant=variant,
            faction=facts["name"],
            deck="retail",
            deck_basis=facts["commons_basis"],
            record=table.game,
            card_names={slot: card.full_name for slot, card in table.cards.items()},
            warnings=tuple(scenario.lost_abilities(table)),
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
