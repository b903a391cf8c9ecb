"""The record that holds one game. Its fields are not public.

`State` is what changes in play and what a copy copies. `Game` adds what stays put: the rules, the
card tables, the list of legal actions and the journal.
"""

from collections.abc import Iterable
from enum import auto
from typing import Annotated

from sim.games.summoner_wars.abilities.tables import (
    COUNTER_KINDS,
    MOST_FILTERS,
    MOST_MECHANISMS,
    MOST_STEPS,
    Filter,
    Mechanism,
    Mechanisms,
    Step,
)
from sim.games.summoner_wars.abilities.vocabulary import HOOKS
from sim.games.summoner_wars.board import SQUARE_SLOTS, Square, Squares
from sim.kernel.kernels import Codes, kernel
from sim.kernel.primitives import copy_bytes
from sim.kernel.structs import Array, Int8, Int16, Struct, size_of, struct
from sim.kernel.switches import switch

Card = int
Side = int

NO_CARD = 0
BOTTOM = PLAYER = 0  # the side at row 1
TOP = HORDE = 1
NOBODY = 2
CARD_SLOTS = 160
MOST_NAMES = 62  # a set of card names is one word
MOST_FRAMES = 64
MOST_TRIGGERS = 1024
MOST_EFFECTS = 512
MOST_VICTIMS = 2048
MOST_CROSSINGS = 64
MOST_WAYS = 512
MOST_ACTIONS = 4096  # above MOST_NAMES cards times 48 squares
MOST_NOTES = 8192
MOST_WAVES = 64
MOST_FORCED_DICE = 256
HORDE_DIRECTIONS = 9
CARDS_A_WORD = 60
COUNTS = 7  # kinds of them


class Outcome(Codes):
    NONE = auto()
    WIN = auto()
    BREACH = auto()
    SUMMONER_DESTROYED = auto()
    TOP_ROW_FULL = auto()
    TURN_LIMIT = auto()


class Verdict(Codes):
    """The outcome of a duel."""

    NONE = auto()
    FIRST_WINS = auto()
    SECOND_WINS = auto()
    TURN_LIMIT = auto()


class Victory(Codes):
    """How the solo scenario is won (S7, S30, S31)."""

    CLEAR = auto()
    SURVIVE = auto()
    BOSS = auto()


class Movement(Codes):
    """Of the horde (S11, S33)."""

    MARCH = auto()
    HUNT = auto()
    NEAREST = auto()


class Phase(Codes):
    SETUP = auto()
    MULLIGAN = auto()
    BETWEEN_TURNS = auto()
    START = auto()
    DRAW = auto()
    SUMMON_STARTS = auto()
    SUMMON = auto()
    SUMMON_ENDS = auto()
    EVENTS = auto()
    MOVE_STARTS = auto()
    MOVE = auto()
    MOVE_ENDS = auto()
    BUILD_STARTS = auto()
    BUILD = auto()  # of structures, in the second edition
    BUILD_ENDS = auto()
    ATTACK_STARTS = auto()
    ATTACK = auto()
    AFTER_ATTACKS = auto()
    ATTACK_ENDS = auto()
    BUILD_MAGIC = auto()
    HORDE_MOVE = auto()
    HORDE_ENTER = auto()
    HORDE_ATTACK = auto()
    END = auto()
    HAND_OVER = auto()


# The engine's moments within and between the phases, by the rulebook's names.
PHASES_CALLED = {
    name: tuple(Phase[moment] for moment in moments.split())
    for name, moments in {
        "setup": "SETUP MULLIGAN",
        "draw": "BETWEEN_TURNS START DRAW",
        "summon": "SUMMON_STARTS SUMMON SUMMON_ENDS",
        "events": "EVENTS",
        "move": "MOVE_STARTS MOVE MOVE_ENDS HORDE_MOVE HORDE_ENTER",
        "attack": "ATTACK_STARTS ATTACK AFTER_ATTACKS ATTACK_ENDS HORDE_ATTACK",
        "build": "BUILD_MAGIC",
        "end": "END HAND_OVER",
    }.items()
}


