"""Plays games with a learning agent, and adds up the gradient of each as it ends.

The agent learns by imitating a teacher, or by actor-critic: an action that turned out better than
the value head expected becomes likelier.
"""

from collections.abc import Callable
from typing import Annotated, Generic, NamedTuple, TypeVar

from sim.ai.learned.encoding import MOST_ACTIONS, Encoding
from sim.ai.learned.network import Agent, evaluate, get_ready
from sim.ai.learned.trail import goes_in_circles
from sim.ai.network import chance_from
from sim.ai.samples import worth_of_end
from sim.contract.game import Machine
from sim.kernel.chance import derive, uniform_below
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.structs import Array, Struct, struct
from sim.training.backpropagation import Gradient, backpropagate, collect

Record = TypeVar("Record", bound=Machine)
Notes = TypeVar("Notes")
Memory = TypeVar("Memory")

BOTH_SEATS = 2
_MOST_DECISIONS = 8192  # of one game; a longer one teaches nothing
_MOST_KEPT = 1024
_MOST_STEPS = 100_000
_LEAST_KEPT = 0.1  # the chance of learning from a decision that was never in doubt
_NEGLIGIBLE = 0.002  # an action's chance
_RARE = 0.08  # the chance of a sort of action, below which it is lifted
_FORGETTING = 0.25  # the share of abilities that are played without their own rows
_IMITATION = 2.0  # the weights of a teacher's choice and of the value, beside a usual advantage
_CRITIC = 0.5
_NOT_LISTED = -1
_FINE = 1 << 24
_SQUARINGS = 10


@struct
class Decision(Struct):
    seat: int
    choice: int
    value: float
    kept: int  # its place among the encodings, or -1
    weight: float  # 1 over its chance of being kept, so that dropping the others adds no bias


@struct
class Episode(Struct):
    count: int
    kept: int
    chances: Annotated[Array[float], MOST_ACTIONS]
    decisions: Annotated[Array[Decision], _MOST_DECISIONS]
    encodings: Annotated[Array[Encoding], _MOST_KEPT + 1]


@struct
class Minibatch(Struct):
    """Some games of one set-up and how to learn from them, and then the sums over them."""

    seats: int
    learner: int  # a seat, or BOTH_SEATS; the rival takes the other
    imitates: bool  # the other player
    opposes: bool  # the other player, who then takes the rival's place
    trace: float  # TD(lambda)'s, from one decision of a seat to its next
    entropy: float  # the bonus for keeping its choices open, in units of `spread`
    lift: float  # likewise, for the sorts of action that it has all but given up
    spread: float  # of the advantages, lately
    seed: int
    first: int
    count: int
    wins: int  # of the learner, or of seat 0
    stalls: int
    decisions: int
    confidence: float  # the chances that it gave to the actions taken
    squared_error: float


class Desk(NamedTuple, Generic[Record, Notes]):
    """What one thread plays and learns with."""

    agent: Agent
    rival: Agent
    episode: Episode
    gradient: Gradient
    notes: Notes
    deal: Callable[[Record, int, int], None]
    step: Callable[[Record, int], None]
    encode: Callable[[Record, Notes, Encoding, Callable[[Record, int], None]], None]


@kernel
def _fraction(key: int) -> float:
    return uniform_below(key, _FINE) / _FINE


@kernel
def _softmax(agent: Agent, episode: Episode, count: int) -> None:
    """By squaring, since exp() differs in its last bit between platforms."""
    top, total = agent.scores[0], 0.0
    for index in range(count):
        top = max(top, agent.scores[index])
    for index in range(count):
        chance = 1.0 + max(agent.scores[index] - top, -30.0) / (1 << _SQUARINGS)
        for _ in range(_SQUARINGS):
            chance *= chance
        episode.chances[index] = chance
    for index in range(count):
        total += episode.chances[index]
    for index in range(count):
        episode.chances[index] /= total


@slow_kernel
def _draw(agent: Agent, episode: Episode, key: int) -> int:
    """An action of the newest encoding, by the chances that the agent gives them."""
    encoding = episode.encodings[episode.kept]
    evaluate(agent, encoding)
    _softmax(agent, episode, encoding.action_count)
    left = _fraction(key)
    for index in range(encoding.action_count):
        left -= episode.chances[index]
        if left < 0.0:
            return index
    return 0


@kernel
def _log(
    agent: Agent, episode: Episode, minibatch: Minibatch, seat: int, choice: int, key: int
) -> None:
    """`choice` is a place in the newest encoding."""
    if episode.count == _MOST_DECISIONS:
        return
    decision = episode.decisions[episode.count]
    episode.count += 1
    decision.seat, decision.choice, decision.kept = seat, choice, -1
    decision.value = chance_from(agent.log_odds)
    minibatch.decisions += 1
    minibatch.confidence += episode.chances[choice]
    keeping = min(_LEAST_KEPT + (1.0 - episode.chances[choice]), 1.0)
    if _fraction(key) < keeping and episode.kept < _MOST_KEPT:
        decision.kept, decision.weight = episode.kept, 1.0 / keeping
        episode.kept += 1


@kernel
def _blame_scores(
    agent: Agent,
    episode: Episode,
    gradient: Gradient,
    decision: Decision,
    gain: float,
    bonus: float,
) -> None:
    """Of the softmax over the actions that matter, so that leaving out the rest lifts no score."""
    count = episode.encodings[decision.kept].action_count
    _softmax(agent, episode, count)
    total = mean = 0.0
    for index in range(count):
        if episode.chances[index] < _NEGLIGIBLE and index != decision.choice:
            episode.chances[index] = 0.0
        total += episode.chances[index]
        mean += episode.chances[index] * agent.scores[index]
    for index in range(count):
        chance, lead = episode.chances[index] / total, agent.scores[index] - mean / total
        slope = gain * (chance - (index == decision.choice)) + bonus * chance * lead
        gradient.scores[index] = slope * decision.weight


