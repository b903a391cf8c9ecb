"""`heuristic` and `lookahead`: one kernel and one set of weights, told apart by a budget."""

import math
from pathlib import Path

from policies.eternal.mind import Brain
from policies.eternal.parameters import parameters, set_scales
from policies.eternal.searching import choose
from policies.shipped import weights_file
from sim.ai.race import MOST_RUNNERS
from sim.contract.game import Setup
from sim.contract.policy import Parameter, Policy, Weights

WEIGHTS = Path(__file__).parent / "weights"
_LOOKAHEAD_BUDGET = 200
_ROLLOUTS_A_ROW = 40_000  # a search's default games, times its budget


class Rung(Policy):
    version = 1
    memory_type = Brain
    choose = staticmethod(choose)

    def __init__(self, budget: int = 0) -> None:
        self.budget, self.fingerprint = budget, str(budget or "")
        self.name = "heuristic"
        self.summary = "Buys, warps, thins and blocks by tuned weights."
        if budget:
            self.name = "lookahead" + f":budget={budget}" * (budget != _LOOKAHEAD_BUDGET)
            self.summary = f"Plays the heuristic's best actions to the end; budget {budget}."
            self.usual_games = min(max(_ROLLOUTS_A_ROW // budget, 20), 1000)

    def with_budget(self, budget: int) -> "Rung":
        return Rung(budget)

    def memory(self, setup: Setup, weights: Weights) -> Brain:
        brain = Brain()
        set_scales(brain.mind.scales, weights)
        brain.budget = self.budget
        brain.breadth = min(2 + math.isqrt(self.budget) // 5, MOST_RUNNERS)
        race = brain.race
        race.trust, race.doubt, race.indifference, race.spread = 32.0, 1.5, 0.003, 0.25
        return brain

    def parameters(self, setup: Setup) -> dict[str, Parameter]:
        return parameters()

    def shared_parameters(self) -> dict[str, Parameter]:
        return parameters()

    def weight_names(self) -> list[str]:
        return list(parameters())

    def shipped_weights(self, setup: Setup) -> Path | None:
        return weights_file(WEIGHTS, setup)


HEURISTIC, LOOKAHEAD = Rung(), Rung(_LOOKAHEAD_BUDGET)
