"""The score of the scratch board, in either game: by weights, and by the network."""

from policies.summoner_wars.duel.evaluation import evaluate_duel
from policies.summoner_wars.duel.features import describe_duel
from policies.summoner_wars.solo.attacks import chance_of_fatal_revival
from policies.summoner_wars.solo.evaluation import evaluate_solo
from policies.summoner_wars.solo.features import describe_solo
from policies.summoner_wars.state import PolicyState
from sim.ai.network import chance_from, log_odds, odds_from, sum_board
from sim.games.summoner_wars.board import contains
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Rules
from sim.kernel.kernels import kernel, slow_kernel

NEVER = -1e30
_BOSS_WOUNDED, _SURE = 3.0, 12.0  # log-odds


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
    if state.boss:
        state.boss_odds = _odds_by_the_boss(state)
        state.odds += state.boss_odds
    return score + state.scales.intuition * state.odds


@kernel
def _odds_by_the_boss(state: PolicyState) -> float:
    """The value function knows only a horde that must be cleared."""
    boss = state.scratch.units[state.boss]
    if not contains(state.scratch.foes, boss.square) or state.scratch.at[boss.square] != state.boss:
        return 0.0
    harm = 1.0 - boss.alive * boss.life_left / boss.full_life
    if boss.alive >= 1.0:
        return _BOSS_WOUNDED * harm
    chance = chance_from(state.odds + _BOSS_WOUNDED * harm)
    return min(odds_from(1.0 - max(boss.alive, 1e-3) * (1.0 - chance)), _SURE) - state.odds
