"""The heuristic's weights and workspace. Every worth is in gold, roughly.

A mind takes the part of whichever side is to decide, so one serves both sides of a rollout.
"""

from typing import Annotated

from sim.games.allure.engine.state import KINDS, MOST_ACTIONS, Unit
from sim.games.allure.hexes import HEXES, Hex, Hexes
from sim.games.allure.vocabulary import STATS
from sim.kernel.structs import Array, Struct, struct


@struct
class Scales(Struct):
    """The weights that kernels read. `parameters.py` says what each means."""

    caution: float
    focus: float
    bounty: float
    hero_gear: float
    denial: float
    intruder: float
    squatter: float
    attack: float
    attack_tower: float
    gang: float
    drift: float

    die: float
    near_die: float
    gold_hex: float
    push: float
    push_lead: float
    push_round: float
    push_army: float
    siege: float
    siege_distance: float
    defend: float
    company: float
    aim_melee: float
    aim_ranged: float
    aim_structure: float
    aim_at_once: float
    danger_now: float
    danger_later: float
    lead_aim: float
    lead_danger: float
    deterrence: float
    crowd: float
    tower_threat: float
    move: float

    mana: float
    heal: float
    lasting: float
    brief: float
    menace: float
    shove: float
    shove_off_gold: float
    trample: float

    price: float
    patience: float
    buy: float
    buy_place: float
    summon: float
    give_back: float
    give_back_deck: float

    haste: float
    haste_ready: float
    haste_move: float
    haste_buy: float

    rest: float
    rest_strike: float
    rest_left: float
    end: float
    end_threat: float
    end_left: float


@struct
class Opinion(Struct):
    """Of one card."""

    worth: float
    appeal: float  # its worth when shopping
    point: float  # of each point of damage
    finish: float  # what its death adds to those, without the bounty
    fresh: Unit  # as it would enter


@struct
class Harm(Struct):
    """What may be dealt on one hex. Armor and Evasion count once for each packet."""

    shots: float
    shot_count: float
    blows: float
    blow_count: float


@struct
class Threat(Struct):
    now: Harm  # by units that are still ready
    later: Harm  # in the next round, shared among those in reach


@struct
class Survey(Struct):
    """What one decision's actions have in common."""

    targets: Hexes
    troops: Hexes  # own units that are not structures
    dice: Hexes
    push: float
    aim: float  # these two scale next round's attacks, by who is to start it
    danger: float
    besieged: Hex
    intruder: Hex
    alarm: float
    hero_finish: Annotated[Array[float], 2]
    volleys: Annotated[Array[int], HEXES]  # what all one's ready units could deal to each enemy
    threats: Annotated[Array[Threat], HEXES + 1]


@struct
class PolicyState(Struct):
    scales: Scales
    stats: Annotated[Array[float], STATS]  # the worth of one more of each
    opinions: Annotated[Array[Annotated[Array[Opinion], KINDS]], 2]
    bolts: Annotated[Array[Annotated[Array[int], KINDS]], 2]  # each ability's damage to its target
    survey: Survey
    imagined: Unit
    scores: Annotated[Array[float], MOST_ACTIONS]
