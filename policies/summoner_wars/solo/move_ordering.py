"""The priority of a unit on each square that it can reach: a learnt guess at the full score.

It takes the foes one at a time, as if the rest of the evaluation stood still. Each term has a
weight, fitted by `scripts/move_ordering.py` so that the moves with the best scores come first.
"""

from policies.summoner_wars.odds import at_life, occupied
from policies.summoner_wars.solo.evaluation import formation_worth
from policies.summoner_wars.solo.march import danger_on, halts_of, march_end
from policies.summoner_wars.solo.places import OFFSET, OFFSETS, PLACES, place_of
from policies.summoner_wars.state import (
    MOST_CUES,
    MOST_LIFE,
    MOST_TRACED,
    PolicyState,
    ScratchBoard,
    Shot,
    Stage,
    Unit,
)
from sim.ai.network import Layout
from sim.games.summoner_wars.board import (
    RAYS,
    ROWS,
    STRIDE,
    Direction,
    Square,
    Squares,
    adjacent,
    beside,
    bit,
    column_of,
    contains,
    distance,
    line_to,
    row_of,
    sight,
    within,
)
from sim.games.summoner_wars.engine.aim import preferred
from sim.games.summoner_wars.engine.state import Card, Movement, Rules
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import count_bits, each_bit, lowest_bit

_COVERED = 0.4  # the share of a foe's danger that is usually left once friends can reach it
_NEGLIGIBLE = 0.03  # as a chance to be alive
_NEAR = 4  # spaces
_STAGES = len(Stage)
_CLASSES = 5  # champion or common, each melee or ranged; and the summoner
_STANDS = 3  # melee, ranged, the summoner
_URGENCIES = 4  # a foe's marches from a breach: none, one, two, more
_TURNS = 3  # to attack: none, one to spare, only another unit's

_LAYOUT = Layout(0)
_MOVE = _LAYOUT.take(_STAGES * _CLASSES)
_PLACE = _LAYOUT.take(_CLASSES * PLACES)
_STANDING = _LAYOUT.take(_STANDS)
_FORMATION = _LAYOUT.take()
_ESCORT = _LAYOUT.take(_STANDS * 2 * OFFSETS)
_IN_THE_WAY = _LAYOUT.take(_URGENCIES)
_ON_A_GATE = _LAYOUT.take(3)
_MEETING = _LAYOUT.take(_STANDS * 2 * OFFSETS)
_COVER = _LAYOUT.take(_URGENCIES * 2)
_COVERS = _LAYOUT.take(_URGENCIES * 2)
_BLOCK = _LAYOUT.take(_STAGES * _URGENCIES)
_BLOCKS = _LAYOUT.take(2 * ROWS * 3)
_HARM = _LAYOUT.take(_CLASSES * 2)
_STRUCK = _LAYOUT.take(_CLASSES * 2)
_RELIEF = _LAYOUT.take(2)
_POSSESSION = _LAYOUT.take(_CLASSES)
_INFECTION = _LAYOUT.take(_URGENCIES)
_KILL = _LAYOUT.take(_TURNS * _STAGES * _URGENCIES)
_KILLS = _LAYOUT.take(_TURNS * _URGENCIES * 2)
_WOUNDS = _LAYOUT.take(_TURNS * _URGENCIES)
_SPARED = _LAYOUT.take(_TURNS * _STANDS)
_REVIVAL = _LAYOUT.take(ROWS)
_CURSE = _LAYOUT.take(_CLASSES)
_SPLASH = _LAYOUT.take(2)
_HUNT = _LAYOUT.take(2)
CUES = _LAYOUT.size
assert CUES <= MOST_CUES


@kernel
def map_pushes(state: PolicyState, card: Card, squares: Squares) -> None:
    """A foe is better further from row 1, and where a friend stops it."""
    scratch = state.scratch
    stopped = beside(scratch.friends) | (scratch.friends | scratch.walls) << STRIDE
    for square in each_bit(squares):
        end = square
        if not contains(stopped, square):
            end = max(square - STRIDE * scratch.units[card].steps, 0)
        state.move_order.standing[square] = -_COVERED * danger_on(state, end)
        state.move_order.attacking[square] = 0.0


