"""What a finished game tells beyond its outcome."""

from sim.contract.game import Metric
from sim.games.eternal.engine.state import EREMOT, YOU, Game
from sim.kernel.kernels import kernel

METRICS = {
    "health": Metric("your health at the end, or 0"),
    "eremot_health": Metric("Eremot's health at the end, or 0", is_cost=True),
    "level": Metric("Eremot's level at the end", is_cost=True),
}


@kernel
def measure(game: Game, seat: int, metric: int) -> int:
    return max((game.players[YOU].health, game.players[EREMOT].health, game.level)[metric], 0)
