"""The board's features, read off the scratch board once it has been evaluated.

So they describe the odds after the player's best attacks and the horde's answer, and every unit
counts by its chance to be alive. Columns count from the nearer edge, so mirrored boards are alike.
"""

import copy

from policies.summoner_wars.features import LAYOUT, Role
from policies.summoner_wars.odds import FROM_EDGE, fields_of_fire, occupied, stands_of
from policies.summoner_wars.solo.places import EDGES, OFFSET, OFFSETS, PLACES, place_of
from policies.summoner_wars.state import MOST_LIFE, Mishap, PolicyState, ScratchBoard, Stage, Unit
from sim.ai.network import Present, add, add_card, add_on_scale
from sim.games.summoner_wars.board import (
    BOARD,
    COLUMNS,
    ROWS,
    SQUARES,
    STRIDE,
    Squares,
    adjacent,
    beside,
    bit,
    contains,
    row_of,
    within,
)
from sim.games.summoner_wars.engine.state import Rules
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits, each_bit

_STAGES = len(Stage)
_MEETING_REACH = 4  # spaces
_FEW = 3  # none, one, more
_RATIOS = 5
_NEGLIGIBLE = 0.02  # as a chance to be alive
_COUNTS = 9
_PRESSING = 3  # rows from which a foe breaches in its next march
_MET_FROM = SQUARES["a5"], SQUARES["a3"]  # where new foes stand after one march, and two

_LAYOUT = copy.copy(LAYOUT)
_FOE_PLACE = _LAYOUT.take(2 * PLACES)
_FOE_ROW = _LAYOUT.take(_STAGES * ROWS)
_FOE_ROW_NOW = _LAYOUT.take(2 * ROWS * 2)
_FOE_LIFE = _LAYOUT.take(2 * ROWS)
_FOE_FORCE = _LAYOUT.take(2 * ROWS)
_FOE_BLOCKERS = _LAYOUT.take(2 * ROWS * 2 * _FEW)
_FOE_ANSWER = _LAYOUT.take(2 * ROWS * _RATIOS)
_FOE_IN_TIME = _LAYOUT.take(_STAGES * 2 * _FEW * _FEW)
_FOE_FROZEN = _LAYOUT.take(ROWS)
_FOE_SNARED = _LAYOUT.take(ROWS)
_MEETING = _LAYOUT.take(2 * 3 * OFFSETS)
_FRIEND_PLACE = _LAYOUT.take(5 * PLACES)
_FRIEND_FORCE = _LAYOUT.take(ROWS * 2)
_FRIEND_LIFE = _LAYOUT.take(ROWS)
_FRIEND_UNMOVED = _LAYOUT.take(_STAGES * 2)
_ESCORT = _LAYOUT.take(OFFSETS)
_SUMMONER_LIFE = _LAYOUT.take(MOST_LIFE + 1)
_SUMMONER_FALLS = _LAYOUT.take(_STAGES * 2)
_SUMMONER_PRESSED = _LAYOUT.take(2 * _COUNTS)
_WALL_PLACE = _LAYOUT.take(2 * PLACES)
_COVERED = _LAYOUT.take(2 * EDGES * _FEW)
_SUMMON_ROOM = _LAYOUT.take(_FEW)
_SAFETY = _LAYOUT.take(_STAGES * _RATIOS)
_FOES = _LAYOUT.take(_COUNTS)
_FOES_LIVES = _LAYOUT.take(_COUNTS)
_PRESSING_FOES = _LAYOUT.take(2 * _RATIOS)
_FRIENDS = _LAYOUT.take(_COUNTS)
_FRIENDS_FORCE = _LAYOUT.take(_COUNTS)
_STORED = _LAYOUT.take()
_MISHAP = _LAYOUT.take(len(Mishap) * ROWS)


@kernel
def describe_solo(rules: Rules, state: PolicyState) -> None:
    scratch, present = state.scratch, state.accumulator.board
    present.count = 0
    _describe_friends(rules, scratch, present)
    _describe_foes(rules, scratch, present)
    for square in each_bit(scratch.walls):
        add(present, _WALL_PLACE + contains(scratch.vines, square) * PLACES + place_of(square), 1.0)
    room = (rules.summon_squares | adjacent(scratch.walls)) & ~scratch.marched
    add(present, _SUMMON_ROOM + min(count_bits(room), _FEW - 1), 1.0)
    for place in each_bit(scratch.mishaps):
        add(present, _MISHAP + place, 3.0 * scratch.mishap_odds[place])
    if scratch.stored:
        add(present, _STORED, scratch.stored / 2)


