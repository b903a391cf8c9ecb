"""The memory of every rung of the ladder: the heuristic's state, and the search around it."""

from typing import Annotated

from policies.summoner_wars.state import PolicyState
from sim.ai.race import Race
from sim.ai.samples import SampleLog
from sim.games.summoner_wars.engine.state import Game, Phase
from sim.kernel.structs import ELSEWHERE, Array, Struct, struct

LONGEST_PLAN = 8
MOST_PLANS = 48


@struct
class Plan(Struct):
    """Actions of one phase that follow each other with no die between them."""

    score: float
    key: int  # the same for the same actions in any order
    length: int
    actions: Annotated[Array[int], LONGEST_PLAN]


@struct
class Plans(Struct):
    """Best first."""

    count: int
    plans: Annotated[Array[Plan], MOST_PLANS + 1]


@struct
class Heats(Struct):
    """How the plans of one phase are raced."""

    runners: int
    rollouts: int  # in all, at most
    horizon: int  # a rollout ends with the moves of this many turns later
    trust: float  # in a plan's score, in rollouts


@struct
class Effort(Struct):
    """How a budget is spent."""

    searches: bool
    breadth: int  # moves that are scored at each step of a plan
    leeway: float  # as the state's
    beam: int  # plans that are carried to the next step
    by_phase: Annotated[Array[Heats], len(Phase)]  # the other side's turn counts as HAND_OVER


@struct
class SearchState(Struct):
    state: PolicyState  # first, for the alignment of its accumulator
    effort: Effort
    race: Race
    is_learning: bool
    sample_log: Annotated[Array[SampleLog], ELSEWHERE]
    opening: int  # 1 + its first choice in solo, which is the same in every game
    # The plan that it is following, and the game, decision, phase and turn in which that began.
    plan: Plan
    plan_game: int
    plan_decision: int
    plan_phase: int
    plan_turn: int
    draft: Plan
    open_plans: Plans
    longer_plans: Plans
    stalled_plans: Plans
    whole_plans: Plans
    rollout: Game
    other_state: PolicyState  # plays the opponent in rollouts
