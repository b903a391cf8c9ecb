"""Plays a position's actions and the horde's answer."""

from pathlib import Path

from sim.base.errors import located
from sim.base.variants import Variant
from sim.contract.capabilities import Resolution
from sim.contract.game import Row
from sim.games.summoner_wars.board import SQUARE_NAMES
from sim.games.summoner_wars.engine.state import HORDE, Card, Outcome, Phase, Pile
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.text.board_text import (
    cards_in,
    cards_on_board,
    cards_with,
    counters_on,
    draw_board,
    legend,
)
from sim.games.summoner_wars.text.goals import scenario_lines
from sim.games.summoner_wars.text.narration import Narrator
from sim.games.summoner_wars.text.position import PILES, RARE_PILES, Position, read_position
from sim.games.summoner_wars.text.written_actions import Follower


def resolve(path: Path, variant: Variant, seed: int) -> Resolution:
    position = read_position(path, variant, seed)
    with located(path):
        return play_out(position)


def play_out(position: Position, turns: int = 1) -> Resolution:
    table, game = position.table, position.table.game
    lines = [legend(table), *scenario_lines(table), "", *draw_board(table), ""]
    narrator = Narrator(table)
    follower = Follower(table, position.actions)
    end = game.turn + turns, HORDE, Phase.BETWEEN_TURNS
    while not game.outcome and (game.turn, game.active, game.phase) != end:
        narrator.play(*follower.next_action())
    follower.finish()
    return Resolution(_summary(table), [*lines, *narrator.last_lines()])


def _summary(table: Table) -> Row:
    game = table.game
    piles = PILES | {key: pile for key, pile in RARE_PILES.items() if game.size[pile]}
    return {
        "outcome": Outcome(game.outcome).name.lower() if game.outcome else None,
        "board": [_entry(table, card) for card in cards_on_board(game)],
        **{key: list(map(table.name_of, cards_in(game, pile))) for key, pile in piles.items()},
    }


def _entry(table: Table, card: Card) -> Row:
    piece = table.game.pieces[card]
    entry: Row = {
        "square": SQUARE_NAMES[piece.square],
        "card": table.name_of(card),
        "side": "horde" if piece.side == HORDE else "player",
        "wounds": piece.wounds,
    }
    for key, pile in (("under", Pile.BENEATH), ("attached", Pile.ATTACHED)):
        if cards := cards_with(table.game, card, pile):
            entry[key] = list(map(table.name_of, cards))
    if counters := counters_on(table, card):
        entry["counters"] = counters
    if piece.extra_life:
        entry["life"] = table.game.printed[card].life + piece.extra_life
    return entry
