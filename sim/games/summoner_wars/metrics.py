"""What a finished game measures, beside who won it."""

from sim.contract.game import Circumstance, Metric
from sim.games.summoner_wars.board import NO_SQUARE, Square
from sim.games.summoner_wars.engine.outcomes import counts_as_horde, horde_on_board, horde_to_come
from sim.games.summoner_wars.engine.places import summoner_of
from sim.games.summoner_wars.engine.state import HORDE, PLAYER, Game, Side, enemy_of
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit

_WOUNDS = Metric("wounds on the player's summoner at the end", is_cost=True)
SOLO_METRICS = {
    "summoner_wounds": _WOUNDS,
    "horde_left": Metric("horde units on the board or still to come at the end", is_cost=True),
}
SOLO_CIRCUMSTANCES = {
    "breach_square": Circumstance("breach", "Where the horde breaks through", is_ordered=True),
    "breach_unit": Circumstance("breach", "Which units break through"),
}
DUEL_METRICS = {
    "summoner_wounds": _WOUNDS,
    "opponent_wounds": Metric("wounds on the opponent's summoner at the end"),
}


@kernel
def _summoner_wounds(game: Game, side: Side) -> int:
    """A fallen summoner has as many as it had life."""
    summoner = summoner_of(game, side)
    if game.fallen >> side & 1:
        return game.printed[summoner].life + game.pieces[summoner].extra_life
    return game.pieces[summoner].wounds


@kernel
def _breach(game: Game) -> Square:
    """Of the unit that ended the game, since those that the rules allowed have left the board."""
    for square in each_bit(game.units[HORDE] & game.rules.back_rows[PLAYER]):
        if counts_as_horde(game, game.board[square]):
            return square
    return NO_SQUARE


@kernel
def measure_solo(game: Game, seat: int, metric: int) -> int:
    if metric == 0:
        return _summoner_wounds(game, PLAYER)
    if metric == 1:
        return horde_to_come(game) + horde_on_board(game)
    square = _breach(game)
    return square if metric == 2 else game.board[square]


@kernel
def measure_duel(game: Game, seat: int, metric: int) -> int:
    side = seat ^ game.rules.first_side
    return _summoner_wounds(game, side if metric == 0 else enemy_of(side))
