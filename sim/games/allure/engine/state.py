"""The record of one game. A side is its seat: side 0 holds the low hexes and starts round 1."""

from enum import auto
from typing import Annotated

from sim.games.allure.hexes import HEXES, MAP, Hex, Hexes
from sim.games.allure.vocabulary import MOST_EFFECTS, STATS
from sim.kernel.kernels import Codes, kernel
from sim.kernel.structs import Array, Int16, Struct, size_of, struct

Side = int
Card = int  # a place in its side's `Kingdom.cards`; copies share one

NOBODY = 2
KINDS = 62  # of cards on a side, and of abilities: a set of either is one word
MOST_CARDS = 200  # in a kingdom
MOST_ACTIONS = 4096
BOUNTY_BANDS = 5
HERO, FOUNTAIN, LIGHT_TOWER, HEAVY_TOWER = range(4)  # every side's first cards
NO_CARD = HERO  # where a card of the market is meant
NO_ABILITY = 0

Stats = Annotated[Array[Int16], STATS]


class Outcome(Codes):
    NONE = auto()
    WIN = auto()
    LOSS = auto()
    TURN_LIMIT = auto()
    DRAW = auto()


class Count(Codes):
    BOUGHT = auto()
    ATTACKS = auto()
    ABILITY_USES = auto()
    DEATHS = auto()
    RETURNED = auto()


COUNTS = len(Count)


@struct
class Effect(Struct):
    verb: Int16
    whom: Int16
    amount: Int16
    what: Int16  # the Stat that is given, the kind of Damage, or the token's card
    adds: bool  # or else it replaces a lower value (L24)
    lasts: bool  # beyond this round


@struct
class Ability(Struct):
    card: Int16
    mana: Int16
    aim: Int16
    reach: Int16
    is_combinable: bool
    length: Int16
    effects: Annotated[Array[Effect], MOST_EFFECTS]


@struct
class Printed(Struct):
    type: Int16
    gold: Int16
    slots: Int16
    family: Int16  # the levels of one ability share it
    level: Int16
    on_purchase: Int16  # its start-of-battle ability (L57)
    is_one_off: bool  # it has nothing else
    abilities: int  # a bit for each active one
    adds: int  # a bit for each stat that is written "+N"
    stats: Stats


@struct
class Kingdom(Struct):
    cards: Annotated[Array[Printed], KINDS]
    abilities: Annotated[Array[Ability], KINDS]
    size: int
    copies: Annotated[Array[Int16], MOST_CARDS]  # the card of each, without the hero
    luck: Annotated[Array[int], MOST_CARDS]  # each copy's label in the shuffle


@struct
class Rules(Struct):
    """The knobs that kernels read, under their own names."""

    turn_limit: int
    item_slots: int
    mana_regen: int
    centre_shield: int
    may_stay: bool  # melee_advance
    ranged_retaliates: bool
    fountain_needs_towers_down: int
    gold_hexes: Hexes
    gold_die_max: int
    market_size: int
    second_hero_ready: bool
    act_after_fountain: bool
    round_income: int
    hex_income: int
    bounty_table: Annotated[Array[int], BOUNTY_BANDS]
    hero_bounty_bonus: int
    buy_takes_turn: bool
    hero_summon_cost: int
    hero_summon_delay: int
    hero_summon_ready: bool
    returns_to_bottom: bool  # return_to
    early_round: int


@struct
class Unit(Struct):
    card: Int16
    side: Int16
    serial: Int16  # by which a replay follows it
    life: Int16  # its health less its damage
    mana: Int16
    spare_actions: Int16
    afflicted_by: Int16  # the side that its Burn or Poison would reward
    has_brief: bool
    abilities: int
    now: Stats
    brief: Stats  # what abilities have added for this round
    lasting: Stats  # and for good


UNIT_BYTES = size_of(Unit)


@struct
class Pile(Struct):
    size: Int16
    cards: Annotated[Array[Int16], MOST_CARDS]  # the top one last


@struct
class Player(Struct):
    units: Hexes
    gold: int
    earned: int  # since the start
    bounties: int
    hero: Hex
    hero_deaths: int
    hero_due: int  # the round from which it may be summoned
    towers_down: int
    pick: Card  # secret until both have picked
    returns: int
    known_bottom: int  # cards that everyone saw go under the deck
    deck: Pile
    market: Pile
    held: Pile  # items and abilities
    graveyard: Pile


@struct
class Deed(Struct):
    """The turn in progress, which may take several decisions."""

    actor: Hex
    is_acting: bool  # the actor is spending its action
    is_extra: bool  # a purchase, a summon or a return (L48)
    may_move: bool  # Combinable
    may_combine: bool
    bought: Card  # an item or ability that has yet to take effect
    ability: int
    effect: int  # the next one
    spell_power: int
    target: Hex  # NOWHERE once it has died
    aimed_at: Hex  # where it last stood
    vacated: Hex
    struck: Hexes  # by this ability or trample
    is_trampling: bool
    steps_left: int


DEED_BYTES = size_of(Deed)


@struct
class State(Struct):
    outcome: int
    seat: Side
    turn: int  # the round; 0 during the set-up
    decisions: int
    progress: float
    policy_key: int
    luck_key: int
    first: Side  # of this round
    rested: Side  # who has exhausted their Fountain
    turns_taken: int  # in this round
    fallen: int  # a bit for each side whose Fountain is dead
    serials: int
    early_lead: int  # of side 0, in gold earned
    is_centre_claimed: bool
    ready: Hexes
    deed: Deed
    dice: Annotated[Array[Int16], HEXES + 1]
    players: Annotated[Array[Player], 2]
    units: Annotated[Array[Unit], HEXES + 1]  # by hex; what stands on an empty one is stale


STATE_BYTES = size_of(State)


@struct
class Game(State):
    rules: Rules
    kingdoms: Annotated[Array[Kingdom], 2]
    opening: State
    keeps_counts: bool
    # With those counts, a bit for each of a side's abilities that has been offered, and used.
    offered: Annotated[Array[int], 2]
    used: Annotated[Array[int], 2]
    counts: Annotated[Array[int], 2 * KINDS * COUNTS]
    action_count: int
    actions: Annotated[Array[int], MOST_ACTIONS]


@kernel
def occupied(game: Game) -> Hexes:
    return game.players[0].units | game.players[1].units


@kernel
def empty(game: Game) -> Hexes:
    return MAP & ~occupied(game)


@kernel
def printed_of(game: Game, unit: Unit) -> Printed:
    return game.kingdoms[unit.side].cards[unit.card]


@kernel
def is_structure(unit: Unit) -> bool:
    return FOUNTAIN <= unit.card <= HEAVY_TOWER


@kernel
def count(game: Game, side: Side, card: Card, what: int) -> None:
    if game.keeps_counts:
        game.counts[(side * KINDS + card) * COUNTS + what] += 1
