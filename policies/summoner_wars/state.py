"""The heuristic's memory: its weights, what it knows of each card, and its scratch board."""

from enum import auto
from typing import Annotated

from sim.ai.network import Accumulator
from sim.games.summoner_wars.abilities.tables import (
    COUNTER_KINDS,
    MOST_MECHANISMS,
    MOST_STEPS,
    Mechanisms,
)
from sim.games.summoner_wars.board import ROWS, SQUARE_SLOTS, Squares
from sim.games.summoner_wars.engine.state import (
    CARD_SLOTS,
    CARDS_A_WORD,
    MOST_ACTIONS,
    Card,
    Game,
    Side,
)
from sim.kernel.kernels import Codes
from sim.kernel.structs import ELSEWHERE, Array, Float32, Int16, Struct, struct

MOST_LIFE = 11  # more life, or more wounds, count as this many
MOST_DICE = 16
MOST_PAIRS = 256
MAGIC_IN_ODDS = 10.0  # about this much magic raises the log-odds of a win by 1
MOST_RANKED = 48
MOST_CUES = 1280
MOST_SETBACKS = 32
MOST_TRACED = 8192
LIFE_SLOTS = MOST_LIFE + 2  # from 0, with one more to interpolate towards

ByLife = Annotated[Array[float], LIFE_SLOTS]
BySquare = Annotated[Array[float], SQUARE_SLOTS]
ByRow = Annotated[Array[float], ROWS]


class Stance(Codes):
    """What the player can still do this turn."""

    MOVE_AND_ATTACK = auto()
    ATTACK = auto()
    NOTHING = auto()


class Stage(Codes):
    """How far the turn has come, as the value function tells positions apart."""

    BEFORE_MOVES = auto()
    MOVING = auto()
    LAST_MOVE = auto()
    MOVED = auto()
    DONE = auto()


class Mishap(Codes):
    """Ways in which a foe may turn up where none marched."""

    REVIVAL = auto()
    INFECTION = auto()
    POSSESSION = auto()
    CHAMPIONS_POSSESSION = auto()


class Shot(Codes):
    """Indexes a unit's odds: FAR and WITH_BLAST add up."""

    ADJACENT = 0
    FAR = 1
    WITH_BLAST = 2


@struct
class Scales(Struct):
    """The weights that kernels read by name; each game's `parameters` explains its own."""

    intuition: float
    build_intuition: float
    breach: float
    early_breach: float
    spare_breach: float
    engaged: float
    frozen: float
    danger_per_life: float
    foe_life: float
    cover: float
    blocker: float
    uncovered: float
    spread: float
    attack_dice: float
    attack_partial: float
    attack_order: float
    summoner_near: float
    possession: float
    infection: float
    crowd: float
    summoner_engaged: float
    late_friends: float
    late_holdings: float
    clog: float
    summon_room: float
    huddle: float
    hunt: float
    wall: float
    wall_life: float
    wall_room: float
    snare: float
    tug: float
    stored: float
    may_summon: float
    discount: float
    granted_action: float
    foe_to_come: float
    foreseen: float
    magic: float
    spare_magic: float
    saving: float
    build_to_afford: float
    build_for_champion: float
    build_duplicate: float
    build_full_hand: float
    build_rich: float
    build_crowded: float
    build_distant_champion: float
    build_second_champion: float
    build_late: float
    build_last_cards: float
    # Of the duel alone.
    caution: float
    early_caution: float
    caution_behind: float
    summoner_caution: float
    advance: float
    advance_ahead: float
    engage: float
    force: float
    summoner_advance: float
    urge_advance: float
    urge_daring: float
    urge_summoner: float
    menace: float
    guard: float
    foe_room: float
    room_magic: float
    foe_room_magic: float
    keep_last_wall: float
    ambush: float
    summoner_ambush: float
    harvest: float
    foe_magic: float
    foe_hand: float
    own_pile: float
    foe_pile: float
    denied: float
    wall_apart: float
    wall_shield: float
    wall_threatened: float


@struct
class AbilityEffect(Struct):
    """What one mechanism means for the evaluation."""

    dice: int  # guessed, where they depend on the target
    adjacent_dice: int
    vine_dice: int  # for a move by way of a vine
    sure_wounds: int
    blast_wounds: int  # dealt in place of an attack
    blast_reach: int
    reach: int
    steps: int
    late_attacks: int  # after the attack phase
    repeat: float  # the chance of a second attack
    revival: float
    curse: float
    possession: float
    fear: float
    shrug: float  # the chance to ignore wounds
    sweeps: bool
    infects: bool
    stuns: bool
    scares: bool
    minds_target: bool
    shuns_adjacent: bool


