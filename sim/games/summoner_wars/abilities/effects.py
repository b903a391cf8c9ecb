"""Effects that last, and the abilities that a card has under them."""

from sim.base.errors import RunawayError
from sim.games.summoner_wars.abilities.sorts import fits
from sim.games.summoner_wars.abilities.tables import UNLIMITED, Mechanisms
from sim.games.summoner_wars.abilities.vocabulary import Hook, Subject, Until
from sim.games.summoner_wars.engine.state import (
    CARDS_A_WORD,
    EFFECT_BYTES,
    MOST_EFFECTS,
    NO_CARD,
    Card,
    Effect,
    Game,
    Phase,
    Side,
    enemy_of,
    is_second,
)
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import copy_bytes, each_bit
from sim.kernel.structs import table

# The moments at the start and the end of a phase are part of it.
_MOVING = (Phase.MOVE_STARTS, Phase.HORDE_MOVE, Phase.MOVE_ENDS)
_SUMMONING = (Phase.SUMMON_STARTS, Phase.SUMMON_ENDS)
_ATTACKING = (Phase.ATTACK_STARTS, Phase.HORDE_ATTACK, Phase.AFTER_ATTACKS, Phase.ATTACK_ENDS)
_WHOLES = {Phase.SUMMON: _SUMMONING, Phase.MOVE: _MOVING, Phase.ATTACK: _ATTACKING}
_WHOLES |= {Phase.BUILD: (Phase.BUILD_STARTS, Phase.BUILD_ENDS)}
_PART_OF = table([next((w for w, parts in _WHOLES.items() if p in parts), p) for p in Phase])
_AFTER_THE_ATTACKS = sum(
    1 << p for p in Phase if p >= Phase.ATTACK and p not in (Phase.HORDE_MOVE, Phase.HORDE_ENTER)
)


@kernel
def reaches(game: Game, effect: Effect, card: Card) -> bool:
    if effect.card:
        return effect.card == card
    step = game.rules.steps[effect.step]
    if step.subject != Subject.EVERY:
        return False
    return fits(game, game.rules.filters[step.cards], card, effect.source, effect.side)


@kernel
def reaches_side(game: Game, effect: Effect, side: Side) -> bool:
    subject = game.rules.steps[effect.step].subject
    return subject == (Subject.ENEMY_SIDE if side == enemy_of(effect.side) else Subject.OWN_SIDE)


