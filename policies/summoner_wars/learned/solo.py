"""In solo the network chooses among actions whose consequences are worked out first.

One slip loses a solo game, and a network that must learn the odds too makes many. So each action
that deserves it is scored as `heuristic` would, but with weights that follow from a card's
numbers alone. That score is the action's hint.
"""

from collections.abc import Callable

from policies.summoner_wars.appraisal import chance_as_it_stands
from policies.summoner_wars.learned.actions import add_action
from policies.summoner_wars.learned.encoder import WEIGHTS, WarsEncoder, encode_position
from policies.summoner_wars.learned.rows import FEATURES, Notes
from policies.summoner_wars.ranking import prepare, rank_actions
from policies.summoner_wars.solo.heuristic import HEURISTIC
from policies.summoner_wars.solo.parameters import plain_worth
from policies.summoner_wars.state import PolicyState
from policies.summoner_wars.trials import Step
from sim.ai.learned.encoding import (
    Encoding,
    Features,
    add,
    add_on_scale,
    add_one_of,
    force,
    hint_at,
)
from sim.ai.learned.policy import Adaptation, Learned
from sim.ai.search import Effort
from sim.contract.game import Setup
from sim.contract.policy import Weights
from sim.games.summoner_wars.catalog import CardFacts
from sim.games.summoner_wars.engine.state import Game, Phase
from sim.kernel.kernels import kernel
from sim.kernel.structs import Struct, struct

_SCORE = {"intuition": 60.0, "build_intuition": 60.0}  # where it differs from the untuned weights
WIDE_HEURISTIC = HEURISTIC.with_breadth(20, leeway=4.0)
_FAVOUR = {"keep": 2.0, "in_hand": -1.5}
_PRICE, _USUAL_BARGAIN, _MOST_GAIN = 1.5, 2.0, 4.0
_HOPELESS = 12.0  # a lag that no correction makes up
_LAGS, _PLACES = 7, 4

_FEATURES = Features(FEATURES)
_LAG = _FEATURES.take("lag", _LAGS)
_WHOLE_LAG = _FEATURES.take("whole lag")
_PLACE = _FEATURES.take("place", _PLACES)


@struct
class SoloNotes(Struct):
    state: PolicyState  # first, for the alignment of its accumulator
    wars: Notes


@kernel
def encode(game: Game, notes: SoloNotes, encoding: Encoding, step: Step) -> None:
    state = notes.state
    prepare(game, state)
    if game.phase == Phase.SETUP:
        encode_position(game, notes.wars, encoding)
        for index in range(game.action_count):
            add_action(game, notes.wars, encoding, game.actions[index])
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
    ranked = notes.state.candidates
    for place in range(ranked.length):
        lag, index = _lag(notes.state, place), ranked.indices[place]
        if lag > _HOPELESS:
            return
        add_on_scale(encoding, _LAG, _LAGS, lag / 2)
        add(encoding, _WHOLE_LAG, min(lag, 4.0) / 2)
        add_one_of(encoding, _PLACE, _PLACES, place)
        add_action(game, notes.wars, encoding, game.actions[index])
        hint_at(encoding, index, -lag)


def bargain(card: CardFacts) -> float:
    """What a common is worth beyond its price, in magic. Any other card is kept anyway, or not."""
    worth = plain_worth(card.attack, card.life, card.range == "ranged")
    return worth - _PRICE * card.cost - _USUAL_BARGAIN if card.rank == "common" else 0.0


def favouring(weights: Weights, setup: Setup, gain: Callable[[CardFacts], float]) -> Weights:
    """A common that gains is kept longer and summoned sooner. The reverse measured worse."""
    usual, favoured = HEURISTIC.parameters(setup), dict(weights)
    for card in set(setup.cards.values()):
        for kind, slope in _FAVOUR.items():
            if (name := f"{kind}.{card.path}") in usual:
                shift = slope * min(max(gain(card), 0.0), _MOST_GAIN)
                favoured[name] = weights.get(name, usual[name].default) + shift
    return favoured


class SoloEncoder(WarsEncoder):
    features = _FEATURES
    encode = staticmethod(encode)

    def notes(self, setup: Setup) -> SoloNotes:
        notes = SoloNotes()
        notes.state, notes.wars = (
            WIDE_HEURISTIC.judging_state(setup, favouring(_SCORE, setup, bargain)),
            super().notes(setup),
        )
        return notes


SOLO = Learned(
    SoloEncoder(),
    WEIGHTS / "solo/learned.npz",
    Adaptation(games=6000, rate=3e-4, minibatch_games=4, luck=10_000),
    Effort(horizon=1, slope=0.01, spread=0.15, trust=2.0, doubt=1.0, indifference=0.003),
)
