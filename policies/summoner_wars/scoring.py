"""The score of the sketch, in whichever game is being played: by weights, and by the network."""

from policies.summoner_wars.duel.evaluation import evaluate_duel
from policies.summoner_wars.duel.features import describe_duel
from policies.summoner_wars.mind import Mind
from policies.summoner_wars.solo.attacks import chance_of_fatal_revival
from policies.summoner_wars.solo.evaluation import evaluate_solo
from policies.summoner_wars.solo.features import describe_solo
from sim.ai.network import chance_from, log_odds, odds_from, sum_board
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Rules
from sim.kernel.kernels import kernel, slow_kernel

NEVER = -1e30


@kernel
def evaluate(rules: Rules, mind: Mind) -> float:
    return evaluate_after_attack(rules, mind, NO_CARD, NO_CARD, False)


@slow_kernel
def evaluate_after_attack(
    rules: Rules, mind: Mind, attacker: Card, target: Card, as_series: bool
) -> float:
    if mind.in_duel:
        score = evaluate_duel(rules, mind, attacker, target, as_series)
    else:
        score = evaluate_solo(rules, mind, attacker, target, as_series)
    mind.plain_score = score
    if not mind.consults:
        return score
    if score < mind.bar:
        return NEVER
    if mind.in_duel:
        describe_duel(mind)
    else:
        describe_solo(rules, mind)
    sum_board(mind.accumulator)
    mind.odds = log_odds(mind.accumulator)
    # The network has seen too few such gambles to know that they lose on the spot.
    doom = 0.0 if mind.in_duel else chance_of_fatal_revival(mind.sketch)
    if doom:
        mind.odds = odds_from(chance_from(mind.odds) * (1.0 - doom))
    return score + mind.scales.intuition * mind.odds
