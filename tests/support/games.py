"""Drives whole games one action at a time."""

from sim.batch.chunks import Match
from sim.core.jit import compiled
from sim.core.players import find_player
from sim.core.structs import clone
from sim.games.summoner_wars import SOLO
from sim.games.summoner_wars.engine.state import Phase
from sim.games.summoner_wars.text.drawing import cards_in

FACTIONS = list(SOLO.factions())


def match(faction="Shadow Elves", policy="random", knobs=None, rules=None):
    setup = SOLO.set_up(SOLO.variant(rules, knobs), faction)
    return Match(setup, find_player(policy, setup))


def card_names(setup):
    return {slot: card.full_name for slot, card in setup.cards.items()}


class Table:
    def __init__(self, *args, seed=0, index=0, **kwargs):
        self.match = match(*args, **kwargs)
        self.game = clone(self.match.setup.record)
        self.choose = self.match.chooser()
        self.deal(seed, index)

    def deal(self, seed, index):
        compiled(SOLO.deal)(self.game, seed, index)

    def step(self, action=None):
        compiled(SOLO.step)(self.game, self.choose(self.game) if action is None else action)

    def actions(self):
        return self.game.actions[: self.game.action_count]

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
