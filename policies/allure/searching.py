"""Rolls the heuristic's best actions forward on sampled games, with it playing on for both."""

from collections.abc import Callable
from typing import Annotated

from policies.allure.blows import VICTORY, finish_of
from policies.allure.choosing import NEVER, score_actions
from policies.allure.mind import Mind
from policies.allure.surveying import gear_of, survey_map
from sim.ai.race import MOST_RUNNERS, Race, end_heat, leader, start_race
from sim.games.allure.engine.actions import Action, Kind, detail_of, kind_of, source_of, target_of
from sim.games.allure.engine.deal import determinize
from sim.games.allure.engine.state import Game, Outcome, Side
from sim.games.allure.engine.wounds import toughness
from sim.games.allure.vocabulary import Stat
from sim.kernel.chance import derive
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import count_bits, each_bit
from sim.kernel.structs import Array, Struct, struct

Step = Callable[[Game, int], None]
_LONGEST_ROLLOUT = 400  # steps
_ALIKE = 2  # candidates of one unit and kind, at most


@struct
class Brain(Struct):
    mind: Mind
    budget: int  # rollouts at one decision, at most
    breadth: int
    horizon: int  # in rounds
    race: Race
    candidates: Annotated[Array[int], MOST_RUNNERS]
    rollout: Game


@kernel
def _holdings(game: Game, mind: Mind, side: Side) -> float:
    worth = game.players[side].gold + gear_of(game, mind, side)
    for at in each_bit(game.players[side].units):
        unit = game.units[at]
        point, finish = mind.opinions[side][unit.card].point, finish_of(mind, unit)
        wounded = 1 - unit.life / unit.now[Stat.HEALTH]
        worth += point * toughness(unit) + finish * (1 - mind.scales.focus * wounded)
        worth += mind.stats[Stat.POWER] * unit.lasting[Stat.POWER] + mind.scales.mana * unit.mana
    return worth


@kernel
def _lead(game: Game, mind: Mind, side: Side) -> float:
    if game.outcome == Outcome.WIN or game.outcome == Outcome.LOSS:
        sooner = VICTORY - game.turn
        return sooner if (game.outcome == Outcome.WIN) == (side == 0) else -sooner
    survey_map(game, mind)
    return _holdings(game, mind, side) - _holdings(game, mind, 1 - side)


@kernel
def _roll_out(game: Game, brain: Brain, action: Action, key: int, step: Step) -> float:
    copy = brain.rollout
    determinize(copy, game, key)
    step(copy, action)
    for _ in range(_LONGEST_ROLLOUT):
        if copy.outcome or copy.turn >= game.turn + brain.horizon:
            break
        step(copy, copy.actions[score_actions(copy, brain.mind) if copy.action_count > 1 else 0])
    return _lead(copy, brain.mind, game.seat)


@kernel
def _are_alike(one: Action, other: Action) -> bool:
    """They differ at most in where a unit ends up."""
    if kind_of(one) != kind_of(other) or source_of(one) != source_of(other):
        return False
    return detail_of(one) == detail_of(other) and target_of(one) == target_of(other)


@kernel
def _shortlist(game: Game, brain: Brain, choice: int) -> int:
    """The heuristic's choice, then the next best, with few that are alike. Returns how many."""
    scores, count, top = brain.mind.scores, 0, max(brain.mind.scores[choice], 0.0)
    while count < brain.breadth and scores[choice] > NEVER / 2:
        brain.candidates[count], brain.race.priors[count] = choice, min(scores[choice] - top, 0.0)
        count, scores[choice], alike = count + 1, NEVER, 0
        action = game.actions[choice]
        for runner in range(count):
            alike += _are_alike(action, game.actions[brain.candidates[runner]])
        for index in range(game.action_count):
            if alike >= _ALIKE and _are_alike(action, game.actions[index]):
                scores[index] = NEVER
            if scores[index] > scores[choice]:
                choice = index
    brain.race.priors[0] = 0.0
    return count


@slow_kernel
def _search(game: Game, brain: Brain, choice: int, step: Step) -> int:
    race, left = brain.race, brain.budget
    start_race(race, _shortlist(game, brain, choice))
    for heat in range(brain.budget):
        left -= count_bits(race.runners)
        if left < 0 or count_bits(race.runners) == 1:
            break
        key = derive(derive(game.policy_key, game.decisions), heat)
        for runner in each_bit(race.runners):
            action = game.actions[brain.candidates[runner]]
            race.results[runner] = _roll_out(game, brain, action, key, step)
        end_heat(race)
    return brain.candidates[leader(race)]


@kernel
def choose(game: Game, brain: Brain, step: Step) -> int:
    choice = score_actions(game, brain.mind)
    if brain.breadth < 2 or kind_of(game.actions[0]) == Kind.PICK:
        return choice
    return _search(game, brain, choice, step)
