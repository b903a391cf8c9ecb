"""In the duel the network weighs every action, and is told what an exact look makes of each.

The look is that of `heuristic`, with the weights that all factions share. An action that it passes
over starts far behind, but the network can learn to take it.
"""

import functools
import json
from typing import Annotated

from policies.summoner_wars.duel.heuristic import HEURISTIC
from policies.summoner_wars.learned.actions import add_action, add_lag
from policies.summoner_wars.learned.encoder import WarsEncoder, encode_position, notes_for
from policies.summoner_wars.learned.rows import UNRANKED, Notes
from policies.summoner_wars.policy import WEIGHTS
from policies.summoner_wars.ranking import prepare, rank_actions
from policies.summoner_wars.state import PolicyState
from policies.summoner_wars.trials import Step
from sim.ai.learned.encoding import MOST_ACTIONS, Encoding, add, hint_at
from sim.ai.learned.policy import Adaptation, Learned
from sim.ai.search import Effort
from sim.contract.game import Setup
from sim.contract.policy import Weights
from sim.games.summoner_wars.engine.state import Game
from sim.kernel.kernels import kernel
from sim.kernel.structs import Array, Struct, struct

_TRUST = 2.0  # what a lag of one magic takes from a score
_MOST_LAG = 4.0
_UNRANKED_LAG = 2.0
_NOT_RANKED = -1


@struct
class DuelNotes(Struct):
    states: Annotated[Array[PolicyState], 2]  # by seat, since it plays both in training and search
    wars: Notes
    looks: bool


@kernel
def encode(game: Game, notes: DuelNotes, encoding: Encoding, step: Step) -> None:
    state, choice = notes.states[game.seat], _NOT_RANKED
    if notes.looks:
        prepare(game, state)
        choice = rank_actions(game, state, step, state.breadth)
    encode_position(game, notes.wars, encoding)
    for index in range(min(game.action_count, MOST_ACTIONS)):
        lag = _add_look(state, encoding, index, choice) if notes.looks else 0.0
        add_action(game, notes.wars, encoding, game.actions[index])
        hint_at(encoding, index, -_TRUST * lag)


@kernel
def _add_look(state: PolicyState, encoding: Encoding, index: int, choice: int) -> float:
    """Returns the action's lag. An obvious choice comes without a ranking."""
    ranked = state.candidates
    for place in range(ranked.length):
        if ranked.indices[place] == index:
            lag = ranked.scores[0] - ranked.scores[place]
            add_lag(encoding, place, 2 * lag)
            return min(lag, _MOST_LAG)
    add(encoding, UNRANKED, index != choice)
    return _UNRANKED_LAG * (index != choice)


@functools.cache
def _shared_weights(preset: str) -> Weights:
    return dict(json.loads((WEIGHTS / "duel" / preset / "shared.json").read_bytes())["weights"])


class DuelEncoder(WarsEncoder):
    encode = staticmethod(encode)

    def __init__(self, looks: bool = True) -> None:
        """The first legs of training go without the look, which is faster."""
        self._looks = looks

    def notes(self, setup: Setup) -> DuelNotes:
        notes = DuelNotes()
        notes.wars, notes.looks = notes_for(setup), self._looks
        weights = _shared_weights(setup.variant.preset)
        for side in (setup, setup.other_side()):
            notes.states[side.seat] = HEURISTIC.judging_state(side, weights)
        return notes


DUEL = Learned(
    DuelEncoder(),
    WEIGHTS / "duel/learned.npz",
    Adaptation(games=4000, rate=3e-4, minibatch_games=2, luck=1600),
    Effort(horizon=1, slope=0.01, spread=0.15, trust=2.0, doubt=1.0, indifference=0.003),
    patience=25,
)
