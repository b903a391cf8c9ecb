"""A position file as the start of many games."""

from pathlib import Path

from sim.base.errors import located
from sim.base.variants import Variant
from sim.contract.game import GameType, Setup
from sim.games.summoner_wars.engine.state import HORDE, Phase
from sim.games.summoner_wars.text.narration import Narrator
from sim.games.summoner_wars.text.position import read_position
from sim.games.summoner_wars.text.written_actions import Follower


def position_setup(solo: GameType, path: Path, variant: Variant, seed: int) -> Setup:
    position = read_position(path, variant, seed)
    table, game = position.table, position.table.game
    narrator, follower = Narrator(table), Follower(table, position.actions)
    end = game.turn + 1, HORDE, Phase.BETWEEN_TURNS
    with located(path):
        while (
            not game.outcome and follower.has_more and (game.turn, game.active, game.phase) != end
        ):
            narrator.play(*follower.next_action())
        follower.finish()
    game.keeps_journal = False
    return Setup(solo, variant, solo.as_deck(position.faction, variant), game, table.cards)
