"""The words that cards are written in. A file spells each code in lower case."""

from collections.abc import Iterable
from enum import auto

from sim.kernel.kernels import Codes


class CardType(Codes):
    BASIC = auto()
    SPELL = auto()
    UNIT = auto()
    RELIC = auto()


class Pool(Codes):
    """Where a card starts."""

    STARTER = auto()
    STARTER_UNIT = auto()
    THRONE = auto()
    MERCENARY = auto()
    FORGE = auto()
    TOKEN = auto()


class Influence(Codes):
    FIRE = auto()
    TIME = auto()
    JUSTICE = auto()
    PRIMAL = auto()
    SHADOW = auto()


class Skill(Codes):
    FLYING = auto()
    UNBLOCKABLE = auto()
    ENDURANCE = auto()
    BERSERK = auto()
    LIFESTEAL = auto()
    CANT_BLOCK = auto()


class Trigger(Codes):
    PLAYED = auto()  # and for a relic, each later turn of its owner
    THIS_HITS = auto()
    UNIT_HITS = auto()
    UNIT_PLAYED = auto()
    SPELL_PLAYED = auto()


class Condition(Codes):
    ALWAYS = auto()
    INFLUENCE = auto()
    THRONE = auto()
    SPELL = auto()
    POWER = auto()
    UNITS = auto()
    STRENGTH = auto()
    SKILL = auto()


class Effect(Codes):
    POWER = auto()
    HEALTH = auto()
    LOSE_HEALTH = auto()
    DAMAGE = auto()
    DRAW = auto()
    TOKENS = auto()
    REFRESH = auto()
    VOIDBIND = auto()
    ACQUIRE = auto()
    BANISH_ROW = auto()
    SHOW_INFLUENCE = auto()
    DESTROY_RELIC = auto()
    SACRIFICE = auto()
    STRENGTHEN = auto()
    WEAKEN = auto()
    DEFEND = auto()
    GRANT = auto()
    STRIP = auto()
    DESTROY = auto()


class Target(Codes):
    NONE = auto()
    THIS = auto()
    UNIT = auto()
    TWO_UNITS = auto()
    OWN_UNITS = auto()
    ENEMY_ATTACKERS = auto()
    ALL_UNITS = auto()
    PLAYER = auto()
    ENEMY = auto()
    BOTH_PLAYERS = auto()


class Aim(Codes):
    """What is picked when an ability is used."""

    NOTHING = auto()
    UNIT = auto()
    OWN_UNIT = auto()
    RELIC = auto()
    ROW_CARD = auto()
    OWN_CARD = auto()  # in the hand or the discard pile
    PLAYER = auto()
    INFLUENCE = auto()


def word_of(code: Codes) -> str:
    return code.name.lower()


def mask_of(codes: Iterable[int]) -> int:
    return sum({1 << code for code in codes})


def words_in(codes: type[Codes], mask: int) -> list[str]:
    return [word_of(code) for code in codes if mask >> code & 1]
