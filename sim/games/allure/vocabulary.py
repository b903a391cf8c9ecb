"""The words in which cards are written, as the engine numbers them."""

from enum import auto

from sim.kernel.kernels import Codes

MOST = 99  # of any number on a unit
MOST_EFFECTS = 8  # of one ability


class Type(Codes):
    HERO = auto()
    UNIT = auto()
    ITEM = auto()
    ABILITY = auto()
    TOKEN = auto()
    STRUCTURE = auto()


FOR_SALE = (Type.UNIT, Type.ITEM, Type.ABILITY)


class Stat(Codes):
    """A unit's printed numbers, then its keywords (L27). One without a number is 0 or 1."""

    POWER = auto()
    RANGE = auto()
    MOVEMENT = auto()
    HEALTH = auto()
    MANA = auto()

    ARMOR = auto()
    MAGIC_RESIST = auto()
    EVASION = auto()
    PHYSICAL_DAMAGE_RETURN = auto()
    TRAMPLE = auto()
    CAST_RANGE = auto()
    SPELL_POWER = auto()
    SPELLSHOCK = auto()
    REGEN = auto()
    ACTION = auto()

    CHARGING = auto()
    COMBINABLE = auto()
    ALLIED_PATHING = auto()
    PATHING = auto()
    FLYING = auto()
    BACKSTAB = auto()
    COUNTERSTRIKE = auto()
    PIERCING = auto()
    SPELLPROOF = auto()
    STEADFAST = auto()
    ROOT = auto()
    DISARM = auto()
    SILENCE = auto()
    BREAK = auto()

    SHIELD = auto()
    BURN = auto()
    POISON = auto()


STATS = len(Stat)
FIRST_KEYWORD = Stat.ARMOR.value
FIRST_FLAG = Stat.CHARGING.value
FIRST_HINDRANCE = Stat.ROOT.value  # these are what Steadfast ignores
FIRST_COUNTER = Stat.SHIELD.value  # these are used up, and do not expire


class Damage(Codes):
    MAGIC = auto()
    PHYSICAL = auto()
    PURE = auto()


class Aim(Codes):
    """What an ability targets. A unit is its own ally."""

    SELF = auto()
    ALLY = auto()
    ENEMY = auto()
    UNIT = auto()


class Whom(Codes):
    """Whom one effect of an ability falls on."""

    TARGET = auto()
    SELF = auto()
    SPLASH = auto()  # the user's enemies beside the target


class Verb(Codes):
    GIVE = auto()
    DAMAGE = auto()
    HEAL = auto()
    EXHAUST = auto()
    # The rest ask for a hex.
    PUSH = auto()
    PLACE = auto()
    FOLLOW = auto()
    JUMP = auto()
    TOKEN = auto()
    REVIVE = auto()


FIRST_ASKING = Verb.PUSH.value
