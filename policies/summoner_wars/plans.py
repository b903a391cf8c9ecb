"""Drafts the best few ways to go on: whole phases by a beam search, or else single actions."""

from policies.summoner_wars.appraisal import appraise
from policies.summoner_wars.ranking import is_own_phase, rank_actions
from policies.summoner_wars.score import NEVER
from policies.summoner_wars.search_state import LONGEST_PLAN, MOST_PLANS, Plan, Plans, SearchState
from policies.summoner_wars.state import Stance
from policies.summoner_wars.trials import Step
from sim.games.summoner_wars.engine.actions import (
    PASS,
    Action,
    Kind,
    card_of,
    kind_of,
    square_of,
)
from sim.games.summoner_wars.engine.hidden_cards import determinize_for_decision
from sim.games.summoner_wars.engine.state import Game, Phase
from sim.kernel.chance import derive
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import copy_bytes
from sim.kernel.structs import size_of

NOT_LISTED = -1
PLAN_BYTES = size_of(Plan)
_PLANS_BYTES = size_of(Plans)
_PLANNED = 1 << Phase.SUMMON | 1 << Phase.MOVE | 1 << Phase.BUILD_MAGIC


@slow_kernel
def draft_plans(game: Game, searcher: SearchState, step: Step) -> None:
    """Into `searcher.whole_plans`. Follows a ranking of the game's actions."""
    whole, longer = searcher.whole_plans, searcher.longer_plans
    whole.count = longer.count = searcher.stalled_plans.count = 0
    root = searcher.open_plans.plans[0]
    root.score, root.key, root.length = 0.0, 0, 0
    if not _PLANNED >> game.phase & 1 or not is_own_phase(game, game.phase):
        _branch(game, searcher, root, whole)
        return
    _branch(game, searcher, root, longer)
    best = NEVER
    for _ in range(LONGEST_PLAN):
        if not longer.count:
            break
        copy_bytes(searcher.open_plans, longer, _PLANS_BYTES)
        longer.count = 0
        best = searcher.open_plans.plans[0].score
        for place in range(searcher.open_plans.count):
            _extend(game, searcher, place, step)
    # A move that was cut short lags the whole plans as much as it lagged the moves beside it.
    for place in range(searcher.stalled_plans.count):
        plan = searcher.stalled_plans.plans[place]
        plan.score += best
        _keep(whole, plan)


@kernel
def _extend(game: Game, searcher: SearchState, place: int, step: Step) -> None:
    plan, copy = searcher.open_plans.plans[place], searcher.rollout
    determinize_for_decision(copy, game)
    for index in range(plan.length):
        step(copy, plan.actions[index])
    is_open = not copy.outcome and copy.dice_rolled == game.dice_rolled
    is_open = is_open and copy.active == game.active and is_own_phase(copy, game.phase)
    if is_open and plan.length < LONGEST_PLAN and copy.turn == game.turn:
        if place < searcher.effort.beam:
            choice = rank_actions(copy, searcher.state, step, searcher.effort.breadth)
            if not searcher.state.candidates.length:
                _lengthen(searcher.draft, plan, copy, copy.actions[choice], plan.score)
                _keep(searcher.whole_plans, searcher.draft)
            _branch(copy, searcher, plan, searcher.longer_plans)
    elif game.phase == Phase.MOVE:
        copy_bytes(searcher.draft, plan, PLAN_BYTES)
        searcher.draft.score -= searcher.open_plans.plans[0].score
        _keep(searcher.stalled_plans, searcher.draft)
    else:
        _keep(searcher.whole_plans, plan)


@kernel
def _branch(game: Game, searcher: SearchState, plan: Plan, plans: Plans) -> None:
    """Add each of the ranked actions to a plan. Passing ends it."""
    ranked = searcher.state.candidates
    is_building = is_own_phase(game, Phase.BUILD_MAGIC)
    for place in range(ranked.length):
        action = game.actions[ranked.indices[place]]
        score = ranked.scores[place] + (plan.score if is_building else 0.0)
        if action == PASS and is_own_phase(game, Phase.MOVE):
            score = appraise(game, searcher.state, Stance.ATTACK, 0)
        _lengthen(searcher.draft, plan, game, action, score)
        _keep(searcher.whole_plans if action == PASS else plans, searcher.draft)


@kernel
def _lengthen(longer: Plan, plan: Plan, game: Game, action: Action, score: float) -> None:
    copy_bytes(longer, plan, PLAN_BYTES)
    longer.actions[plan.length] = action
    longer.length += 1
    longer.score = score
    kind, card = kind_of(action), card_of(action)
    if kind in (Kind.SUMMON, Kind.BUILD_MAGIC):  # any copy of the card will do
        action = kind | game.printed[card].name << 8 | square_of(action) << 16
    longer.key += derive(0, action) >> 8 if action != PASS else 0


@kernel
def _keep(plans: Plans, plan: Plan) -> None:
    """In its place, unless another order of the same actions is there already."""
    for place in range(plans.count):
        if plans.plans[place].key == plan.key:
            return
    place = plans.count
    for _ in range(plans.count):
        if plans.plans[place - 1].score >= plan.score:
            break
        copy_bytes(plans.plans[place], plans.plans[place - 1], PLAN_BYTES)
        place -= 1
    copy_bytes(plans.plans[place], plan, PLAN_BYTES)
    plans.count = min(plans.count + 1, MOST_PLANS)


@kernel
def index_of(game: Game, action: Action) -> int:
    for index in range(game.action_count):
        if game.actions[index] == action:
            return index
    return NOT_LISTED
