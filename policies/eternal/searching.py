"""Races the heuristic's best actions, each played on to the end of games that are dealt anew."""

from collections.abc import Callable

from policies.eternal.choosing import rate
from policies.eternal.mind import NEVER, Brain
from sim.ai.race import end_heat, leader, start_race
from sim.games.eternal.engine.deal import determinize
from sim.games.eternal.engine.state import Game
from sim.kernel.chance import derive
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits, each_bit

Step = Callable[[Game, int], None]

_WINS_A_POINT = 0.008  # turns a score into a prior; the slope of long rollouts on the score
_FARTHEST = 8.0  # behind the best score, for an action to be raced
_MOST_STEPS = 20_000  # of one rollout


@kernel
def choose(game: Game, brain: Brain, step: Step) -> int:
    best = rate(game, brain.mind)
    if not brain.budget or brain.mind.is_obvious:
        return best
    race, key = brain.race, derive(game.policy_key, game.decisions)
    start_race(race, _enter_runners(game, brain, best))
    spent = 0
    for heat in range(brain.budget):
        spent += count_bits(race.runners)
        if count_bits(race.runners) == 1 or spent > brain.budget:
            break
        for runner in each_bit(race.runners):
            determinize(brain.rollout, game, derive(key, heat))
            race.results[runner] = _roll_out(brain, game.actions[brain.runners[runner]], step)
        end_heat(race)
    return brain.runners[leader(race)]


@kernel
def _enter_runners(game: Game, brain: Brain, best: int) -> int:
    scores = brain.mind.scores
    top = scores[best]
    for runner in range(brain.breadth):
        if runner and scores[best] <= max(top - _FARTHEST, NEVER):
            return runner
        brain.runners[runner], brain.race.priors[runner] = best, _WINS_A_POINT * scores[best]
        scores[best] = NEVER
        for place in range(game.action_count):
            if scores[place] > scores[best]:
                best = place
    return brain.breadth


@kernel
def _roll_out(brain: Brain, action: int, step: Step) -> float:
    game = brain.rollout
    for _ in range(_MOST_STEPS):
        step(game, action)
        if game.outcome:
            break
        action = game.actions[rate(game, brain.mind) if game.action_count > 1 else 0]
    return game.progress