@slow_kernel
def _lift_rare(agent: Agent, episode: Episode, gradient: Gradient, lift: float, kept: int) -> None:
    """A log barrier. The entropy bonus fades with an action's chance, so it revives none."""
    encoding = episode.encodings[kept]
    count, first, lifted = encoding.action_count, 0, 0.0
    _softmax(agent, episode, count)
    while first < count:
        end, total, listed = first, 0.0, 0.0
        while end < count and encoding.actions[end].sort == encoding.actions[first].sort:
            total += episode.chances[end]
            end += 1
        if total < _RARE:
            for index in range(first, end):
                share = episode.chances[index] / total
                if share > _RARE:
                    gradient.scores[index] -= lift * share
                    listed += lift * share
        first, lifted = end, lifted + listed
    total = 0.0
    for index in range(count):
        total += episode.chances[index] * (episode.chances[index] >= _NEGLIGIBLE)
    for index in range(count):
        if episode.chances[index] >= _NEGLIGIBLE:
            gradient.scores[index] += lifted * episode.chances[index] / total


@slow_kernel
def _learn(
    agent: Agent,
    episode: Episode,
    gradient: Gradient,
    minibatch: Minibatch,
    seat: int,
    worth: float,
) -> None:
    for place in range(episode.count - 1, -1, -1):
        decision = episode.decisions[place]
        if decision.seat != seat:
            continue
        advantage = worth - decision.value
        minibatch.squared_error += advantage * advantage
        worth = decision.value + minibatch.trace * advantage
        if decision.kept >= 0:
            encoding = episode.encodings[decision.kept]
            evaluate(agent, encoding)
            surprise = advantage / minibatch.spread
            gain = _IMITATION if minibatch.imitates else surprise
            _blame_scores(agent, episode, gradient, decision, gain, minibatch.entropy)
            if minibatch.lift:
                _lift_rare(
                    agent, episode, gradient, minibatch.lift * decision.weight, decision.kept
                )
            gradient.log_odds = -_CRITIC * surprise * decision.weight
            backpropagate(agent, gradient, encoding)


@kernel
def _forget_some(agent: Agent, key: int) -> None:
    """So that it also plays an ability well that it knows only by its parts."""
    for place in range(agent.bundles.count):
        trait = agent.bundles.traits[place]
        if trait.identity and _fraction(derive(key, trait.identity)) < _FORGETTING:
            trait.amount = 0.0


@kernel
def _place_of(encoding: Encoding, index: int) -> int:
    for place in range(encoding.action_count):
        if encoding.actions[place].index == index:
            return place
    return _NOT_LISTED


@kernel
def _decide(record: Record, desk: Desk[Record, Notes], minibatch: Minibatch, taught: int) -> int:
    """Returns the index of an action: the `taught` one, if a teacher is imitated."""
    episode = desk.episode
    encoding = episode.encodings[episode.kept]
    encoding.wants_value = learns = minibatch.learner in (record.seat, BOTH_SEATS)
    desk.encode(record, desk.notes, encoding, desk.step)
    place = 0
    if encoding.action_count > 1:
        key = derive(derive(record.policy_key, ~record.decisions), minibatch.seed)
        place = _draw(desk.agent if learns else desk.rival, episode, derive(key, 0))
        place = _place_of(encoding, taught) if minibatch.imitates else place
        if learns and place != _NOT_LISTED:
            _log(desk.agent, episode, minibatch, record.seat, place, derive(key, 1))
    return taught if minibatch.imitates else encoding.actions[place].index


@kernel
def play_minibatch(
    record: Record,
    desk: Desk[Record, Notes],
    minibatch: Minibatch,
    other_choose: Callable[[Record, Memory, Callable[[Record, int], None]], int],
    memory: Memory,
    other_memory: Memory,
) -> None:
    """The memories are the other player's, for each seat."""
    agent, episode, deal, step = desk.agent, desk.episode, desk.deal, desk.step
    _forget_some(agent, derive(minibatch.seed, minibatch.first))
    get_ready(agent)
    if minibatch.learner != BOTH_SEATS and not minibatch.opposes:
        get_ready(desk.rival)
    for index in range(minibatch.first, minibatch.first + minibatch.count):
        deal(record, minibatch.seed, index)
        episode.count = episode.kept = 0
        for _ in range(_MOST_STEPS):
            choice = 0
            record.decisions += record.action_count > 1
            if record.action_count > 1 and not goes_in_circles(record.decisions, record.turn):
                is_opponents = minibatch.opposes and record.seat != minibatch.learner
                if minibatch.imitates or is_opponents:
                    choice = other_choose(record, other_memory if record.seat else memory, step)
                choice = choice if is_opponents else _decide(record, desk, minibatch, choice)
            step(record, record.actions[choice])
            if record.outcome:
                break
        for seat in range(minibatch.seats if episode.count < _MOST_DECISIONS else 0):
            worth = worth_of_end(record.outcome, record.progress, minibatch.seats, seat)
            _learn(agent, episode, desk.gradient, minibatch, seat, worth)
        minibatch.wins += record.outcome == 1 + minibatch.learner % BOTH_SEATS
        minibatch.stalls += minibatch.seats > 1 and not 0 < record.outcome <= minibatch.seats
    collect(agent, desk.gradient)


@kernel
def nobody(record: Record, memory: Minibatch, step: Callable[[Record, int], None]) -> int:
    return 0
