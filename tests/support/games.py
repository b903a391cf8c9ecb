"""Whole solo games of Summoner Wars."""

from playing import Playing

from sim.ai.players import find_player
from sim.batch.game_loop import Match
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.engine.state import Phase
from sim.games.summoner_wars.text.board_text import cards_in

FACTIONS = list(SOLO.factions())


def match(faction="Shadow Elves", policy="random", knobs=None, rules=None):
    setup = SOLO.set_up(SOLO.variant(rules, knobs), faction)
    return Match(setup, find_player(policy, setup))


def card_names(setup):
    return {slot: card.full_name for slot, card in setup.cards.items()}


class Table(Playing):
    def __init__(self, *args, index=0, **kwargs):
        super().__init__(match(*args, **kwargs), index)

    def play_until(self, turn, phase=Phase.BETWEEN_TURNS):
        while (self.game.turn, self.game.phase) != (turn, phase):
            assert not self.game.outcome
            self.step()

    def play_out(self):
        while not self.game.outcome:
            self.step()

    def names(self, pile):
        names = card_names(self.match.setup)
        return [names[card].rpartition("/")[2] for card in cards_in(self.game, pile)]
