"""The record of one game. No order is stored for a deck: `luck` decides each draw as it happens."""

from enum import auto
from typing import Annotated

from sim.games.eternal.vocabulary import Trigger
from sim.kernel.kernels import Codes
from sim.kernel.structs import Array, Int8, Int16, Struct, struct

Card = int  # a slot
Side = int
NO_CARD = 0
YOU, EREMOT = 0, 1

MOST_CARDS = 311
MOST_TOKENS = 200  # in play at once
SLOTS = 1 + MOST_CARDS + MOST_TOKENS
MOST_DESIGNS = 256
MOST_ABILITIES = 6
MOST_LEVEL = 30
MOST_ACTIONS = SLOTS * MOST_ABILITIES
MOST_QUEUED = SLOTS * MOST_ABILITIES
MOST_ENTRIES = 1024


class Outcome(Codes):
    NONE = auto()
    WIN = auto()
    HEALTH = auto()
    LEVEL_LIMIT = auto()
    TURN_LIMIT = auto()


class Zone(Codes):
    NOWHERE = auto()
    PLAY = auto()  # plus the side
    EREMOT_PLAY = auto()
    DECK = auto()
    HAND = auto()
    DISCARD = auto()
    FORGE = auto()
    ROW = auto()  # of a fixed size, with NO_CARD in its gaps
    SEEK_POWERS = auto()
    MERCENARIES = auto()
    BANISHED = auto()


class Phase(Codes):
    SETUP = auto()
    START = auto()
    MAIN = auto()
    BLOCK = auto()
    END = auto()


class Count(Codes):
    """What `talus run --cards` shows for each design."""

    BOUGHT = auto()
    WARPED = auto()
    PLAYED = auto()
    EREMOT_PLAYED = auto()
    EFFECTS = auto()
    BLOCKS = auto()
    DAMAGE = auto()


COUNTS = len(Count)


@struct
class Ability(Struct):
    trigger: Int8
    condition: Int8
    needs: Int8  # the condition's number, or its mask of one influence or skill
    effect: Int8
    amount: Int8
    target: Int8
    aim: Int8
    skill: Int8  # as a mask
    types: Int8  # of the cards that it may pick in the forge row, as a mask
    up_to: Int16  # the most strength of a unit that it touches, or cost of a card that it picks
    token: Int16
    per_attacker: bool
    banishes_this: bool
    has_alternative: bool  # the next ability is its second option
    waits: bool  # for its owner to use it (E18)
    is_forced: bool
    is_good: bool  # for the unit that it touches (E41)
    eremot_skips: bool


@struct
class Design(Struct):
    """What is printed on a card."""

    type: Int8
    cost: Int8
    strength: Int8
    defense: Int8
    influence: Int8
    skills: Int8
    can_warp: bool
    ability_count: Int8
    set_off_by: Annotated[Array[Int8], len(Trigger)]  # masks of abilities, less second options
    abilities: Annotated[Array[Ability], MOST_ABILITIES]


@struct
class Piece(Struct):
    """A card or token as it is now."""

    design: Int16
    strength: Int16
    defense: Int16
    blocks: Int16  # made this turn
    zone: Int8
    type: Int8
    influence: Int8
    skills: Int8
    dormant: Int8  # abilities whose condition has not yet held this turn
    ready: Int8  # abilities that wait to be used
    is_attacker: bool
    is_unblocked: bool
    is_old_relic: bool
    made_power: bool


@struct
class Player(Struct):
    health: int
    power: int  # not yet spent
    generated: int  # this turn, like the next two
    generators: int
    spells: int


@struct
class Rules(Struct):
    starting_health: Annotated[Array[int], 2]
    warp_tokens: int
    row_size: int
    slides_left: bool
    opening_hand: int
    hand_size: int
    relic_influence: bool
    power_threshold: int
    power_surge: bool
    surge_cards: int
    endurance_blocks: int
    berserk_multiplier: int
    starting_level: int
    losing_level: int
    extra_cards: Annotated[Array[Int8], MOST_LEVEL + 1]  # by level
    you_break_ties: bool
    turn_limit: int
    plan: int  # the influence that your buying plan puts first, as a mask
    first_token: Card  # the cards have the slots below it
    starter_unit_count: int
    starter_units: Annotated[Array[Int16], MOST_DESIGNS]


@struct
class Origin(Struct):
    luck: int  # of the card's name and copy, so other cards' changes leave its draws alone
    design: Int16  # or RANDOM_STARTER
    zone: Int8


RANDOM_STARTER = -1


@struct
class Use(Struct):
    """An ability whose effect is about to happen."""

    side: Int8
    index: Int8
    number: Int8  # the player or the influence that was picked
    card: Int16
    target: Int16
    times: Int16


@struct
class Entry(Struct):
    """A line of the journal. It names designs, since a token's slot is soon used again."""

    event: Int8
    side: Int8
    design: Int16
    other: Int16
    number: int


@struct
class Game(Struct):
    outcome: int
    seat: int
    turn: int
    decisions: int
    progress: float
    policy_key: int
    action_count: int
    luck: int
    phase: int
    active: Side
    players: Annotated[Array[Player], 2]
    warp_tokens: int
    level: int
    shuffles: int
    forge_shuffles: int
    eremot_plays: int  # this turn
    # The sweep over the active side's play area for abilities that have come true (E17, E36).
    is_sweeping: bool
    sweeps_again: bool
    sweep_place: int
    sweep_ability: int
    # The ability whose target is being picked.
    aiming: Card
    aimed_ability: int
    first_target: Card
    # The block that is being settled.
    block_step: int
    blocker: Card
    attacker: Card
    best_rank: int  # among the listed actions
    queue_start: int
    queue_end: int
    sizes: Annotated[Array[int], len(Zone)]
    stacked: Annotated[Array[int], len(Zone)]  # first cards that a position has put in order
    pieces: Annotated[Array[Piece], SLOTS]
    # `deal` clears all of the above.
    zones: Annotated[Array[Annotated[Array[Int16], SLOTS]], len(Zone)]
    rules: Rules
    origins: Annotated[Array[Origin], 1 + MOST_CARDS]
    designs: Annotated[Array[Design], MOST_DESIGNS]
    # `determinize` copies all of the above. The queue is empty at every decision.
    actions: Annotated[Array[int], MOST_ACTIONS]
    queue: Annotated[Array[Use], MOST_QUEUED]
    keeps_counts: bool
    # With those counts, a bit for each ability of a design that has come true, and taken effect.
    came_true: Annotated[Array[int], MOST_DESIGNS]
    took_effect: Annotated[Array[int], MOST_DESIGNS]
    keeps_journal: bool
    entry_count: int
    journal: Annotated[Array[Entry], MOST_ENTRIES]
    counts: Annotated[Array[int], MOST_DESIGNS * COUNTS]


CLEARED_BYTES, POSITION_BYTES = (getattr(Game, field).offset for field in ("zones", "actions"))
