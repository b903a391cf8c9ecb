"""What each foe alone would mean for a unit on each square that it can reach."""

from policies.summoner_wars.mind import MOST_LIFE, Mind, Shot
from policies.summoner_wars.odds import at_life, occupied
from policies.summoner_wars.solo.evaluation import danger_on, formation_worth, halts_of, march_end
from sim.core.kernels import kernel
from sim.core.primitives import each_bit
from sim.games.summoner_wars.board import (
    RAYS,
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
    row_of,
    sight,
    within,
)
from sim.games.summoner_wars.engine.state import Card, Rules

_COVERED = 0.4  # the share of a foe's danger that is usually left once friends can reach it
_COVER_SHARE = 0.12  # and the share that one more friend takes off
_SHARED_HARM = 0.5  # of a foe's attack, if it has another target too


@kernel
def map_pushes(mind: Mind, card: Card, squares: Squares) -> None:
    """A foe is better further from row 1, and where a friend stops it."""
    sketch = mind.sketch
    stopped = beside(sketch.friends) | (sketch.friends | sketch.walls) << STRIDE
    for square in each_bit(squares):
        end = square
        if not contains(stopped, square):
            end = max(square - STRIDE * sketch.units[card].steps, 0)
        mind.shortlist.standing[square] = -_COVERED * danger_on(mind, end)
        mind.shortlist.attacking[square] = 0.0


@kernel
def map_promise(rules: Rules, mind: Mind, card: Card, squares: Squares) -> None:
    sketch = mind.sketch
    unit = sketch.units[card]
    others = sketch.friends & ~bit(unit.square)
    covered = 0
    for square in each_bit(others):
        covered |= sketch.units[sketch.at[square]].cover
    for square in each_bit(squares):
        reached = covered | within(square, unit.steps + unit.reach)
        formation = formation_worth(mind, others | bit(square), reached)
        mind.shortlist.standing[square] = mind.opinions[card].by_square[square] + formation
        mind.shortlist.attacking[square] = 0.0
    halts = halts_of(rules, others, sketch.holders & others)
    for start in each_bit(sketch.foes & ~bit(unit.square)):
        foe = sketch.at[start]
        end = march_end(rules, sketch.units[foe], others | sketch.walls, halts)
        alive = unit.target_alive if foe == unit.planned_target else sketch.units[foe].alive
        _add_cover(rules, mind, card, end, alive, squares, contains(covered, end))
        _add_contact(rules, mind, card, foe, end, alive, squares)
        for square in each_bit(squares if sketch.impatience else 0):
            mind.shortlist.standing[square] -= sketch.impatience * distance(square, end)


@kernel
def _add_cover(
    rules: Rules, mind: Mind, card: Card, end: Square, alive: float, squares: Squares, shared: bool
) -> None:
    if 0 < row_of(end) <= rules.horde_steps:
        unit = mind.sketch.units[card]
        worth = _COVER_SHARE * danger_on(mind, end) + (0.0 if shared else mind.scales.uncovered)
        for square in each_bit(squares & within(end, unit.steps + unit.reach)):
            mind.shortlist.standing[square] += alive * worth


@kernel
def _add_contact(
    rules: Rules, mind: Mind, card: Card, target: Card, end: Square, alive: float, squares: Squares
) -> None:
    """Blocking a foe, being struck by it, and attacking it."""
    sketch = mind.sketch
    unit = sketch.units[card]
    foe = sketch.units[target]
    blockers = occupied(sketch) & ~bit(unit.square)
    path = RAYS[foe.square][Direction.DOWN] & -bit(end)
    blocks = path | (beside(path << STRIDE) if rules.horde_flank_blocks else 0)
    struck = adjacent(bit(end))
    if foe.fire_range:
        struck = sight(end, foe.fire_range, rules.diagonal_fire, blockers & ~bit(foe.square))
    near = shoots = adjacent(bit(foe.square))
    if unit.reach > 1:
        shoots = sight(foe.square, unit.reach, rules.diagonal_fire, blockers)
    contact = squares & (blocks | struck | shoots)
    if not contact:
        return
    by_life = mind.opinions[card].by_life
    life = min(unit.life + unit.guard, MOST_LIFE)
    lost = foe.takes[Shot.ADJACENT][life] - foe.takes[Shot.ADJACENT][life - unit.life]
    death = foe.at_least[Shot.ADJACENT][life]
    harm = by_life[unit.life] - at_life(by_life, max(unit.life - lost, 1.0))
    harm += death * (by_life[1] - by_life[0])
    if struck & sketch.friends & blockers and card != sketch.summoner:
        harm *= _SHARED_HARM
    free_danger = danger_on(mind, end) * (_COVERED if row_of(end) else 1.0)
    for square in each_bit(contact):
        threat = free_danger + (harm if contains(struck, square) else 0.0)
        if contains(blocks, square):
            in_its_way = column_of(square) == column_of(end)
            halt = square + STRIDE if in_its_way else square
            threat = harm + danger_on(mind, halt) * mind.scales.engaged * _COVERED
        mind.shortlist.standing[square] += alive * (free_danger - threat)
        if contains(shoots, square):
            shot = Shot.WITH_BLAST + (Shot.ADJACENT if contains(near, square) else Shot.FAR)
            kill = unit.at_least[shot][foe.life] * (1.0 - foe.knack.revival)
            gain = kill * (mind.opinions[target].as_foe + threat)
            gain = alive * (gain + unit.takes[shot][foe.life] * mind.scales.foe_life)
            known = mind.shortlist.attacking[square]
            mind.shortlist.attacking[square] = (
                known + gain if unit.knack.sweeps else max(known, gain)
            )
