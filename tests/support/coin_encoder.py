"""Tells the learner about the coin game: the sign of the reward, as a trait of one card."""

from collections.abc import Callable

from coins import Toss

from sim.ai.learned.encoding import (
    FIRST_BUNDLE,
    NO_PIECE,
    NO_PLACE,
    Encoding,
    Features,
    add,
    begin,
    close_action,
    close_piece,
    close_position,
)
from sim.ai.learned.models import Encoder
from sim.ai.learned.network import LAYERS, Agent, score_actions
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.structs import Struct, aligned, struct

FEATURES = Features(LAYERS)
HEADS = FEATURES.take_heads(["toss"])
ACTIONS = FEATURES.take("action", ["timid", "bold"])
TABLE = FEATURES.take("table")


@struct
class Notes(Struct):
    unused: int


@kernel
def encode(toss: Toss, notes: Notes, encoding: Encoding, step: Callable[[Toss, int], None]) -> None:
    begin(encoding)
    add(encoding, TABLE, 1.0)
    add(encoding, FIRST_BUNDLE, 1.0)
    card = close_piece(encoding, 0)
    close_position(encoding)
    for action in range(toss.action_count):
        add(encoding, ACTIONS + action, 1.0)
        close_action(encoding, HEADS, 0, card if action else NO_PIECE, NO_PIECE, NO_PLACE)


class CoinEncoder(Encoder):
    features = FEATURES
    encode = staticmethod(encode)

    def relation(self, place, other):
        return 0

    def bundles(self, setup):
        yield 0, {"pays" if setup.record.reward > 0 else "costs": 1.0}

    def notes(self, setup):
        return Notes()


def opinion(model, setup):
    """The agent, once it has chosen, and its choice."""
    agent, toss = aligned(Agent), Toss(action_count=2)
    model.seat(agent, model.bundles(setup))
    encode(toss, Notes(), agent.encoding, None)
    compiled(score_actions)(agent)
    return agent, int(agent.scores[1] > agent.scores[0])
