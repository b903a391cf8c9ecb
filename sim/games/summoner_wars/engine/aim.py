"""Whom a horde unit prefers among the cards that it could choose (S15, S18)."""

from sim.games.summoner_wars.board import (
    COLUMNS,
    FIRST_ROWS,
    LONGEST_LINE,
    NO_SQUARE,
    RAYS,
    Direction,
    Square,
    Squares,
    bit,
    column_of,
    contains,
    row_of,
    sight,
)
from sim.games.summoner_wars.engine.places import life_left
from sim.games.summoner_wars.engine.seats import as_seen, on_board
from sim.games.summoner_wars.engine.state import HORDE_DIRECTIONS, Game, Rules, is_duel
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit, highest_bit, lowest_bit

# An aim is a Direction, or one of these.
AT_SUMMONER = Direction.DOWN_RIGHT + 1
AT_NOTHING = AT_SUMMONER + 1


@kernel
def preferred(rules: Rules, origin: Square, candidates: Squares, summoner: Square) -> Square:
    """The first candidate in the order of S15, if that order names any."""
    aims = rules.horde_aims[0 if column_of(origin) < COLUMNS // 2 else 1]
    for index in range(HORDE_DIRECTIONS):
        aim = aims[index]
        if aim == AT_SUMMONER:
            if contains(candidates, summoner):
                return summoner
        elif aim != AT_NOTHING and candidates & RAYS[origin][aim]:
            return lowest_bit(candidates & RAYS[origin][aim])
    return NO_SQUARE


@kernel
def nearest_in_line(origin: Square, candidates: Squares) -> Squares:
    """S15: in each direction, the candidate that no other stands in front of."""
    return candidates & sight(origin, LONGEST_LINE, True, candidates)


@kernel
def first_out_of_line(origin: Square, candidates: Squares) -> Square:
    """S23: the lowest row first, and in it the square nearest the chooser's own edge."""
    lowest = lowest_bit(candidates)
    if column_of(origin) < COLUMNS // 2:
        return lowest
    return highest_bit(candidates & FIRST_ROWS[row_of(lowest) + 1])


@kernel
def sturdiest(game: Game, origin: Square, candidates: Squares) -> Squares:
    """S18: the one candidate with the most life left."""
    best = 0
    most_life = 0
    for square in each_bit(candidates):
        life = life_left(game, game.board[square])
        if life > most_life:
            best = 0
            most_life = life
        if life == most_life:
            best |= bit(square)
    if not best:
        return 0
    if is_duel(game):
        return bit(on_board(game, lowest_bit(as_seen(game, best))))
    choice = preferred(game.rules, origin, nearest_in_line(origin, best), NO_SQUARE)
    return bit(choice or first_out_of_line(origin, best))
