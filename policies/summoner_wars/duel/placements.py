"""Picks the few squares on which it is worth trying to put a card."""

from policies.summoner_wars.odds import tilt
from policies.summoner_wars.state import PolicyState
from sim.games.summoner_wars.abilities.vocabulary import Rank
from sim.games.summoner_wars.board import (
    BOARD,
    RAYS,
    Direction,
    Square,
    Squares,
    adjacent,
    bit,
    contains,
    distance,
    surrounding,
    within,
)
from sim.games.summoner_wars.engine.actions import Kind, argument_of, card_of, kind_of, square_of
from sim.games.summoner_wars.engine.places import empty_squares, is_on_board
from sim.games.summoner_wars.engine.state import BOTTOM, Card, Game, enemy_of
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits, each_bit

_KIND_AND_CARD = 0xFFFF  # an action's two lowest bytes
_ALARM = 4  # spaces from the summoner, within which a foe calls for a guard


@kernel
def places_to_try(
    game: Game, state: PolicyState, index: int, known: Squares, is_thorough: bool
) -> Squares:
    """For the run of actions with one kind and card that holds this one; `known` is the last's."""
    action = game.actions[index]
    if index and not (game.actions[index - 1] ^ action) & _KIND_AND_CARD:
        return known
    if kind_of(action) not in (Kind.SUMMON, Kind.BUILD_WALL, Kind.CHOOSE):
        return BOARD
    if kind_of(action) == Kind.CHOOSE and argument_of(action) and square_of(action):
        return BOARD  # a force has few ways to go
    squares = 0
    for later in range(index, game.action_count):
        if (game.actions[later] ^ action) & _KIND_AND_CARD:
            break
        squares |= bit(square_of(game.actions[later])) & BOARD
    card = card_of(action)
    if kind_of(action) == Kind.SUMMON:
        # Never back onto the unit that it has just left: two mutations could take turns for ever.
        squares &= ~(bit(game.pieces[card].vacated) & game.units[state.side])
    if count_bits(squares) < 2 or (squares & game.occupied and is_on_board(game, card)):
        return squares  # few, or partners for a swap
    return _best_places(game, state, card, squares, is_thorough)


@kernel
def _best_places(
    game: Game, state: PolicyState, card: Card, squares: Squares, is_thorough: bool
) -> Squares:
    """The most promising and, for a unit while the summoner is pressed, the nearest to him."""
    home = game.pieces[game.rules.summoners[state.side]].square
    best = safest = 0
    most = closest = 0.0
    for square in each_bit(squares):
        priority = _priority(game, state, card, square, home) + tilt(state, square)
        if not best or priority > most:
            best, most = bit(square), priority
        shelter = 0.01 * priority - distance(square, home)
        if not safest or shelter > closest:
            safest, closest = bit(square), shelter
    is_pressed = game.units[enemy_of(state.side)] & within(home, _ALARM) != 0
    return best | safest if is_thorough and (is_pressed or is_on_board(game, card)) else best


@kernel
def _priority(game: Game, state: PolicyState, card: Card, square: Square, home: Square) -> float:
    outlook, scales = state.outlook, state.scales
    printed = game.printed[card]
    around = adjacent(bit(square))
    priority = state.opinions[card].by_square[square]
    if printed.rank == Rank.WALL and not printed.is_vine:
        ahead = RAYS[home][Direction.UP if state.side == BOTTOM else Direction.DOWN]
        priority += scales.wall_room * count_bits(around & empty_squares(game))
        priority += scales.wall_shield * contains(ahead & within(home, 2), square)
        priority += scales.wall_apart * (not surrounding(bit(square)) & game.walls[state.side])
        return priority - scales.wall_threatened * max(outlook.near_foes[square], 0.0)
    if is_on_board(game, card) and game.pieces[card].side != state.side:
        return count_bits(around & game.units[state.side]) + 0.2 * distance(square, home)
    pull = outlook.near_foes[square] + 0.5 * outlook.near_summoner[square]
    return priority + (abs(outlook.advance) + scales.engage) * pull
