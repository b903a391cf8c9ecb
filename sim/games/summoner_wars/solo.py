"""The solo scenario, as the rest of Talus sees it."""

from pathlib import Path

from sim.base.variants import Variant
from sim.contract.capabilities import HasPositions, Resolution
from sim.contract.game import Deck, Setup
from sim.games.summoner_wars import knobs, scenario
from sim.games.summoner_wars.base import SummonerWars
from sim.games.summoner_wars.board import COLUMN_NAMES, SQUARES
from sim.games.summoner_wars.catalog import HORDE_FACTION
from sim.games.summoner_wars.engine.state import HORDE, Outcome
from sim.games.summoner_wars.metrics import SOLO_CIRCUMSTANCES, SOLO_METRICS, measure_solo

_LOSSES = {
    "breach": "a horde unit reached the bottom row",
    "summoner_destroyed": "the summoner was destroyed",
    "top_row_full": "the top row had no room for a new unit",
}


class Solo(SummonerWars, HasPositions):
    name = "solo"
    title = "Summoner Wars solo"
    outcomes = tuple(outcome.name.lower() for outcome in Outcome if outcome)
    presets = knobs.SOLO_PRESETS
    metrics = SOLO_METRICS
    outcome_meanings = _LOSSES
    circumstances = SOLO_CIRCUMSTANCES
    knobs_of = staticmethod(knobs.solo_knobs)
    measure = staticmethod(measure_solo)
    automaton = "horde"

    def set_up(
        self, variant: Variant, deck: Deck | str, opponent: Deck | str | None = None
    ) -> Setup:
        deck = self.as_deck(deck, variant)
        table = scenario.starting_table(variant, deck)
        return Setup(
            game=self,
            variant=variant,
            deck=deck,
            record=table.game,
            cards=table.cards,
            warnings=(*scenario.lost_abilities(table), *scenario.idle_cards(table)),
        )

    def automaton_cards(self, variant: Variant) -> list[str]:
        return [card.name_in(HORDE_FACTION) for card, _ in scenario.dealt_horde(variant)]

    def circumstance_words(self, setup: Setup, name: str) -> dict[int, str]:
        if name == "breach_square":
            return {SQUARES[f"{column}1"]: f"{column}1" for column in COLUMN_NAMES}
        printed = setup.record.printed
        return {
            slot: card.name_in(HORDE_FACTION) if printed[slot].owner == HORDE else "a captured unit"
            for slot, card in setup.cards.items()
        }

    def resolve(self, position: Path, variant: Variant, seed: int) -> Resolution:
        from sim.games.summoner_wars.text.resolve import resolve

        return resolve(position, variant, seed)


SOLO = Solo()
