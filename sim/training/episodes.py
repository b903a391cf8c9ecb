"""Plays games with a learning agent, and adds up the gradient of each as it ends.

The agent learns by imitating a teacher, or by actor-critic: an action that turned out better than
the value head expected becomes likelier.
"""

from collections.abc import Callable
from typing import Annotated, TypeVar

from sim.ai.learned.encoding import MOST_ACTIONS, Encoding
from sim.ai.learned.network import Agent, evaluate, get_ready, goes_in_circles
from sim.ai.network import chance_from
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
_NEAR_MISS = 0.5  # of a win: a lost game of one player that was all but won
_STALL = 0.3  # and a game of two that nobody won
_LEAST_KEPT = 0.1  # the chance of learning from a decision that was never in doubt
_NEGLIGIBLE = 0.002  # an action's chance
_FORGETTING = 0.25  # the share of abilities that are played without their own rows
_IMITATION = 2.0  # the weights of a teacher's choice and of the value, beside a usual advantage
_CRITIC = 0.5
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
    imitates: bool
    trace: float  # TD(lambda)'s, from one decision of a seat to its next
    entropy: float  # the bonus for keeping its choices open, in units of `spread`
    spread: float  # of the advantages, lately
    seed: int
    first: int
    count: int
    wins: int  # of the learner, or of seat 0
    stalls: int
    decisions: int
    confidence: float  # the chances that it gave to the actions taken
    squared_error: float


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
    if episode.count == _MOST_DECISIONS or choice >= MOST_ACTIONS:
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
def worth_of_end(outcome: int, progress: float, seats: int, seat: int) -> float:
    """From 0 to 1. Progress counts for something, so that a deck that never wins still learns."""
    if 0 < outcome <= seats:
        return 1.0 if outcome == 1 + seat else 0.0
    return _STALL if seats > 1 else _NEAR_MISS * progress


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
def play_minibatch(
    record: Record,
    notes: Notes,
    agent: Agent,
    rival: Agent,
    episode: Episode,
    gradient: Gradient,
    minibatch: Minibatch,
    deal: Callable[[Record, int, int], None],
    step: Callable[[Record, int], None],
    encode: Callable[[Record, Notes, Encoding], None],
    teach: Callable[[Record, Memory, Callable[[Record, int], None]], int],
    memory: Memory,
    other_memory: Memory,
) -> None:
    """The memories are the teacher's, for each seat."""
    _forget_some(agent, derive(minibatch.seed, minibatch.first))
    get_ready(agent)
    if minibatch.learner != BOTH_SEATS:
        get_ready(rival)
    for index in range(minibatch.first, minibatch.first + minibatch.count):
        deal(record, minibatch.seed, index)
        episode.count = episode.kept = 0
        for _ in range(_MOST_STEPS):
            choice, seat = 0, record.seat
            record.decisions += record.action_count > 1
            if record.action_count > 1 and not goes_in_circles(record.decisions, record.turn):
                key = derive(derive(record.policy_key, ~record.decisions), minibatch.seed)
                learns = minibatch.learner in (seat, BOTH_SEATS)
                encode(record, notes, episode.encodings[episode.kept])
                choice = _draw(agent if learns else rival, episode, derive(key, 0))
                if minibatch.imitates:
                    choice = teach(record, other_memory if seat else memory, step)
                if learns:
                    _log(agent, episode, minibatch, seat, choice, derive(key, 1))
            step(record, record.actions[choice])
            if record.outcome:
                break
        for seat in range(minibatch.seats if episode.count < _MOST_DECISIONS else 0):
            worth = worth_of_end(record.outcome, record.progress, minibatch.seats, seat)
            _learn(agent, episode, gradient, minibatch, seat, worth)
        minibatch.wins += record.outcome == 1 + minibatch.learner % BOTH_SEATS
        minibatch.stalls += minibatch.seats > 1 and not 0 < record.outcome <= minibatch.seats
    collect(agent, gradient)
