"""An action is (kind, card, square, argument), packed into one integer."""

from enum import auto

from sim.games.summoner_wars.board import SQUARE_SLOTS, SQUARES, Square, Squares
from sim.games.summoner_wars.engine.state import Card, Game
from sim.kernel.kernels import Codes, kernel
from sim.kernel.primitives import count_bits, lowest_bit

Action = int
PASS = 0
_FIELD = 0xFF
_AT_ONCE = 4
_LAST_SQUARE = 1 << max(SQUARES.values())


class Kind(Codes):
    PASS = auto()
    START = auto()
    SUMMON = auto()
    BUILD_WALL = auto()
    USE = auto()  # an ability or an event; the argument is its mechanism
    MOVE = auto()  # the argument is the number of steps, then the cards' squares that it crosses
    ATTACK = auto()  # with argument 1, on the Vine Wall beneath the unit there
    BUILD_MAGIC = auto()
    CHOOSE = auto()  # a card, a square for a card, or a number
    MULLIGAN = auto()


@kernel
def make_action(kind: int, card: Card, square: Square, argument: int) -> Action:
    return kind | card << 8 | square << 16 | argument << 24


@kernel
def kind_of(action: Action) -> int:
    return action & _FIELD


@kernel
def card_of(action: Action) -> Card:
    return action >> 8 & _FIELD


@kernel
def square_of(action: Action) -> Square:
    return action >> 16 & _FIELD


@kernel
def argument_of(action: Action) -> int:
    return action >> 24


@kernel
def number_of(action: Action) -> int:
    """The first part of an argument: a mechanism, or a number of steps."""
    return action >> 24 & _FIELD


@kernel
def offer(game: Game, action: Action) -> None:
    game.actions[game.action_count] = action
    game.action_count += 1


@kernel
def offer_squares(game: Game, kind: int, card: Card, squares: Squares, argument: int) -> None:
    """Writes four at a time, spare ones too, since a loop of varying length is mispredicted."""
    blank = make_action(kind, card, 0, argument)
    count = game.action_count
    game.action_count += count_bits(squares)
    for _ in range(SQUARE_SLOTS // _AT_ONCE):
        for place in range(count, count + _AT_ONCE):
            game.actions[place] = blank | lowest_bit(squares | _LAST_SQUARE) << 16
            squares &= squares - 1
        count += _AT_ONCE
        if not squares:
            return
