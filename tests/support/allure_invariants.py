"""What must hold at every decision of Legacy's Allure."""

from sim.games.allure.engine.state import FOUNTAIN, HERO, Game, Outcome, Pile
from sim.games.allure.hexes import FOUNTAINS, HEXES, NOWHERE
from sim.games.allure.text.notation import Notation
from sim.games.allure.vocabulary import STATS, Stat, Type
from sim.kernel.chance import derive
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit


@kernel
def mark_of(card: int) -> int:
    """Two collections have one sum of marks only if they hold the same cards."""
    return derive(0, card) >> 16


@kernel
def marks_in(pile: Pile) -> int:
    total = 0
    for place in range(pile.size):
        total += mark_of(pile.cards[place])
    return total


@kernel
def check_units(game: Game, side: int) -> int:
    """Returns the marks of those that were bought."""
    player, heroes, fountains, marks = game.players[side], 0, 0, 0
    for at in each_bit(player.units):
        unit = game.units[at]
        if unit.side != side or not 0 < unit.life <= unit.now[Stat.HEALTH]:
            raise AssertionError("a unit has an impossible side or life")
        if not 0 <= unit.mana <= unit.now[Stat.MANA]:
            raise AssertionError("a unit has impossible mana")
        for stat in range(STATS):
            if unit.now[stat] < 0:
                raise AssertionError("a stat is negative")
        heroes |= (unit.card == HERO) << at
        fountains |= (unit.card == FOUNTAIN) << at
        if game.kingdoms[side].cards[unit.card].type == Type.UNIT:
            marks += mark_of(unit.card)
    if heroes != (0 if player.hero == NOWHERE else 1 << player.hero):
        raise AssertionError("the hero is elsewhere")
    if fountains != (0 if game.fallen >> side & 1 else 1 << FOUNTAINS[side]):
        raise AssertionError("the Fountain is elsewhere")
    return marks


@kernel
def check_side(game: Game, side: int) -> None:
    player, kingdom, slots = game.players[side], game.kingdoms[side], 0
    surplus = check_units(game, side) + marks_in(player.deck) + marks_in(player.market)
    surplus += marks_in(player.held) + marks_in(player.graveyard)
    if game.deed.bought and game.seat == side:
        surplus += mark_of(game.deed.bought)
    for place in range(kingdom.size):
        surplus -= mark_of(kingdom.copies[place])
    if surplus and game.turn:
        raise AssertionError("a card was lost or doubled")
    for place in range(player.held.size):
        slots += kingdom.cards[player.held.cards[place]].slots
    if slots > game.rules.item_slots or player.market.size > game.rules.market_size:
        raise AssertionError("the hero or the market holds too much")
    if player.gold < 0:
        raise AssertionError("a player is in debt")


@kernel
def check_record(game: Game) -> None:
    first, second = game.players[0].units, game.players[1].units
    if first & second or game.ready & ~(first | second):
        raise AssertionError("the masks of units disagree")
    for at in range(HEXES):
        if game.dice[at] and not game.rules.gold_hexes >> at & 1:
            raise AssertionError("gold lies on a plain hex")
    is_decided = game.outcome != Outcome.NONE and game.outcome != Outcome.TURN_LIMIT
    if (game.fallen != 0) != is_decided or game.turn > game.rules.turn_limit:
        raise AssertionError("the outcome does not fit the position")
    if not game.outcome and not game.action_count:
        raise AssertionError("a game needs either an outcome or an action")
    for side in range(2):
        check_side(game, side)


def check(battle):
    check_record(battle.game)
    if not battle.game.outcome:
        phrases = set(map(Notation(battle.setup, battle.game.seat), battle.actions()))
        assert len(phrases) == len(battle.actions())


def play_checked(battle, chance, most_steps, every):
    """The heuristic with one action in five at random, which reaches more than either alone."""
    for step in range(most_steps):
        if battle.game.outcome or step % every == 0:
            check(battle)
        if battle.game.outcome:
            break
        battle.step(chance.choice(battle.actions()) if chance.random() < 0.2 else None)
