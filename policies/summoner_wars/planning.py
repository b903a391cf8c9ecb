"""Drafts the best few ways to go on: whole phases by a beam search, or else single actions."""

from policies.summoner_wars.appraising import appraise
from policies.summoner_wars.brain import LONGEST_PLAN, MOST_PLANS, Brain, Plan, Plans
from policies.summoner_wars.choosing import is_own_phase, rank_actions
from policies.summoner_wars.mind import Stance
from policies.summoner_wars.scoring import NEVER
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

PLAN_BYTES = size_of(Plan)
_PLANS_BYTES = size_of(Plans)
_PLANNED = 1 << Phase.SUMMON | 1 << Phase.MOVE | 1 << Phase.BUILD_MAGIC


@slow_kernel
def draft_plans(game: Game, brain: Brain, step: Step) -> None:
    """Into `brain.whole_plans`. Follows a ranking of the game's actions."""
    whole, longer = brain.whole_plans, brain.longer_plans
    whole.count = longer.count = brain.stalled_plans.count = 0
    root = brain.open_plans.plans[0]
    root.score, root.key, root.length = 0.0, 0, 0
    if not _PLANNED >> game.phase & 1 or not is_own_phase(game, game.phase):
        _branch(game, brain, root, whole)
        return
    _branch(game, brain, root, longer)
    best = NEVER
    for _ in range(LONGEST_PLAN):
        if not longer.count:
            break
        copy_bytes(brain.open_plans, longer, _PLANS_BYTES)
        longer.count = 0
        best = brain.open_plans.plans[0].score
        for place in range(brain.open_plans.count):
            _extend(game, brain, place, step)
    # A move that was cut short lags the whole plans as much as it lagged the moves beside it.
    for place in range(brain.stalled_plans.count):
        plan = brain.stalled_plans.plans[place]
        plan.score += best
        _keep(whole, plan)


@kernel
def _extend(game: Game, brain: Brain, place: int, step: Step) -> None:
    plan, copy = brain.open_plans.plans[place], brain.rollout
    determinize_for_decision(copy, game)
    for index in range(plan.length):
        step(copy, plan.actions[index])
    is_open = not copy.outcome and copy.dice_rolled == game.dice_rolled
    is_open = is_open and copy.active == game.active and is_own_phase(copy, game.phase)
    if is_open and plan.length < LONGEST_PLAN and copy.turn == game.turn:
        if place < brain.effort.beam:
            choice = rank_actions(copy, brain.mind, step, brain.effort.breadth)
            if not brain.mind.candidates.length:
                _lengthen(brain.draft, plan, copy, copy.actions[choice], plan.score)
                _keep(brain.whole_plans, brain.draft)
            _branch(copy, brain, plan, brain.longer_plans)
    elif game.phase == Phase.MOVE:
        copy_bytes(brain.draft, plan, PLAN_BYTES)
        brain.draft.score -= brain.open_plans.plans[0].score
        _keep(brain.stalled_plans, brain.draft)
    else:
        _keep(brain.whole_plans, plan)


@kernel
def _branch(game: Game, brain: Brain, plan: Plan, plans: Plans) -> None:
    """Add each of the ranked actions to a plan. Passing ends it."""
    ranked = brain.mind.candidates
    is_building = is_own_phase(game, Phase.BUILD_MAGIC)
    for place in range(ranked.length):
        action = game.actions[ranked.indices[place]]
        score = ranked.scores[place] + (plan.score if is_building else 0.0)
        if action == PASS and is_own_phase(game, Phase.MOVE):
            score = appraise(game, brain.mind, Stance.ATTACK, 0)
        _lengthen(brain.draft, plan, game, action, score)
        _keep(brain.whole_plans if action == PASS else plans, brain.draft)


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