@kernel
def _describe_friends(rules: Rules, scratch: ScratchBoard, present: Present) -> None:
    """Also redraws each one's cover, now round the cards in its way and free of weights."""
    empty = BOARD & ~scratch.marched | scratch.vines & ~scratch.friends
    summoner = scratch.units[scratch.summoner]
    friends = force = 0.0
    once = twice = 0
    for square in each_bit(scratch.friends):
        card = scratch.at[square]
        unit = scratch.units[card]
        alive, is_ranged = unit.alive, unit.reach > 1
        cover = scratch.covers[count_bits(scratch.friends & bit(square) - 1)]
        cover.stands = stands_of(square, unit.steps, empty, 0)
        cover.squares = fields_of_fire(cover.stands, unit.reach, empty, rules.diagonal_fire)
        cover.body, cover.wounds = alive, alive * unit.mean_wounds
        twice |= once & cover.squares
        once |= cover.squares
        friends += alive
        force += alive * unit.mean_wounds
        add(present, _FRIEND_FORCE + row_of(square) * 2 + is_ranged, alive * unit.mean_wounds / 2)
        if unit.may_move and scratch.stage < Stage.MOVED:
            add(
                present, _FRIEND_UNMOVED + scratch.stage * 2 + (card == scratch.summoner), 1 - alive
            )
        if card == scratch.summoner:
            continue
        add(
            present,
            _FRIEND_PLACE + (unit.is_common * 2 + is_ranged) * PLACES + place_of(square),
            alive,
        )
        add(present, _FRIEND_LIFE + row_of(square), alive * unit.life_left / 3)
        add(present, _ESCORT + OFFSET[summoner.square][square], alive)
        add_card(present, card, Role.FRIEND, alive)
        add_card(present, card, Role.FRIENDS_HEALTH, alive * unit.life_left / unit.full_life)
    add_on_scale(present, _FRIENDS, _COUNTS, friends, 1.0)
    add_on_scale(present, _FRIENDS_FORCE, _COUNTS, force / 1.5, 1.0)
    _describe_summoner(scratch, present)
    for line in range(2):
        for column in range(COLUMNS):
            square = _MET_FROM[line] + column
            guards = contains(once, square) + contains(twice, square)
            add(present, _COVERED + (line * EDGES + FROM_EDGE[square]) * _FEW + guards, 0.5)


@kernel
def _describe_summoner(scratch: ScratchBoard, present: Present) -> None:
    summoner = scratch.units[scratch.summoner]
    alive = summoner.alive if summoner.life else 0.0
    add_card(present, scratch.summoner, Role.SUMMONER, 1.0)
    add(present, _FRIEND_PLACE + 4 * PLACES + place_of(summoner.square), 1.0)
    add_on_scale(present, _SUMMONER_LIFE, MOST_LIFE + 1, summoner.life_left, alive)
    if alive < 1.0:
        add(present, _SUMMONER_FALLS + scratch.stage * 2 + summoner.may_move, 3.0 * (1.0 - alive))


