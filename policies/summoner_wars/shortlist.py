"""Picks the moves that deserve a full evaluation.

For one unit at a time, it maps the promise of each square that the unit can reach. That builds on
the evaluation of the position as it stands, which must come just before.
"""

from policies.summoner_wars.duel.promises import map_duel_promise
from policies.summoner_wars.mind import Candidates, Mind
from policies.summoner_wars.odds import tilt
from policies.summoner_wars.scoring import NEVER
from policies.summoner_wars.solo.promises import map_promise, map_pushes
from sim.games.summoner_wars.board import (
    Squares,
    bit,
    contains,
)
from sim.games.summoner_wars.engine.actions import Kind, argument_of, card_of, kind_of, square_of
from sim.games.summoner_wars.engine.state import HORDE, Game
from sim.kernel.kernels import kernel

# Taken off a move for each better one of the same unit, since their errors go together.
_CROWDING = 0.6


@kernel
def shortlist_moves(game: Game, mind: Mind, breadth: int) -> None:
    mind.shortlist.moves.length = 0
    first = 0
    squares = 0
    for index in range(game.action_count):
        action = game.actions[index]
        if kind_of(action) != Kind.MOVE:
            first = index + 1
            continue
        squares |= bit(square_of(action))
        # The kind and the card are an action's two lowest bytes.
        if index + 1 == game.action_count or (game.actions[index + 1] ^ action) & 0xFFFF:
            _list_unit(game, mind, breadth, first, index + 1, squares)
            first = index + 1
            squares = 0
    mind.traces_cues = False


@kernel
def _list_unit(
    game: Game, mind: Mind, breadth: int, first: int, end: int, squares: Squares
) -> None:
    shortlist = mind.shortlist
    card = card_of(game.actions[first])
    origin = game.pieces[card].square
    if not contains(mind.sketch.friends | mind.sketch.foes, origin):
        return  # it is about to die
    if mind.in_duel:
        map_duel_promise(game.rules, mind, card, squares | bit(origin))
    elif game.pieces[card].side == HORDE:
        map_pushes(mind, card, squares | bit(origin))
    else:
        map_promise(game.rules, mind, card, squares | bit(origin))
    staying = shortlist.standing[origin] + shortlist.attacking[origin]
    others = game.units[mind.side] | bit(origin)
    crowding = 0.0 if mind.in_duel else _CROWDING
    own = shortlist.own_moves
    own.length = 0
    floor = shortlist.moves.scores[breadth - 1] if shortlist.moves.length == breadth else NEVER
    for index in range(first, end):
        square = square_of(game.actions[index])
        if not contains(others, square) and not argument_of(game.actions[index]) >> 8:
            promise = shortlist.standing[square] + shortlist.attacking[square] - staying
            promise += tilt(mind, square)
            if promise > floor:
                insert(own, breadth, index, promise)
    for place in range(own.length):
        insert(shortlist.moves, breadth, own.indices[place], own.scores[place] - crowding * place)


@kernel
def insert(candidates: Candidates, most: int, index: int, score: float) -> None:
    """After those that are as good. The worst drops out once there are too many."""
    place = candidates.length
    for _ in range(candidates.length):
        if candidates.scores[place - 1] >= score:
            break
        candidates.scores[place] = candidates.scores[place - 1]
        candidates.indices[place] = candidates.indices[place - 1]
        place -= 1
    candidates.scores[place] = score
    candidates.indices[place] = index
    candidates.length = min(candidates.length + 1, most)
