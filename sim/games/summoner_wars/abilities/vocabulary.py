"""The words that abilities are made of. docs/cards.md says what each one means."""

from enum import auto

from sim.kernel.kernels import Codes


class Hook(Codes):
    """Where the rules look for a mechanism: first the standing traits, then the triggers."""

    # Attacking
    EXTRA_DICE = auto()
    FEWER_DICE = auto()
    ATTACK_BECOMES = auto()
    HITS_ON = auto()
    DIE_BONUS = auto()
    EXTRA_HITS = auto()
    PRECISE = auto()
    ALL_OR_NOTHING = auto()
    SPLASH = auto()
    PIERCES = auto()
    # Being attacked
    WOUNDED_ON = auto()
    SLUGGISH = auto()
    SHIELD = auto()
    DODGE = auto()
    WOUND_CAP = auto()
    HIDDEN = auto()
    PROTECTS = auto()
    # Finding targets
    RANGED = auto()
    REACH = auto()
    SHOOTS_OVER_UNITS = auto()
    ALSO_TARGETS = auto()
    ADJACENT_ONLY = auto()
    CANNOT_ATTACK = auto()
    SPARES_SOURCE = auto()
    NO_PHASE_ATTACK = auto()
    # Moving
    EXTRA_STEPS = auto()
    LONE_STEPS = auto()
    LONGER_MOVES = auto()
    STRAIGHT_STEPS = auto()
    DIAGONAL_STEPS = auto()
    PASSES = auto()
    TRAMPLES = auto()
    NO_PHASE_MOVE = auto()
    HELD_BY_ENEMIES = auto()
    MOVES_ONLY_TO = auto()
    GATEWAY = auto()
    STEP_LIMIT = auto()
    IMMOBILE = auto()
    HOLDS_ENEMIES = auto()
    SNARES = auto()
    SURE_FOOTED = auto()
    # Summoning, and having abilities at all
    ACTS_AS_WALL = auto()
    SUMMON_BESIDE = auto()
    NO_SUMMONING = auto()
    SUMMON_NEEDS = auto()
    SILENCED = auto()
    # Life, being forced, and prices
    EXTRA_LIFE = auto()
    LESS_LIFE = auto()
    STEADFAST = auto()
    COSTS_LESS = auto()
    COSTS_MORE = auto()
    # For a whole side
    EXTRA_CARDS = auto()
    MAY_SUMMON = auto()
    CANNOT_PAY = auto()
    ABILITY_DISCOUNT = auto()
    EVENT_TAX = auto()
    REMOVAL_TAX = auto()
    REROLLS = auto()
    # Of the second edition: an attacker's, a target's, and the rest
    SPECIAL_HITS = auto()
    HITS_WITH_SPECIALS = auto()
    LESS_DAMAGE = auto()
    DEALS_NOTHING = auto()
    SCORCHES = auto()
    RECOIL = auto()
    HEALS = auto()
    FREE_ATTACK = auto()
    HIT_BY_SPECIALS = auto()
    TAKES_MORE = auto()
    UNTARGETABLE = auto()
    BLOCKS_SHOTS = auto()
    LETS_SHOTS_PASS = auto()
    SHORTER_MOVES = auto()
    MOBILE = auto()
    NO_MAGIC = auto()
    RETURNS_TO_HAND = auto()
    SUMMON_TO = auto()
    SUMMON_REPLACES = auto()
    ABILITY_DAMAGE = auto()

    # Offered among the actions of a phase
    PLAYED = auto()
    EVENT_PHASE = auto()
    OWN_TURN = auto()
    ANY_TIME = auto()
    INSTEAD_OF_SUMMONING = auto()
    INSTEAD_OF_MOVING = auto()
    INSTEAD_OF_ATTACKING = auto()
    AS_IT_ATTACKS = auto()
    # Moments of the turn
    EFFECT_ENDS = auto()
    ANY_TURN_STARTS = auto()
    TURN_STARTS = auto()
    SUMMON_PHASE_STARTS = auto()
    SUMMON_PHASE_ENDS = auto()
    MOVE_PHASE_STARTS = auto()
    MOVE_PHASE_ENDS = auto()
    BUILD_PHASE_STARTS = auto()
    BUILD_PHASE_ENDS = auto()
    ATTACK_PHASE_STARTS = auto()
    AFTER_ATTACKS = auto()
    ATTACK_PHASE_ENDS = auto()
    TURN_ENDS = auto()
    # What happens to the card itself
    SUMMONED = auto()
    BEFORE_MOVED = auto()
    AFTER_MOVING = auto()
    AFTER_MOVED = auto()
    ENEMY_STEPS_BESIDE = auto()
    STOPPED_ON = auto()
    ROLLED = auto()
    AFTER_ATTACKING = auto()
    AFTER_ATTACKED = auto()
    ABOUT_TO_BE_WOUNDED = auto()
    WOUNDED_BY_ATTACK = auto()
    ABOUT_TO_DESTROY = auto()
    DESTROYED = auto()
    DESTROYS = auto()
    ENEMY_STEPS_AWAY = auto()
    BEFORE_ATTACKING = auto()
    TARGETS = auto()
    # What happens to another card
    CARD_MOVED = auto()
    CARD_ROLLED = auto()
    CARD_THREATENED = auto()
    CARD_DESTROYED = auto()
    EVENT_PLAYED = auto()
    CARD_SUMMONED = auto()
    CARD_FORCED = auto()
    CARD_TARGETS = auto()
    CARD_ATTACKS = auto()


HOOKS = len(Hook)


