"""The policy `learned`, which takes the action that its network scores highest."""

import copy
import functools
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic, NamedTuple, Self, TypeVar

from sim.ai.learned.encoding import Encoding
from sim.ai.learned.models import Encoder, Model, read_model
from sim.ai.learned.network import SHORTLIST, Agent, score_actions
from sim.ai.learned.trail import goes_in_circles, times_round
from sim.ai.network import chance_from, odds_from
from sim.ai.search import Advice, Effort, Guide, Search, offer
from sim.contract.game import Machine, Setup
from sim.contract.policy import Policy, Weights
from sim.kernel.chance import derive, uniform_below
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel

Record = TypeVar("Record", bound=Machine)
Notes = TypeVar("Notes")
_NEVER = -1e30
_SWAY_A_TURN, _MOST_SWAY = 0.04, 2.0  # 0.7 is about as much chance as in training
_FINE = 1 << 16
FULL_SKILL = 100
_SLIPS = -1  # labels their luck


class Seat(NamedTuple, Generic[Record, Notes]):
    """Its memory. `encode` is compiled apart, so that play and training share the code."""

    agent: Agent
    notes: Notes
    encode: Callable[[Record, Notes, Encoding, Callable[[Record, int], None]], None]


@kernel
def choose(record: Record, seat: Seat[Record, Notes], step: Callable[[Record, int], None]) -> int:
    if goes_in_circles(record.decisions, record.turn):
        return 0
    agent, encoding = seat.agent, seat.agent.encoding
    seat.encode(record, seat.notes, encoding, step)
    if encoding.action_count == 1:
        return encoding.actions[0].index
    score_actions(agent)
    if 0 < agent.patience < record.turn:
        _sway(agent, record.turn - agent.patience, derive(record.policy_key, ~record.decisions))
    if agent.temperature:
        _waver(agent, derive(derive(record.policy_key, record.decisions), _SLIPS))
    best = _best(agent)
    turn_key, mark = derive(record.policy_key, record.turn), agent.log_odds + agent.scores[best]
    for _ in range(times_round(agent.trail, turn_key, record.decisions, mark)):
        agent.scores[best] = _NEVER
        best = _best(agent)
    return encoding.actions[best].index


@kernel
def _sway(agent: Agent, overtime: int, key: int) -> None:
    """Two players that always take their best action can keep up a stand-off for ever."""
    spread = min(overtime * _SWAY_A_TURN, _MOST_SWAY)
    for place in range(agent.encoding.action_count):
        chance = (uniform_below(derive(key, place), _FINE) + 0.5) / _FINE
        agent.scores[place] += spread * odds_from(chance)


@kernel
def _waver(agent: Agent, key: int) -> None:
    """Gumbel noise on the best few scores makes the choice a softmax among them."""
    for rank in range(min(SHORTLIST, agent.encoding.action_count)):
        best = _best(agent)
        agent.shortlist[rank], agent.shortlist_scores[rank] = best, agent.scores[best]
        agent.scores[best] = _NEVER
    for place in range(agent.encoding.action_count):
        agent.scores[place] = _NEVER
    for rank in range(min(SHORTLIST, agent.encoding.action_count)):
        chance = (uniform_below(derive(key, rank), _FINE) + 0.5) / _FINE
        noise = -_log(-_log(chance))
        score = agent.shortlist_scores[rank] + agent.temperature * noise
        agent.scores[agent.shortlist[rank]] = score


@kernel
def _log(number: float) -> float:
    """By `odds_from`, which rounds alike on every platform."""
    return -odds_from(1.0 / (1.0 + number))


@kernel
def _best(agent: Agent) -> int:
    best = 0
    for place in range(1, agent.encoding.action_count):
        best = place if agent.scores[place] > agent.scores[best] else best
    return best


@kernel
def advise(
    record: Record, seat: Seat[Record, Notes], step: Callable[[Record, int], None], advice: Advice
) -> None:
    agent, encoding = seat.agent, seat.agent.encoding
    if goes_in_circles(record.decisions, record.turn):
        offer(advice, 0, 0.0)
        return
    encoding.wants_value = advice.wants_value
    seat.encode(record, seat.notes, encoding, step)
    if encoding.action_count == 1:
        offer(advice, encoding.actions[0].index, 0.0)
        return
    score_actions(agent)
    for place in range(encoding.action_count):
        offer(advice, encoding.actions[place].index, agent.scores[place])
    if advice.wants_value:
        advice.value = chance_from(agent.log_odds)


class Adaptation(NamedTuple):
    """How the shipped network trains for other rules or cards."""

    games: int  # by default, for each side of a comparison
    rate: float  # the size of its first steps
    luck: int  # it moves a result by chance as much as playing only this many games would
    minibatch_games: int = 1


class Learned(Guide):
    name = "learned"
    summary = "A small network, trained by playing, that knows a card by what it does."
    version = 1
    skill = FULL_SKILL
    choose = staticmethod(choose)

    def __init__(
        self,
        encoder: Encoder,
        file: Path,
        adaptation: Adaptation,
        effort: Effort,
        rungs: Mapping[int, str] = {},
        patience: int = 0,
        clumsiness: float = 10.0,
    ) -> None:
        """`clumsiness` is the temperature of its choices at a skill of 0."""
        self.clumsiness = clumsiness
        self.encoder, self.file, self.adaptation = encoder, file, adaptation
        self.effort, self.rungs, self.patience = effort, rungs, patience
        self._notes_type = encoder.encode.__annotations__["notes"]

    @functools.cached_property
    def model(self) -> Model:
        return read_model(self.file, self.encoder)

    @functools.cached_property
    def fingerprint(self) -> str:  # type: ignore[override]
        return self.model.digest

    def with_model(self, model: Model) -> Self:
        other = copy.copy(self)
        other.model, other.fingerprint = model, model.digest
        return other

    def with_skill(self, skill: int) -> Self:
        other = copy.copy(self)
        other.skill, other.name = skill, f"{type(self).name}:skill={skill}"
        other.summary = f"{type(self).summary} Its skill is {skill} of {FULL_SKILL}."
        return other

    def memory_hint(self, record_type: type) -> Any:
        return Seat[record_type, self._notes_type]  # type: ignore[valid-type,name-defined]

    def ready_to_advise(self, record_type: type) -> Callable[..., None]:
        return compiled(advise, Record=record_type, Notes=self._notes_type)

    def ready_to_choose(self, record_type: type) -> Callable[..., int]:
        compiled(self.encoder.encode)  # now, while the game's own step compiles beside it
        return compiled(choose, Record=record_type, Notes=self._notes_type)

    def memory(self, setup: Setup, weights: Weights) -> Seat[Any, Any]:
        agent = Agent()
        agent.patience = self.patience
        agent.temperature = self.clumsiness * (1 - self.skill / FULL_SKILL)
        self.model.seat(agent, self.model.bundles(setup))
        return Seat(agent, self.model.encoder.notes(setup), compiled(self.encoder.encode))


def learner_in(policy: Policy) -> Learned | None:
    """The policy itself, or the one that its search builds on."""
    guide = policy.guide if isinstance(policy, Search) else policy
    return guide if isinstance(guide, Learned) else None


def with_model(policy: Policy, model: Model) -> Policy:
    learner = learner_in(policy)
    assert learner is not None
    changed = learner.with_model(model)
    return changed.with_budget(policy.budget) if isinstance(policy, Search) else changed
