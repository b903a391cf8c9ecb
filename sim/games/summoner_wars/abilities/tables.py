"""The tables in which kernels read abilities."""

from typing import Annotated

from sim.kernel.structs import Array, Int8, Int16, Struct, struct

MOST_MECHANISMS = 63  # a card's mechanisms are the bits of one word
MOST_STEPS = 512
MOST_FILTERS = 255
MOST_TESTS = 4
COUNTER_KINDS = 8
MOST_COUNTERS = 99  # of one kind, on one card
UNLIMITED = 999

Mechanisms = int
FilterIndex = Int16  # 0 is no filter


@struct
class Test(Struct):
    measure: Int8
    low: Int16
    high: Int16


@struct
class Filter(Struct):
    """A description of cards or of squares. A field left at 0 allows anything."""

    names: int  # a bit for each name
    squares: int  # those of the rows and columns that it names
    marker: Int16
    faction: Int16
    ability: Int16
    ranks: Int8  # a bit for each Rank
    friend: Int8
    itself: Int8
    namesake: Int8
    test_count: Int8
    tests: Annotated[Array[Test], MOST_TESTS]
    zone: Int8
    next_zone: Int8
    is_positional: bool
    around: Int8  # a Subject
    partner: Int8  # the Subject, other than self and summoner, that it or an anchor lies around
    anchor: FilterIndex
    next_anchor: FilterIndex
    within: Int8
    line: Int8
    behind: bool
    ahead: bool
    beyond: bool
    beside: Int8
    half: Int8
    on_enemy_back_row: bool
    on_vine: bool
    sturdiest: bool
    inclusive: bool
    was_adjacent: bool


@struct
class Span(Struct):
    low: Int16
    high: Int16


@struct
class Condition(Struct):
    phases: int  # a bit for each Phase
    clauses: int  # and for each Clause
    turn: Span
    every_turns: Int16
    magic: Span
    cards: Span  # in the pile `zone`
    zone: Int8
    own_turn: bool
    is_set: bool
    minds_moves: bool  # a move by the other party may change whether it holds
    itself: FilterIndex
    other: FilterIndex
    any: FilterIndex
    none: FilterIndex
    target: FilterIndex
    room: FilterIndex
    specials: Span
    at_least: Int8  # so many must fit `any`
    attacked_enemy: bool


@struct
class Amount(Struct):
    """`base`, times a measure if there is one, and at most `most`."""

    base: Int16
    divisor: Int16
    most: Int16
    per: Int8
    cards: FilterIndex


@struct
class Step(Struct):
    gives: Mechanisms
    amount: Amount
    condition: Condition
    verb: Int8
    subject: Int8
    destination: Int8
    source: Int8  # a Zone
    zone: Int8
    until: Int8
    turns: Int8  # how many starts of its user's turn end a gift
    counter: Int8
    heading: Int8
    obstacle: Int8
    around: Int8  # the Subject that a card is forced away from or toward
    face: Int8  # that a die is turned to, or the specials that a roll needs
    lender: Int8  # the Subject whose abilities are given, unless that is SELF
    printed: bool
    binds: bool
    different: bool
    shown: bool
    together: bool
    spend: Int16
    all_dice: bool
    kills_for_enemy: bool
    asks: bool
    optional: bool
    up_to: bool
    by_enemy: bool
    pays_cost: bool
    free: bool
    onto: bool
    through: bool
    straight: bool
    same_die: bool
    replaces: bool
    is_always_possible: bool
    may_stay: bool  # a move of 0 spaces has a consequence
    needs_board: bool  # it acts only on a card that is on the board
    is_fixed: bool  # its cards are those that `all` names as it begins
    minds_source: bool  # what it gives depends on the card that gave it
    times: Int16
    magic: Int16
    crash: Int16  # the wounds at an obstacle
    marker: Int16  # a code for the name of a gift
    cards: FilterIndex
    targets: FilterIndex  # `at`, `onto` or `to`
    then: Int16  # the first of other steps
    otherwise: Int16
    options: Int16  # of CHOOSE: the first of `amount.base` steps, each with a `then`


@struct
class Mechanism(Struct):
    amount: Amount
    condition: Condition
    which: FilterIndex
    to: FilterIndex
    aura: FilterIndex
    first_step: Int16
    magic: Int16
    hook: Int8
    roll: Int8
    optional: bool
    once_a_turn: bool
    shared: bool  # once a turn for all the cards that have it
    at_once: bool  # resolves before the triggers that fall with it