# There the phase after the draw is EVENTS, if `draw_is_phase` allows one.
SECOND_PHASES_CALLED = {name: PHASES_CALLED[name] for name in PHASES_CALLED if name != "events"} | {
    "draw": (*PHASES_CALLED["draw"], Phase.EVENTS),
    "build": (Phase.BUILD_STARTS, Phase.BUILD, Phase.BUILD_ENDS),
    "magic": (Phase.BUILD_MAGIC,),
}


def phases_called(names: Iterable[str], is_second_edition: bool) -> int:
    called = SECOND_PHASES_CALLED if is_second_edition else PHASES_CALLED
    return sum({1 << phase for name in names for phase in called.get(name, ())})


class Pile(Codes):
    """Where a card is. From DRAW on, add the side to name that side's pile."""

    NOWHERE = 0
    BOARD = 1
    BENEATH = 2
    ATTACHED = 3
    BEING_PLAYED = 4
    GONE = 5
    REVEALED = 6  # taken from the top of a draw pile, to be looked at
    ACTIVE = 7  # its cards work from beside the board: rules, and active events
    DRAW = 8
    HAND = 10
    MAGIC = 12
    DISCARD = 14
    RESERVE = 16  # the side pile, unless it is the horde's
    STASH = 18
    WAITING = 20  # horde units that enter on a set turn


PILES = Pile.WAITING + 1


class Mark(Codes):
    """What has happened to a card this turn."""

    MOVED = 1  # it has had its move of the phase
    ATTACKED = 2
    TARGETED = 4
    BORROWED = 8
    FELL = 16
    BY_ATTACK = 32  # its latest wounds came from an attack
    HAS_MOVED = 64  # by any means
    MISSED = 128  # a die of its latest attack
    KILLED = 256  # a unit, in the attack phase
    CROSSED_VINE = 512
    SNARED = 1024
    KNOWN = 2048  # shifted left by the side that saw it put on top of a draw pile
    KNOWN_TO_ANY = 2048 | 4096
    FACE_DOWN = 8192  # it came to its magic pile, or by N9 its discard pile, unseen
    KEPT = 16384  # an active event, for another round


STRUCK_ENEMY = int(Mark.CROSSED_VINE)  # the marks are full, and the second edition has no vines


class Operation(Codes):
    TURN = auto()
    MOVE = auto()
    ATTACK = auto()
    WOUNDS = auto()
    TRIGGERS = auto()
    SCRIPT = auto()
    REROLL = auto()  # lies on the frame whose dice may still change
    DISCARD_EVENT = auto()
    MOVE_SWEEP = auto()
    MARCH = auto()
    WAVE = auto()
    ATTACK_SWEEP = auto()


class Die(Codes):
    SPAWN = auto()
    ATTACK = auto()
    ABILITY = auto()


@struct
class Printed(Struct):
    """A card as the knobs left it."""

    abilities: Mechanisms
    tag: int  # keys its shuffles and dice, so they survive changes to the other cards
    phases: int  # N39: a bit for each in which it may be played
    name: Int16
    faction: Int16
    ability: Int16  # a code for its name
    attack: Int16
    life: Int16
    cost: Int16
    enters_on_turn: Int16
    starts_with: Int16  # the card that it starts beneath or attached to
    starts_wounded: Int16
    starts_counters: Annotated[Array[Int8], COUNTER_KINDS]
    rank: Int8
    owner: Int8
    starts_in: Int8
    ranged: bool
    starts_on: Int8
    starts_for: Int8  # the side that controls it there
    is_mutation: bool
    is_vine: bool
    always_in_reserve: bool
    is_structure: bool  # though a unit (N19)
    is_active: bool


@struct
class Piece(Struct):
    """A card in play."""

    abilities: Mechanisms  # those that work now
    used: Mechanisms  # this turn
    next: Int16  # the card below it in its pile
    host: Int16  # the card that it is beneath or attached to
    ground: Int16  # the Vine Wall that it stands on
    copies: Int16  # the card whose name and ability it has this turn
    cards_beneath: Int16
    wounds: Int16
    incoming: Int16  # wounds that it is about to take
    taken: Int16  # and the latest that it took from an attack
    boost: Int16
    rolls: Int16
    marks: Int16
    dealt: Int8  # wounds, by its latest attack
    highest_die: Int8
    steps: Int8  # this turn
    phase_steps: Int8
    run: Int8  # its longest move this turn along a clear line
    pile: Int8
    side: Int8  # off the board: its last controller
    square: Int8
    vacated: Int8
    extra_life: Int8


