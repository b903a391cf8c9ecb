"""A search for any game: it races a policy's best actions on games that are dealt anew.

In each rollout the policy plays on for both sides, for a few turns, and then says how it stands.
"""

import functools
import math
from abc import abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from sim.ai.race import MOST_RUNNERS, Race, end_heat, leader, start_race
from sim.ai.samples import worth_of_end
from sim.contract.game import Machine, Setup
from sim.contract.policy import Parameter, Policy, Weights
from sim.kernel.chance import derive
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits, each_bit
from sim.kernel.structs import Array, Struct, struct

Record = TypeVar("Record", bound=Machine)
Memory = TypeVar("Memory")

NO_VALUE = -1.0
_LONGEST_ROLLOUT = 20_000  # steps


@struct
class Advice(Struct):
    """What the search asks of its guide at one decision, and then the answer."""

    breadth: int
    wants_value: bool
    count: int
    indices: Annotated[Array[int], MOST_RUNNERS + 1]  # among the legal actions, best first
    scores: Annotated[Array[float], MOST_RUNNERS + 1]
    value: float  # the chance of the seat to decide, or NO_VALUE


@struct
class _Search(Struct):
    seats: int
    budget: int
    horizon: int
    slope: float
    race: Race
    root: Advice
    advice: Advice


class Effort(NamedTuple):
    """How a guide's budget is spent. `Race` explains the last four."""

    horizon: int  # the turns that a rollout plays, counting the one under way
    slope: float  # the chance of a win that a point of the guide's score stands for
    spread: float
    trust: float
    doubt: float
    indifference: float


class Searcher(NamedTuple, Generic[Record, Memory]):
    search: _Search
    rollout: Record
    memory: Memory  # the guide's
    advise: Callable[[Record, Memory, Callable[[Record, int], None], Advice], None]
    determinize: Callable[[Record, Record, int], None]


@kernel
def offer(advice: Advice, index: int, score: float) -> None:
    """After those that are as good. The worst drops out once there are too many."""
    place = advice.count
    while place and advice.scores[place - 1] < score:
        advice.indices[place], advice.scores[place] = (
            advice.indices[place - 1],
            advice.scores[place - 1],
        )
        place -= 1
    advice.indices[place], advice.scores[place] = index, score
    advice.count = min(advice.count + 1, advice.breadth)


@kernel
def _ask(
    record: Record,
    searcher: Searcher[Record, Memory],
    step: Callable[[Record, int], None],
    advice: Advice,
) -> None:
    advice.count, advice.value = 0, NO_VALUE
    searcher.advise(record, searcher.memory, step, advice)


@kernel
def _roll_out(
    record: Record,
    searcher: Searcher[Record, Memory],
    step: Callable[[Record, int], None],
    action: int,
) -> float:
    search, copy, advice = searcher.search, searcher.rollout, searcher.search.advice
    for _ in range(_LONGEST_ROLLOUT):
        step(copy, action)
        if copy.outcome:
            break
        action = copy.actions[0]
        if copy.action_count > 1:
            copy.decisions += 1
            is_far = copy.turn >= record.turn + search.horizon
            advice.wants_value = is_far and copy.seat == record.seat
            _ask(copy, searcher, step, advice)
            if advice.value != NO_VALUE:
                return advice.value
            action = copy.actions[advice.indices[0]]
    return worth_of_end(copy.outcome, copy.progress, search.seats, record.seat)


@kernel
def choose(
    record: Record, searcher: Searcher[Record, Memory], step: Callable[[Record, int], None]
) -> int:
    search = searcher.search
    race, root, left = search.race, search.root, search.budget
    _ask(record, searcher, step, root)
    for runner in range(root.count):
        race.priors[runner] = search.slope * (root.scores[runner] - root.scores[0])
    start_race(race, root.count)
    for heat in range(search.budget):
        left -= count_bits(race.runners)
        if left < 0 or count_bits(race.runners) == 1:
            break
        key = derive(derive(record.policy_key, record.decisions), heat)
        for runner in each_bit(race.runners):
            searcher.determinize(searcher.rollout, record, key)
            action = record.actions[root.indices[runner]]
            race.results[runner] = _roll_out(record, searcher, step, action)
        end_heat(race)
    return root.indices[leader(race)]


class Guide(Policy):
    """A policy that a search can build on."""

    effort: Effort
    rungs: Mapping[int, str] = {}  # the budgets that are policies of their own, with their names

    @abstractmethod
    def ready_to_advise(self, record_type: type) -> Callable[..., None]:
        """Compiled: (record, memory, the game's step, advice). It calls `offer` at least once."""

    def breadth_for(self, budget: int) -> int:
        return 1 + math.isqrt(budget)

    def with_budget(self, budget: int) -> "Search":
        return Search(self, budget)


class Search(Policy):
    choose = staticmethod(choose)

    def __init__(self, guide: Guide, budget: int) -> None:
        self.guide, self.budget, self.version = guide, budget, guide.version + 1
        stem = next(iter(guide.rungs.values()), guide.name)
        self.name = guide.rungs.get(budget, f"{stem}:budget={budget}")
        self.summary = f"Tests the best actions of {guide.name} by playing ahead; budget {budget}."
        self.usual_games = 200 if budget <= min(guide.rungs, default=0) else 40

    @functools.cached_property
    def fingerprint(self) -> str:  # type: ignore[override]
        return f"{self.guide.fingerprint} {self.budget}"

    def memory_hint(self, record_type: type) -> Any:
        return Searcher[record_type, self.guide.memory_hint(record_type)]  # type: ignore[valid-type,misc]

    def ready_to_choose(self, record_type: type) -> Callable[..., int]:
        return compiled(choose, Record=record_type, Memory=self.guide.memory_hint(record_type))

    def memory(self, setup: Setup, weights: Weights) -> Searcher[Any, Any]:
        search, guide = _Search(), self.guide
        search.seats, search.budget, race = setup.game.seats, self.budget, search.race
        search.horizon, search.slope, race.spread, race.trust, race.doubt, race.indifference = (
            guide.effort
        )
        search.root.breadth = min(guide.breadth_for(self.budget), self.budget, MOST_RUNNERS)
        search.advice.breadth = 1
        kernels = guide.ready_to_advise(type(setup.record)), compiled(setup.game.determinize)
        return Searcher(search, setup.record, guide.memory(setup, weights), *kernels)

    def with_budget(self, budget: int) -> "Search":
        return Search(self.guide, budget)

    def parameters(self, setup: Setup) -> dict[str, Parameter]:
        return self.guide.parameters(setup)

    def shared_parameters(self) -> dict[str, Parameter]:
        return self.guide.shared_parameters()

    def weight_names(self) -> list[str]:
        return self.guide.weight_names()

    def shipped_weights(self, setup: Setup) -> Path | None:
        return self.guide.shipped_weights(setup)

    def for_new_cards(self, weights: Weights, setup: Setup) -> Weights:
        return self.guide.for_new_cards(weights, setup)
