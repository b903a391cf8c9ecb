"""Keywords and abilities in plain English (L19-L29)."""

from collections.abc import Iterator

from sim.cardkit.prose import counted, sentence, spaced
from sim.contract.scenes import Note
from sim.games.allure.cards.phrases import Ability, Effect, word_for
from sim.games.allure.engine.state import Rules
from sim.games.allure.hexes import ANYWHERE
from sim.games.allure.vocabulary import (
    FIRST_COUNTER,
    FIRST_FLAG,
    FIRST_KEYWORD,
    MOST,
    Aim,
    Stat,
    Verb,
    Whom,
)

_WEARS_OFF = "As a round starts it takes {n} pure damage, and then the number drops by 1."
_PASSES = "It moves through any unit."
_MEANINGS = {
    Stat.ARMOR: "Physical damage to it is {n} less.",
    Stat.MAGIC_RESIST: "Magic damage to it is {n} less.",
    Stat.EVASION: "Ranged attacks deal it {n} less.",
    Stat.PHYSICAL_DAMAGE_RETURN: "A unit that attacks it in melee takes {n} pure damage.",
    Stat.TRAMPLE: "It moves through enemies and deals each {n} physical damage. It may end its "
    "move on one that it kills.",
    Stat.CAST_RANGE: "Its abilities reach {hexes} further.",
    Stat.SPELL_POWER: "The magic damage of its abilities is {n} more.",
    Stat.SPELLSHOCK: "An enemy anywhere that spends mana on an ability takes {n} pure damage.",
    Stat.REGEN: "As a round starts it heals {n} damage, unless it is a structure.",
    Stat.ACTION: "It has {actions} in the round, each of which takes a turn.",
    Stat.CHARGING: "It may move and attack in melee as one action. The target's hex costs a step.",
    Stat.COMBINABLE: "It may shoot and move as one action, in either order.",
    Stat.ALLIED_PATHING: "It moves through its allies.",
    Stat.PATHING: _PASSES,
    Stat.FLYING: _PASSES,
    Stat.BACKSTAB: "Its melee attacks draw no retaliation.",
    Stat.COUNTERSTRIKE: "It retaliates even against the melee attack that kills it{unless_ranged}.",
    Stat.PIERCING: "Its attacks ignore Armor, but its retaliation and its abilities do not.",
    Stat.SPELLPROOF: "No enemy ability can target it, though a splash still reaches it.",
    Stat.STEADFAST: "It ignores Root, Disarm, Silence and Break, and no other unit can move it.",
    Stat.ROOT: "It cannot move, though another unit's ability may move it.",
    Stat.DISARM: "It can neither attack nor retaliate.",
    Stat.SILENCE: "It cannot use its active abilities.",
    Stat.BREAK: "It loses its own keywords and the bonuses of its ability cards, but not those of "
    "its items.",
    Stat.SHIELD: "It absorbs the next {n} damage, and is used up by that.",
    Stat.BURN: _WEARS_OFF,
    Stat.POISON: _WEARS_OFF,
}
_DEEDS = {
    Verb.DAMAGE: "{who} takes {n} {damage} damage",
    Verb.HEAL: "{who} heals {n} damage",
    Verb.EXHAUST: "{who} is exhausted",
    Verb.PUSH: "{who} is pushed {hexes} away, as far as there is room",
    Verb.PLACE: "{who} is put on an empty hex within {hexes} of it",
    Verb.FOLLOW: "the user may step into the hex that was left",
    Verb.JUMP: "the rest may go on to a new target within {hexes} of the last",
    Verb.TOKEN: "a {token} token enters beside the user, exhausted",
    Verb.REVIVE: "a unit of up to {n} gold comes from your graveyard beside the user, exhausted",
}
_TARGETS = {Aim.ALLY: "an ally or the user", Aim.ENEMY: "an enemy", Aim.UNIT: "any unit"}


def keyword_name(stat: Stat, amount: int, adds: bool = False) -> str:
    """Such as "Armor 2", "Armor +1" or "Charging"."""
    is_bare = FIRST_FLAG <= stat < FIRST_COUNTER or (stat, amount) == (Stat.EVASION, MOST)
    name = word_for(stat).title() if stat >= FIRST_KEYWORD else word_for(stat)
    return name if is_bare else f"{name} {amount:{'+' * adds}}"


def meaning_of(stat: Stat, amount: int, rules: Rules) -> str:
    """Of a keyword that a unit has. A negative amount is one that is taken off."""
    if amount < 0:
        usual = meaning_of(stat, -amount, rules)
        return f"Lowers it, though not below 0. {keyword_name(stat, -amount)} means: {usual}"
    if (stat, amount) == (Stat.EVASION, MOST):
        return "Ranged attacks deal it nothing."
    return _MEANINGS[stat].format(
        n=amount,
        hexes=counted(amount, "hex"),
        actions=counted(amount, "more action"),
        unless_ranged=", unless it is ranged" * (not rules.ranged_retaliates),
    )


def is_idle(effect: Effect) -> bool:
    """A knob switches a keyword off by setting it to 0."""
    return effect.verb == Verb.GIVE and not effect.amount


def keyword_notes(effects: tuple[Effect, ...], rules: Rules) -> Iterator[Note]:
    """For the keywords among these."""
    for each in effects:
        if each.verb == Verb.GIVE and each.stat >= FIRST_KEYWORD and not is_idle(each):
            name = keyword_name(each.stat, each.amount, each.adds)
            yield Note(name, meaning_of(each.stat, each.amount, rules))


def ability_text(ability: Ability) -> str:
    if ability.is_at_start:
        opening = "when it is bought"
    else:
        price = f", for {ability.mana} mana" * bool(ability.mana)
        opening = f"as an action{price}" + ", which may join one move" * ability.is_combinable
    if ability.aim != Aim.SELF:
        reach = f"within {counted(ability.reach, 'hex')}" * (ability.reach != ANYWHERE)
        opening += spaced(", target", _TARGETS[ability.aim], reach)
    deeds = "; ".join(_deed(each, ability) for each in ability.effects if not is_idle(each))
    return sentence(f"{opening}: {deeds or 'nothing happens'}")


def _deed(effect: Effect, ability: Ability) -> str:
    target = "the user" if ability.aim == Aim.SELF else "the target"
    subjects = {Whom.TARGET: target, Whom.SELF: "the user"}
    who = subjects.get(effect.whom, f"each enemy beside {target}")
    if effect.verb != Verb.GIVE:
        return _DEEDS[effect.verb].format(
            who=who,
            n=effect.amount,
            hexes=counted(effect.amount, "hex"),
            damage=word_for(effect.damage),
            token=effect.token,
        )
    lasts = "for good" if effect.lasts or ability.is_at_start else "for this round"
    return spaced(f"{who} gets", gift_name(effect), lasts * (effect.stat < FIRST_COUNTER))


def gift_name(effect: Effect) -> str:
    """L24."""
    name = keyword_name(effect.stat, effect.amount, effect.adds)
    replaces = not effect.adds and not effect.is_flag and effect.amount < MOST
    return name + " (unless it has more)" * replaces