@struct
class Opinion(Struct):
    """The weights of one card."""

    as_foe: float
    in_hand: float
    keep: float
    use: float
    by_life: ByLife  # as the player's unit
    by_square: BySquare


@struct
class Unit(Struct):
    """A unit as the evaluation sees it."""

    square: int
    life: int
    may_attack: bool
    attacks_free: bool
    may_move: bool
    # Filled during an evaluation.
    alive: float  # the chance that it is
    life_left: float  # on average, if it is
    planned_target: Card
    target_alive: float  # before this unit's attack
    stake: float
    ends_on: int
    answer: float  # how well the player can meet it next turn, in wounds
    cover: Squares
    march_steps: int  # in the horde's next turn
    is_quiet: bool
    per_life: float  # in a duel: the worth of each life, beside the stake in its death
    gain: float  # of its planned attack
    stands: Squares  # where it could be when it attacks
    near: Squares  # what it could attack from beside
    seen: Squares  # and at all
    # From its abilities, whenever they or its side change.
    abilities_key: int
    side_key: int
    effect: AbilityEffect  # the sum of its mechanisms'
    splash: int
    guard: int
    splash_chance: float
    own_exposure: float
    full_life: int
    is_common: bool
    holds: bool
    hides: bool
    protects: bool
    shoots_over: bool
    pierces: bool
    hits_others: bool  # with the roll for its target
    is_special: bool  # it changes whom the horde attacks
    # From its situation.
    boost: int
    was_near_aura: bool
    steps: int
    pace: int  # as a foe, which a borrowed unit will be again
    fire_range: int
    reach: int
    exposure: float
    is_frozen: bool
    is_disarmed: bool
    can_attack_now: bool
    # From its dice, whenever they change.
    odds_key: int
    mean_wounds: float
    at_least: Annotated[Array[ByLife], 4]  # by Shot: the chance of this many wounds or more
    takes: Annotated[Array[ByLife], 4]  # by Shot: the life that it takes from a unit with this much


@struct
class Pair(Struct):
    """An attack that the player could make."""

    attacker: Card
    target: Card
    shot: int
    gain: float
    price: float  # the part of what it may cost that no unit's odds will show


@struct
class Cover(Struct):
    """What a friend can do about a foe next turn."""

    squares: Squares
    stands: Squares
    wounds: float
    body: float


@struct
class ScratchBoard(Struct):
    """The board, in a form on which a move is cheap to make and undo."""

    stance: int
    stage: int
    attacks_left: int
    free_attacks: int
    hunting: bool  # no more units will enter
    impatience: int
    breach: float
    friend_scale: float  # units matter less as the horde runs out
    holdings: float  # the worth of all that moves and attacks leave alone
    summoner: Card
    actors: Squares  # the units that the player controls now
    friends: Squares  # and those that will still be the player's in the horde's turn
    foes: Squares
    walls: Squares
    blocked: Squares  # in solo, the horde's walls too
    breach_row: Squares
    movement: int  # the horde's
    holders: Squares
    vines: Squares  # in a duel, only those that nobody stands on
    stored: int  # cards beneath the friends
    halts: Squares  # from which the friends let no foe step
    staked: Squares  # the foes whose stake is known
    marched: Squares  # all that is taken after the horde's march
    has_spare_breach: bool
    mishaps: int  # a bit for each Mishap on each row
    mishap_odds: Annotated[Array[float], len(Mishap) * ROWS]
    # In a duel.
    foe_walls: Squares
    spare_targets: Squares  # worth an attack for which there is no foe
    snares: Squares
    gates: Squares  # beside the walls that allow summoning
    foe_gates: Squares
    ambushed: Squares  # in reach of a unit that the opponent might summon
    ambush_odds: float
    foe_summoner: Card
    peril: float  # what the foes' answer costs the summoner
    specials: Squares
    abilities: Annotated[Array[Mechanisms], 2]  # all that each side has on the board
    at: Annotated[Array[Int16], SQUARE_SLOTS]
    cover_count: int
    covers: Annotated[Array[Cover], SQUARE_SLOTS]
    pair_count: int
    pairs: Annotated[Array[Pair], MOST_PAIRS]
    units: Annotated[Array[Unit], CARD_SLOTS]


@struct
class Candidates(Struct):
    """Actions of one decision with their scores, best first."""

    length: int
    indices: Annotated[Array[int], MOST_RANKED + 1]
    scores: Annotated[Array[float], MOST_RANKED + 1]


