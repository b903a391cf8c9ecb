"""The search, on a coin toss whose odds follow from arithmetic."""

from collections.abc import Callable

import pytest
from coins import COIN, Toss

from sim.ai.players import Player
from sim.ai.search import Advice, Effort, Guide, offer
from sim.batch.game_loop import Match
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.structs import Struct, struct

TIMID, BOLD = 0, 1


@struct
class Blank(Struct):
    unused: int


@kernel
def advise(toss: Toss, memory: Blank, step: Callable[[Toss, int], None], advice: Advice) -> None:
    offer(advice, TIMID, 1.0)
    offer(advice, BOLD, 0.0)


class Timid(Guide):
    name, summary, version, memory_type = "timid", "", 1, Blank

    def __init__(self, slope):
        self.effort = Effort(9, slope, spread=0.5, trust=1.0, doubt=3.0, indifference=0.0)

    def memory(self, setup, weights):
        return Blank()

    def ready_to_advise(self, record_type):
        return compiled(advise)


@pytest.mark.parametrize(
    ("reward", "slope", "budget", "rate"),
    [
        (300, 0.01, 400, 0.8),  # it finds what its guide misses
        (-300, 0.01, 400, 0.5),  # and leaves a worse action alone
        (300, 0.01, 1, 0.5),  # one rollout compares nothing
        (300, 9.0, 400, 0.5),  # a sure guide is not questioned
    ],
)
def test_it_wins_as_often_as_the_action_that_it_should_take(reward, slope, budget, rate):
    setup = COIN.set_up(COIN.variant(None, {"chance": 500, "reward": reward}), "Player")
    tally = Match(setup, Player("", Timid(slope).with_budget(budget), {})).play(0, 0, 3000)
    assert tally.wins / tally.games == pytest.approx(rate, abs=0.03)


def test_advice_keeps_the_best_in_order_and_the_earlier_of_equals():
    advice = Advice(breadth=3)
    for index, score in enumerate([1.0, 5.0, 2.0, 5.0, 0.0]):
        offer(advice, index, score)
    assert advice.indices[: advice.count] == [1, 3, 2]
