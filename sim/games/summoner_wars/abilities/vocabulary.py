"""What an ability can be made of, and the tables in which kernels read it."""

from enum import auto

from sim.core.kernels import Codes
from sim.core.structs import Int8, Int16, Struct, struct

MOST_MECHANISMS = 63  # a card's mechanisms are the bits of one word
MOST_STEPS = 512
UNLIMITED = 99

Mechanisms = int


class Hook(Codes):
    """Where the rules look for a mechanism: first the standing traits, then the triggers."""

    EXTRA_DICE = auto()
    DICE_PER_CARD_BENEATH = auto()
    HITS_ON = auto()  # its dice miss below this face
    WOUNDED_ON = auto()  # an enemy's hits below this face do not wound it
    PRECISE = auto()  # against a unit every die wounds, unrolled
    SLUGGISH = auto()  # against it every die wounds, unrolled
    ALL_OR_NOTHING = auto()  # one miss spoils its attack
    SHIELD = auto()  # one miss spoils an enemy's attack on it
    DODGE = auto()  # cancels dice of the first attack on it each turn
    SPLASH = auto()  # its roll applies to every card nearby
    REACH = auto()
    ADJACENT_ONLY = auto()
    EXTRA_STEPS = auto()
    LONE_STEPS = auto()  # extra steps, if nothing else moves this phase
    STEP_LIMIT = auto()
    HOLDS_ENEMIES = auto()
    FROZEN = auto()

    PLAYED = auto()
    TURN_STARTS = auto()
    TURN_ENDS = auto()
    ANY_TIME = auto()
    INSTEAD_OF_SUMMONING = auto()
    INSTEAD_OF_ATTACKING = auto()
    AFTER_MOVING = auto()
    AFTER_ATTACKING = auto()
    ENEMY_STEPS_BESIDE = auto()
    ABOUT_TO_BE_WOUNDED = auto()
    DESTROYED = auto()
    DESTROYS = auto()
    FRIEND_DESTROYED = auto()


HOOKS = len(Hook)


class Verb(Codes):
    END = auto()
    ROLL = auto()
    PICK = auto()
    WOUND = auto()
    HEAL = auto()
    PREVENT = auto()
    SEND = auto()
    STORE = auto()
    PLACE = auto()
    SUMMON = auto()
    SACRIFICE = auto()
    MOVE = auto()
    ATTACK = auto()
    CONTROL = auto()
    BORROW = auto()
    BOOST = auto()
    GRANT = auto()
    ATTACH = auto()
    HAMPER = auto()
    DRAIN = auto()
    SHUFFLE = auto()
    EXTRA_MOVES = auto()


class Subject(Codes):
    """The card that a step acts on."""

    SELF = auto()
    OTHER = auto()  # the other party to the trigger: target, attacker, victim or mover
    PICKED = auto()  # the card that an earlier step acted on
    PICK = auto()
    ALL = auto()


class Destination(Codes):
    BESIDE_WALL = auto()
    VACATED = auto()
    BESIDE_OTHER = auto()
    BELOW_OTHER = auto()


class Rank(Codes):
    SUMMONER = auto()
    CHAMPION = auto()
    COMMON = auto()
    WALL = auto()
    EVENT = auto()
    TOKEN = auto()


class Allegiance(Codes):
    EITHER = auto()
    FRIEND = auto()
    ENEMY = auto()


class Line(Codes):
    NONE = auto()
    CLEAR = auto()
    ANY = auto()


class Zone(Codes):
    """A pile, as the user of an ability sees it."""

    NONE = auto()
    DRAW = auto()
    ENEMY_DRAW = auto()
    HAND = auto()
    ENEMY_HAND = auto()
    MAGIC = auto()
    ENEMY_MAGIC = auto()
    DISCARD = auto()
    ENEMY_DISCARD = auto()


@struct
class Filter(Struct):
    """A description of cards. A field left at 0 allows anything."""

    is_set: bool
    is_positional: bool
    allegiance: Int8
    ranks: Int8  # a bit for each Rank
    faction: Int16
    name: Int16
    cost_below: Int16
    within: Int8
    line: Int8
    beside_wall: bool
    beside_own_wall: bool
    in_enemy_half: bool
    sturdiest: bool
    zone: Int8
    next_zone: Int8


@struct
class Step(Struct):
    verb: Int8
    subject: Int8
    destination: Int8
    zone: Int8
    asks: bool
    needs_board: bool  # it acts only on a card that is on the board
    optional: bool
    through: bool
    free: bool
    amount: Int16
    times: Int16
    magic: Int16
    cards: Filter
    gives: Mechanisms


@struct
class Mechanism(Struct):
    hook: Int8
    amount: Int16
    roll: Int8
    first_step: Int16
    magic: Int16
    optional: bool
    once_a_turn: bool
    at_once: bool  # resolves before the triggers that fall with it
    is_conditional: bool
    if_outnumbered: bool
    if_by_attack: bool
    if_other_survived: bool
    if_self: Filter
    if_other: Filter
    if_none: Filter