@kernel
def _credit(state: PolicyState, square: Square, cue: int, amount: float) -> None:
    state.move_order.standing[square] += state.cue_weights[cue] * amount
    if state.traces_cues:
        _trace(state, square, cue, amount)


@slow_kernel
def _trace(state: PolicyState, square: Square, cue: int, amount: float) -> None:
    trace = state.cue_trace[0]
    if trace.count < MOST_TRACED:
        entry = trace.entries[trace.count]
        entry.card, entry.square = state.move_order.mover, square
        entry.cue, entry.amount = cue, amount
        trace.count += 1


@kernel
def _class_of(scratch: ScratchBoard, card: Card) -> int:
    unit = scratch.units[card]
    return _CLASSES - 1 if card == scratch.summoner else unit.is_common * 2 + (unit.reach > 1)


@kernel
def _stand_of(scratch: ScratchBoard, card: Card) -> int:
    return _STANDS - 1 if card == scratch.summoner else scratch.units[card].reach > 1


@kernel
def _urgency(rules: Rules, end: Square) -> int:
    row = row_of(end)
    return (row > 0) + (row > rules.horde_steps) + (row > 2 * rules.horde_steps)


@slow_kernel
def map_priority(rules: Rules, state: PolicyState, card: Card, squares: Squares) -> None:
    scratch = state.scratch
    unit = scratch.units[card]
    others = scratch.friends & ~bit(unit.square)
    state.move_order.mover = card
    for square in each_bit(squares):
        state.move_order.standing[square] = state.move_order.attacking[square] = 0.0
    _credit(state, unit.square, _MOVE + scratch.stage * _CLASSES + _class_of(scratch, card), -1.0)
    rivals = _map_friends(rules, state, card, squares)
    halts = halts_of(rules, others, scratch.holders & others)
    for start in each_bit(scratch.foes & ~bit(unit.square)):
        target = scratch.at[start]
        foe = scratch.units[target]
        alive = unit.target_alive if target == unit.planned_target else foe.alive
        if alive > _NEGLIGIBLE or not row_of(foe.ends_on):
            end = march_end(scratch, foe, others | scratch.walls, halts)
            _map_foe(rules, state, card, target, end, alive, squares)
    may_attack = unit.may_attack and scratch.attacks_left > 0
    turn = 1 if unit.attacks_free else may_attack * (1 + (rivals >= scratch.attacks_left))
    for square in each_bit(squares):
        if state.move_order.attacking[square]:
            _credit_attack(state, card, square, turn)
            state.move_order.attacking[square] = 0.0


@kernel
def _map_friends(rules: Rules, state: PolicyState, card: Card, squares: Squares) -> int:
    """Returns how many of the others plan an attack."""
    scratch = state.scratch
    unit = scratch.units[card]
    others = scratch.friends & ~bit(unit.square)
    stand = _stand_of(scratch, card)
    covered = rivals = 0
    for place in each_bit(others):
        friend = scratch.units[scratch.at[place]]
        covered |= friend.cover
        escort = _ESCORT + (stand * 2 + (scratch.at[place] == scratch.summoner)) * OFFSETS
        for square in each_bit(squares & within(place, 2)):
            _credit(state, square, escort + OFFSET[place][square], friend.alive)
        if not friend.planned_target:
            continue
        rivals += 1
        foe = scratch.units[friend.planned_target]
        if friend.reach > 1 and not friend.shoots_over:
            in_the_way = _IN_THE_WAY + _urgency(rules, foe.ends_on)
            for square in each_bit(squares & line_to(place, foe.square)):
                _credit(state, square, in_the_way, friend.target_alive - foe.alive)
    places = _PLACE + _class_of(scratch, card) * PLACES
    for square in each_bit(squares):
        reached = covered | within(square, unit.steps + unit.reach)
        _credit(state, square, _FORMATION, formation_worth(state, others | bit(square), reached))
        _credit(state, square, _STANDING + stand, state.opinions[card].by_square[square])
        _credit(state, square, places + place_of(square), 1.0)
    gates = (rules.summon_squares | adjacent(scratch.walls)) & ~(
        scratch.marched & ~bit(unit.square)
    )
    for square in each_bit(squares & gates):
        _credit(state, square, _ON_A_GATE + min(count_bits(gates), 3) - 1, 1.0)
    return rivals


