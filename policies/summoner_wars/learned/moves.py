"""Ranks a move by the best plan for the whole phase that goes on with it.

Two units that bar or shoot one foe together each look useless alone.
"""

from policies.summoner_wars.appraisal import chance_as_it_stands
from policies.summoner_wars.move_ordering import insert
from policies.summoner_wars.plans import NOT_LISTED, draft_plans, index_of
from policies.summoner_wars.ranking import rank_actions
from policies.summoner_wars.search_state import Plan, SearchState
from policies.summoner_wars.state import MOST_RANKED
from policies.summoner_wars.trials import Step
from sim.games.summoner_wars.engine.actions import Kind, card_of, kind_of, square_of
from sim.games.summoner_wars.engine.state import Game
from sim.kernel.kernels import kernel, slow_kernel

_LOST, _WON = 0.004, 0.95  # chances to win, beyond which a plan is not worth its time


@slow_kernel
def rank_moves(game: Game, searcher: SearchState, step: Step) -> int:
    """As `rank_actions` does, at a choice of the player's move phase."""
    state, done = searcher.state, game.decisions - searcher.plan_decision
    if searcher.plan_game == game.policy_key and searcher.plan_turn == game.turn and done > 0:
        _rank_by_plans(game, searcher, done)
        if state.candidates.length:
            return state.candidates.indices[0]
    searcher.plan_turn = 0
    is_open = game.moves_left > 1 and _LOST < chance_as_it_stands(game, state) < _WON
    choice = rank_actions(game, state, step, state.breadth)
    if not is_open or state.candidates.length < 2:
        return choice
    leeway, state.leeway = state.leeway, searcher.effort.leeway
    draft_plans(game, searcher, step)
    state.leeway = leeway
    searcher.plan_game, searcher.plan_turn = game.policy_key, game.turn
    searcher.plan_decision = game.decisions
    _rank_by_plans(game, searcher, 0)
    return state.candidates.indices[0] if state.candidates.length else choice


@kernel
def _rank_by_plans(game: Game, searcher: SearchState, done: int) -> None:
    """By those that began with the moves made since they were drafted."""
    ranked = searcher.state.candidates
    ranked.length = 0
    for place in range(searcher.whole_plans.count):
        plan = searcher.whole_plans.plans[place]
        if not _was_followed(game, plan, done):
            continue
        if plan.length == done and not ranked.length:
            return  # the best one ended at a die or a question, so it is time to plan again
        index = index_of(game, plan.actions[done]) if plan.length > done else NOT_LISTED
        for other in range(ranked.length):
            index = NOT_LISTED if ranked.indices[other] == index else index
        if index != NOT_LISTED:
            insert(ranked, MOST_RANKED, index, plan.score)


@kernel
def _was_followed(game: Game, plan: Plan, done: int) -> bool:
    for place in range(min(done, plan.length)):
        move = plan.actions[place]
        if kind_of(move) != Kind.MOVE or game.pieces[card_of(move)].square != square_of(move):
            return False
    return plan.length >= done
