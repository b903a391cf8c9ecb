"""Which keywords and effects go together on which cards. One that could never act is an error."""

from collections.abc import Collection, Iterator, Sequence

from sim.base.errors import InputError, located
from sim.base.names import fold
from sim.games.allure.cards.facts import STRUCTURES, Card
from sim.games.allure.cards.phrases import Ability, Effect
from sim.games.allure.vocabulary import Aim, Damage, Stat, Type, Verb, Whom

_OF_MOVING = (
    *(Stat.MOVEMENT, Stat.TRAMPLE, Stat.CHARGING, Stat.COMBINABLE),
    *(Stat.ALLIED_PATHING, Stat.PATHING, Stat.FLYING, Stat.ROOT),
)
_MOVES = (Verb.PUSH, Verb.PLACE)
_WITHOUT_SUBJECT = (Verb.FOLLOW, Verb.JUMP, Verb.TOKEN, Verb.REVIVE)
_REMOVE = "Remove it."
_STAYS = f"a structure never moves (L33). {_REMOVE}"
_UNHEALED = "a structure is never healed (L33). Give it `shield`."


def check_cards(entries: Collection[tuple[str, Card]]) -> None:
    """Each after the place that errors name."""
    cards = {fold(card.name): card for _, card in entries}
    shares_mana = any(_mana_given(card, to_itself=False) for card in cards.values())
    for place, card in entries:
        with located(place):
            if card.allows and card.type in (Type.TOKEN, Type.STRUCTURE):
                raise InputError("allows: no kingdom lists this card. Put it on the hero.")
            bearer = cards.get(fold(card.hero)) if card.is_held else card
            for fault in _faults(card, bearer):
                raise InputError(fault)
            if not card.is_held and card.type != Type.HERO and not shares_mana:
                for fault in _too_dear(card, card.mana + _mana_given(card, to_itself=True)):
                    raise InputError(fault)


def idle_in_kingdom(cards: Sequence[Card]) -> Iterator[str]:
    """What a user's card cannot do for this hero, who comes first, though it could for another."""
    hero, held = cards[0], [card for card in cards if card.is_held]
    bonuses = (k.amount for card in held for k in card.keywords if k.stat == Stat.MANA)
    mana = hero.mana + sum(max(n, 0) for n in bonuses)
    mana += sum(_mana_given(card, to_itself) for card in cards for to_itself in (False, True))
    for card in (card for card in (hero, *held) if card.basis == "user"):
        for fault in (*_faults(card, hero), *_too_dear(card, mana)):
            yield f"{card.name}, in the kingdom of {hero.name}: {fault}"


def _mana_given(card: Card, to_itself: bool) -> int:
    return sum(
        max(effect.amount, 0)
        for ability in card.abilities
        for effect in ability.effects
        if (effect.verb, effect.stat) == (Verb.GIVE, Stat.MANA)
        and _falls_on_user(ability, effect) == to_itself
    )


def _too_dear(card: Card, mana: int) -> Iterator[str]:
    for ability in card.abilities:
        if ability.mana > mana:
            yield (
                f"abilities: {ability.name} costs {ability.mana} mana, and its user never has more "
                f"than {mana} (L6). Raise `mana`, or lower the cost."
            )


def _faults(card: Card, bearer: Card | None) -> Iterator[str]:
    """`bearer` has the card's keywords and uses its abilities. Any hero may hold an item."""
    for keyword in card.keywords:
        why = bearer and _why_idle(keyword.stat, bearer)
        if keyword.amount < 0 and not card.is_held:
            why = f"nothing falls below 0 (L24). {_REMOVE}"
        if why:
            yield f"keywords: `{keyword}` would do nothing, since {why}"
    for ability in card.abilities:
        found = [(f"`{e}`", _why_void(ability, n, bearer)) for n, e in enumerate(ability.effects)]
        if ability.is_combinable and bearer and bearer.type == Type.STRUCTURE:
            found.append(("`combinable`", _STAYS))
        reaches = any(keyword.stat == Stat.CAST_RANGE for keyword in card.keywords)
        if ability.aim == Aim.ENEMY and not ability.reach and not reaches:
            found.append(("it", "no enemy is within 0. Write `enemy within 1`, or `enemy`."))
        for what, why in found:
            if why:
                yield f"abilities: {ability.name}: {what} would do nothing, since {why}"


