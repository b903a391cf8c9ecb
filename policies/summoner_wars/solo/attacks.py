"""Plans the player's remaining attacks on the sketch, leaving each foe's odds of surviving them."""

from policies.summoner_wars.mind import (
    MOST_PAIRS,
    Mind,
    Mishap,
    Pair,
    Shot,
    Sketch,
    Stance,
    Unit,
)
from policies.summoner_wars.odds import (
    TINY,
    at_life,
    fields_of_fire,
    note_mishap,
    occupied,
    stands_of,
    strike,
)
from policies.summoner_wars.solo.marching import stake_of
from sim.games.summoner_wars.board import (
    BOARD,
    BOTTOM_ROW,
    ROWS,
    STRIDE,
    Square,
    Squares,
    adjacent,
    below,
    bit,
    contains,
    sight,
    within,
)
from sim.games.summoner_wars.engine.state import Card, Rules
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit


@kernel
def _list_pairs(rules: Rules, mind: Mind) -> None:
    sketch = mind.sketch
    blockers = occupied(sketch)
    sketch.pair_count = 0
    for origin in each_bit(sketch.actors):
        unit = sketch.units[sketch.at[origin]]
        if not unit.attacks_free and not (unit.may_attack and sketch.attacks_left > 0):
            continue
        near = seen = adjacent(bit(origin))
        blasted = within(origin, unit.knack.blast_reach)
        if sketch.stance == Stance.MOVE_AND_ATTACK and unit.may_move:
            stands = stands_of(origin, unit.steps, BOARD & ~blockers, 0)
            near = adjacent(stands)
            seen = fields_of_fire(stands, unit.reach, BOARD & ~blockers, rules.diagonal_fire)
            blasted = within(origin, unit.knack.blast_reach + unit.steps) if blasted else 0
        elif unit.reach > 1:
            in_the_way = sketch.walls if unit.shoots_over else blockers
            seen = sight(origin, unit.reach, rules.diagonal_fire, in_the_way)
        for target in each_bit(seen & sketch.foes & ~bit(origin)):
            if sketch.pair_count < MOST_PAIRS:
                blast = Shot.WITH_BLAST if contains(blasted, target) else 0
                shot = blast + (Shot.ADJACENT if contains(near, target) else Shot.FAR)
                pair = sketch.pairs[sketch.pair_count]
                sketch.pair_count += 1
                _weigh(mind, pair, sketch.at[origin], sketch.at[target], shot)


@kernel
def _bystanders(sketch: Sketch, unit: Unit, target: Square) -> Squares:
    """Who else is struck. Before the moves nobody knows where the attacker will stand."""
    if sketch.stance == Stance.MOVE_AND_ATTACK:
        return 0
    if unit.knack.sweeps:
        return adjacent(bit(unit.square)) & sketch.foes & ~bit(target)
    return within(unit.square, unit.splash) & (sketch.foes | sketch.friends) & ~bit(target)


@kernel
def _gain(mind: Mind, foe: Unit, attacker: Unit, shot: int) -> tuple[float, float]:
    """What an attack on a foe is worth, and its chance to kill."""
    kill = foe.alive * at_life(attacker.at_least[shot], foe.life_left)
    lost = foe.alive * at_life(attacker.takes[shot], foe.life_left)
    stays_dead = kill * (1.0 - foe.knack.revival)
    return stays_dead * stake_of(mind, foe) + lost * mind.scales.attack_partial, kill


@kernel
def _weigh(mind: Mind, pair: Pair, attacker: Card, target: Card, shot: int) -> None:
    sketch = mind.sketch
    unit = sketch.units[attacker]
    foe = sketch.units[target]
    pair.attacker = attacker
    pair.target = target
    pair.shot = shot
    gain, kill = _gain(mind, foe, unit, shot)
    price = 0.0
    if foe.knack.curse and shot < Shot.WITH_BLAST:
        by_life = mind.opinions[attacker].by_life
        gain -= kill * foe.knack.curse * (by_life[unit.life] - by_life[max(unit.life - 1, 0)])
    if foe.knack.revival and shot < Shot.WITH_BLAST and sketch.stance != Stance.MOVE_AND_ATTACK:
        price = kill * foe.knack.revival * _revival_risk(mind, unit)
    if unit.splash or unit.knack.sweeps:
        for square in each_bit(_bystanders(sketch, unit, foe.square)):
            other = sketch.units[sketch.at[square]]
            if contains(sketch.foes, square):
                gain += unit.splash_chance * _gain(mind, other, unit, shot)[0]
            else:
                price += unit.splash_chance * _harm(mind, sketch.at[square], unit, shot)
    pair.gain = gain - price
    pair.price = price