@struct
class Frame(Struct):
    """One piece of work in progress."""

    squares: Squares  # those that a mover may pass through
    barred: Squares  # and those where it may not stop
    leg: int  # the action that it is making
    tally: int  # see `dice`
    seen: Annotated[Array[int], CARD_SLOTS // CARDS_A_WORD + 1]  # cards that it has dealt with
    due: Annotated[Array[int], CARD_SLOTS // CARDS_A_WORD + 1]  # those that `all` named at first
    card: Int16
    other: Int16
    picked: Int16
    earlier: Int16
    centre: Int16  # the card that was the picked one as the running step began
    number: Int16
    cursor: Int16  # the next square, step, trigger or victim
    count: Int16
    allowance: Int16
    straight: Int16  # a mover's allowance along one line
    operation: Int8
    stage: Int8
    side: Int8
    mechanism: Int8
    origin: Int8  # the square that its card leaves
    other_origin: Int8
    in_phase: bool  # a move of the movement phase (B24)
    has_number: bool  # from a die, an `up_to` or a step of several cards


@struct
class Effect(Struct):
    """What a step has given, for as long as it lasts."""

    lent: Mechanisms  # another card's, in the second edition
    step: Int16
    card: Int16  # none if the step names a side, or every card of a sort
    source: Int16
    times: Int16
    side: Int8
    until: Int8
    turns: Int8


@struct
class Crossing(Struct):
    """A way through other cards that has yet to reach a free square."""

    crossed: int
    square: Int8
    steps: Int8
    length: Int8


@struct
class Route(Struct):
    """What the rest of one move may be."""

    steps: int
    straight: int  # steps along one line
    heading: Squares  # where those may lead
    passable: Squares
    barred: Squares  # where the step that grants it lets no leg end
    diagonal: bool
    free: Squares  # where it may stand
    stops: Squares  # where a leg ends
    through: Squares  # cards that it may pass
    leaps: Squares  # and those that it may pass in a straight move
    marked: Squares  # where passing has a consequence
    gateways: Squares
    crossings: Annotated[Array[Crossing], MOST_CROSSINGS]


@struct
class Trigger(Struct):
    card: Int16  # NO_CARD once it has fired
    other: Int16
    mechanism: Int8
    side: Int8
    specials: Int16  # of the attack that set it off


@struct
class Entry(Struct):
    """One line of the journal."""

    what: Int8
    square: Int8
    other_square: Int8
    side: Int8
    card: Int16
    other: Int16
    number: Int16


@struct
class SecondRules(Struct):
    """What only the second edition has."""

    starting_magic: Annotated[Array[int], 2]
    magic_cap: int
    magic_per_kill: int
    magic_per_discard: int
    rerolls_per_roll: int
    building_squares: Annotated[Array[Squares], 2]
    faces_up_to: Annotated[Array[int], 5]  # of the die, by their kinds
    auras: Mechanisms
    duplicate_active_events: bool
    open_discards: bool
    draw_is_phase: bool


@struct
class SecondState(Struct):
    magic: Annotated[Array[int], 2]
    target: Card  # of the latest attack
    specials: int  # and of its roll
    attacked_enemy: bool  # in this turn (N28)
    passer: Card  # it is on its way through another card
    passed: Square
    casters: Annotated[Array[int], CARD_SLOTS // CARDS_A_WORD + 1]  # all that have had an aura
    neighbours: Annotated[Array[int], CARD_SLOTS]  # as it was destroyed, a byte each


@struct
class Way(Struct):
    """A path of the second edition, while a unit's moves are listed."""

    path: int
    crossed: Squares  # where it tramples
    earlier: Int16  # the way before it that ends on the same square
    square: Int8
    steps: Int8
    harm: Int8  # enemies that it steps away from


@struct
class Rules(Struct):
    """The knobs, and the cards' abilities."""

    is_second: bool
    second: SecondRules
    hand_size: int
    moves_per_turn: int
    move_range: int
    attacks_per_turn: int
    fire_range: int
    hit_on: int
    events_per_turn: int
    magic_per_turn: int
    turn_limit: int
    turn_without_draw: int
    breaches_allowed: int
    opening_moves: int
    opening_hand: int
    mulligans: int
    victory: int
    survive_turns: int
    boss: Card
    opening_handicap: bool
    reshuffle: bool
    diagonal_fire: bool
    friendly_fire: bool
    start_squares: Squares
    summon_squares: Squares
    halves: Annotated[Array[Squares], 2]
    blocked: Squares
    entry_squares: Squares
    back_rows: Annotated[Array[Squares], 2]  # the outermost that are not wholly blocked
    horde_movement: int
    horde_optional_abilities: bool
    horde_reserve: int
    horde_steps: int
    horde_entry_steps: int
    horde_wave: int
    horde_late_wave: int
    horde_wave_count: int
    horde_waves: Annotated[Array[Int8], MOST_WAVES]
    horde_flank_blocks: bool
    horde_attacks_walls: bool
    horde_possessed_count: bool
    horde_possess_on_entry: bool
    # For the left and the right columns: what the horde aims at, by preference (see `aim`).
    horde_aims: Annotated[Array[Annotated[Array[Int8], HORDE_DIRECTIONS]], 2]
    horde_size: int
    summoners: Annotated[Array[Card], 2]
    first_side: Side
    automaton: Side  # the side that never pays and never chooses (S23); NOBODY in a duel
    next_phase: Annotated[Array[Annotated[Array[Int8], len(Phase)]], 2]
    usable: Annotated[Array[Mechanisms], 2]
    with_hook: Annotated[Array[Annotated[Array[Mechanisms], HOOKS]], 2]  # usable, and no aura
    auras: Annotated[Array[Mechanisms], HOOKS]
    effects: Mechanisms  # those that are no abilities
    minds_vines: Mechanisms
    minds_runs: bool
    minds_life: bool
    minds_costs: bool
    minds_ends: bool  # of moves
    minds_rolls: bool
    counter_kinds: int
    timed_events: Mechanisms  # those that name the phases in which they are played
    pay_offs: Mechanisms  # those by which the horde gets rid of an attached event (S29)
    tracks_all_uses: bool  # a card that is not topmost on a square may be limited to once a turn
    # What takes a unit's aim, blows, paths or steps off the quick path: its own mechanisms, or any
    # in the game that can bear on another unit.
    own_aim: Mechanisms
    own_blows: Mechanisms
    own_paths: Mechanisms
    own_steps: Mechanisms
    any_aim: bool
    any_blows: bool
    any_paths: bool
    any_steps: bool
    untils: int  # a bit for each Until that some effect has
    filters: Annotated[Array[Filter], MOST_FILTERS]
    mechanisms: Annotated[Array[Mechanism], MOST_MECHANISMS]
    steps: Annotated[Array[Step], MOST_STEPS]


@struct
class ForcedDice(Struct):
    used: int
    count: int
    faces: Annotated[Array[Int8], MOST_FORCED_DICE]


class Got(Codes):
    """How far a mechanism or a step came."""

    REACHED = auto()  # its moment came
    HELD = auto()  # its condition
    AFFORDED = auto()
    POSSIBLE = auto()
    USED = auto()
    WORKED = auto()


@struct
class Progress(Struct):
    times: Annotated[Array[int], len(Got)]
    clauses: int  # a bit for each Clause that ever held


@struct
class Watch(Struct):
    """What became of one card's mechanisms, for `talus cards check`."""

    name: int  # its code; 0 watches nothing
    gifts: Mechanisms  # those that its steps give
    running: Mechanisms  # used, and yet to change anything
    stamps: Annotated[Array[int], MOST_MECHANISMS]  # when a standing trait was last counted
    mechanisms: Annotated[Array[Progress], MOST_MECHANISMS]
    steps: Annotated[Array[Progress], MOST_STEPS]


@struct
class State(Struct):
    outcome: int
    turn: int
    decisions: int
    progress: float
    policy_key: int
    dice_key: int
    dice_rolled: int
    shuffles: int
    active: Side
    phase: int
    fallen: int  # a bit for each side whose summoner is gone
    open_destructions: int
    events_played: int
    moves_made: int
    moves_left: int
    attacks_left: int
    magic_built: int
    breaches: int
    occupied: Squares
    units: Annotated[Array[Squares], 2]
    walls: Annotated[Array[Squares], 2]
    vines: Squares
    shared_used: Mechanisms
    fielded: Mechanisms  # all that any card on the board has had so far
    revealed_from: int
    board: Annotated[Array[Int16], SQUARE_SLOTS]
    top: Annotated[Array[Int16], PILES]
    size: Annotated[Array[Int16], PILES]
    depth: int
    trigger_count: int
    effect_count: int
    victim_count: int
    pieces: Annotated[Array[Piece], CARD_SLOTS]  # last, so that a copy can leave out unused slots


@struct
class Game(State):
    frames: Annotated[Array[Frame], MOST_FRAMES]
    triggers: Annotated[Array[Trigger], MOST_TRIGGERS]
    effects: Annotated[Array[Effect], MOST_EFFECTS]
    victims: Annotated[Array[Int16], MOST_VICTIMS]  # of the attacks and wounds in progress
    counters: Annotated[Array[Annotated[Array[Int8], COUNTER_KINDS]], CARD_SLOTS]
    second: SecondState
    rules: Rules
    printed: Annotated[Array[Printed], CARD_SLOTS]
    card_count: int
    seat: Side  # who is to decide
    action_count: int
    actions: Annotated[Array[int], MOST_ACTIONS]
    floor: int  # play stops when the stack is back at this depth
    dice_shift: int  # added to every die, so that a policy can weigh all faces
    forced: Annotated[Array[ForcedDice], len(Die)]
    granted_discount: int  # while a step that summons asks what else would
    proposed: Frame
    trial: Frame
    acting: Frame
    route: Route
    ways: Annotated[Array[Way], MOST_WAYS]
    latest_way: Annotated[Array[Int16], SQUARE_SLOTS]
    shuffle_keys: Annotated[Array[int], CARD_SLOTS]
    listed: Annotated[Array[Int16], CARD_SLOTS]
    shuffled: Annotated[Array[Int16], CARD_SLOTS]
    keeps_counts: bool
    counts: Annotated[Array[int], CARD_SLOTS * COUNTS]
    count_stamp: int  # tells this turn from every other of a batch
    offered_at: Annotated[Array[int], CARD_SLOTS]
    used_at: Annotated[Array[int], CARD_SLOTS]
    keeps_journal: bool
    note_count: int
    journal: Annotated[Array[Entry], MOST_NOTES]
    watch: Watch


_PIECE_BYTES = size_of(Piece)
_FRAME_BYTES = size_of(Frame)
_TRIGGER_BYTES = size_of(Trigger)
EFFECT_BYTES = size_of(Effect)
_VICTIM_BYTES = 2
_BYTES_BEFORE_NEIGHBOURS = size_of(SecondState) - CARD_SLOTS * 8
_BYTES_BEFORE_PIECES = size_of(State) - CARD_SLOTS * _PIECE_BYTES


@kernel
def state_bytes(game: Game) -> int:
    return _BYTES_BEFORE_PIECES + (game.card_count + 1) * _PIECE_BYTES


@kernel
def copy_state(target: Game, source: Game) -> None:
    """Copy between games with the same rules. It holds the future: policies use `determinize`."""
    copy_bytes(target, source, state_bytes(source))
    copy_bytes(target.frames, source.frames, source.depth * _FRAME_BYTES)
    copy_bytes(target.triggers, source.triggers, source.trigger_count * _TRIGGER_BYTES)
    copy_bytes(target.effects, source.effects, source.effect_count * EFFECT_BYTES)
    copy_bytes(target.victims, source.victims, source.victim_count * _VICTIM_BYTES)
    if source.rules.counter_kinds:
        copy_bytes(target.counters, source.counters, (source.card_count + 1) * COUNTER_KINDS)
    if is_second(source):
        copy_bytes(target.second, source.second, second_bytes(source))


@kernel
def second_bytes(game: Game) -> int:
    return _BYTES_BEFORE_NEIGHBOURS + (game.card_count + 1) * 8


@switch
def is_second(game: Game) -> bool:
    """Whether it is of the second edition. Neither edition compiles the other's branches."""
    return game.rules.is_second


@kernel
def magic_held(game: Game, side: Side) -> int:
    return game.second.magic[side] if is_second(game) else game.size[Pile.MAGIC + side]


@kernel
def enemy_of(side: Side) -> Side:
    return 1 - side


@kernel
def is_duel(game: Game) -> bool:
    return game.rules.automaton == NOBODY
