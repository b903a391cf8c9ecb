"""Rolls the best plans forward on sampled games, with the heuristic playing on."""

from policies.summoner_wars.appraisal import chance_as_it_stands
from policies.summoner_wars.plans import NOT_LISTED, PLAN_BYTES, draft_plans, index_of
from policies.summoner_wars.ranking import is_own_phase, prepare, rank_actions
from policies.summoner_wars.search_state import Plan, SearchState
from policies.summoner_wars.setbacks import forget_setbacks
from policies.summoner_wars.state import MAGIC_IN_ODDS
from policies.summoner_wars.trials import Step
from sim.ai.race import end_heat, leader, start_race
from sim.games.summoner_wars.engine.hidden_cards import determinize
from sim.games.summoner_wars.engine.state import Game, Phase
from sim.kernel.chance import derive
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import copy_bytes, count_bits, each_bit

_LONGEST_ROLLOUT = 400  # steps
_LEAST_SLOPE = 0.02
_SPREAD = 0.5  # in log-odds: of the difference between two plans in one heat, as a first guess


@slow_kernel
def search(game: Game, searcher: SearchState, step: Step) -> int:
    plan, state = searcher.plan, searcher.state
    done = game.decisions - searcher.plan_decision
    if searcher.plan_game == game.policy_key and 0 < done < plan.length:
        index = index_of(game, plan.actions[done])
        if index != NOT_LISTED and is_own_phase(game, searcher.plan_phase):
            return index
    if state.in_duel:
        prepare(game, searcher.other_state)
    plan.length = 0
    leeway, is_thorough = state.leeway, state.is_thorough
    state.leeway, state.is_thorough = searcher.effort.leeway, True
    choice = rank_actions(game, state, step, searcher.effort.breadth)
    is_open = state.candidates.length > 1
    if is_open:
        draft_plans(game, searcher, step)
    state.leeway, state.is_thorough = leeway, is_thorough
    if not is_open:
        return choice
    copy_bytes(plan, searcher.whole_plans.plans[_race(game, searcher, step)], PLAN_BYTES)
    searcher.plan_game, searcher.plan_decision = game.policy_key, game.decisions
    searcher.plan_phase = game.phase
    return index_of(game, plan.actions[0])


@kernel
def _race(game: Game, searcher: SearchState, step: Step) -> int:
    race, plans, state = searcher.race, searcher.whole_plans.plans, searcher.state
    is_own_turn = game.active == state.side
    heats = searcher.effort.by_phase[game.phase if is_own_turn else Phase.HAND_OVER]
    count = min(searcher.whole_plans.count, heats.runners)
    if count < 2:
        return 0
    chance = chance_as_it_stands(game, state)
    slope = max(chance * (1.0 - chance), _LEAST_SLOPE)  # of the chance, against the log-odds
    is_building = is_own_phase(game, Phase.BUILD_MAGIC)
    intuition = state.scales.build_intuition if is_building else state.scales.intuition
    for runner in range(count):
        lag = (plans[runner].score - plans[0].score) / (MAGIC_IN_ODDS + intuition)
        race.priors[runner] = slope * lag
    race.spread, race.trust = slope * _SPREAD, heats.trust
    start_race(race, count)
    # In a duel the second player's turn has the number of the one before it.
    horizon = game.turn + heats.horizon - (not is_own_turn and state.side != game.rules.first_side)
    left = heats.rollouts
    for heat in range(heats.rollouts):
        left -= count_bits(race.runners)
        if left < 0 or count_bits(race.runners) == 1:
            break
        key = derive(derive(game.policy_key, ~game.decisions), heat)
        for runner in each_bit(race.runners):
            _begin(game, searcher.rollout, plans[runner], key, step)
            race.results[runner] = _play_on(searcher, horizon, step)
        end_heat(race)
    return leader(race)


@kernel
def _begin(game: Game, copy: Game, plan: Plan, key: int, step: Step) -> None:
    determinize(copy, game, key)
    step(copy, plan.actions[0])
    for place in range(1, plan.length):
        if index_of(copy, plan.actions[place]) == NOT_LISTED or not is_own_phase(copy, game.phase):
            return
        step(copy, plan.actions[place])


@kernel
def _play_on(searcher: SearchState, horizon: int, step: Step) -> float:
    """To the end of the player's moves, where the evaluation can weigh the dice of both sides."""
    copy, side = searcher.rollout, searcher.state.side
    forget_setbacks(searcher.state)
    for _ in range(_LONGEST_ROLLOUT):
        is_far = copy.turn > horizon or (copy.turn == horizon and copy.phase > Phase.MOVE_ENDS)
        if copy.outcome or (is_far and copy.active == side and copy.phase >= Phase.MOVE):
            break
        choice = 0
        if copy.action_count > 1:
            copy.decisions += 1
            state = searcher.state if copy.seat == side else searcher.other_state
            choice = rank_actions(copy, state, step, state.breadth)
        step(copy, copy.actions[choice])
    return chance_as_it_stands(copy, searcher.state)
