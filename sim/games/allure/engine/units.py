"""Units enter the map, move on it, and have their numbers changed."""

from sim.games.allure.engine.state import (
    FOUNTAIN,
    HERO,
    UNIT_BYTES,
    Card,
    Effect,
    Game,
    Printed,
    Side,
    Unit,
    is_structure,
    printed_of,
)
from sim.games.allure.hexes import CENTRE, Hex
from sim.games.allure.vocabulary import (
    FIRST_COUNTER,
    FIRST_HINDRANCE,
    FIRST_KEYWORD,
    MOST,
    STATS,
    Stat,
    Type,
)
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import clear_bytes, copy_bytes

_SERIALS = 2**15 - 1


@kernel
def changed(value: int, amount: int, adds: bool) -> int:
    """L24."""
    return min(max(value + amount, 0), MOST) if adds else max(value, amount)


@kernel
def _add_up(game: Game, unit: Unit, is_broken: bool) -> None:
    """Break takes a unit's keywords and its ability cards' bonuses, and leaves its items'."""
    printed, held = printed_of(game, unit), game.players[unit.side].held
    unit.abilities = printed.abilities
    for stat in range(FIRST_COUNTER):
        unit.now[stat] = 0 if is_broken and stat >= FIRST_KEYWORD else printed.stats[stat]
    for place in range(held.size if unit.card == HERO else 0):
        card = game.kingdoms[unit.side].cards[held.cards[place]]
        unit.abilities |= card.abilities
        for stat in range(0 if is_broken and card.type == Type.ABILITY else FIRST_COUNTER):
            unit.now[stat] = changed(unit.now[stat], card.stats[stat], card.adds >> stat & 1 != 0)
    for stat in range(FIRST_COUNTER):
        unit.now[stat] = changed(unit.now[stat], unit.brief[stat] + unit.lasting[stat], True)
    unit.now[Stat.HEALTH] = max(unit.now[Stat.HEALTH], 1)
    unit.now[Stat.RANGE] = max(unit.now[Stat.RANGE], 1) if printed.stats[Stat.RANGE] else 0


@slow_kernel
def refresh(game: Game, unit: Unit) -> None:
    """After any change to what makes up its numbers. Its damage and spent mana stay (L7)."""
    health, mana = unit.now[Stat.HEALTH], unit.now[Stat.MANA]
    _add_up(game, unit, False)
    if unit.now[Stat.STEADFAST]:
        for stat in range(FIRST_HINDRANCE, FIRST_COUNTER):
            unit.now[stat] = 0
    elif unit.now[Stat.BREAK]:
        _add_up(game, unit, True)
        unit.now[Stat.BREAK] = 1
    unit.life = max(unit.life + unit.now[Stat.HEALTH] - health, 1)
    unit.mana = max(unit.mana + unit.now[Stat.MANA] - mana, 0)


@kernel
def take_counters(unit: Unit, card: Printed) -> None:
    """A card's Shield comes once: when it is bought, and whenever its bearer enters."""
    for stat in range(FIRST_COUNTER, STATS):
        unit.now[stat] = changed(unit.now[stat], card.stats[stat], card.adds >> stat & 1 != 0)


@slow_kernel
def enter(game: Game, side: Side, card: Card, at: Hex, is_ready: bool) -> None:
    unit, player = game.units[at], game.players[side]
    clear_bytes(unit, UNIT_BYTES)
    game.serials = game.serials % _SERIALS + 1
    unit.card, unit.side, unit.serial, unit.afflicted_by = card, side, game.serials, side
    player.units |= 1 << at
    refresh(game, unit)
    take_counters(unit, printed_of(game, unit))
    if card == HERO:
        player.hero = at
        for place in range(player.held.size):
            take_counters(unit, game.kingdoms[side].cards[player.held.cards[place]])
    if is_ready:
        game.ready |= 1 << at
        unit.spare_actions = unit.now[Stat.ACTION]


@slow_kernel
def relocate(game: Game, at: Hex, to: Hex) -> None:
    unit, deed, both = game.units[at], game.deed, 1 << at | 1 << to
    player = game.players[unit.side]
    copy_bytes(game.units[to], unit, UNIT_BYTES)
    player.units ^= both
    if game.ready >> at & 1:
        game.ready ^= both
    if player.hero == at:
        player.hero = to
    if deed.actor == at:
        deed.actor = to
    if deed.target == at:
        deed.target = deed.aimed_at = to


@kernel
def claim_centre(game: Game) -> None:
    """L13, for a unit that has stopped there."""
    if not game.is_centre_claimed and (game.players[0].units | game.players[1].units) >> CENTRE & 1:
        game.is_centre_claimed = True
        now = game.units[CENTRE].now
        now[Stat.SHIELD] = changed(now[Stat.SHIELD], game.rules.centre_shield, True)


@kernel
def gain_actions(game: Game, at: Hex, actions: int) -> None:
    """The first readies an exhausted unit. A Fountain gains none, or rounds might never end."""
    unit = game.units[at]
    if actions > 0 and unit.card != FOUNTAIN:
        unit.spare_actions = min(unit.spare_actions + actions - 1 + (game.ready >> at & 1), MOST)
        game.ready |= 1 << at


@kernel
def _change_actions(game: Game, at: Hex, actions: int) -> None:
    """Those of this round. A unit that loses its last is exhausted."""
    unit = game.units[at]
    gain_actions(game, at, actions)
    if actions < 0 and unit.card != FOUNTAIN:
        if unit.spare_actions + actions < 0:
            game.ready &= ~(1 << at)
        unit.spare_actions = max(unit.spare_actions + actions, 0)


@kernel
def give(game: Game, at: Hex, effect: Effect) -> None:
    """A buff or debuff from the side that is acting (L25)."""
    unit, stat = game.units[at], effect.what
    if stat == Stat.ACTION and not effect.lasts:
        more = effect.amount if effect.adds else max(effect.amount - unit.now[stat], 0)
        _change_actions(game, at, more)
    elif stat >= FIRST_COUNTER:
        unit.now[stat] = changed(unit.now[stat], effect.amount, effect.adds)
        if stat != Stat.SHIELD:
            unit.afflicted_by = game.seat
    else:
        layer = unit.lasting if effect.lasts else unit.brief
        before = max(unit.now[stat] - (unit.brief[stat] if effect.lasts else 0), 0)
        layer[stat] = min(layer[stat] + changed(before, effect.amount, effect.adds) - before, MOST)
        unit.has_brief = unit.has_brief or not effect.lasts
        refresh(game, unit)
        if stat == Stat.ACTION:
            _change_actions(game, at, unit.now[stat] - before)


@kernel
def heal(unit: Unit, amount: int) -> None:
    """L21, L33."""
    if not is_structure(unit):
        unit.life = min(unit.life + amount, unit.now[Stat.HEALTH])
