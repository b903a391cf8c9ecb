"""Active abilities (L19): their targets, and their effects in written order."""

from sim.games.allure.engine.actions import TARGET, TO, Kind, action_of, offer_done, offer_each
from sim.games.allure.engine.movement import can_be_forced, movement_of
from sim.games.allure.engine.piles import cards_in, take_from
from sim.games.allure.engine.state import (
    FOUNTAIN,
    NO_ABILITY,
    Ability,
    Card,
    Count,
    Effect,
    Game,
    Unit,
    count,
    empty,
)
from sim.games.allure.engine.units import enter, give, heal, relocate
from sim.games.allure.engine.wounds import hurt, open_to_harm, reduced
from sim.games.allure.hexes import MAP, NOWHERE, Hex, Hexes, beside, within
from sim.games.allure.vocabulary import FIRST_ASKING, Aim, Damage, Stat, Type, Verb, Whom
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit


@kernel
def targetable(game: Game, aim: int, hexes: Hexes) -> Hexes:
    """Among those hexes, for the side to act."""
    found = 0 if aim == Aim.ENEMY else game.players[game.seat].units & hexes
    if aim == Aim.ENEMY or aim == Aim.UNIT:
        for at in each_bit(open_to_harm(game, 1 - game.seat) & hexes):
            if not game.units[at].now[Stat.SPELLPROOF]:
                found |= 1 << at
    return found


@kernel
def targets_of(game: Game, at: Hex, ability: Ability) -> Hexes:
    reach = 0 if ability.aim == Aim.SELF else ability.reach + game.units[at].now[Stat.CAST_RANGE]
    return targetable(game, ability.aim, within(at, reach))


@slow_kernel
def offer_abilities(game: Game, at: Hex, only_combinable: bool) -> None:
    unit = game.units[at]
    for index in each_bit(0 if unit.now[Stat.SILENCE] else unit.abilities):
        ability = game.kingdoms[unit.side].abilities[index]
        if ability.mana <= unit.mana and (ability.is_combinable or not only_combinable):
            targets = targets_of(game, at, ability)
            offer_each(game, action_of(Kind.USE, at, index), TARGET, targets)
            game.offered[unit.side] |= (game.keeps_counts and targets != 0) << index


@kernel
def use(game: Game, index: int, target: Hex) -> None:
    deed, ability = game.deed, game.kingdoms[game.seat].abilities[index]
    user = game.units[deed.actor]
    user.mana -= ability.mana
    deed.ability, deed.effect, deed.spell_power = index, 0, user.now[Stat.SPELL_POWER]
    deed.target, deed.aimed_at, deed.vacated, deed.struck = target, target, NOWHERE, 1 << target
    count(game, game.seat, ability.card, Count.ABILITY_USES)
    game.used[game.seat] |= game.keeps_counts << index


@kernel
def effect_due(game: Game) -> Effect:
    return game.kingdoms[game.seat].abilities[game.deed.ability].effects[game.deed.effect]


@kernel
def subjects_of(game: Game, effect: Effect, user: Hex, target: Hex, aimed_at: Hex) -> Hexes:
    if effect.whom == Whom.SPLASH:
        return beside(1 << aimed_at) & open_to_harm(game, 1 - game.seat)
    return 1 << (user if effect.whom == Whom.SELF else target) & MAP


@kernel
def effect_harm(effect: Effect, spell_power: int, subject: Unit) -> int:
    amount = effect.amount + (spell_power if effect.what == Damage.MAGIC else 0)
    return reduced(subject, amount, effect.what)


@kernel
def _apply(game: Game, effect: Effect, at: Hex) -> None:
    unit = game.units[at]
    if effect.verb == Verb.GIVE:
        give(game, at, effect)
    elif effect.verb == Verb.DAMAGE:
        hurt(game, at, effect_harm(effect, game.deed.spell_power, unit), game.seat)
    elif effect.verb == Verb.HEAL:
        heal(unit, effect.amount)
    elif unit.card != FOUNTAIN:  # L33
        game.ready &= ~(1 << at)
        unit.spare_actions = 0


