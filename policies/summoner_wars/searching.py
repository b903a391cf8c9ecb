"""Rolls the best plans forward on sampled games, with the heuristic playing on."""

from policies.summoner_wars.appraising import chance_as_it_stands
from policies.summoner_wars.brain import Brain, Plan
from policies.summoner_wars.choosing import prepare, rank_actions
from policies.summoner_wars.planning import PLAN_BYTES, draft_plans
from policies.summoner_wars.trials import Step
from sim.core.chance import derive
from sim.core.kernels import kernel, slow_kernel
from sim.core.primitives import copy_bytes, count_bits, each_bit
from sim.core.racing import end_heat, leader, start_race
from sim.games.summoner_wars.engine.actions import Action
from sim.games.summoner_wars.engine.sampling import sample_by
from sim.games.summoner_wars.engine.state import Game, Phase

_NOT_LISTED = -1
_LONGEST_ROLLOUT = 400  # steps
_LEAST_SLOPE = 0.02


@slow_kernel
def search(game: Game, brain: Brain, step: Step) -> int:
    plan, mind = brain.plan, brain.mind
    done = game.decisions - brain.plan_decision
    if brain.plan_game == game.policy_key and 0 < done < plan.length and brain.effort.commits:
        index = _index_of(game, plan.actions[done])
        if index != _NOT_LISTED:
            return index
    if mind.in_duel:
        prepare(game, brain.other_mind)
    plan.length = 0
    leeway, mind.leeway = mind.leeway, brain.effort.leeway
    choice = rank_actions(game, mind, step, brain.effort.breadth)
    is_open = mind.candidates.length > 1
    if is_open:
        draft_plans(game, brain, step)
    mind.leeway = leeway
    if not is_open:
        return choice
    copy_bytes(plan, brain.whole_plans.plans[_race(game, brain, step)], PLAN_BYTES)
    brain.plan_game, brain.plan_decision = game.policy_key, game.decisions
    return _index_of(game, plan.actions[0])


@kernel
def _index_of(game: Game, action: Action) -> int:
    for index in range(game.action_count):
        if game.actions[index] == action:
            return index
    return _NOT_LISTED


@kernel
def _race(game: Game, brain: Brain, step: Step) -> int:
    race, plans, mind, effort = brain.race, brain.whole_plans.plans, brain.mind, brain.effort
    if not effort.phases >> game.phase & 1:
        return 0
    chance = chance_as_it_stands(game, mind)
    slope = max(chance * (1.0 - chance), _LEAST_SLOPE)
    is_building = game.phase == Phase.BUILD_MAGIC
    scale = effort.scale + (mind.scales.build_intuition if is_building else mind.scales.intuition)
    count = min(brain.whole_plans.count, effort.runners)
    for runner in range(count):
        race.priors[runner] = slope * (plans[runner].score - plans[0].score) / scale
    race.spread = slope * effort.spread
    start_race(race, count)
    left = effort.rollouts
    for heat in range(effort.rollouts):
        left -= count_bits(race.runners)
        if left < 0 or count_bits(race.runners) == 1:
            break
        key = derive(derive(game.policy_key, ~game.decisions), heat)
        for runner in each_bit(race.runners):
            race.results[runner] = _roll(game, brain, plans[runner], key, step)
        end_heat(race)
    return leader(race)


@kernel
def _roll(game: Game, brain: Brain, plan: Plan, key: int, step: Step) -> float:
    """The chance of winning, as it stands at the horizon."""
    copy, side = brain.rollout, brain.mind.side
    sample_by(copy, game, key)
    for place in range(plan.length):
        if copy.outcome or (place and _index_of(copy, plan.actions[place]) == _NOT_LISTED):
            break
        step(copy, plan.actions[place])
    # In a duel the second player's turn has the number of the one before it.
    is_yet_to_play = game.active != side and side != game.rules.first_side
    is_early = game.active == side and game.phase < Phase.MOVE
    horizon = brain.effort.early_horizon if is_early else brain.effort.horizon
    horizon += game.turn - is_yet_to_play
    for _ in range(_LONGEST_ROLLOUT):
        if copy.outcome:
            break
        is_late = copy.turn > horizon or (
            copy.turn == horizon and copy.phase >= brain.effort.leaf_phase
        )
        if is_late and copy.active == side and copy.phase >= Phase.MOVE:
            break
        choice = 0
        if copy.action_count > 1:
            copy.decisions += 1
            mind = brain.mind if copy.seat == side else brain.other_mind
            choice = rank_actions(copy, mind, step, mind.breadth)
        step(copy, copy.actions[choice])
    return chance_as_it_stands(copy, brain.mind)
