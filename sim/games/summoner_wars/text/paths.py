"""Between a move's path, square by square, and the legs that the engine takes."""

from itertools import pairwise
from typing import NamedTuple

from sim.base.errors import InputError
from sim.games.summoner_wars.abilities.destinations import barred_ends
from sim.games.summoner_wars.board import SQUARE_NAMES, Square, bit, contains, line_to
from sim.games.summoner_wars.engine import routes
from sim.games.summoner_wars.engine.actions import (
    Action,
    Kind,
    argument_of,
    card_of,
    make_action,
    number_of,
    square_of,
)
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.state import Card, Game, Operation
from sim.kernel.primitives import each_bit

Path = tuple[Square, ...]


class _Way(NamedTuple):
    path: Path
    crossed: Path = ()
    has_ended: bool = False

    def leg(self, card: Card) -> Action:
        crossed = sum(routes.with_crossed(0, n, square) for n, square in enumerate(self.crossed))
        return make_action(Kind.MOVE, card, self.path[-1], len(self.path) - 1 | crossed << 8)


def _chart(game: Game, card: Card) -> bool:
    """Plan the move that the game now offers this unit. Returns whether it is the phase's."""
    frame = top_frame(game)
    if frame.operation == Operation.MOVE:
        routes.plan_rest(game, frame)
    elif frame.operation == Operation.SCRIPT:
        step = game.rules.steps[frame.cursor]
        routes.plan_granted_move(game, card, step, barred_ends(game, frame, step, card))
    else:
        routes.plan_phase_move(game, card)
    side = game.pieces[card].side
    in_phase = frame.in_phase or frame.operation == Operation.TURN
    routes.chart(
        game, card, routes.held_squares(game, side), routes.watchers_of(game, side), in_phase
    )
    return in_phase


def _extended(
    game: Game, way: _Way, square: Square, is_last: bool, is_straight: bool
) -> _Way | None:
    route = game.route
    path = (*way.path, square)
    is_return = square == path[0]
    if contains(route.free, square) or is_return:
        is_vine_again = is_return and game.pieces[game.board[square]].ground != 0
        return _Way(
            path, way.crossed, bool(way.crossed) or contains(route.stops, square) or is_vine_again
        )
    if is_last:
        return _Way(path, way.crossed, True) if contains(route.gateways, square) else None
    if not contains(route.through | (route.leaps if is_straight else 0), square):
        return None
    is_marked = bool(way.crossed) or contains(route.marked, square)
    crossed = (*way.crossed, square) if is_marked else ()
    return _Way(path, crossed) if len(crossed) <= routes.MOST_CROSSED else None


def _is_straight(game: Game, path: Path) -> bool:
    steps = len(path) - 1
    is_line = routes.onward(path[0], path[-1], steps) != 0
    return is_line and steps <= game.route.straight and contains(game.route.heading, path[-1])


def first_leg(game: Game, card: Card, path: Path) -> tuple[Action, int]:
    """The action that takes a written path as far as its first leg goes, and its steps."""
    in_phase = _chart(game, card)
    route = game.route
    steps = len(path) - 1
    is_straight = _is_straight(game, path)
    if steps > max(route.steps, 0) and not is_straight:
        limits = [str(route.steps)] if route.steps > 0 or route.straight <= 0 else []
        limits += [f"{route.straight} in a straight line"] if route.straight > route.steps else []
        raise InputError(f"it is {steps} steps long. This move has {', or '.join(limits)}.")
    way = _Way(path[:1])
    for here, there in pairwise(path):
        if not contains(routes.neighbours(route, bit(here)), there):
            gap = f"{SQUARE_NAMES[there]} is not adjacent to {SQUARE_NAMES[here]}"
            raise InputError(f"{gap}. List every square of the path.")
        longer = _extended(game, way, there, len(way.path) == steps, is_straight)
        if longer is None:
            what = "is blocked" if contains(game.rules.blocked, there) else "holds a card"
            raise InputError(f"{SQUARE_NAMES[there]} {what}. Go round it.")
        way = longer
        if way.has_ended:
            break
    if steps and not routes.may_end(game, card, way.path[-1], len(way.path) - 1, in_phase):
        raise InputError(f"an ability does not let it end on {SQUARE_NAMES[way.path[-1]]}.")
    return way.leg(card), len(way.path) - 1


def path_of(game: Game, action: Action) -> Path:
    """A way that a listed leg can go."""
    card, end, steps = card_of(action), square_of(action), number_of(action)
    start = game.pieces[card].square
    if argument_of(action) == 0:
        return (start,)
    _chart(game, card)
    line = (start, *sorted(each_bit(line_to(start, end)), reverse=end < start))
    is_straight = len(line) == steps + 1 and _is_straight(game, line)
    ways = [_Way((start,))]
    for count in range(1, steps + 1):
        longer = (
            _extended(
                game,
                way,
                square,
                count == steps,
                is_straight and line[: count + 1] == (*way.path, square),
            )
            for way in ways
            if not way.has_ended
            for square in each_bit(routes.neighbours(game.route, bit(way.path[-1])))
        )
        distinct: dict[tuple[Square, Path, bool], _Way] = {}
        for way in filter(None, longer):
            distinct.setdefault((way.path[-1], way.crossed, way.path == line[: count + 1]), way)
        ways = list(distinct.values())
    return min((way.path for way in ways if way.leg(card) == action), key=lambda path: path != line)
