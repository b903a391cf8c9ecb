"""Whole games of any kind, compiled, one action at a time."""

from sim.ai.players import Rival, find_player
from sim.batch.game_loop import Match
from sim.kernel.jit import compiled
from sim.kernel.structs import clone


def pairing(game, variant, first, second, policy, other=None, **options):
    own, theirs = game.set_up(variant, first, second), game.set_up(variant, second, first)
    rival = Rival(find_player(other or policy, theirs), theirs.other_side())
    return Match(own, find_player(policy, own), rival, **options)


class Playing:
    """The first seating of a match."""

    def __init__(self, match, index=0):
        self.match, self.setup, self.type = match, match.setup, match.setup.game
        self.game = clone(self.setup.record)
        self.choose = match.chooser()
        self.deal(index)

    def deal(self, index):
        compiled(self.type.deal)(self.game, 0, index)

    def step(self, action=None):
        action = self.choose(self.game) if action is None else action
        compiled(self.type.step)(self.game, action)

    def actions(self):
        return self.game.actions[: self.game.action_count]