def _why_idle(stat: Stat, bearer: Card) -> str:
    """A number or a keyword, on this unit."""
    if bearer.type == Type.STRUCTURE:
        if stat in _OF_MOVING:
            return _STAYS
        if stat == Stat.REGEN:
            return _UNHEALED
        if bearer.name == STRUCTURES[0] and stat in (Stat.ACTION, Stat.COUNTERSTRIKE):
            return (
                f"a Fountain acts once a round, and its death ends the game (L39, L55). {_REMOVE}"
            )
    if bearer.range and stat in (Stat.CHARGING, Stat.BACKSTAB):
        return f"a ranged unit makes no melee attack (L18). {_REMOVE}"
    if not bearer.range and stat == Stat.RANGE:
        return f"a melee unit gains no range (L5). {_REMOVE}"
    if not bearer.range and stat == Stat.COMBINABLE:
        return "a melee unit has no shot. Give it `charging`, or an ability the term `combinable`."
    return "" if bearer.type == Type.HERO else _why_not_a_caster(stat, bearer.abilities)


def _why_not_a_caster(stat: Stat, abilities: Sequence[Ability]) -> str:
    """Only a hero gains further abilities."""
    effects = [effect for ability in abilities for effect in ability.effects]
    if stat == Stat.CAST_RANGE and all(ability.aim == Aim.SELF for ability in abilities):
        return f"this card has no ability with a target. {_REMOVE}"
    is_magic = any((e.verb, e.damage) == (Verb.DAMAGE, Damage.MAGIC) for e in effects)
    if stat == Stat.SPELL_POWER and not is_magic:
        return f"this card has no ability that deals magic damage. {_REMOVE}"
    if stat == Stat.SILENCE and all(ability.is_at_start for ability in abilities):
        return "this card has no active ability. To silence others, give it as an effect."
    return ""


def _falls_on_user(ability: Ability, effect: Effect) -> bool:
    if effect.whom == Whom.SELF:
        return True
    jumps = any(each.verb == Verb.JUMP for each in ability.effects)
    return effect.whom == Whom.TARGET and ability.aim == Aim.SELF and not jumps


def _why_void(ability: Ability, place: int, bearer: Card | None) -> str:
    effect, before = ability.effects[place], ability.effects[:place]
    if effect.verb == Verb.GIVE:
        if effect.stat == Stat.REGEN and not (effect.lasts or ability.is_at_start):
            return "it ends before the round starts (L10). Write `lasting regen`, or `heal`."
    elif effect.verb == Verb.JUMP:
        later = ability.effects[place + 1 :]
        if all(each.whom == Whom.SELF or each.verb in _WITHOUT_SUBJECT for each in later):
            return "no later effect goes to the new target. Add one."
    elif effect.verb == Verb.FOLLOW:
        kills = any(e.verb == Verb.DAMAGE and e.whom == Whom.TARGET for e in before)
        if not any(e.verb in _MOVES for e in before) and not (kills and ability.aim != Aim.SELF):
            return "no hex has been left. Put `push`, `place` or `damage` before it."
    if bearer and (effect.verb == Verb.FOLLOW or _falls_on_user(ability, effect)):
        return _why_not_on(effect, bearer)
    return ""


def _why_not_on(effect: Effect, user: Card) -> str:
    if effect.verb == Verb.GIVE:
        return _why_idle(effect.stat, user)
    if user.type != Type.STRUCTURE:
        return ""
    if effect.verb == Verb.EXHAUST and user.name == STRUCTURES[0]:
        return f"no ability exhausts a Fountain (L33). {_REMOVE}"
    return {Verb.HEAL: _UNHEALED, **dict.fromkeys((*_MOVES, Verb.FOLLOW), _STAYS)}.get(
        effect.verb, ""
    )
