"""The heuristic's memory. All but the weights is workspace, written before it is read."""

from typing import Annotated

from policies.eternal.parameters import Scales
from sim.games.eternal.engine.state import MOST_ACTIONS, SLOTS, Piece
from sim.games.eternal.vocabulary import Influence
from sim.kernel.structs import Array, Int16, Struct, struct

NEVER = -1e9  # the score of an action that is not worth a thought


@struct
class PolicyState(Struct):
    scales: Scales
    # A survey of the deck.
    owned: int
    throne_abilities: int
    showing: Annotated[Array[int], len(Influence)]
    earliness: float  # 1 on the first turn, and falling to 0
    urgency: float  # about 1 when Eremot must lose a fifth of 25 health each turn
    # A scratch copy of the fight, in which cards can be changed and tried.
    counts: Annotated[Array[int], 2]
    fighters: Annotated[Array[Annotated[Array[Int16], SLOTS]], 2]
    pieces: Annotated[Array[Piece], SLOTS]
    attacks: Annotated[Array[float], SLOTS]  # what each of your units is worth unless it blocks
    gains: Annotated[Array[float], MOST_ACTIONS]
    scores: Annotated[Array[float], MOST_ACTIONS]
    is_obvious: bool  # so no search is spent on this decision
