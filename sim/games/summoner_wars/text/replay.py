"""One whole game as text."""

from collections.abc import Callable, Iterator

from sim.core.jit import compiled
from sim.games.summoner_wars.engine.dealing import deal
from sim.games.summoner_wars.engine.state import Game, Phase
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.drawing import LEGEND, describe_piles, draw_board
from sim.games.summoner_wars.text.narration import Narrator


def replay(table: Table, seed: int, index: int, choose: Callable[[Game], int]) -> Iterator[str]:
    game = table.game
    compiled(deal)(game, seed, index)
    narrator = Narrator(table)
    yield from (LEGEND, "")
    while not game.outcome:
        if game.phase == Phase.BETWEEN_TURNS:
            yield from ("", f"Turn {game.turn + 1}", *draw_board(table), *describe_piles(table))
        narrator.play(choose(game))
        yield from narrator.take_lines()
    yield from ("", *draw_board(table), *describe_piles(table), "", narrator.ending())
