"""Damage, deaths and their rewards."""

from sim.games.allure.engine.piles import put_on
from sim.games.allure.engine.state import (
    BOUNTY_BANDS,
    FOUNTAIN,
    HERO,
    Count,
    Game,
    Player,
    Side,
    Unit,
    count,
    printed_of,
)
from sim.games.allure.hexes import FOUNTAINS, NOWHERE, Hex, Hexes
from sim.games.allure.vocabulary import Damage, Stat, Type
from sim.kernel.kernels import kernel, slow_kernel

_BAND = 5  # gold


@kernel
def earn(player: Player, gold: int) -> None:
    player.gold += gold
    player.earned += gold


@kernel
def reward_for(game: Game, gold: int) -> int:
    """L44."""
    return game.rules.bounty_table[min(max(gold - 1, 0) // _BAND, BOUNTY_BANDS - 1)]


@kernel
def bounty_on(game: Game, unit: Unit) -> int:
    """L45."""
    if unit.card != HERO:
        return reward_for(game, printed_of(game, unit).gold)
    held, gold = game.players[unit.side].held, 0
    for place in range(held.size):
        gold += game.kingdoms[unit.side].cards[held.cards[place]].gold
    return reward_for(game, gold) + game.rules.hero_bounty_bonus


@kernel
def open_to_harm(game: Game, side: Side) -> Hexes:
    """Its units, but not a Fountain that its towers still shelter (L33)."""
    player = game.players[side]
    if player.towers_down < game.rules.fountain_needs_towers_down:
        return player.units & ~(1 << FOUNTAINS[side])
    return player.units


@kernel
def reduced(unit: Unit, amount: int, kind: int) -> int:
    """L22."""
    if kind == Damage.PURE:
        return amount
    return max(amount - unit.now[Stat.ARMOR if kind == Damage.PHYSICAL else Stat.MAGIC_RESIST], 0)


@kernel
def toughness(unit: Unit) -> int:
    return unit.life + unit.now[Stat.SHIELD]


@slow_kernel
def hurt(game: Game, at: Hex, harm: int, by: Side) -> bool:
    """One packet, already reduced, goes to Shield and then health (L23). Did it kill (L26)?"""
    unit = game.units[at]
    absorbed = min(harm, unit.now[Stat.SHIELD])
    unit.now[Stat.SHIELD] -= absorbed
    unit.life = max(unit.life - harm + absorbed, 0)
    if unit.life == 0:
        _die(game, at, by)
    return unit.life == 0


@kernel
def _die(game: Game, at: Hex, by: Side) -> None:
    """L46, L47."""
    unit, deed = game.units[at], game.deed
    owner = game.players[unit.side]
    owner.units ^= 1 << at
    game.ready &= ~(1 << at)
    count(game, unit.side, unit.card, Count.DEATHS)
    if deed.actor == at:
        deed.actor = NOWHERE
    if deed.target == at:
        deed.target = NOWHERE
    if unit.card == FOUNTAIN:
        game.fallen |= 1 << unit.side
        return
    if by != unit.side:
        bounty = bounty_on(game, unit)
        earn(game.players[by], bounty)
        game.players[by].bounties += bounty
    kind = printed_of(game, unit).type
    if kind == Type.HERO:
        owner.hero, owner.hero_due = NOWHERE, game.turn + game.rules.hero_summon_delay
        owner.hero_deaths += 1
    elif kind == Type.STRUCTURE:
        owner.towers_down += 1
    elif kind == Type.UNIT:
        put_on(owner.graveyard, unit.card)
