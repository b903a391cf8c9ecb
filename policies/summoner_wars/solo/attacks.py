"""Plans the remaining attacks on the scratch board, leaving each foe's odds of surviving them."""

from policies.summoner_wars.odds import (
    TINY,
    at_life,
    bystander_chance,
    fields_of_fire,
    note_mishap,
    occupied,
    pierced,
    stands_of,
    strike,
)
from policies.summoner_wars.solo.march import stake_of
from policies.summoner_wars.state import (
    MOST_PAIRS,
    Mishap,
    Pair,
    PolicyState,
    ScratchBoard,
    Shot,
    Stance,
    Unit,
)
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
def _list_pairs(rules: Rules, state: PolicyState) -> None:
    scratch = state.scratch
    blockers = occupied(scratch)
    scratch.pair_count = 0
    for origin in each_bit(scratch.actors):
        unit = scratch.units[scratch.at[origin]]
        if not unit.attacks_free and not (unit.may_attack and scratch.attacks_left > 0):
            continue
        near = seen = adjacent(bit(origin))
        blasted = within(origin, unit.effect.blast_reach)
        if scratch.stance == Stance.MOVE_AND_ATTACK and unit.may_move:
            stands = stands_of(origin, unit.steps, BOARD & ~blockers, 0)
            near = adjacent(stands)
            seen = fields_of_fire(stands, unit.reach, BOARD & ~blockers, rules.diagonal_fire)
            blasted = within(origin, unit.effect.blast_reach + unit.steps) if blasted else 0
        elif unit.reach > 1:
            in_the_way = scratch.walls | scratch.blocked if unit.shoots_over else blockers
            seen = sight(origin, unit.reach, rules.diagonal_fire, in_the_way)
        for target in each_bit(seen & scratch.foes & ~bit(origin)):
            if scratch.pair_count < MOST_PAIRS:
                blast = Shot.WITH_BLAST if contains(blasted, target) else 0
                shot = blast + (Shot.ADJACENT if contains(near, target) else Shot.FAR)
                pair = scratch.pairs[scratch.pair_count]
                scratch.pair_count += 1
                _weigh(state, pair, scratch.at[origin], scratch.at[target], shot)


@kernel
def _bystanders(scratch: ScratchBoard, unit: Unit, target: Square) -> Squares:
    """Who else is struck. Before the moves nobody knows where the attacker will stand."""
    if scratch.stance == Stance.MOVE_AND_ATTACK:
        return 0
    around = within(unit.square, unit.splash) & (scratch.foes | scratch.friends)
    if unit.effect.sweeps:
        around = adjacent(bit(unit.square)) & scratch.foes
    return around & ~bit(target) | pierced(scratch, unit, target)


@kernel
def _gain(state: PolicyState, foe: Unit, attacker: Unit, shot: int) -> tuple[float, float]:
    """What an attack on a foe is worth, and its chance to kill."""
    kill = foe.alive * at_life(attacker.at_least[shot], foe.life_left)
    lost = foe.alive * at_life(attacker.takes[shot], foe.life_left)
    stays_dead = kill * (1.0 - foe.effect.revival)
    return stays_dead * stake_of(state, foe) + lost * state.scales.attack_partial, kill


@kernel
def _weigh(state: PolicyState, pair: Pair, attacker: Card, target: Card, shot: int) -> None:
    scratch = state.scratch
    unit = scratch.units[attacker]
    foe = scratch.units[target]
    pair.attacker = attacker
    pair.target = target
    pair.shot = shot
    gain, price = _gain_and_price(state, attacker, foe, shot)
    if unit.hits_others or unit.effect.sweeps:
        for square in each_bit(_bystanders(scratch, unit, foe.square)):
            other = scratch.units[scratch.at[square]]
            chance = bystander_chance(scratch, unit, foe.square, square)
            if not contains(scratch.foes, square):
                gain -= chance * _harm(state, scratch.at[square], unit, shot)
            elif unit.effect.sweeps:  # each attack of a series is weighed when its turn comes
                gain += chance * _gain(state, other, unit, shot)[0]
            else:
                more, risk = _gain_and_price(state, attacker, other, shot)
                gain += chance * more
                price += chance * risk
    pair.gain = gain - price
    pair.price = price


@kernel
def _gain_and_price(
    state: PolicyState, attacker: Card, foe: Unit, shot: int
) -> tuple[float, float]:
    """Of striking one foe, which may curse its killer or come back."""
    scratch = state.scratch
    unit = scratch.units[attacker]
    gain, kill = _gain(state, foe, unit, shot)
    price = 0.0
    if foe.effect.curse and shot < Shot.WITH_BLAST:
        by_life = state.opinions[attacker].by_life
        gain -= kill * foe.effect.curse * (by_life[unit.life] - by_life[max(unit.life - 1, 0)])
    if foe.effect.revival and shot < Shot.WITH_BLAST and scratch.stance != Stance.MOVE_AND_ATTACK:
        price = kill * foe.effect.revival * _revival_risk(state, unit)
    return gain, price


