"""What a finished game tells beyond its outcome."""

from sim.contract.game import Metric
from sim.games.eternal.engine.state import EREMOT, YOU, Game, Zone
from sim.kernel.kernels import kernel

METRICS = {
    "health": Metric("your health at the end, or 0"),
    "eremot_health": Metric("Eremot's health at the end, or 0", is_cost=True),
    "level": Metric("Eremot's level at the end", is_cost=True),
}
GAUGES = {
    "health": "health",
    "eremot_health": "enemy health",
    "level": "enemy levels",
    "deck": "cards in the deck, hand and discard pile",
}


@kernel
def measure(game: Game, seat: int, metric: int) -> int:
    return max((game.players[YOU].health, game.players[EREMOT].health, game.level)[metric], 0)


@kernel
def gauge(game: Game, seat: int, place: int) -> int:
    if place < 3:
        return measure(game, seat, place)
    return game.sizes[Zone.DECK] + game.sizes[Zone.HAND] + game.sizes[Zone.DISCARD]
