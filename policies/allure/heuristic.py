"""`heuristic` and `lookahead`: one kernel, and a budget that tells them apart."""

import functools
import operator
from collections.abc import Hashable
from pathlib import Path

from policies.allure.opinions import form_opinions
from policies.allure.parameters import SHARED, card_parameters
from policies.allure.searching import Brain, choose
from policies.shipped import Lookalikes, weights_file
from sim.ai.race import MOST_RUNNERS
from sim.contract.game import Setup
from sim.contract.policy import Parameter, Policy, Weights
from sim.games.allure.cards.facts import Card
from sim.games.allure.cards.pool import built_in

WEIGHTS = Path(__file__).parent / "weights"
LOOKAHEAD_BUDGET = 6
_HORIZON = 2  # rounds, with the one under way
# In gold: how far two rollouts differ by chance, and how much the heuristic's own score counts.
_SPREAD, _TRUST, _DOUBT = 4.0, 1.0, 2.0


class Heuristic(Policy):
    version = 1
    memory_type = Brain
    choose = staticmethod(choose)

    def __init__(self, budget: int = 0) -> None:
        self.budget, self.name = budget, "heuristic"
        self.summary = "Scores each action by gold, trades, danger and the way to the Fountain."
        if budget:
            self.name = "lookahead" + f":budget={budget}" * (budget != LOOKAHEAD_BUDGET)
            self.summary = f"Rolls the heuristic's best actions forward; budget {budget}."
            self.fingerprint, self.usual_games = str(budget), 40

    def with_budget(self, budget: int) -> "Heuristic":
        return Heuristic(budget)

    def memory(self, setup: Setup, weights: Weights) -> Brain:
        brain = Brain()
        form_opinions(brain.mind, setup, weights)
        if self.budget:
            brain.rollout, brain.budget, brain.horizon = setup.record, self.budget, _HORIZON
            more = (self.budget - LOOKAHEAD_BUDGET) // 4  # the rest goes to further heats
            brain.breadth = min(self.budget, LOOKAHEAD_BUDGET + max(more, 0), MOST_RUNNERS)
            brain.race.spread, brain.race.trust, brain.race.doubt = _SPREAD, _TRUST, _DOUBT
        return brain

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
LOOKAHEAD = Heuristic(LOOKAHEAD_BUDGET)