@kernel
def _revival_risk(state: PolicyState, attacker: Unit) -> float:
    """S20: the foe comes back below its attacker, and marches from there."""
    scratch = state.scratch
    landing = bit(below(attacker.square)) & BOARD & ~occupied(scratch)
    if not landing:
        return 0.0
    runs_through = landing >> STRIDE | landing >> 2 * STRIDE | landing
    return scratch.breach if runs_through & BOTTOM_ROW else state.danger[1]


@kernel
def chance_of_fatal_revival(scratch: ScratchBoard) -> float:
    """S20: of the planned attacks bringing a foe back on row 1, with no breach to spare."""
    place = Mishap.REVIVAL * ROWS
    if scratch.has_spare_breach or not scratch.mishaps >> place & 1:
        return 0.0
    return min(scratch.mishap_odds[place], 1.0 - TINY)


@kernel
def _harm(state: PolicyState, friend: Card, attacker: Unit, shot: int) -> float:
    by_life = state.opinions[friend].by_life
    life = state.scratch.units[friend].life
    harm = 0.0
    for lost in range(1, life + 1):
        harm += attacker.at_least[shot][lost] * (by_life[life - lost + 1] - by_life[life - lost])
    return harm


@kernel
def _strike_foe(foe: Unit, attacker: Unit, shot: int, chance: float) -> None:
    alive_before = foe.alive
    strike(foe, attacker, shot, chance, 0)
    if foe.effect.revival and shot < Shot.WITH_BLAST:
        revived = (alive_before - foe.alive) * foe.effect.revival
        mean_life = foe.alive * foe.life_left + revived
        foe.alive += revived
        foe.life_left = max(mean_life / max(foe.alive, TINY), 1.0)


@kernel
def _suffer_for_kill(
    scratch: ScratchBoard, unit: Unit, foe: Unit, shot: int, chance: float
) -> None:
    if not (foe.effect.curse or foe.effect.revival) or shot >= Shot.WITH_BLAST:
        return
    kill = chance * foe.alive * at_life(unit.at_least[shot], foe.life_left)
    cursed = min(kill * foe.effect.curse, 1.0)
    if unit.life > 1:
        unit.life_left = max(unit.life_left - cursed, 1.0)
    else:
        unit.alive *= 1.0 - cursed
    has_room = bit(below(unit.square)) & BOARD & ~occupied(scratch) != 0
    if foe.effect.revival and has_room and scratch.stance != Stance.MOVE_AND_ATTACK:
        note_mishap(scratch, Mishap.REVIVAL, below(unit.square), kill * foe.effect.revival)


@kernel
def _commit(scratch: ScratchBoard, pair: Pair, with_bystanders: bool) -> None:
    unit = scratch.units[pair.attacker]
    foe = scratch.units[pair.target]
    _suffer_for_kill(scratch, unit, foe, pair.shot, 1.0)
    _strike_foe(foe, unit, pair.shot, 1.0)
    if with_bystanders:
        for square in each_bit(_bystanders(scratch, unit, foe.square)):
            other = scratch.units[scratch.at[square]]
            chance = bystander_chance(scratch, unit, foe.square, square)
            if contains(scratch.foes, square):
                if not unit.effect.sweeps:
                    _suffer_for_kill(scratch, unit, other, pair.shot, chance)
                _strike_foe(other, unit, pair.shot, chance)
            else:
                strike(other, unit, pair.shot, chance, other.guard)


@kernel
def make_attack(state: PolicyState, attacker: Card, target: Card, as_series: bool) -> float:
    """Make one given attack; return what it may cost the player."""
    scratch = state.scratch
    unit = scratch.units[attacker]
    is_adjacent = contains(adjacent(bit(unit.square)), scratch.units[target].square)
    pair = scratch.pairs[0]
    _weigh(state, pair, attacker, target, Shot.ADJACENT if is_adjacent else Shot.FAR)
    _commit(scratch, pair, unit.hits_others or as_series)
    return pair.price


@kernel
def make_best_attacks(rules: Rules, state: PolicyState) -> float:
    """Make the most valuable attacks one after another; return what they may cost the player."""
    scratch = state.scratch
    _list_pairs(rules, state)
    attacks_left = scratch.attacks_left
    free_attacks = scratch.free_attacks
    price = 0.0
    for _ in range(scratch.pair_count):
        best = scratch.pairs[0]
        most = 0.0
        for index in range(scratch.pair_count):
            pair = scratch.pairs[index]
            if pair.gain > most and (
                free_attacks if scratch.units[pair.attacker].attacks_free else attacks_left
            ):
                best = pair
                most = pair.gain
        if most == 0.0:
            break
        unit = scratch.units[best.attacker]
        unit.planned_target = best.target
        unit.target_alive = scratch.units[best.target].alive
        _commit(scratch, best, unit.hits_others or unit.effect.sweeps)
        price += best.price
        attacks_left -= 0 if unit.attacks_free else 1
        free_attacks -= 1 if unit.attacks_free else 0
        for index in range(scratch.pair_count):
            pair = scratch.pairs[index]
            if pair.attacker == best.attacker:
                pair.gain = 0.0
            elif pair.target == best.target and pair.gain > 0.0:
                _weigh(state, pair, pair.attacker, pair.target, pair.shot)
    return price
