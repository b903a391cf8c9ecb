"""The score of the sketch, in whichever game is being played."""

from policies.summoner_wars.duel.evaluation import evaluate_duel
from policies.summoner_wars.mind import Mind
from policies.summoner_wars.solo.evaluation import evaluate_solo
from sim.core.kernels import kernel
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Rules


@kernel
def evaluate(rules: Rules, mind: Mind) -> float:
    return evaluate_after_attack(rules, mind, NO_CARD, NO_CARD, False)


@kernel
def evaluate_after_attack(
    rules: Rules, mind: Mind, attacker: Card, target: Card, as_series: bool
) -> float:
    if mind.in_duel:
        return evaluate_duel(rules, mind, attacker, target, as_series)
    return evaluate_solo(rules, mind, attacker, target, as_series)