@kernel
def _revival_risk(mind: Mind, attacker: Unit) -> float:
    """S20: the foe comes back below its attacker, and marches from there."""
    sketch = mind.sketch
    landing = bit(below(attacker.square)) & BOARD & ~occupied(sketch)
    if not landing:
        return 0.0
    runs_through = landing >> STRIDE | landing >> 2 * STRIDE | landing
    return sketch.breach if runs_through & BOTTOM_ROW else mind.danger[1]


@kernel
def chance_of_fatal_revival(sketch: Sketch) -> float:
    """S20: of the planned attacks bringing a foe back on row 1, with no breach to spare."""
    place = Mishap.REVIVAL * ROWS
    if sketch.has_spare_breach or not sketch.mishaps >> place & 1:
        return 0.0
    return min(sketch.mishap_odds[place], 1.0 - TINY)


@kernel
def _harm(mind: Mind, friend: Card, attacker: Unit, shot: int) -> float:
    by_life = mind.opinions[friend].by_life
    life = mind.sketch.units[friend].life
    harm = 0.0
    for lost in range(1, life + 1):
        harm += attacker.at_least[shot][lost] * (by_life[life - lost + 1] - by_life[life - lost])
    return harm


@kernel
def _strike_foe(foe: Unit, attacker: Unit, shot: int, chance: float) -> None:
    alive_before = foe.alive
    strike(foe, attacker, shot, chance, 0)
    if foe.knack.revival and shot < Shot.WITH_BLAST:
        revived = (alive_before - foe.alive) * foe.knack.revival
        mean_life = foe.alive * foe.life_left + revived
        foe.alive += revived
        foe.life_left = max(mean_life / max(foe.alive, TINY), 1.0)


@kernel
def _suffer_for_kill(sketch: Sketch, unit: Unit, foe: Unit, shot: int) -> None:
    kill = foe.alive * at_life(unit.at_least[shot], foe.life_left)
    cursed = min(kill * foe.knack.curse, 1.0)
    if unit.life > 1:
        unit.life_left = max(unit.life_left - cursed, 1.0)
    else:
        unit.alive *= 1.0 - cursed
    has_room = bit(below(unit.square)) & BOARD & ~occupied(sketch) != 0
    if foe.knack.revival and has_room and sketch.stance != Stance.MOVE_AND_ATTACK:
        note_mishap(sketch, Mishap.REVIVAL, below(unit.square), kill * foe.knack.revival)


@kernel
def _commit(sketch: Sketch, pair: Pair, with_bystanders: bool) -> None:
    unit = sketch.units[pair.attacker]
    foe = sketch.units[pair.target]
    if (foe.knack.curse or foe.knack.revival) and pair.shot < Shot.WITH_BLAST:
        _suffer_for_kill(sketch, unit, foe, pair.shot)
    _strike_foe(foe, unit, pair.shot, 1.0)
    if with_bystanders:
        for square in each_bit(_bystanders(sketch, unit, foe.square) & sketch.foes):
            _strike_foe(sketch.units[sketch.at[square]], unit, pair.shot, unit.splash_chance)


@kernel
def make_attack(mind: Mind, attacker: Card, target: Card, as_series: bool) -> float:
    """Make one given attack; return what it may cost the player."""
    sketch = mind.sketch
    unit = sketch.units[attacker]
    is_adjacent = contains(adjacent(bit(unit.square)), sketch.units[target].square)
    pair = sketch.pairs[0]
    _weigh(mind, pair, attacker, target, Shot.ADJACENT if is_adjacent else Shot.FAR)
    _commit(sketch, pair, unit.splash > 0 or as_series)
    return pair.price


@kernel
def make_best_attacks(rules: Rules, mind: Mind) -> float:
    """Make the most valuable attacks one after another; return what they may cost the player."""
    sketch = mind.sketch
    _list_pairs(rules, mind)
    attacks_left = sketch.attacks_left
    free_attacks = sketch.free_attacks
    price = 0.0
    for _ in range(sketch.pair_count):
        best = sketch.pairs[0]
        most = 0.0
        for index in range(sketch.pair_count):
            pair = sketch.pairs[index]
            if pair.gain > most and (
                free_attacks if sketch.units[pair.attacker].attacks_free else attacks_left
            ):
                best = pair
                most = pair.gain
        if most == 0.0:
            break
        unit = sketch.units[best.attacker]
        unit.planned_target = best.target
        unit.target_alive = sketch.units[best.target].alive
        _commit(sketch, best, unit.splash > 0 or unit.knack.sweeps)
        price += best.price
        attacks_left -= 0 if unit.attacks_free else 1
        free_attacks -= 1 if unit.attacks_free else 0
        for index in range(sketch.pair_count):
            pair = sketch.pairs[index]
            if pair.attacker == best.attacker:
                pair.gain = 0.0
            elif pair.target == best.target and pair.gain > 0.0:
                _weigh(mind, pair, pair.attacker, pair.target, pair.shot)
    return price
