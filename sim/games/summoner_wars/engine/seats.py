"""The order in which cards are taken where nobody is asked: the same from either seat (B25)."""

from sim.core.kernels import kernel
from sim.core.primitives import reverse_bits
from sim.games.summoner_wars.board import TURNED, Square, Squares
from sim.games.summoner_wars.engine.state import TOP, Game, is_duel


@kernel
def _is_turned(game: Game) -> bool:
    return game.active == TOP and is_duel(game)


@kernel
def as_seen(game: Game, squares: Squares) -> Squares:
    """From the seat of the player whose turn it is."""
    return reverse_bits(squares) if _is_turned(game) else squares


@kernel
def on_board(game: Game, seen: Square) -> Square:
    """Undoes `as_seen` for one square."""
    return seen ^ TURNED if _is_turned(game) else seen
