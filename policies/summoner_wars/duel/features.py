"""The board's features, read off the scratch board once it has been evaluated.

So they describe the odds after the player's best attacks and the other side's best answer. Rows
count from each side's own end, and columns from the nearer edge.
"""

import copy

from policies.summoner_wars.features import LAYOUT, Role
from policies.summoner_wars.odds import FROM_EDGE, occupied
from policies.summoner_wars.state import MOST_LIFE, PolicyState, Stage
from sim.ai.network import add, add_card, add_on_scale
from sim.games.summoner_wars.board import (
    COLUMNS,
    LONGEST_WALK,
    ROWS,
    Square,
    Squares,
    adjacent,
    bit,
    contains,
    distance,
    row_of,
)
from sim.games.summoner_wars.engine.seats import square_seen_by
from sim.games.summoner_wars.engine.state import Card, Side, enemy_of
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits, each_bit

_STAGES = len(Stage)
_EDGES = COLUMNS // 2
_PLACES = ROWS * _EDGES
_DISTANCES = LONGEST_WALK + 1
_LIVES = MOST_LIFE + 1
_COUNTS = 11
_FEW = 5

# Each is taken twice: for the player's side, then for the other.
_LAYOUT = copy.copy(LAYOUT)
_UNIT_PLACE = _LAYOUT.take(2 * 5 * _PLACES)
_UNIT_ADVANCE = _LAYOUT.take(2 * 2 * _DISTANCES)
_UNIT_GUARD = _LAYOUT.take(2 * _DISTANCES)
_UNIT_LIFE = _LAYOUT.take(2 * _LIVES)
_UNIT_FALLS = _LAYOUT.take(2 * _STAGES)
_UNIT_FROZEN = _LAYOUT.take(2)
_UNIT_SNARED = _LAYOUT.take(2)
_UNIT_BESIEGES = _LAYOUT.take(2)
_SUMMONER_LIFE = _LAYOUT.take(2 * _LIVES)
_SUMMONER_FALLS = _LAYOUT.take(2 * _STAGES)
_SUMMONER_OPEN = _LAYOUT.take(2 * _FEW)
_SUMMONER_PRESSED = _LAYOUT.take(2 * _COUNTS)
_WALL_PLACE = _LAYOUT.take(2 * 2 * _PLACES)
_WALL_LIFE = _LAYOUT.take(2)
_WALL_ADVANCE = _LAYOUT.take(2 * _DISTANCES)
_ROOM = _LAYOUT.take(2 * _COUNTS)
_UNITS = _LAYOUT.take(2 * _COUNTS)
_FORCE = _LAYOUT.take(2 * _COUNTS)
_LIVES_IN_ALL = _LAYOUT.take(2 * _COUNTS)
_STORED = _LAYOUT.take()


@kernel
def _place(side: Side, square: Square) -> int:
    return row_of(square_seen_by(side, square)) * _EDGES + FROM_EDGE[square]


@kernel
def describe_duel(state: PolicyState) -> None:
    scratch = state.scratch
    state.accumulator.board.count = 0
    for whose in range(2):
        summoner = scratch.foe_summoner if whose else scratch.summoner
        goal = scratch.summoner if whose else scratch.foe_summoner
        _describe_units(state, whose, scratch.foes if whose else scratch.friends, summoner, goal)
        _describe_summoner(state, whose, summoner)
        _describe_walls(state, whose, scratch.foe_walls if whose else scratch.walls, goal)
    add(state.accumulator.board, _STORED, scratch.stored / 2)


@kernel
def _describe_units(
    state: PolicyState, whose: int, units: Squares, summoner: Card, goal: Card
) -> None:
    scratch, present = state.scratch, state.accumulator.board
    side = enemy_of(state.side) if whose else state.side
    target = scratch.units[goal]
    count = force = lives = pressure = 0.0
    for square in each_bit(units):
        card = scratch.at[square]
        unit = scratch.units[card]
        alive, is_ranged = unit.alive, unit.reach > 1
        wounds = alive * unit.mean_wounds
        gap = distance(square, target.square)
        pressure += wounds if gap <= unit.steps + unit.reach else 0.0
        add(present, _UNIT_ADVANCE + (whose * 2 + is_ranged) * _DISTANCES + gap, wounds / 2)
        kind = 4 if card == summoner else unit.is_common * 2 + is_ranged
        add(present, _UNIT_PLACE + (whose * 5 + kind) * _PLACES + _place(side, square), alive)
        if card == summoner:
            continue
        count += alive
        force += wounds
        lives += alive * unit.life_left
        gap = distance(square, scratch.units[summoner].square)
        add(present, _UNIT_GUARD + whose * _DISTANCES + gap, alive)
        add_on_scale(present, _UNIT_LIFE + whose * _LIVES, _LIVES, unit.life_left, wounds / 2)
        add(present, _UNIT_FALLS + whose * _STAGES + scratch.stage, 1.0 - alive)
        add_card(present, card, Role.FOE if whose else Role.FRIEND, alive)
        health = alive * unit.life_left / unit.full_life
        add_card(present, card, Role.FRIENDS_HEALTH, -health if whose else health)
        if unit.is_frozen:
            add(present, _UNIT_FROZEN + whose, wounds)
        if contains(scratch.snares, square):
            add(present, _UNIT_SNARED + whose, alive)
        if contains(scratch.gates if whose else scratch.foe_gates, square):
            add(present, _UNIT_BESIEGES + whose, alive)
    add_on_scale(present, _UNITS + whose * _COUNTS, _COUNTS, count, 1.0)
    add_on_scale(present, _FORCE + whose * _COUNTS, _COUNTS, force, 1.0)
    add_on_scale(present, _LIVES_IN_ALL + whose * _COUNTS, _COUNTS, lives / 2, 1.0)
    pressure *= 5 / max(target.life_left, 1.0)
    add_on_scale(present, _SUMMONER_PRESSED + whose * _COUNTS, _COUNTS, pressure, 1.0)


@kernel
def _describe_summoner(state: PolicyState, whose: int, card: Card) -> None:
    scratch, present = state.scratch, state.accumulator.board
    summoner = scratch.units[card]
    alive = summoner.alive if summoner.life else 0.0
    add_card(present, card, Role.PRESSING_FOE if whose else Role.SUMMONER, 1.0)
    add_on_scale(present, _SUMMONER_LIFE + whose * _LIVES, _LIVES, summoner.life_left, alive)
    add(present, _SUMMONER_FALLS + whose * _STAGES + scratch.stage, 3.0 * (1.0 - alive))
    open_sides = count_bits(adjacent(bit(summoner.square)) & ~occupied(scratch))
    add(present, _SUMMONER_OPEN + whose * _FEW + open_sides, 1.0)


@kernel
def _describe_walls(state: PolicyState, whose: int, walls: Squares, goal: Card) -> None:
    scratch, present = state.scratch, state.accumulator.board
    side = enemy_of(state.side) if whose else state.side
    nearest = LONGEST_WALK
    for square in each_bit(walls):
        kind = whose * 2 + contains(scratch.vines, square)
        add(present, _WALL_PLACE + kind * _PLACES + _place(side, square), 1.0)
        add(present, _WALL_LIFE + whose, scratch.units[scratch.at[square]].life / 9)
        nearest = min(nearest, distance(square, scratch.units[goal].square))
    add(present, _WALL_ADVANCE + whose * _DISTANCES + nearest, 1.0)
    room = count_bits((scratch.foe_gates if whose else scratch.gates) & ~occupied(scratch))
    add(present, _ROOM + whose * _COUNTS + min(room, _COUNTS - 1), 1.0)
