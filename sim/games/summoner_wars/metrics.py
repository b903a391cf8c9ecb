"""What a finished game measures, beside who won it."""

from sim.core.contract import Metric
from sim.core.kernels import kernel
from sim.games.summoner_wars.engine.ending import horde_on_board, horde_to_come
from sim.games.summoner_wars.engine.places import summoner_of
from sim.games.summoner_wars.engine.state import PLAYER, Game, Side, enemy_of

_WOUNDS = Metric("wounds on the player's summoner at the end", is_cost=True)
SOLO_METRICS = {
    "summoner_wounds": _WOUNDS,
    "horde_left": Metric("horde units on the board or still to come at the end", is_cost=True),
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
        return game.printed[summoner].life
    return game.pieces[summoner].wounds


@kernel
def measure_solo(game: Game, seat: int, metric: int) -> int:
    if metric == 0:
        return _summoner_wounds(game, PLAYER)
    return horde_to_come(game) + horde_on_board(game)


@kernel
def measure_duel(game: Game, seat: int, metric: int) -> int:
    side = seat ^ game.rules.first_side
    return _summoner_wounds(game, side if metric == 0 else enemy_of(side))
