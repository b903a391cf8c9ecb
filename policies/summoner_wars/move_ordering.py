"""Picks the moves that deserve a full evaluation.

For one unit at a time, it maps the priority of each square that the unit can reach. That builds on
the evaluation of the position as it stands, which must come just before.
"""

from policies.summoner_wars.duel.move_ordering import map_duel_priority
from policies.summoner_wars.odds import tilt
from policies.summoner_wars.score import NEVER
from policies.summoner_wars.solo.move_ordering import map_priority, map_pushes
from policies.summoner_wars.state import Candidates, PolicyState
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
def order_moves(game: Game, state: PolicyState, breadth: int) -> None:
    state.move_order.moves.length = 0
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
            _list_unit(game, state, breadth, first, index + 1, squares)
            first = index + 1
            squares = 0
    state.traces_cues = False


@kernel
def _list_unit(
    game: Game, state: PolicyState, breadth: int, first: int, end: int, squares: Squares
) -> None:
    move_order = state.move_order
    card = card_of(game.actions[first])
    origin = game.pieces[card].square
    if not contains(state.scratch.friends | state.scratch.foes, origin):
        return  # it is about to die
    if state.in_duel:
        map_duel_priority(game.rules, state, card, squares | bit(origin))
    elif game.pieces[card].side == HORDE:
        map_pushes(state, card, squares | bit(origin))
    else:
        map_priority(game.rules, state, card, squares | bit(origin))
    staying = move_order.standing[origin] + move_order.attacking[origin]
    others = game.units[state.side] | bit(origin)
    crowding = 0.0 if state.in_duel else _CROWDING
    own = move_order.own_moves
    own.length = 0
    floor = move_order.moves.scores[breadth - 1] if move_order.moves.length == breadth else NEVER
    for index in range(first, end):
        square = square_of(game.actions[index])
        if not contains(others, square) and not argument_of(game.actions[index]) >> 8:
            priority = move_order.standing[square] + move_order.attacking[square] - staying
            priority += tilt(state, square)
            if priority > floor:
                insert(own, breadth, index, priority)
    for place in range(own.length):
        insert(move_order.moves, breadth, own.indices[place], own.scores[place] - crowding * place)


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