@kernel
def landings(game: Game, effect: Effect, user: Hex, subject: Hex) -> Hexes:
    """Where a push or a placing may put a unit (L28). A push goes as far as it can."""
    unit = game.units[subject]
    if subject == NOWHERE or not (
        movement_of(unit) > 0 if subject == user else can_be_forced(unit)
    ):
        return 0
    if effect.verb == Verb.PLACE:
        return within(subject, effect.amount) & empty(game)
    if user == NOWHERE:
        return 0
    reached, distance = 1 << subject, 0
    while not within(user, distance) & reached:
        distance += 1
    for step in range(effect.amount):
        farther = beside(reached) & empty(game) & ~within(user, distance + step)
        if not farther:
            break
        reached = farther
    return reached & empty(game)


@kernel
def revivable(game: Game, most_gold: int) -> int:
    """A bit for each such card in the graveyard of the side to act."""
    cards = 0
    for card in each_bit(cards_in(game.players[game.seat].graveyard)):
        printed = game.kingdoms[game.seat].cards[card]
        if printed.type == Type.UNIT and printed.gold <= most_gold:
            cards |= 1 << card
    return cards


@kernel
def _ask(game: Game, ability: Ability, effect: Effect) -> None:
    """Offers nothing if the effect can do nothing. The source of a choice is who would move."""
    deed, verb = game.deed, effect.verb
    mover, cards, hexes = NOWHERE, 1, within(deed.actor, 1) & empty(game)
    if verb == Verb.TOKEN:
        cards = 1 << effect.what
    elif verb == Verb.REVIVE:
        cards = revivable(game, effect.amount)
    elif verb == Verb.JUMP:
        hexes = targetable(game, ability.aim, within(deed.aimed_at, effect.amount) & ~deed.struck)
    elif verb == Verb.FOLLOW:
        mover, left = deed.actor, deed.aimed_at if deed.vacated == NOWHERE else deed.vacated
        hexes &= 1 << left if movement_of(game.units[mover]) > 0 else 0
    else:
        mover = deed.actor if effect.whom == Whom.SELF else deed.target
        hexes = landings(game, effect, deed.actor, mover)
    if hexes and (verb == Verb.JUMP or verb == Verb.FOLLOW):
        offer_done(game)
    for card in each_bit(cards):
        offer_each(game, action_of(Kind.CHOOSE, mover, card), TO, hexes)


@kernel
def choose_hex(game: Game, mover: Hex, at: Hex, card: Card) -> None:
    deed, verb = game.deed, effect_due(game).verb
    deed.effect += 1
    if verb == Verb.JUMP:
        deed.target = deed.aimed_at = at
        deed.struck |= 1 << at
    elif mover != NOWHERE:
        deed.vacated = mover
        deed.struck |= (deed.struck >> mover & 1) << at
        relocate(game, mover, at)
    else:
        if verb == Verb.REVIVE:
            take_from(game.players[game.seat].graveyard, card)
        enter(game, game.seat, card, at, False)


@kernel
def pass_over(game: Game) -> None:
    """The effect that is due. Without a next target, the rest of a chain goes too."""
    deed = game.deed
    if effect_due(game).verb == Verb.JUMP:
        deed.effect = game.kingdoms[game.seat].abilities[deed.ability].length
    else:
        deed.effect += 1


@kernel
def spellshock(game: Game) -> int:
    """What a unit of the side to act takes for using mana."""
    harm = 0
    for at in each_bit(game.players[1 - game.seat].units):
        harm += game.units[at].now[Stat.SPELLSHOCK]
    return harm


@slow_kernel
def resolve(game: Game) -> None:
    """Until an effect asks for a hex, or the ability is done."""
    deed = game.deed
    ability = game.kingdoms[game.seat].abilities[deed.ability]
    while deed.effect < ability.length and not game.fallen:
        effect = ability.effects[deed.effect]
        if effect.verb >= FIRST_ASKING:
            _ask(game, ability, effect)
            if game.action_count:
                return
            pass_over(game)
        else:
            for at in each_bit(subjects_of(game, effect, deed.actor, deed.target, deed.aimed_at)):
                _apply(game, effect, at)
            deed.effect += 1
    deed.ability = NO_ABILITY
    if ability.mana and deed.actor != NOWHERE and not game.fallen:
        hurt(game, deed.actor, spellshock(game), 1 - game.seat)
