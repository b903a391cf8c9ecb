"""What an ability is worth, effect by effect, so that a user's new card is played at once."""

from policies.allure.blows import gain_by_harm, menace
from policies.allure.places import place_worth
from policies.allure.state import PolicyState
from sim.games.allure.engine.abilities import (
    effect_due,
    effect_harm,
    landings,
    revivable,
    spellshock,
    subjects_of,
    targetable,
)
from sim.games.allure.engine.state import (
    FOUNTAIN,
    UNIT_BYTES,
    Ability,
    Card,
    Effect,
    Game,
    empty,
    is_structure,
)
from sim.games.allure.engine.units import changed
from sim.games.allure.hexes import DISTANCE, FOUNTAINS, NOWHERE, Hex, within
from sim.games.allure.vocabulary import FIRST_COUNTER, FIRST_HINDRANCE, Stat, Verb
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import copy_bytes, each_bit

_MOST_COUNTED = 3  # of a stat, as of an Evasion that stops every shot


@kernel
def _gift(game: Game, state: PolicyState, effect: Effect, user: Hex, at: Hex) -> float:
    """To the side of the unit that gets it."""
    unit, stat, scales = game.units[at], effect.what, state.scales
    is_ready = game.ready >> at & 1 != 0 and at != user
    if stat == Stat.ACTION and not effect.lasts:
        is_spent_on_it = at == user and not game.deed.is_acting
        if is_spent_on_it or unit.card == FOUNTAIN:
            return 0.0
        sign = 1.0 if effect.amount >= 0 else -1.0 if is_ready else 0.0
        return sign * scales.menace * menace(game, state, unit, at)
    if FIRST_HINDRANCE <= stat < FIRST_COUNTER and unit.now[Stat.STEADFAST]:
        return 0.0
    value = changed(unit.now[stat], effect.amount, effect.adds)
    rise = min(max(value - unit.now[stat], -_MOST_COUNTED), _MOST_COUNTED)
    if stat > Stat.SHIELD:
        harm = (value * (value + 1) - unit.now[stat] * (unit.now[stat] + 1)) // 2
        return -scales.lasting * abs(gain_by_harm(game, state, at, harm))
    is_lasting = effect.lasts or stat == Stat.SHIELD
    gain = rise * state.stats[stat] * (scales.lasting if is_lasting else scales.brief * is_ready)
    if unit.card == FOUNTAIN and stat != Stat.SHIELD:
        return 0.0
    copy_bytes(state.imagined, unit, UNIT_BYTES)
    state.imagined.now[stat] = value
    if is_ready or is_lasting:
        more = menace(game, state, state.imagined, at) - menace(game, state, unit, at)
        gain += scales.menace * more
    return gain


@kernel
def _touch(game: Game, state: PolicyState, effect: Effect, user: Hex, at: Hex) -> float:
    """An effect that asks for no hex, on one unit."""
    unit = game.units[at]
    if effect.verb == Verb.DAMAGE:
        harm = effect_harm(effect, game.units[user].now[Stat.SPELL_POWER], unit)
        return gain_by_harm(game, state, at, harm)
    gain = 0.0
    if effect.verb == Verb.GIVE:
        gain = _gift(game, state, effect, user, at)
    elif effect.verb == Verb.HEAL and not is_structure(unit):
        healed = min(effect.amount, unit.now[Stat.HEALTH] - unit.life)
        gain = state.scales.heal * healed * state.opinions[unit.side][unit.card].point
    elif effect.verb == Verb.EXHAUST and game.ready >> at & 1:
        gain = -state.scales.menace * menace(game, state, unit, at)
    return gain if unit.side == game.seat else -gain


@kernel
def _displacing(game: Game, state: PolicyState, at: Hex, to: Hex) -> float:
    """Own units go where they would like to, and the enemy's away from gold and home."""
    unit, scales = game.units[at], state.scales
    if unit.side == game.seat:
        return place_worth(game, state, unit, at, to) - place_worth(game, state, unit, at, at)
    gold, home = game.rules.gold_hexes, DISTANCE[FOUNTAINS[game.seat]]
    gain = scales.shove * (home[to] - home[at])
    gain += scales.shove_off_gold * ((gold >> at & 1) - (gold >> to & 1))
    if game.ready >> at & 1:
        gain += scales.menace * (menace(game, state, unit, at) - menace(game, state, unit, to))
    return gain


@kernel
def _best_displacing(game: Game, state: PolicyState, effect: Effect, user: Hex, at: Hex) -> float:
    hexes = landings(game, effect, user, at)
    best = -1e9 if hexes else 0.0
    for to in each_bit(hexes):
        die = game.dice[to] if at == user else 0
        best = max(best, _displacing(game, state, at, to) + state.scales.die * die)
    return best


@kernel
def _newcomer(game: Game, state: PolicyState, effect: Effect, user: Hex) -> float:
    best = 0.0
    cards = 1 << effect.what if effect.verb == Verb.TOKEN else revivable(game, effect.amount)
    for card in each_bit(cards if within(user, 1) & empty(game) else 0):
        best = max(best, state.opinions[game.seat][card].worth)
    return best


@kernel
def _link(
    game: Game, state: PolicyState, ability: Ability, first: int, user: Hex, target: Hex
) -> float:
    """The effects from `first` up to the next jump."""
    gain = 0.0
    for place in range(first, ability.length):
        effect = ability.effects[place]
        if effect.verb == Verb.JUMP:
            break
        if effect.verb == Verb.TOKEN or effect.verb == Verb.REVIVE:
            gain += _newcomer(game, state, effect, user)
        elif effect.verb != Verb.FOLLOW:
            for at in each_bit(subjects_of(game, effect, user, target, target)):
                if effect.verb == Verb.PUSH or effect.verb == Verb.PLACE:
                    gain += _best_displacing(game, state, effect, user, at)
                else:
                    gain += _touch(game, state, effect, user, at)
    return gain


@slow_kernel
def use_gain(game: Game, state: PolicyState, index: int, user: Hex, target: Hex) -> float:
    """A chain's further links are guessed as the best ones within a jump of the first."""
    ability = game.kingdoms[game.seat].abilities[index]
    gain = _link(game, state, ability, 0, user, target) - state.scales.mana * ability.mana
    links = 0
    for place in range(ability.length):
        effect = ability.effects[place]
        if effect.verb == Verb.JUMP:
            near = targetable(game, ability.aim, within(target, effect.amount))
            best, others = 0.0, 0
            for at in each_bit(near & ~(1 << target)):
                best = max(best, _link(game, state, ability, place + 1, user, at))
                others += 1
            links += 1
            gain += best if others >= links else 0.0
    if ability.mana:
        gain += gain_by_harm(game, state, user, spellshock(game))
    return gain


@slow_kernel
def choice_gain(game: Game, state: PolicyState, mover: Hex, at: Hex, card: Card) -> float:
    """Of the hex that an effect asks for."""
    deed = game.deed
    if effect_due(game).verb == Verb.JUMP:
        ability = game.kingdoms[game.seat].abilities[deed.ability]
        return _link(game, state, ability, deed.effect + 1, deed.actor, at)
    if mover != NOWHERE:
        die = game.dice[at] if mover == deed.actor and deed.is_acting else 0
        return _displacing(game, state, mover, at) + state.scales.die * die
    opinion = state.opinions[game.seat][card]
    return opinion.worth + place_worth(game, state, opinion.fresh, NOWHERE, at)