@kernel
def _harm(state: PolicyState, foe: Unit, card: Card) -> float:
    """What one attack by this foe costs a friend."""
    unit, by_life = state.scratch.units[card], state.opinions[card].by_life
    life = min(unit.life + unit.guard, MOST_LIFE)
    lost = foe.takes[Shot.ADJACENT][life] - foe.takes[Shot.ADJACENT][life - unit.life]
    harm = by_life[unit.life] - at_life(by_life, max(unit.life - lost, 1.0))
    return unit.exposure * (harm + foe.at_least[Shot.ADJACENT][life] * (by_life[1] - by_life[0]))


@kernel
def _victim(rules: Rules, end: Square, seen: Squares, summoner: Square) -> Square:
    if count_bits(seen) > 1:
        return preferred(rules, end, seen, summoner) or lowest_bit(seen)
    return lowest_bit(seen) if seen else 0


@kernel
def _map_foe(
    rules: Rules,
    state: PolicyState,
    card: Card,
    target: Card,
    end: Square,
    alive: float,
    squares: Squares,
) -> None:
    """`end` and `alive` are the foe's if this unit keeps out of it."""
    scratch, scales = state.scratch, state.scales
    unit, foe = scratch.units[card], scratch.units[target]
    urgency = _urgency(rules, end)
    meeting = _MEETING + (_stand_of(scratch, card) * 2 + (urgency > 1)) * OFFSETS
    for square in each_bit(squares & (within(end, _NEAR) | bit(end))):
        _credit(state, square, meeting + OFFSET[end][square], alive)
    for square in each_bit(squares if scratch.hunting else 0):
        _credit(state, square, _HUNT, alive * distance(square, end))
        _credit(state, square, _HUNT + 1, alive * scratch.impatience * distance(square, end))

    share = scales.cover * unit.mean_wounds + scales.blocker * foe.life_left
    answer = max(foe.answer - (share * unit.alive if contains(unit.cover, foe.ends_on) else 0), 0.0)
    is_alone = answer < _NEGLIGIBLE
    unmet = foe.life_left / (foe.life_left + answer + share)
    met_danger = danger = scratch.breach
    if urgency:
        met_danger = state.danger[row_of(end)] * unmet
        danger = state.danger[row_of(end)] * foe.life_left / (foe.life_left + answer)
        danger += scales.uncovered if is_alone and urgency == 1 else 0.0
    covering = within(end, unit.steps + unit.reach) if urgency else 0

    blockers = occupied(scratch) & ~bit(unit.square)
    # A hunter walks round a unit in its way.
    path = RAYS[foe.square][Direction.DOWN] & -bit(end) if scratch.movement == Movement.MARCH else 0
    blocks = path | (beside(path << STRIDE) if rules.horde_flank_blocks else 0)
    for square in each_bit(squares & covering & ~blocks):
        _credit(state, square, _COVER + urgency * 2 + is_alone, alive * (danger - met_danger))
        _credit(state, square, _COVERS + urgency * 2 + is_alone, alive)
    struck = adjacent(bit(end))
    if foe.fire_range:
        struck = sight(end, foe.fire_range, rules.diagonal_fire, blockers & ~bit(foe.square))
    struck = 0 if foe.is_quiet else struck
    near = shoots = adjacent(bit(foe.square))
    if unit.reach > 1:
        shoots = sight(foe.square, unit.reach, rules.diagonal_fire, blockers)
    contact = squares & (blocks | struck | shoots)
    if not contact:
        return

    others = scratch.friends & ~bit(unit.square)
    summoner = scratch.units[scratch.summoner].square
    victim = _victim(rules, end, struck & others, summoner)
    others_harm = _harm(state, foe, scratch.at[victim]) if victim else 0.0
    own_harm = _harm(state, foe, card)
    kind = _class_of(scratch, card)
    for square in each_bit(contact):
        stop, seen = end, struck
        threat = met_danger if contains(covering, square) else danger
        if contains(blocks, square):
            is_in_its_way = column_of(square) == column_of(end)
            stop = square + STRIDE if is_in_its_way else (square & -STRIDE) + (end & STRIDE - 1)
            seen = 0 if foe.is_quiet else adjacent(bit(stop))
            threat = state.danger[row_of(stop)] * scales.engaged * unmet
            gained = min(row_of(stop) - row_of(end), 2)
            _credit(
                state,
                square,
                _BLOCK + scratch.stage * _URGENCIES + urgency,
                alive * (danger - threat),
            )
            _credit(
                state, square, _BLOCKS + (is_in_its_way * ROWS + row_of(end)) * 3 + gained, alive
            )
        guarded = square if card == scratch.summoner else summoner
        hit = _victim(rules, stop, seen & (others | bit(square)), guarded)
        harm = others_harm
        if hit == square:
            harm = own_harm
            is_near = contains(adjacent(bit(stop)), square)
            _credit(state, square, _HARM + kind * 2 + is_near, alive * harm)
            _credit(state, square, _STRUCK + kind * 2 + is_near, alive)
            if foe.effect.infects:
                death = foe.at_least[Shot.ADJACENT][unit.life]
                _credit(state, square, _INFECTION + _urgency(rules, square), alive * death)
        elif hit != victim:
            harm = _harm(state, foe, scratch.at[hit]) if hit else 0.0
            _credit(state, square, _RELIEF, alive * harm)
        if hit != victim:
            _credit(state, square, _RELIEF + 1, alive * others_harm)
        if foe.effect.possession and card != scratch.summoner and distance(stop, square) == 1:
            worth = scales.possession * state.opinions[card].by_life[unit.life]
            risk = alive * foe.effect.possession * (worth + danger_on(state, square))
            _credit(state, square, _POSSESSION + kind, risk)
            harm += risk
        if contains(shoots, square):
            shot = Shot.WITH_BLAST + (Shot.ADJACENT if contains(near, square) else Shot.FAR)
            _note_attack(
                state, card, target, square, shot, alive, threat, harm, _urgency(rules, stop)
            )


