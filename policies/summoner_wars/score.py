"""The score of the scratch board, in either game: by weights, and by the network."""

from policies.summoner_wars.duel.evaluation import evaluate_duel
from policies.summoner_wars.duel.features import describe_duel
from policies.summoner_wars.solo.attacks import chance_of_fatal_revival
from policies.summoner_wars.solo.evaluation import evaluate_solo
from policies.summoner_wars.solo.features import describe_solo
from policies.summoner_wars.state import PolicyState
from sim.ai.network import chance_from, log_odds, odds_from, sum_board
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Rules
from sim.kernel.kernels import kernel, slow_kernel

NEVER = -1e30


@kernel
def evaluate(rules: Rules, state: PolicyState) -> float:
    return evaluate_after_attack(rules, state, NO_CARD, NO_CARD, False)


@slow_kernel
def evaluate_after_attack(
    rules: Rules, state: PolicyState, attacker: Card, target: Card, as_series: bool
) -> float:
    if state.in_duel:
        score = evaluate_duel(rules, state, attacker, target, as_series)
    else:
        score = evaluate_solo(rules, state, attacker, target, as_series)
    state.plain_score = score
    if not state.consults:
        return score
    if score < state.bar:
        return NEVER
    if state.in_duel:
        describe_duel(state)
    else:
        describe_solo(rules, state)
    sum_board(state.accumulator)
    state.odds = log_odds(state.accumulator)
    # The network has seen too few such gambles to know that they lose on the spot.
    doom = 0.0 if state.in_duel else chance_of_fatal_revival(state.scratch)
    if doom:
        state.odds = odds_from(chance_from(state.odds) * (1.0 - doom))
    return score + state.scales.intuition * state.odds
