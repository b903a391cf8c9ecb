"""What a finished game measures, beside who won it. Some are the same for both seats."""

from typing import Any

from sim.contract.game import Metric
from sim.games.allure.engine.state import Game, Outcome
from sim.games.allure.hexes import FOUNTAINS
from sim.games.allure.vocabulary import Stat
from sim.kernel.kernels import Codes, kernel
from sim.kernel.primitives import count_bits

_EARLY = "games {} by whoever had earned more gold by the end of round `early_round`"
METRICS = {
    "gold_earned": Metric("the player's income, dice and bounties"),
    "bounties": Metric("the gold that the player earned by kills"),
    "hero_deaths": Metric("deaths of the player's hero", is_cost=True),
    "fountain_damage": Metric("damage on the player's Fountain at the end", is_cost=True),
    "first_player_wins": Metric("games won by whoever played first"),
    "first_player_lead": Metric(
        "the gold that the first player earned, less the second's", is_signed=True
    ),
    "early_leader_wins": Metric(_EARLY.format("won")),
    "early_leader_losses": Metric(_EARLY.format("lost")),
}
GAUGES = {
    "units": "units and towers",
    "enemy_units": "enemy units and towers",
    "gold_earned": "gold earned",
    "gold": "gold in hand",
    "fountain_damage": "damage on the Fountain",
}
Place: Any = Codes("Place", [name.upper() for name in METRICS])  # type: ignore[call-arg, arg-type]


@kernel
def measure(game: Game, seat: int, metric: int) -> int:
    player = game.players[seat]
    if metric == Place.GOLD_EARNED:
        return player.earned
    if metric == Place.BOUNTIES:
        return player.bounties
    if metric == Place.HERO_DEATHS:
        return player.hero_deaths
    if metric == Place.FOUNTAIN_DAMAGE:
        fountain = game.units[FOUNTAINS[seat]]
        return fountain.now[Stat.HEALTH] - fountain.life
    if metric == Place.FIRST_PLAYER_LEAD:
        return game.players[0].earned - game.players[1].earned
    result = int(game.outcome == Outcome.WIN) - int(game.outcome == Outcome.LOSS)
    if metric == Place.FIRST_PLAYER_WINS:
        return int(result > 0)
    if metric == Place.EARLY_LEADER_WINS:
        return int(result * game.early_lead > 0)
    return int(result * game.early_lead < 0)


@kernel
def gauge(game: Game, seat: int, place: int) -> int:
    if place < 2:
        return count_bits(game.players[seat ^ place].units) - 1  # less the Fountain
    if place == 3:
        return game.players[seat].gold
    return measure(game, seat, Place.GOLD_EARNED if place == 2 else Place.FOUNTAIN_DAMAGE)
