"""Where a unit can go (L12), and trampling, which is chosen one victim at a time."""

from sim.games.allure.engine.actions import TARGET, TO, Kind, action_of, offer, offer_each, with_hex
from sim.games.allure.engine.state import Game, Unit, empty, is_structure
from sim.games.allure.engine.wounds import hurt, open_to_harm, reduced, toughness
from sim.games.allure.hexes import MAP, Hex, Hexes, beside, flood
from sim.games.allure.vocabulary import Damage, Stat
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit


@kernel
def movement_of(unit: Unit) -> int:
    return 0 if is_structure(unit) or unit.now[Stat.ROOT] else unit.now[Stat.MOVEMENT]


@kernel
def can_be_forced(unit: Unit) -> bool:
    """L27, L33."""
    return not is_structure(unit) and unit.now[Stat.STEADFAST] == 0


@kernel
def _passable(game: Game, unit: Unit) -> Hexes:
    if unit.now[Stat.PATHING] or unit.now[Stat.FLYING]:
        return MAP
    return empty(game) | (game.players[unit.side].units if unit.now[Stat.ALLIED_PATHING] else 0)


@kernel
def destinations(game: Game, at: Hex, steps: int) -> Hexes:
    return flood(at, steps, _passable(game, game.units[at])) & empty(game)


@kernel
def trample_harm(unit: Unit, victim: Unit) -> int:
    return reduced(victim, unit.now[Stat.TRAMPLE], Damage.PHYSICAL)


@slow_kernel
def offer_tramples(game: Game, at: Hex, start: Hex, steps: int) -> None:
    """The unit stays on `at` until its move ends. A victim must leave it somewhere to end."""
    unit, deed = game.units[at], game.deed
    passable = _passable(game, unit) | 1 << at | deed.struck
    victims = open_to_harm(game, 1 - unit.side) & ~deed.struck
    through, ends = passable | victims, empty(game)
    if deed.is_trampling:
        offer_each(game, action_of(Kind.MOVE, at, 0), TO, flood(start, steps, passable) & ends)
    for victim in each_bit(victims):
        if trample_harm(unit, game.units[victim]) >= toughness(game.units[victim]):
            ends |= 1 << victim
    reached = 1 << start
    for left in range(steps - 1, -1, -1):
        around = beside(reached)
        for victim in each_bit(around & victims):
            if flood(victim, left, through) & ends:
                offer(game, with_hex(action_of(Kind.TRAMPLE, at, left), TARGET, victim))
        victims &= ~around
        reached |= around & passable


@kernel
def trample(game: Game, victim: Hex, steps_left: int) -> None:
    deed = game.deed
    deed.is_trampling, deed.aimed_at, deed.steps_left = True, victim, steps_left
    deed.struck |= 1 << victim
    hurt(game, victim, trample_harm(game.units[deed.actor], game.units[victim]), game.seat)