class Verb(Codes):
    END = auto()
    # Steering the ability
    ROLL = auto()
    CHOOSE = auto()
    PICK = auto()
    PAY = auto()
    CANCEL = auto()
    # Dice that were just rolled
    REROLL = auto()
    CHANGE_DIE = auto()
    # Wounds
    WOUND = auto()
    DESTROY = auto()
    HEAL = auto()
    PREVENT = auto()
    REDIRECT = auto()
    # Piles
    SEND = auto()
    SACRIFICE = auto()
    TRANSFER = auto()
    REVEAL = auto()
    SHUFFLE = auto()
    # The board
    PLACE = auto()
    SWAP = auto()
    GROW = auto()
    SUMMON = auto()
    FORCE = auto()
    MOVE = auto()
    ATTACK = auto()
    # Changes that last
    CONTROL = auto()
    BORROW = auto()
    COPY = auto()
    BOOST = auto()
    ADD_COUNTERS = auto()
    SPEND_COUNTERS = auto()
    REMOVE_MARKER = auto()
    GRANT = auto()
    ATTACH = auto()
    EXTRA_MOVES = auto()
    LIMIT_ATTACKS = auto()
    # Of the second edition
    GAIN_MAGIC = auto()
    WEAKEN = auto()
    KEEP = auto()


class Subject(Codes):
    """The card that a step acts on, or that a region lies around."""

    SELF = auto()
    OTHER = auto()  # the other party to the trigger: target, attacker, victim or mover
    PICKED = auto()  # the latest card that a step picked
    EARLIER = auto()  # and the one before
    SUMMONER = auto()
    IT = auto()  # the card that is being placed
    EACH = auto()  # one after another, the cards that the step before acted on
    PICK = auto()
    ALL = auto()
    EVERY = auto()  # whichever cards fit while the effect lasts
    OWN_SIDE = auto()
    ENEMY_SIDE = auto()


class Destination(Codes):
    REGION = auto()
    VACATED = auto()
    OWN_VACATED = auto()
    UNDER_OTHER = auto()
    BELOW_OTHER = auto()


class Until(Codes):
    """When an effect ends."""

    ATTACK = auto()
    PHASE = auto()
    TURN = auto()
    NEXT_TURN = auto()  # the start of the next turn of the side that caused it
    DETACHED = auto()  # until its event is no longer attached, or active
    GAME = auto()


class Heading(Codes):
    """Where a card may be forced."""

    ANY = auto()
    AWAY = auto()
    TOWARD = auto()
    FORWARD = auto()
    BACK = auto()
    SIDEWAYS = auto()


class Obstacle(Codes):
    """What a forced card does when something is in its way."""

    STOP = auto()
    FAIL = auto()
    PASS = auto()


class Clause(Codes):
    """A part of a condition."""

    OTHER = auto()
    ITSELF = auto()
    NONE = auto()
    ANY = auto()
    BY_ATTACK = auto()
    OTHER_SURVIVED = auto()
    OUTNUMBERED = auto()
    TURN = auto()
    OWN_TURN = auto()
    PHASE = auto()
    MAGIC = auto()
    PILE = auto()
    TARGET = auto()
    ROOM = auto()
    SPECIALS = auto()
    ATTACKED_ENEMY = auto()


class Measure(Codes):
    """A number that a description can test, or that an amount can be multiplied by."""

    NONE = auto()
    COST = auto()
    WOUNDS = auto()
    LIFE = auto()
    BENEATH = auto()
    STEPS = auto()
    PHASE_STEPS = auto()
    RUN = auto()
    DEALT = auto()
    TAKEN = auto()
    DIE = auto()
    HAND = auto()
    MAGIC = auto()
    EVENT_PLAYED = auto()
    MUTATED = auto()
    MOVED = auto()
    ATTACKED = auto()
    MISSED = auto()
    KILLED = auto()
    CROSSED_VINE = auto()
    PRINTED_LIFE = auto()
    RANGED = auto()
    TARGETED = auto()
    STRUCK_ENEMY = auto()
    SPECIALS = auto()
    # These three are not about the card alone.
    OTHER_LIFE = auto()
    NUMBER = auto()
    CARDS = auto()
    COUNTERS = auto()  # last, since each further kind of counter adds 1


class Rank(Codes):
    """A mutation is a common."""

    SUMMONER = auto()
    CHAMPION = auto()
    COMMON = auto()
    WALL = auto()
    EVENT = auto()
    TOKEN = auto()


class Wanted(Codes):
    EITHER = auto()
    YES = auto()
    NO = auto()


class Half(Codes):
    EITHER = auto()
    OWN = auto()
    ENEMY = auto()


class Beside(Codes):
    NONE = auto()
    WALL = auto()
    OWN_WALL = auto()
    ENEMY_WALL = auto()
    VINE = auto()


class Line(Codes):
    NONE = auto()
    CLEAR = auto()
    ANY = auto()
    DIAGONAL = auto()
    ROW = auto()
    COLUMN = auto()


class Zone(Codes):
    """A pile, as the user of an ability sees it. The first six pairs are in the piles' order."""

    NONE = auto()
    DRAW = auto()
    ENEMY_DRAW = auto()
    HAND = auto()
    ENEMY_HAND = auto()
    MAGIC = auto()
    ENEMY_MAGIC = auto()
    DISCARD = auto()
    ENEMY_DISCARD = auto()
    SIDE_PILE = auto()
    ENEMY_SIDE_PILE = auto()
    STASH = auto()
    ENEMY_STASH = auto()
    BENEATH = auto()
    REVEALED = auto()
    TOP = auto()  # of the pile that cards were revealed from
    BOTTOM = auto()
    THEIR_HAND = auto()  # of the side that holds the card
    THEIR_MAGIC = auto()
    THEIR_DISCARD = auto()
