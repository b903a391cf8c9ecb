"""What stands on the table in mid-game, and the dice apart from the deal."""

from sim.contract.capabilities import HasDice, HasGauges
from sim.games.summoner_wars.abilities.prices import magic_of
from sim.games.summoner_wars.engine.places import summoner_of
from sim.games.summoner_wars.engine.state import Game, enemy_of, is_duel
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits


@kernel
def gauge(game: Game, seat: int, place: int) -> int:
    side = seat ^ game.rules.first_side if is_duel(game) else seat
    if place < 2:
        return count_bits(game.units[enemy_of(side) if place else side])
    if place == 2:
        return magic_of(game, side)
    return game.pieces[summoner_of(game, side)].wounds


class Gauged(HasGauges, HasDice):
    gauges = {  # noqa: RUF012
        "units": "units in play",
        "enemy_units": "enemy units in play",
        "magic": "magic",
        "wounds": "wounds on the summoner",
    }
    gauge = staticmethod(gauge)

    @staticmethod
    def reroll(record: Game, key: int) -> None:
        record.dice_key = key
