"""Faulty stand-ins for the engine's step, to prove that the checks can fail."""

from sim.games.summoner_wars.board import SQUARE_SLOTS
from sim.games.summoner_wars.engine.places import lift, put_on_pile
from sim.games.summoner_wars.engine.state import Game, Pile
from sim.kernel.kernels import kernel


@kernel
def write_past_the_board(game: Game, action: int) -> None:
    game.board[SQUARE_SLOTS + game.turn] = 0


@kernel
def write_before_the_cards(game: Game, action: int) -> None:
    game.pieces[game.turn - 1].wounds = 0


@kernel
def lose_a_card(game: Game, action: int) -> None:
    lift(game, game.top[Pile.DRAW])


@kernel
def double_a_card(game: Game, action: int) -> None:
    put_on_pile(game, game.top[Pile.DRAW], Pile.MAGIC)


@kernel
def spoil_a_mask(game: Game, action: int) -> None:
    game.units[0] |= 2
