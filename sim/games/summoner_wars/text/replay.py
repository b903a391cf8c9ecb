"""One whole game as text."""

from collections.abc import Callable, Iterator

from sim.games.summoner_wars.engine.deal import deal
from sim.games.summoner_wars.engine.state import Game, Phase, Pile, enemy_of, is_duel
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.board_text import describe_piles, draw_board, legend
from sim.games.summoner_wars.text.narration import Narrator
from sim.kernel.jit import compiled


def replay(table: Table, seed: int, index: int, choose: Callable[[Game], int]) -> Iterator[str]:
    game = table.game
    compiled(deal)(game, seed, index)
    narrator = Narrator(table)
    yield from (legend(table), "")
    if is_duel(game) and game.size[Pile.HAND]:
        yield from ("Set-up", *draw_board(table))
    while not game.outcome:
        if game.phase == Phase.BETWEEN_TURNS:
            yield from ("", _next_turn(table), *draw_board(table), *describe_piles(table))
        narrator.play(choose(game))
        yield from narrator.take_lines()
    yield from ("", *draw_board(table), *describe_piles(table), "", narrator.ending())


def _next_turn(table: Table) -> str:
    game = table.game
    if not is_duel(game):
        return f"Turn {game.turn + 1}"
    side = enemy_of(game.active)
    return f"Turn {game.turn + (side == game.rules.first_side)}, {table.side_name(side)}"
