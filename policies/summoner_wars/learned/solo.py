"""In solo the network chooses among actions whose consequences are worked out first.

One slip loses a solo game, and a network that must learn the odds too makes many. So each action
that deserves it is scored as `heuristic` would, but with weights that follow from a card's numbers
alone, and mostly by a value function of its own. That score is the action's hint.
"""

import functools
from pathlib import Path
from typing import NamedTuple

from policies.summoner_wars.appraisal import chance_as_it_stands
from policies.summoner_wars.learned.actions import add_action, add_lag
from policies.summoner_wars.learned.encoder import WarsEncoder, encode_position, notes_for
from policies.summoner_wars.learned.moves import rank_moves
from policies.summoner_wars.learned.rows import Notes
from policies.summoner_wars.policy import WEIGHTS
from policies.summoner_wars.ranking import is_own_phase, lay_copy, prepare, rank_actions
from policies.summoner_wars.search_state import SearchState
from policies.summoner_wars.solo.heuristic import HEURISTIC, Heuristic
from policies.summoner_wars.solo.parameters import plain_worth
from policies.summoner_wars.state import PolicyState
from policies.summoner_wars.trials import Step
from sim.ai.learned.encoding import Encoding, force, hint_at
from sim.ai.learned.models import LookingEncoder
from sim.ai.learned.policy import Adaptation, Learned
from sim.ai.network import Network
from sim.ai.network_files import read_network
from sim.ai.search import Effort
from sim.contract.game import Setup
from sim.contract.policy import Weights
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.engine.state import Game, Phase
from sim.kernel.kernels import kernel
from sim.kernel.structs import Struct, struct

VALUES = WEIGHTS / "solo/learned-values.npz"
_FAVOUR = {"keep": 2.0, "in_hand": -1.5}
_PRICE, _USUAL_BARGAIN, _MOST_GAIN = 1.5, 2.0, 4.0
_BEAM, _LATER_BREADTH, _LATER_LEEWAY = 3, 28, 4.0  # of a plan for the moves
_HOPELESS = 12.0  # a lag that no correction makes up


@struct
class SoloNotes(Struct):
    searcher: SearchState  # first, for the alignment of its accumulator
    wars: Notes


@kernel
def encode(game: Game, notes: SoloNotes, encoding: Encoding, step: Step) -> None:
    searcher, state = notes.searcher, notes.searcher.state
    prepare(game, state)
    if not searcher.rollout.card_count:
        lay_copy(searcher.rollout, game)
    if game.phase == Phase.SETUP:
        encode_position(game, notes.wars, encoding)
        for index in range(game.action_count):
            add_action(game, notes.wars, encoding, game.actions[index])
    else:
        if is_own_phase(game, Phase.MOVE):
            choice = rank_moves(game, searcher, step)
        else:
            choice = rank_actions(game, state, step, state.breadth)
        if state.candidates.length < 2 or _lag(state, 1) > _HOPELESS:
            force(encoding, choice)
            return
        encode_position(game, notes.wars, encoding)
        _add_candidates(game, notes, encoding)
    if encoding.wants_value:
        chance_as_it_stands(game, state)
        encoding.position.hint = state.odds


@kernel
def _lag(state: PolicyState, place: int) -> float:
    return state.candidates.scores[0] - state.candidates.scores[place]


@kernel
def _add_candidates(game: Game, notes: SoloNotes, encoding: Encoding) -> None:
    ranked = notes.searcher.state.candidates
    for place in range(ranked.length):
        lag, index = _lag(notes.searcher.state, place), ranked.indices[place]
        if lag > _HOPELESS:
            return
        add_lag(encoding, place, lag)
        add_action(game, notes.wars, encoding, game.actions[index])
        hint_at(encoding, index, -lag)


class Look(NamedTuple):
    """How the exact look weighs the actions."""

    intuition: float = 90.0  # the weight of the value function
    breadth: int = 32  # the moves that get a score
    leeway: float = 8.0  # how far one may trail by the weights, and still meet the value function

    def policy(self, values: Network) -> Heuristic:
        return HEURISTIC.with_breadth(self.breadth, self.leeway).with_values(values)

    def weights(self, setup: Setup) -> Weights:
        """A bargain is kept longer and summoned sooner. The reverse measured worse."""
        usual = HEURISTIC.parameters(setup)
        weights = {"intuition": self.intuition, "build_intuition": self.intuition}
        for card in set(setup.cards.values()):
            for kind, slope in _FAVOUR.items():
                if (name := f"{kind}.{card.path}") in usual:
                    weights[name] = usual[name].default + slope * _bargain(card)
        return weights


QUICK_LOOK = Look(120.0, 16, 8.0)  # for training, since it plays more games in the time


def _bargain(card: CardFacts) -> float:
    """What a common is worth beyond its price, in magic. Any other card is kept anyway, or not."""
    worth = plain_worth(card.attack, card.life, card.range == "ranged")
    gain = worth - _PRICE * card.cost - _USUAL_BARGAIN if card.rank == "common" else 0.0
    return min(max(gain, 0.0), _MOST_GAIN)


class SoloEncoder(WarsEncoder, LookingEncoder):
    encode = staticmethod(encode)

    def __init__(self, file: Path = VALUES) -> None:
        self._file = file

    @functools.cached_property
    def values(self) -> Network:  # type: ignore[override]
        return read_network(self._file)

    def student(self, setup: Setup) -> tuple[Heuristic, Weights]:
        return QUICK_LOOK.policy(self.values), QUICK_LOOK.weights(setup)

    def notes(self, setup: Setup) -> SoloNotes:
        notes = SoloNotes()
        searcher, effort = notes.searcher, notes.searcher.effort
        searcher.state = Look().policy(self.values).judging_state(setup, Look().weights(setup))
        searcher.state.is_thorough = True
        effort.beam, effort.breadth, effort.leeway = _BEAM, _LATER_BREADTH, _LATER_LEEWAY
        notes.wars = notes_for(setup)
        return notes


SOLO = Learned(
    SoloEncoder(),
    WEIGHTS / "solo/learned.npz",
    Adaptation(games=8000, rate=1.5e-4, luck=2500),
    Effort(horizon=1, slope=0.01, spread=0.15, trust=2.0, doubt=1.0, indifference=0.003),
)