@kernel
def _describe_foes(rules: Rules, scratch: ScratchBoard, present: Present) -> None:
    is_early = scratch.stage == Stage.BEFORE_MOVES
    summoner = scratch.units[scratch.summoner]
    barred = beside(scratch.friends) | (scratch.friends | scratch.walls) << STRIDE
    safety = 1.0
    foes = lives = pressing = pressure = 0.0
    for square in each_bit(scratch.foes):
        card = scratch.at[square]
        foe = scratch.units[card]
        alive, row = foe.alive, row_of(foe.ends_on)
        if alive < _NEGLIGIBLE and row:
            continue
        bank = is_early * ROWS + row
        foes += alive
        lives += alive * foe.life_left
        pressing += alive if row < _PRESSING else 0.0
        safety *= 1.0 if row else 1.0 - alive
        pressure += alive * foe.mean_wounds * contains(adjacent(bit(summoner.square)), foe.ends_on)
        add(present, _FOE_PLACE + is_early * PLACES + place_of(foe.ends_on), alive)
        add(present, _FOE_ROW + scratch.stage * ROWS + row, alive)
        add(present, _FOE_LIFE + bank, alive * foe.life_left / 3)
        add(present, _FOE_FORCE + bank, alive * foe.mean_wounds / 2)
        add_card(present, card, Role.PRESSING_FOE if row < _PRESSING else Role.FOE, alive)
        if foe.is_frozen:
            add(present, _FOE_FROZEN + row, alive)
        if contains(scratch.vines, foe.ends_on):
            add(present, _FOE_SNARED + row, alive)
        if scratch.stage < Stage.MOVED:
            is_barred = contains(barred, square)
            add(present, _FOE_ROW_NOW + (is_early * ROWS + row_of(square)) * 2 + is_barred, 1.0)
            if row < _PRESSING:
                _describe_rescue(rules, scratch, present, foe)
        _describe_answer(scratch, present, foe, bank, contains(barred, foe.ends_on))
    add_on_scale(present, _SAFETY + scratch.stage * _RATIOS, _RATIOS, safety * (_RATIOS - 1), 2.0)
    add_on_scale(present, _FOES, _COUNTS, foes, 1.0)
    add_on_scale(present, _FOES_LIVES, _COUNTS, lives / 2, 1.0)
    add_on_scale(present, _PRESSING_FOES + is_early * _RATIOS, _RATIOS, pressing, 1.0)
    pressure *= 4 / max(summoner.life_left, 1.0)
    add_on_scale(present, _SUMMONER_PRESSED + is_early * _COUNTS, _COUNTS, pressure, 1.0)


@kernel
def _describe_answer(
    scratch: ScratchBoard, present: Present, foe: Unit, bank: int, is_barred: bool
) -> None:
    """Where the friends stand to a foe, and what they can do about it in their next turn."""
    is_early = scratch.stage == Stage.BEFORE_MOVES
    end, place = foe.ends_on, foe.square if is_early else foe.ends_on
    bars = beside(bit(end)) | bit(end) >> STRIDE
    blockers = wounds = 0.0
    for index in range(scratch.cover_count):
        cover = scratch.covers[index]
        blockers += cover.body * min(cover.stands & bars, 1)
        wounds += cover.wounds * (cover.squares >> end & 1)
    for square in each_bit(scratch.friends & within(place, _MEETING_REACH)):
        card = scratch.at[square]
        unit = scratch.units[card]
        kind = is_early * 3 + (2 if card == scratch.summoner else unit.reach > 1)
        meeting = _MEETING + kind * OFFSETS + OFFSET[square][place]
        add(present, meeting, 0.5 * unit.alive * foe.alive)
    add_on_scale(present, _FOE_BLOCKERS + (bank * 2 + is_barred) * _FEW, _FEW, blockers, foe.alive)
    ratio = (_RATIOS - 1) * wounds / (0.6 * wounds + foe.life_left)
    add_on_scale(present, _FOE_ANSWER + bank * _RATIOS, _RATIOS, ratio, foe.alive)


@kernel
def _describe_rescue(rules: Rules, scratch: ScratchBoard, present: Present, foe: Unit) -> None:
    """How many of the friends that have yet to move could still bar a foe, or attack it."""
    empty = BOARD & ~occupied(scratch) | scratch.vines & ~scratch.friends
    way: Squares = bit(foe.square) | bit(foe.square) >> STRIDE
    way &= -bit(foe.ends_on + 1) | bit(foe.square)
    bars = beside(way) | way >> STRIDE
    blockers = attackers = 0
    for square in each_bit(scratch.friends):
        unit = scratch.units[scratch.at[square]]
        if unit.may_move:
            stands = stands_of(square, unit.steps, empty, 0)
            blockers += stands & bars != 0
            seen = fields_of_fire(stands, unit.reach, empty, rules.diagonal_fire)
            attackers += contains(seen, foe.square)
    help_at_hand = min(blockers, _FEW - 1) * _FEW + min(attackers, _FEW - 1)
    bank = scratch.stage * 2 + (row_of(foe.ends_on) == 0)
    add(present, _FOE_IN_TIME + bank * _FEW * _FEW + help_at_hand, foe.alive)
