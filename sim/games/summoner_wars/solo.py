"""The solo scenario, as the rest of Talus sees it."""

from pathlib import Path

from sim.base.variants import Variant
from sim.contract.capabilities import HasDifficulty, PlaysPositions, Resolution
from sim.contract.game import Deck, Setup
from sim.contract.positions import Position
from sim.games.summoner_wars import hordes, knobs, scenario
from sim.games.summoner_wars.base import SummonerWars
from sim.games.summoner_wars.board import SQUARE_NAMES
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Outcome
from sim.games.summoner_wars.handicaps import HANDICAPS
from sim.games.summoner_wars.metrics import SOLO_CIRCUMSTANCES, SOLO_METRICS, measure_solo
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.goals import scenario_lines
from sim.kernel.primitives import each_bit

_LOSSES = {
    "breach": "a horde unit reached the bottom row",
    "summoner_destroyed": "the summoner was destroyed",
    "top_row_full": "the top row had no room for a new unit",
}


class Solo(SummonerWars, HasDifficulty, PlaysPositions):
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
    handicaps = HANDICAPS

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
            warnings=(*hordes.lost_abilities(table), *hordes.idle_cards(table)),
        )

    def scenario_of(self, setup: Setup) -> list[str]:
        return list(scenario_lines(Table(setup.record, setup.cards), with_pieces=True))

    def automaton_cards(self, variant: Variant) -> list[str]:
        home = hordes.horde_name(variant)
        return [card.name_in(home) for card, _ in hordes.dealt_horde(variant)]

    def circumstance_words(self, setup: Setup, name: str) -> dict[int, str]:
        if name == "breach_square":
            return {at: SQUARE_NAMES[at] for at in each_bit(setup.record.rules.back_rows[PLAYER])}
        printed, home = setup.record.printed, hordes.horde_name(setup.variant)
        return {
            slot: card.name_in(home) if printed[slot].owner == HORDE else "a captured unit"
            for slot, card in setup.cards.items()
        }

    def resolve(self, position: Path, variant: Variant, seed: int) -> Resolution:
        from sim.games.summoner_wars.text.resolve import resolve

        return resolve(position, variant, seed)

    def set_up_position(self, position: Path, variant: Variant, seed: int) -> Position:
        from sim.games.summoner_wars.text.position_setups import position_setup

        return position_setup(self, position, variant, seed)


SOLO = Solo()
