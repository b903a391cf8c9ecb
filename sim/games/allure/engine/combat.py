"""Melee and ranged attacks (L14-L20)."""

from sim.games.allure.engine.actions import (
    TARGET,
    TO,
    Kind,
    action_of,
    offer,
    offer_done,
    offer_each,
    with_hex,
)
from sim.games.allure.engine.movement import destinations, movement_of
from sim.games.allure.engine.state import Count, Game, Unit, count
from sim.games.allure.engine.units import relocate
from sim.games.allure.engine.wounds import hurt, open_to_harm, reduced
from sim.games.allure.hexes import Hex, Hexes, beside, within
from sim.games.allure.vocabulary import Damage, Stat
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit


@kernel
def power_of(unit: Unit) -> int:
    return 0 if unit.now[Stat.DISARM] else unit.now[Stat.POWER]


@kernel
def attack_harm(attacker: Unit, defender: Unit) -> int:
    """L23: Evasion, then Armor."""
    amount = power_of(attacker)
    if attacker.now[Stat.RANGE]:
        amount = max(amount - defender.now[Stat.EVASION], 0)
    return amount if attacker.now[Stat.PIERCING] else reduced(defender, amount, Damage.PHYSICAL)


@kernel
def retaliation(game: Game, attacker: Unit, defender: Unit, is_killed: bool) -> int:
    """The harm that answers a melee attack."""
    if attacker.now[Stat.BACKSTAB] or (is_killed and not defender.now[Stat.COUNTERSTRIKE]):
        return 0
    if defender.now[Stat.RANGE] and not game.rules.ranged_retaliates:
        return 0
    return reduced(attacker, power_of(defender), Damage.PHYSICAL)


@kernel
def melee_stands(game: Game, at: Hex) -> Hexes:
    """Where it can attack from. A charge keeps one step for entering the target's hex."""
    unit = game.units[at]
    if unit.now[Stat.CHARGING]:
        return 1 << at | destinations(game, at, movement_of(unit) - 1)
    return 1 << at


@kernel
def offer_attacks(game: Game, at: Hex) -> None:
    unit = game.units[at]
    if power_of(unit) == 0:
        return
    enemies = open_to_harm(game, 1 - unit.side)
    if unit.now[Stat.RANGE]:
        in_range = enemies & within(at, unit.now[Stat.RANGE])
        offer_each(game, action_of(Kind.SHOOT, at, 0), TARGET, in_range)
        return
    for stand in each_bit(melee_stands(game, at) & beside(enemies)):
        attack = with_hex(action_of(Kind.ATTACK, at, 0), TO, stand)
        offer_each(game, attack, TARGET, enemies & within(stand, 1))


@kernel
def strike(game: Game, at: Hex, target: Hex) -> bool:
    attacker = game.units[at]
    count(game, attacker.side, attacker.card, Count.ATTACKS)
    return hurt(game, target, attack_harm(attacker, game.units[target]), attacker.side)


@kernel
def melee(game: Game, at: Hex, target: Hex) -> None:
    attacker, defender = game.units[at], game.units[target]
    is_killed = strike(game, at, target)
    if game.fallen:
        return
    if hurt(game, at, retaliation(game, attacker, defender, is_killed), defender.side):
        return
    if hurt(game, at, defender.now[Stat.PHYSICAL_DAMAGE_RETURN], defender.side):
        return
    if is_killed and movement_of(attacker) > 0:
        if game.rules.may_stay:
            offer_done(game)
            offer(game, with_hex(action_of(Kind.ADVANCE, at, 0), TO, target))
        else:
            relocate(game, at, target)