@struct
class Attack(Struct):
    """The most promising one from some square."""

    target: Card
    urgency: int
    kill: float
    worth: float
    spared: float
    wounds: float


@struct
class TracedCue(Struct):
    card: Int16
    square: Int16
    cue: Int16
    amount: Float32


@struct
class CueTrace(Struct):
    """The terms of one shortlist, for fitting their weights."""

    count: int
    entries: Annotated[Array[TracedCue], MOST_TRACED]


@struct
class MoveOrder(Struct):
    """The most promising moves, best first, and the maps that their priority is read from."""

    moves: Candidates
    standing: BySquare
    attacking: BySquare
    harm: BySquare
    mover: Card
    attacks: Annotated[Array[Attack], SQUARE_SLOTS]
    own_moves: Candidates


@struct
class Setbacks(Struct):
    """The actions that have lagged far behind in the phase at hand."""

    phase_key: int
    decision: int  # the latest that it knows of
    earlier: int  # the count before that decision
    recalled: int  # and how many bear on the one at hand
    count: int
    actions: Annotated[Array[int], MOST_SETBACKS + 1]


@struct
class Outlook(Struct):
    """How a duel stands at a real decision. The trials that follow leave it alone."""

    caution: float
    advance: float
    summoner_advance: float
    room: float  # the worth of free squares beside the walls
    foe_room: float
    foes_key: Squares  # what the two maps were drawn for
    summoner_key: Squares
    walls_key: Squares
    near_foes: BySquare
    near_summoner: BySquare


@struct
class Waves(Struct):
    early: int  # units a turn from the horde's draw pile; the mean, if they are uneven
    late: int  # and from its reserve
    are_uneven: bool  # so only `horde.waves` tells the size of each


@struct
class PolicyState(Struct):
    accumulator: Accumulator  # first, for the alignment of its rows
    side: Side
    in_duel: bool
    breadth: int  # moves that get a score at each decision
    leeway: float  # by which the weights may put one behind, and the network still see it
    is_thorough: bool  # it takes none of the short cuts with attacks and trials
    bar: float  # below which the weights' score is not passed to the network
    game_key: int  # tells one game from the next
    changeable: Mechanisms  # those whose effect depends on the situation
    restraining: Mechanisms  # and of those, the ones that bear on aim and movement
    priced: Mechanisms
    auras: Mechanisms
    among_others: Mechanisms  # those that look at, or bear on, units nearby
    placed: Mechanisms  # those whose effect a move can change
    of_the_scenario: Mechanisms  # its rules, which hold for both sides
    far_auras: Mechanisms  # those that change the dice of the other side's units
    boss: Card  # if its death wins the game
    boss_odds: float  # the part of `odds` that its wounds make
    minds_lasting: bool
    counter_worths: Annotated[Array[float], COUNTER_KINDS]  # to the card that has them
    gift_worths: Annotated[Array[float], MOST_STEPS]  # for a turn, to the card or side that has it
    minds_piles: bool
    harvests: bool  # in solo: it weighs attacks on its own commons
    consults: bool  # the value function
    magnification: float  # of a small gain, by counting in the weights and in the network
    scales: Scales
    danger: ByRow
    waves: Waves
    effects: Annotated[Array[AbilityEffect], MOST_MECHANISMS]
    opinions: Annotated[Array[Opinion], CARD_SLOTS]
    # By hit face and number of dice: the chance of this many hits or more.
    binomial: Annotated[Array[Annotated[Array[ByLife], MOST_DICE + 1]], 8]
    cue_weights: Annotated[Array[Float32], MOST_CUES]
    traces_cues: bool
    cue_trace: Annotated[Array[CueTrace], ELSEWHERE]
    # From here on it starts blank.
    setbacks: Setbacks
    is_sifting: bool  # trials are scored roughly, to pick a few for the network
    plain_score: float  # by the weights, at the latest evaluation
    odds: float  # the accumulator's, at the latest evaluation
    waiting: Annotated[
        Array[int], CARD_SLOTS // CARDS_A_WORD + 1
    ]  # the cards of `accumulator.piles`
    moves_after: int  # at most, once the decision at hand is taken
    candidates: Candidates
    follow_ups: Candidates
    sifted: Candidates
    to_try: Annotated[Array[Int16], MOST_ACTIONS]
    move_order: MoveOrder
    outlook: Outlook
    scratch: ScratchBoard
    sample: Game
    trial: Game
    inner_trial: Game
    after_move: Game
