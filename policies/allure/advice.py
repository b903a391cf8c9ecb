"""What the heuristic tells a search: its best actions, and what each side owns."""

from collections.abc import Callable

from policies.allure.blows import finish_of
from policies.allure.ranking import NEVER, score_actions
from policies.allure.state import PolicyState
from policies.allure.survey import gear_of
from sim.ai.search import Advice, offer
from sim.games.allure.engine.actions import Action, Kind, detail_of, kind_of, source_of, target_of
from sim.games.allure.engine.state import Game, Side
from sim.games.allure.engine.wounds import toughness
from sim.games.allure.vocabulary import Stat
from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit

Step = Callable[[Game, int], None]
WINS_A_GOLD = 0.002
_ALIKE = 2  # candidates of one unit and kind, at most


@kernel
def _holdings(game: Game, state: PolicyState, side: Side) -> float:
    worth = game.players[side].gold + gear_of(game, state, side)
    for at in each_bit(game.players[side].units):
        unit = game.units[at]
        point, finish = state.opinions[side][unit.card].point, finish_of(state, unit)
        wounded = 1 - unit.life / unit.now[Stat.HEALTH]
        worth += point * toughness(unit) + finish * (1 - state.scales.focus * wounded)
        worth += state.stats[Stat.POWER] * unit.lasting[Stat.POWER] + state.scales.mana * unit.mana
    return worth


@kernel
def _are_alike(one: Action, other: Action) -> bool:
    """They differ at most in where a unit ends up."""
    if kind_of(one) != kind_of(other) or source_of(one) != source_of(other):
        return False
    return detail_of(one) == detail_of(other) and target_of(one) == target_of(other)


@kernel
def advise(game: Game, state: PolicyState, step: Step, advice: Advice) -> None:
    """The heuristic's choice, then the next best, with few that are alike."""
    choice, scores = score_actions(game, state), state.scores
    if advice.wants_value:
        lead = _holdings(game, state, game.seat) - _holdings(game, state, 1 - game.seat)
        advice.value = min(max(0.5 + WINS_A_GOLD * lead, 0.0), 1.0)
    top = max(scores[choice], 0.0)
    offer(advice, choice, top)
    for _ in range(advice.breadth - 1 if kind_of(game.actions[0]) != Kind.PICK else 0):
        action, scores[choice], alike = game.actions[choice], NEVER, 0
        for runner in range(advice.count):
            alike += _are_alike(action, game.actions[advice.indices[runner]])
        for index in range(game.action_count):
            if alike >= _ALIKE and _are_alike(action, game.actions[index]):
                scores[index] = NEVER
            if scores[index] > scores[choice]:
                choice = index
        if scores[choice] <= NEVER / 2:
            return
        offer(advice, choice, min(scores[choice], top))
