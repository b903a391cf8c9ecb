"""A position file as the start of many games."""

from pathlib import Path

from sim.base.errors import located
from sim.base.variants import Variant
from sim.contract.game import GameType
from sim.contract.positions import Position
from sim.games.summoner_wars.engine.state import HORDE, Phase
from sim.games.summoner_wars.text.narration import Narrator
from sim.games.summoner_wars.text.position import read_position
from sim.games.summoner_wars.text.written_actions import Follower
from sim.kernel.structs import clone


def position_setup(solo: GameType, path: Path, variant: Variant, seed: int) -> Position:
    position = read_position(path, variant, seed)
    table, game = position.table, position.table.game
    start, plan, turn = clone(game), [], game.turn + 1
    narrator, follower = Narrator(table), Follower(table, position.actions)
    end = turn, HORDE, Phase.BETWEEN_TURNS
    with located(path):
        while follower.pending and not game.outcome and (game.turn, game.active, game.phase) != end:
            before = follower.pending
            action, phrase = follower.next_action()
            plan += [action] * (before != follower.pending)
            narrator.play(action, phrase)
        follower.finish()
    deck = solo.as_deck(position.faction, variant)
    return Position(solo, variant, deck, start, table.cards, plan=tuple(plan), turn=turn)
