"""Eternal's `heuristic`."""

import math
from collections.abc import Callable
from pathlib import Path

from policies.eternal.parameters import parameters, set_scales
from policies.eternal.ranking import rate
from policies.eternal.state import NEVER, PolicyState
from policies.shipped import weights_file
from sim.ai.search import Advice, Effort, Guide, offer
from sim.contract.game import Setup
from sim.contract.policy import Parameter, Weights
from sim.games.eternal.engine.state import Game
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel

WEIGHTS = Path(__file__).parent / "weights"
_FARTHEST = 8.0  # behind the best score, for an action to be raced
_TO_THE_END = 1000  # turns
Step = Callable[[Game, int], None]


@kernel
def choose(game: Game, state: PolicyState, step: Step) -> int:
    return rate(game, state)


@kernel
def advise(game: Game, state: PolicyState, step: Step, advice: Advice) -> None:
    best = rate(game, state)
    if state.is_obvious:
        offer(advice, best, 0.0)
        return
    for index in range(game.action_count):
        if index == best or state.scores[index] > max(state.scores[best] - _FARTHEST, NEVER):
            offer(advice, index, state.scores[index])


class Heuristic(Guide):
    name = "heuristic"
    summary = "Buys, warps, thins and blocks by tuned weights."
    version = 1
    memory_type = PolicyState
    choose = staticmethod(choose)
    effort = Effort(_TO_THE_END, slope=0.02, spread=0.4, trust=32.0, doubt=1.5, indifference=0.005)

    def ready_to_advise(self, record_type: type) -> Callable[..., None]:
        return compiled(advise)

    def breadth_for(self, budget: int) -> int:
        return 2 + math.isqrt(budget) // 5

    def memory(self, setup: Setup, weights: Weights) -> PolicyState:
        state = PolicyState()
        set_scales(state.scales, weights)
        return state

    def parameters(self, setup: Setup) -> dict[str, Parameter]:
        return parameters()

    def shared_parameters(self) -> dict[str, Parameter]:
        return parameters()

    def weight_names(self) -> list[str]:
        return list(parameters())

    def shipped_weights(self, setup: Setup) -> Path | None:
        return weights_file(WEIGHTS, setup)


HEURISTIC = Heuristic()
