"""The duel, as the rest of Talus sees it."""

from sim.base.variants import Variant
from sim.contract.game import Deck, Setup
from sim.contract.pairings import Pairing
from sim.games.summoner_wars import knobs
from sim.games.summoner_wars.base import SummonerWars
from sim.games.summoner_wars.metrics import DUEL_METRICS, measure_duel
from sim.games.summoner_wars.setups import duel_table


class Duel(SummonerWars):
    name = "duel"
    title = "Summoner Wars duel"
    seats = 2
    outcomes = ("win", "loss", "turn_limit")
    presets = knobs.DUEL_PRESETS
    metrics = DUEL_METRICS
    knobs_of = staticmethod(knobs.duel_knobs)
    measure = staticmethod(measure_duel)

    def set_up(
        self, variant: Variant, deck: Deck | str, opponent: Deck | str | None = None
    ) -> Setup:
        first, second = (self.as_deck(each, variant) for each in (deck, opponent or deck))
        table = duel_table(variant, first, second)
        return Pairing(self, variant, first, table.game, table.cards, opponent=second)


DUEL = Duel()
