"""The `heuristic` of Legacy's Allure."""

import functools
import operator
from collections.abc import Callable, Hashable
from pathlib import Path

from policies.allure.advice import WINS_A_GOLD, Step, advise
from policies.allure.opinions import form_opinions
from policies.allure.parameters import SHARED, card_parameters
from policies.allure.ranking import score_actions
from policies.allure.state import PolicyState
from policies.shipped import Lookalikes, weights_file
from sim.ai.search import Effort, Guide
from sim.contract.game import Setup
from sim.contract.policy import Parameter, Weights
from sim.games.allure.cards.facts import Card
from sim.games.allure.cards.pool import built_in
from sim.games.allure.engine.state import Game
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel

WEIGHTS = Path(__file__).parent / "weights"
_SPREAD = 4.0 * WINS_A_GOLD
_FIRST_HEAT = 6  # a larger budget goes mostly to further heats


@kernel
def choose(game: Game, state: PolicyState, step: Step) -> int:
    return score_actions(game, state)


class Heuristic(Guide):
    name = "heuristic"
    summary = "Scores each action by gold, trades, danger and the way to the Fountain."
    version = 1
    memory_type = PolicyState
    choose = staticmethod(choose)
    effort = Effort(2, WINS_A_GOLD, _SPREAD, trust=1.0, doubt=2.0, indifference=0.0)

    def ready_to_advise(self, record_type: type) -> Callable[..., None]:
        return compiled(advise)

    def breadth_for(self, budget: int) -> int:
        return _FIRST_HEAT + max(budget - _FIRST_HEAT, 0) // 4

    def memory(self, setup: Setup, weights: Weights) -> PolicyState:
        state = PolicyState()
        form_opinions(state, setup, weights)
        return state

    def parameters(self, setup: Setup) -> dict[str, Parameter]:
        return SHARED | card_parameters(setup.deck.cards)

    def shared_parameters(self) -> dict[str, Parameter]:
        return SHARED

    def weight_names(self) -> list[str]:
        return _weight_names()

    def shipped_weights(self, setup: Setup) -> Path | None:
        return weights_file(WEIGHTS, setup, _lookalikes().faction_like(setup.deck))

    def for_new_cards(self, weights: Weights, setup: Setup) -> Weights:
        return _lookalikes().lent(weights, setup.variant.cards.cards.values())


def _kind(card: Card) -> Hashable:
    deeds = (tuple(effect.word for effect in ability.effects) for ability in card.abilities)
    return card.type, tuple(sorted(keyword.word for keyword in card.keywords)), tuple(deeds)


@functools.cache
def _lookalikes() -> Lookalikes:
    numbers = operator.attrgetter("gold", "power", "range", "movement", "health", "mana")
    return Lookalikes(built_in().cards.values(), _kind, numbers)


@functools.cache
def _weight_names() -> list[str]:
    return [*SHARED, *card_parameters(built_in().cards.values())]


HEURISTIC = Heuristic()
