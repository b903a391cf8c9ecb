"""The board as each seat sees it, so that cards are taken in the same order from either (B25)."""

from sim.games.summoner_wars.board import TURNED, Square, Squares
from sim.games.summoner_wars.engine.state import BOTTOM, TOP, Game, Side, is_duel
from sim.kernel.kernels import kernel
from sim.kernel.primitives import reverse_bits


@kernel
def square_seen_by(side: Side, square: Square) -> Square:
    """Its own inverse."""
    return square ^ TURNED if side == TOP else square


@kernel
def squares_seen_by(side: Side, squares: Squares) -> Squares:
    return reverse_bits(squares) if side == TOP else squares


@kernel
def _viewer(game: Game) -> Side:
    return game.active if is_duel(game) else BOTTOM


@kernel
def as_seen(game: Game, squares: Squares) -> Squares:
    """From the seat of the player whose turn it is."""
    return squares_seen_by(_viewer(game), squares)


@kernel
def on_board(game: Game, seen: Square) -> Square:
    """Undoes `as_seen` for one square."""
    return square_seen_by(_viewer(game), seen)
