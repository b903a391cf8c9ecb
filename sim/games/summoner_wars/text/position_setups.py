"""A position file as the start of many games."""

from collections.abc import Callable
from pathlib import Path

from sim.base.errors import located
from sim.base.variants import Variant
from sim.contract.game import GameType
from sim.contract.positions import Position
from sim.games.summoner_wars.engine.state import HORDE, Phase
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.narration import Narrator
from sim.games.summoner_wars.text.notation import Phrase
from sim.games.summoner_wars.text.position import read_position
from sim.games.summoner_wars.text.written_actions import Follower
from sim.kernel.structs import clone


def plan_of(table: Table, written: list[Phrase], is_over: Callable[[], bool]) -> tuple[int, ...]:
    """The written actions, without the passes between them. It plays them on the table."""
    narrator, follower, plan = Narrator(table), Follower(table, written), []
    while (before := follower.pending) and not table.game.outcome:
        action, phrase = follower.next_action()
        plan += [action] * (before != follower.pending)
        narrator.play(action, phrase)
        if is_over():
            break
    follower.finish()
    return tuple(plan)


def position_setup(solo: GameType, path: Path, variant: Variant, seed: int) -> Position:
    position = read_position(path, variant, seed)
    table, game = position.table, position.table.game
    start, turn = clone(game), game.turn + 1
    end = turn, HORDE, Phase.BETWEEN_TURNS
    with located(path):
        plan = plan_of(table, position.actions, lambda: (game.turn, game.active, game.phase) == end)
    deck = solo.as_deck(position.faction, variant)
    return Position(solo, variant, deck, start, table.cards, plan=plan, turn=turn)
