"""The network's rows for Summoner Wars, and where its bundles lie."""

from collections.abc import Iterable
from enum import auto
from itertools import product
from typing import Annotated

from policies.summoner_wars.learned.forecast import Forecast
from sim.ai.learned.encoding import FIRST_BUNDLE, Features
from sim.ai.learned.network import LAYERS
from sim.games.summoner_wars.abilities.tables import COUNTER_KINDS, MOST_MECHANISMS
from sim.games.summoner_wars.abilities.vocabulary import Verb
from sim.games.summoner_wars.board import COLUMNS, ROWS, Square, column_of, row_of
from sim.games.summoner_wars.engine.actions import Kind
from sim.games.summoner_wars.engine.state import CARD_SLOTS, Card, Operation, Phase
from sim.kernel.kernels import Codes, kernel
from sim.kernel.structs import Array, Int8, Int16, Struct, struct


class Role(Codes):
    FRIEND = auto()
    FOE = auto()
    HELD = auto()
    TO_DRAW = auto()
    TO_COME = auto()  # in the horde's piles; in the second edition, in one's own discard pile
    PLAYED = auto()
    BUILT = auto()


class Use(Codes):
    """Of a mechanism."""

    USED = auto()
    ON_FRIEND = auto()  # gained by it, beyond what is printed
    ON_FOE = auto()


class Answer(Codes):
    """To a step's question."""

    PASS = auto()
    FRIEND = auto()
    FOE = auto()
    OTHER = auto()


ROLES, USES, ANSWERS, KINDS, PHASES = map(len, (Role, Use, Answer, Kind, Phase))
MECHANISM_BUNDLES = FIRST_BUNDLE + CARD_SLOTS * ROLES
STEP_BUNDLES = MECHANISM_BUNDLES + MOST_MECHANISMS * USES
STEPS = 12  # of a scale
SPOTS = ROWS * COLUMNS // 2  # the board is the same to the left and to the right
_SIDES = ("own", "other")


def _for_each_side(name: str, labels: Iterable[object]) -> int:
    return FEATURES.take(name, product(_SIDES, labels))


FEATURES = Features(LAYERS)
HEADS = FEATURES.take_heads([*Kind, *(("step", verb) for verb in Verb)])
# Of a piece
SPOT = _for_each_side("spot", range(SPOTS))
LIFE = _for_each_side("life", range(STEPS))
SUMMONER_LIFE = _for_each_side("summoner", range(STEPS))
_STATES = ("moves", "attacks", "dice", "lost ability", "beneath", "ground", "acts", "picked")
STATE = _for_each_side("state", (*_STATES, "aimed", "doomed", "reached", "deadly", "stepped"))
STATES = len(_STATES) + 5
MARCH_END = FEATURES.take("march ends", ROWS)
COUNTERS = _for_each_side("counters", range(COUNTER_KINDS))
EXTRA_LIFE = _for_each_side("extra life", range(1))
BOSS = FEATURES.take("boss", ("is", "wounded"))
# Of the position
STASH = _for_each_side("stash", range(1))
TURNS_TO_SURVIVE = FEATURES.take("turns to survive", STEPS)
TURNS_TO_THE_BOSS = FEATURES.take("turns to the boss", 5)
PHASE = _for_each_side("phase", Phase)
OPERATION = FEATURES.take("operation", Operation)
MAGIC = _for_each_side("magic", range(STEPS))
HAND = _for_each_side("hand", range(STEPS))
DRAW_PILE = _for_each_side("draw pile", range(STEPS))
TURN = FEATURES.take("turn", STEPS)
MOVES_LEFT = FEATURES.take("moves left", 5)
ATTACKS_LEFT = FEATURES.take("attacks left", 5)
AFFORDS = FEATURES.take("affords", ("commons", "champions", "dear champions", "short", "built"))
WAVE = FEATURES.take("wave", 5)
SPARE_BREACHES = FEATURES.take("spare breaches", 4)
MARCH = FEATURES.take("march", ("breaches", "near", "unanswered", "wounds", "on the summoner"))
_COUNTS = ("moves", "attacks", "range", "hit", "hand", "horde steps")
RULES = FEATURES.take(
    "rule", (*_COUNTS, "reshuffle", "diagonal", "friendly", "events", "magic", "flank")
)
# Of an action
KIND = FEATURES.take("kind", Kind)
END = FEATURES.take("end", SPOTS)
NUMBER = FEATURES.take("number", 7)
MAGIC_LEFT = FEATURES.take("magic left", STEPS)
BUILD = FEATURES.take("build", ("copies", "too dear"))
ATTACK = _for_each_side("attack", ("kills", "share", "wounds"))
SHOT = FEATURES.take("shot", ("any", "kills", "gain", "alone", "breach", "near", "summoner"))
DANGER = FEATURES.take("danger", ("share", "deadly", "change", "to the summoner"))
MARCH_CHANGE = FEATURES.take("march change", ("breaches", "near", "rows", "wounds", "summoner"))
WAY = FEATURES.take("way", ("crosses", "stays", "nearer the summoner"))

# Of the second edition
EVENT_BOOSTS = _for_each_side("event boosts", range(1))
INACTION = _for_each_side("inaction", range(1))
NO_DRAWS = _for_each_side("no draws", range(1))
ROLL = FEATURES.take("roll", ("kills", "short", "specials"))
PATH = FEATURES.take("path", ("engaged", "dies", "tramples own", "tramples other", "kills", "run"))
HARM = _for_each_side("harm", ("kills", "share", "heals"))
SPOIL = FEATURES.take("spoil", ("first on an enemy", "capped", "structure", "cost"))
SHOVE = FEATURES.take("shove", ("engaged", "into aim", "out of aim"))
REACHED = _for_each_side("reached", ("any", "number", "kills", "damage", "dearest", "can attack"))

# Of the exact look at an action
LAGS, RANKS = 7, 4
LAG = FEATURES.take("lag", LAGS, spread=0.0)
WHOLE_LAG = FEATURES.take("whole lag", spread=0.0)
RANK = FEATURES.take("place", RANKS, spread=0.0)
UNRANKED = FEATURES.take("unranked", spread=0.0)


@struct
class Notes(Struct):
    forecast: Forecast
    kinds: Annotated[Array[Int16], CARD_SLOTS]  # the first slot with the same card
    pieces: Annotated[
        Array[Int8], CARD_SLOTS
    ]  # each card's number among them, if it is on the board


@kernel
def bundle(notes: Notes, card: Card, role: int) -> int:
    return FIRST_BUNDLE + notes.kinds[card] * ROLES + role


@kernel
def spot_of(seen: Square) -> int:
    return row_of(seen) * (COLUMNS // 2) + min(column_of(seen), COLUMNS - 1 - column_of(seen))