@kernel
def refresh_abilities(game: Game, card: Card) -> None:
    piece = game.pieces[card]
    piece.abilities = game.printed[card].abilities | game.printed[piece.copies].abilities
    if game.effect_count:
        _apply_effects(game, card)
    game.fielded |= piece.abilities
    if is_second(game) and piece.abilities & game.rules.second.auras:
        game.second.casters[card // CARDS_A_WORD] |= 1 << card % CARDS_A_WORD


@slow_kernel
def _apply_effects(game: Game, card: Card) -> None:
    piece = game.pieces[card]
    given = 0
    for index in range(game.effect_count):
        if reaches(game, game.effects[index], card):
            step = game.rules.steps[game.effects[index].step]
            given |= step.gives | (game.effects[index].lent if is_second(game) else 0)
            piece.abilities = 0 if step.replaces else piece.abilities
    piece.abilities |= given
    if given & game.rules.with_hook[piece.side][Hook.SILENCED]:
        piece.abilities &= game.rules.effects


@kernel
def _refresh_reach(game: Game, card: Card) -> None:
    """One card, or with none the whole board."""
    if card:
        refresh_abilities(game, card)
        return
    for square in each_bit(game.occupied):
        refresh_abilities(game, game.board[square])
        ground = game.pieces[game.board[square]].ground
        if ground:
            refresh_abilities(game, ground)


@kernel
def add_effect(game: Game, step: int, card: Card, source: Card, side: Side, times: int) -> None:
    """Make a step's gift last on a card or, with no card, on whatever else the step names."""
    for index in range(game.effect_count):
        known = game.effects[index]
        is_same_source = known.source == source or not game.rules.steps[step].minds_source
        is_same_gift = known.step == step and known.turns == game.rules.steps[step].turns
        if is_same_gift and known.card == card and known.side == side and is_same_source:
            known.times = min(known.times + times, UNLIMITED)
            return
    if game.effect_count == MOST_EFFECTS:
        raise RunawayError("too many effects last at once")
    effect = game.effects[game.effect_count]
    game.effect_count += 1
    effect.lent = 0
    effect.step = step
    effect.card = card
    effect.source = source
    effect.side = side
    effect.times = times
    effect.until = game.rules.steps[step].until
    effect.turns = game.rules.steps[step].turns
    _refresh_reach(game, card)


@slow_kernel
def lend(game: Game, step: int, card: Card, source: Card, abilities: Mechanisms) -> None:
    """Adds another card's abilities to the effect that this step has just made."""
    for index in range(game.effect_count):
        effect = game.effects[index]
        is_its_own = effect.source == source or not game.rules.steps[step].minds_source
        if effect.step == step and effect.card == card and is_its_own:
            effect.lent |= abilities
    _refresh_reach(game, card)


@kernel
def _remove(game: Game, index: int) -> None:
    card = game.effects[index].card
    game.effect_count -= 1
    if index < game.effect_count:
        copy_bytes(game.effects[index], game.effects[game.effect_count], EFFECT_BYTES)
    _refresh_reach(game, card)


@kernel
def is_due(game: Game, effect: Effect, until: int, attacker: Card) -> bool:
    if until == Until.NEXT_TURN:
        return effect.until == until and effect.side == game.active and effect.turns == 1
    if is_second(game) and effect.until == Until.ATTACK:
        return reaches(game, effect, attacker) if until == Until.ATTACK else until == Until.TURN
    if until == Until.ATTACK:
        return effect.until == until and effect.card in (attacker, NO_CARD)
    if effect.until == Until.ATTACK:  # it waits for the attack phase of its card's side
        is_its_turn = not effect.card or game.pieces[effect.card].side == game.active
        return is_its_turn and _AFTER_THE_ATTACKS >> game.phase & 1 != 0
    if effect.until == until == Until.PHASE:
        following = game.rules.next_phase[game.active][game.phase]
        return _PART_OF[game.phase] != _PART_OF[following]
    return effect.until <= until


@kernel
def end_effects(game: Game, until: int, attacker: Card) -> None:
    if game.effect_count and game.rules.untils & ((2 << until) - 1):
        _end_effects(game, until, attacker)


@slow_kernel
def _end_effects(game: Game, until: int, attacker: Card) -> None:
    for index in range(game.effect_count - 1, -1, -1):
        if is_due(game, game.effects[index], until, attacker):
            _remove(game, index)


@kernel
def count_down(game: Game) -> None:
    """As a turn starts, once the gifts that end with that are gone."""
    for index in range(game.effect_count):
        effect = game.effects[index]
        effect.turns -= effect.side == game.active and effect.turns > 1


@slow_kernel
def remove_marker(game: Game, card: Card, marker: int) -> None:
    for index in range(game.effect_count - 1, -1, -1):
        effect = game.effects[index]
        if effect.card == card and game.rules.steps[effect.step].marker == marker:
            _remove(game, index)


@slow_kernel
def forget_effects_on(game: Game, card: Card) -> None:
    for index in range(game.effect_count - 1, -1, -1):
        if game.effects[index].card == card:
            _remove(game, index)


@slow_kernel
def detach(game: Game, attached: Card) -> None:
    for index in range(game.effect_count - 1, -1, -1):
        effect = game.effects[index]
        if effect.source == attached and effect.until == Until.DETACHED:
            _remove(game, index)


@kernel
def times_given(game: Game, card: Card, mechanism: int) -> int:
    """How often effects give a card this mechanism. An aura comes from another card: once."""
    times = 0
    for index in range(game.effect_count):
        effect = game.effects[index]
        if game.rules.steps[effect.step].gives >> mechanism & 1 and reaches(game, effect, card):
            times += effect.times
    return 1 if game.rules.mechanisms[mechanism].aura else times
