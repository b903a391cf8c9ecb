"""Fits the weights by which the solo heuristic shortlists moves, to the scores that they get."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from policies.summoner_wars.policy import WarsHeuristic
from policies.summoner_wars.score import NEVER
from policies.summoner_wars.solo.move_ordering import CUES
from policies.summoner_wars.state import MOST_RANKED, CueTrace, TracedCue
from policies.summoner_wars.trials import is_plain_move
from sim.batch.defaults import MOST_GAMES
from sim.contract.game import Setup
from sim.contract.policy import Weights
from sim.games.summoner_wars.board import SQUARE_SLOTS
from sim.games.summoner_wars.engine.actions import PASS, Kind, card_of, kind_of, square_of
from sim.games.summoner_wars.engine.state import CARD_SLOTS, HORDE, Game
from sim.kernel.jit import compiled
from sim.kernel.structs import clone, pointer_to

Floats = NDArray[np.float64]
_TEMPERATURE = 2.5  # of the score: moves within about this much of the best are worth finding
_RIDGE = 0.02
_ITERATIONS = 150


class Ranking(NamedTuple):
    """The moves of one decision, after staying put."""

    cues: Any  # a sparse row for each, less the cues of the square that it leaves
    gains: Floats


def rankings(
    policy: WarsHeuristic, setup: Setup, weights: Weights, seed: int, games: range
) -> Iterator[Ranking]:
    """From games in which the policy scores every move, or as many as a shortlist can hold."""
    searcher, trace = policy.memory(setup, weights), CueTrace()
    searcher.state.breadth, searcher.state.leeway = MOST_RANKED, -NEVER
    searcher.state.cue_trace = pointer_to(trace)
    deal, step = compiled(setup.game.deal), compiled(setup.game.step)
    choose = policy.ready_to_choose(Game)
    game = clone(setup.record)
    for index in games:
        deal(game, seed, MOST_GAMES + index)
        while not game.outcome:
            choice = 0
            if game.action_count > 1:
                game.decisions += 1
                kinds = (kind_of(game.actions[place]) for place in range(game.action_count))
                trace.count, searcher.state.traces_cues = 0, Kind.MOVE in kinds
                choice = choose(game, searcher, step)
                if trace.count:
                    yield from _ranking(game, searcher.state.candidates, trace)
            step(game, game.actions[choice])


def _ranking(game: Game, ranked: Any, trace: Any) -> Iterator[Ranking]:
    scores = {game.actions[ranked.indices[n]]: ranked.scores[n] for n in range(ranked.length)}
    moves = [a for a in scores if is_plain_move(game, a) and game.pieces[card_of(a)].side != HORDE]
    if PASS not in scores or not moves:
        return
    entries = np.frombuffer(memoryview(trace.entries).cast("B"), np.dtype(TracedCue), trace.count)
    places = entries["card"].astype(int) * SQUARE_SLOTS + entries["square"]
    shape = CARD_SLOTS * SQUARE_SLOTS, CUES
    cues = sparse.csr_array((entries["amount"], (places, entries["cue"])), shape)
    starts = [0, *(card * SQUARE_SLOTS + game.pieces[card].square for card in map(card_of, moves))]
    ends = [0, *(card_of(move) * SQUARE_SLOTS + square_of(move) for move in moves)]
    gains = np.array([scores[action] - scores[PASS] for action in (PASS, *moves)])
    yield Ranking(cues[ends] - cues[starts], gains)


def fit(decisions: Iterable[Ranking]) -> Floats:
    """By cross-entropy between two softmaxes, so that only the best few moves of each matter."""
    decisions = list(decisions)
    cues = sparse.vstack([each.cues for each in decisions], format="csr")
    sizes = [len(each.gains) for each in decisions]
    starts = np.cumsum([0, *sizes[:-1]])

    def log_softmax(scores: Floats) -> Floats:
        scores = (scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) / _TEMPERATURE
        return scores - np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), sizes)  # type: ignore[no-any-return]

    wanted = np.exp(log_softmax(np.concatenate([each.gains for each in decisions])))
    # Scaled to like curvature, without which the search takes thousands of steps.
    scale = 1 / np.sqrt(cues.power(2).T @ wanted / _TEMPERATURE**2 + _RIDGE)

    def loss(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled * scale
        guessed = log_softmax(cues @ weights)
        slope = cues.T @ (np.exp(guessed) - wanted) / _TEMPERATURE + _RIDGE * weights
        return -wanted @ guessed + _RIDGE * weights @ weights / 2, slope * scale

    options = {"maxiter": _ITERATIONS}
    found = optimize.minimize(loss, np.zeros(CUES), jac=True, method="L-BFGS-B", options=options)
    return found.x * scale  # type: ignore[no-any-return]
