"""The start of a round (L10, L41, L42) and the end of the game (L55)."""

from sim.games.allure.engine.state import (
    FOUNTAIN,
    HEAVY_TOWER,
    LIGHT_TOWER,
    NOBODY,
    Game,
    Outcome,
    Side,
    is_structure,
    occupied,
)
from sim.games.allure.engine.units import heal, refresh
from sim.games.allure.engine.wounds import earn, hurt
from sim.games.allure.hexes import Hex
from sim.games.allure.vocabulary import FIRST_COUNTER, STATS, Stat
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import count_bits, each_bit


@kernel
def _upkeep(game: Game, at: Hex) -> None:
    """No unit's upkeep touches another, so their order (L26) changes nothing."""
    unit = game.units[at]
    if unit.has_brief:
        unit.has_brief = False
        for stat in range(FIRST_COUNTER):
            unit.brief[stat] = 0
        refresh(game, unit)
    unit.spare_actions = unit.now[Stat.ACTION]
    unit.mana = min(unit.mana + game.rules.mana_regen, unit.now[Stat.MANA])
    heal(unit, unit.now[Stat.REGEN])
    harm = 0
    for stat in range(Stat.BURN, STATS):
        harm += unit.now[stat]
        unit.now[stat] = max(unit.now[stat] - 1, 0)
    if harm:
        hurt(game, at, harm, unit.afflicted_by)


@kernel
def _pay_income(game: Game) -> None:
    rules = game.rules
    for side in range(2):
        held = count_bits(game.players[side].units & rules.gold_hexes)
        earn(game.players[side], rules.round_income + rules.hex_income * held)
    for at in each_bit(rules.gold_hexes & ~occupied(game)):
        if rules.gold_die_max == 0 or game.dice[at] < rules.gold_die_max:
            game.dice[at] += 1


@slow_kernel
def next_round(game: Game) -> None:
    if game.turn == game.rules.early_round:
        game.early_lead = game.players[0].earned - game.players[1].earned
    if game.turn >= game.rules.turn_limit:
        end_game(game)
        return
    game.turn += 1
    game.seat = game.first = game.rested
    game.rested, game.turns_taken, game.ready = NOBODY, 0, occupied(game)
    for at in each_bit(game.ready):
        _upkeep(game, at)
    if not game.fallen:
        _pay_income(game)


@kernel
def _standing(game: Game, side: Side) -> float:
    """From 0 to 1: half for what is left of its Fountain, and half for its towers."""
    cards, left = game.kingdoms[side].cards, 0.0
    towers = 2 * (cards[LIGHT_TOWER].stats[Stat.HEALTH] + cards[HEAVY_TOWER].stats[Stat.HEALTH])
    for at in each_bit(game.players[side].units):
        unit = game.units[at]
        if is_structure(unit):
            left += unit.life / (unit.now[Stat.HEALTH] if unit.card == FOUNTAIN else towers)
    return min(left / 2, 1.0)


@slow_kernel
def end_game(game: Game) -> None:
    if game.fallen == 0:
        game.outcome = Outcome.TURN_LIMIT
    elif game.fallen == 0b11:
        game.outcome = Outcome.DRAW
    else:
        game.outcome = Outcome.LOSS if game.fallen & 1 else Outcome.WIN
    game.progress = 0.5 + (_standing(game, 0) - _standing(game, 1)) / 2
