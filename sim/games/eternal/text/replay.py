"""Plays a game one action at a time, and tells it."""

from collections.abc import Callable, Iterator

from sim.games.eternal.engine.actions import Action
from sim.games.eternal.engine.deal import deal
from sim.games.eternal.engine.machine import step
from sim.games.eternal.engine.state import Game
from sim.games.eternal.table import Table, stand_in_share
from sim.games.eternal.text.narration import describe_table, ending, take_lines
from sim.kernel.jit import compiled


def take(table: Table, action: Action) -> list[str]:
    """What happens up to the next decision, with the table whenever your turn has begun."""
    game = table.game
    turn, game.keeps_journal = game.turn, True
    compiled(step)(game, action)
    is_new_turn = game.turn > turn and not game.outcome
    return [*take_lines(table), *(describe_table(table) if is_new_turn else ())]


def replay(table: Table, seed: int, index: int, choose: Callable[[Game], int]) -> Iterator[str]:
    compiled(deal)(table.game, seed, index)
    if share := stand_in_share(table):
        yield f"{share:.1%} of the cards are stand-ins of our own making, not the printed ones."
    yield ""
    while not table.game.outcome:
        yield from take(table, choose(table.game))
    yield from ("", ending(table))