@kernel
def _note_attack(
    state: PolicyState,
    card: Card,
    target: Card,
    square: Square,
    shot: int,
    alive: float,
    threat: float,
    harm: float,
    urgency: int,
) -> None:
    """Keep the best attack from a square."""
    unit, foe = state.scratch.units[card], state.scratch.units[target]
    life = foe.life if target == unit.planned_target else foe.life_left
    kill = alive * at_life(unit.at_least[shot], life)
    wounds = alive * at_life(unit.takes[shot], life) * state.scales.foe_life
    stays_dead = kill * (1.0 - foe.effect.revival)
    worth = stays_dead * (state.opinions[target].as_foe + threat)
    gain = worth + stays_dead * harm + wounds
    known = state.move_order.attacking[square]
    if known and (unit.effect.sweeps or unit.splash):
        _credit(state, square, _SPLASH + unit.effect.sweeps, min(gain, known))
    if gain > known:
        state.move_order.attacking[square] = gain
        attack = state.move_order.attacks[square]
        attack.target, attack.urgency, attack.kill = target, urgency, kill
        attack.worth, attack.spared, attack.wounds = worth, stays_dead * harm, wounds


@kernel
def _credit_attack(state: PolicyState, card: Card, square: Square, turn: int) -> None:
    scratch, attack = state.scratch, state.move_order.attacks[square]
    foe, urgency = scratch.units[attack.target], attack.urgency
    _credit(
        state, square, _KILL + (turn * _STAGES + scratch.stage) * _URGENCIES + urgency, attack.worth
    )
    is_near = contains(adjacent(bit(square)), foe.square)
    _credit(state, square, _KILLS + (turn * _URGENCIES + urgency) * 2 + is_near, attack.kill)
    _credit(state, square, _WOUNDS + turn * _URGENCIES + urgency, attack.wounds)
    _credit(state, square, _SPARED + turn * _STANDS + _stand_of(scratch, card), attack.spared)
    if turn and foe.effect.revival:
        _credit(state, square, _REVIVAL + row_of(square), attack.kill * foe.effect.revival)
    if turn and foe.effect.curse:
        _credit(state, square, _CURSE + _class_of(scratch, card), attack.kill * foe.effect.curse)
