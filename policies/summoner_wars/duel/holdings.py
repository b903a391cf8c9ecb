"""The worth of what each side has as the duel stands: units, walls, hands, magic and piles."""

from policies.summoner_wars.holdings import chances, hand_and_magic
from policies.summoner_wars.odds import tilt
from policies.summoner_wars.state import MOST_LIFE, PolicyState
from sim.games.summoner_wars.abilities.prices import magic_of
from sim.games.summoner_wars.abilities.traits import mechanisms_of
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.board import Squares, adjacent, bit
from sim.games.summoner_wars.engine.hidden_cards import known_on_top
from sim.games.summoner_wars.engine.places import all_units, last_square, life_left, walls_of
from sim.games.summoner_wars.engine.state import Card, Game, Pile, Side, enemy_of
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import count_bits, each_bit

_SLOPE = 3  # lives over which the worth of one is averaged
_AMBUSH_REACH = 3
_AMBUSH_MAGIC = 6  # enough for a champion


@kernel
def survey_duel(game: Game, state: PolicyState) -> None:
    """Follows the survey of the units."""
    scratch = state.scratch
    scales = state.scales
    side, foe = state.side, enemy_of(state.side)
    scratch.foe_summoner = game.rules.summoners[foe]
    scratch.foe_walls = game.walls[foe] & ~all_units(game)
    scratch.walls &= ~all_units(game)
    scratch.vines = game.vines & ~all_units(game)
    scratch.snares = game.vines
    scratch.spare_targets = scratch.foe_walls
    worth = hand_and_magic(game, state) + _units_worth(game, state) + _walls_worth(game, state)
    worth += scales.own_pile * game.size[Pile.DRAW + side]
    worth -= scales.foe_pile * game.size[Pile.DRAW + foe]
    worth -= scales.foe_hand * game.size[Pile.HAND + foe]
    worth -= scales.foe_magic * game.size[Pile.MAGIC + foe]
    if game.effect_count:
        worth += chances(game, state)
    if state.minds_piles:
        worth += _foresight(game, state)
    if game.fallen:
        worth += _fallen_worth(game, state, side) - _fallen_worth(game, state, foe)
    scratch.holdings += worth
    scratch.gates = _gates(game, side)
    scratch.ambushed = scratch.foe_gates = _gates(game, foe)
    for _ in range(_AMBUSH_REACH):
        scratch.ambushed |= adjacent(scratch.ambushed)
    scratch.ambush_odds = min(magic_of(game, foe), _AMBUSH_MAGIC) / _AMBUSH_MAGIC


@kernel
def _appraise(state: PolicyState, card: Card) -> float:
    """A card's worth, split into that of each life and the stake in the last one."""
    unit = state.scratch.units[card]
    by_life = state.opinions[card].by_life
    lower = max(unit.life - _SLOPE, 1)
    unit.per_life = (by_life[unit.life] - by_life[lower]) / max(unit.life - lower, 1)
    unit.stake = by_life[unit.life] - by_life[0] - unit.per_life * unit.life
    unit.per_life += tilt(state, unit.square)
    return by_life[unit.life]


@kernel
def _units_worth(game: Game, state: PolicyState) -> float:
    scratch = state.scratch
    worth = 0.0
    for square in each_bit(scratch.friends | scratch.foes):
        card = scratch.at[square]
        unit = scratch.units[card]
        own = (
            _appraise(state, card) - (state.scales.frozen * unit.mean_wounds + 1.0) * unit.is_frozen
        )
        is_friend = scratch.friends >> square & 1
        worth += own if is_friend else -own
        is_prey = is_friend & unit.is_common & (unit.life == 1) & game.rules.friendly_fire
        scratch.spare_targets |= is_prey << square
    snared = count_bits(game.vines & scratch.foes & game.walls[state.side])
    snared -= count_bits(game.vines & scratch.friends & game.walls[enemy_of(state.side)])
    return worth + state.scales.snare * snared


@kernel
def _walls_worth(game: Game, state: PolicyState) -> float:
    """The opponent's uncovered walls join the scratch board, as targets."""
    worth = 0.0
    for square in each_bit(game.walls[0] | game.walls[1]):
        card = game.pieces[game.board[square]].ground or game.board[square]
        wall = state.scratch.units[card]
        wall.life = min(life_left(game, card), MOST_LIFE)
        wall.square = square
        wall.exposure = 1.0
        if game.board[square] == card:
            state.scratch.at[square] = card
        own = _appraise(state, card) + state.opinions[card].by_square[square]
        worth += own if game.pieces[card].side == state.side else -own
    return worth


@kernel
def _gates(game: Game, side: Side) -> Squares:
    walls = walls_of(game, side)
    for square in each_bit(walls if game.rules.with_hook[side][Hook.NO_SUMMONING] else 0):
        wall = game.pieces[game.board[square]].ground or game.board[square]
        walls ^= bit(square) if mechanisms_of(game, wall, Hook.NO_SUMMONING) else 0
    return adjacent(walls)


@slow_kernel
def _fallen_worth(game: Game, state: PolicyState, side: Side) -> float:
    if not game.fallen >> side & 1:
        return 0.0
    summoner = game.rules.summoners[side]
    state.scratch.units[summoner].life = 0
    state.scratch.units[summoner].square = last_square(game, summoner)
    return state.opinions[summoner].by_life[0]


@slow_kernel
def _foresight(game: Game, state: PolicyState) -> float:
    """The known next cards, and those that the opponent has had to discard."""
    worth = 0.0
    for side in range(2):
        card = game.top[Pile.DRAW + side]
        for _ in range(known_on_top(game, Pile.DRAW + side, state.side)):
            sign = 1.0 if side == state.side else -1.0
            worth += sign * state.scales.foreseen * state.opinions[card].keep
            card = game.pieces[card].next
    card = game.top[Pile.DISCARD + enemy_of(state.side)]
    for _ in range(game.size[Pile.DISCARD + enemy_of(state.side)]):
        worth += state.scales.denied * state.opinions[card].keep
        card = game.pieces[card].next
    return worth
