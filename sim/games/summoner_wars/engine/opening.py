"""What comes before the first turn of a duel: the walls to place, and the hands (B6, B7)."""

from sim.games.summoner_wars.engine.actions import Kind, offer_squares
from sim.games.summoner_wars.engine.hands import fill_hand
from sim.games.summoner_wars.engine.places import empty_squares, send
from sim.games.summoner_wars.engine.state import Game, Phase, Pile, enemy_of, is_duel
from sim.kernel.kernels import kernel, slow_kernel


@slow_kernel
def go_on_with_opening(game: Game) -> None:
    """The walls wait in the hands. It lists the squares for the next, or ends the set-up."""
    seats = game.rules.first_side, enemy_of(game.rules.first_side)
    for side in seats:
        game.active = game.seat = side
        wall = game.top[Pile.HAND + side]
        room = game.rules.halves[side] & empty_squares(game)
        if wall and room:
            offer_squares(game, Kind.BUILD_WALL, wall, room, 0)
            return
        for _ in range(game.size[Pile.HAND + side]):
            send(game, game.top[Pile.HAND + side], Pile.DISCARD + side)
    if not game.rules.opening_handicap:
        for side in seats:
            fill_hand(game, side)
    game.phase = Phase.BETWEEN_TURNS


@kernel
def is_handicapped(game: Game) -> bool:
    is_first_turn = game.turn == 1 and game.active == game.rules.first_side
    return game.rules.opening_handicap and is_first_turn and is_duel(game)
