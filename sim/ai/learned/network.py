"""The network: from an encoding to a score for each action, and the chance of a win.

A piece is the sum of its terms. It sees the others through a learned gate for each way in which
two places can be related, and then passes a dense layer. The pieces are pooled with the rest of the
position. An action's score combines that, the piece that acts, its target, and the view from the
place where it ends.
"""

from typing import Annotated

from sim.ai.learned.encoding import (
    FIRST_BUNDLE,
    MOST_ACTIONS,
    MOST_BUNDLES,
    MOST_FEATURES,
    MOST_PIECES,
    MOST_ROWS,
    NO_PIECE,
    NO_PLACE,
    PLACES,
    Encoding,
    Features,
    Group,
)
from sim.ai.learned.trail import Trail
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import copy_bytes, each_bit
from sim.kernel.simd import LANES, Row, broadcast, load, positive_bits, store, sum_lanes
from sim.kernel.simd import where_positive as gated
from sim.kernel.structs import ELSEWHERE, Array, Float32, Int8, Int16, Struct, struct

RELATIONS = 128
MOST_TRAITS = 32_768  # of all bundles
POOLING = 0.25
SHORTLIST = 3  # the best actions, among which a weaker player chooses
_ROW_BYTES = 4 * LANES

LAYERS = Features()
PIECE_LAYER = LAYERS.take("piece layer", LANES, 0.1)
SUMMARY_LAYER = LAYERS.take("summary layer", LANES, 0.1)
QUERY_LAYER = LAYERS.take("query layer", LANES, 0.05)
ACTOR_LAYER = LAYERS.take("actor layer", LANES, 0.1)
NEIGHBOUR_GATES = LAYERS.take("neighbour gate", RELATIONS, 0.1)
VIEW_GATES = LAYERS.take("view gate", RELATIONS, 0.1)
TARGET_GATE = LAYERS.take("target gate", 1, 0.7)
VALUE_HEAD = LAYERS.take("value head", 1, 0.02)

ByPiece = Annotated[Array[Row], 1 + MOST_PIECES]


@struct
class Parameters(Struct):
    rows: Annotated[Array[Row], MOST_ROWS]


@struct
class SetupRows(Struct):
    """The rows that terms name: the first parameters, and the bundles of one set-up."""

    rows: Annotated[Array[Row], MOST_FEATURES + MOST_BUNDLES]


@struct
class Activations(Struct):
    """Those of no piece and of no place stay 0."""

    inputs: ByPiece
    mixed: ByPiece
    outputs: ByPiece
    as_actors: ByPiece
    views: Annotated[Array[Row], PLACES]
    pooled: Row
    summary: Row
    query: Row
    action: Row


@struct
class Trait(Struct):
    bundle: Int16
    row: Int16
    amount: Float32
    identity: Int16  # if the row is for one ability alone, a number for that ability; else 0


@struct
class Bundles(Struct):
    """What the network is told of one set-up. Traits come in the order of their bundles."""

    relations: Annotated[Array[Annotated[Array[Int8], PLACES]], PLACES]
    count: int
    traits: Annotated[Array[Trait], MOST_TRAITS]


@struct
class Agent(Struct):
    """A network at one set-up."""

    # The rows come first, so that they start on cache lines if the agent does.
    parameters: SetupRows
    activations: Activations
    scores: Annotated[Array[float], MOST_ACTIONS]
    log_odds: float
    actors: int  # a bit for each piece whose `as_actors` is worked out
    viewed: int  # and for each place whose view is
    is_ready: bool
    feature_count: int
    patience: int  # turns, after which chance sways its choices; 0 for never
    temperature: float  # of its choice among the best few actions; 0 takes the best
    shortlist: Annotated[Array[int], SHORTLIST]
    shortlist_scores: Annotated[Array[float], SHORTLIST]
    trail: Trail
    source: Annotated[Array[Parameters], ELSEWHERE]
    bundles: Bundles
    encoding: Encoding


@slow_kernel
def get_ready(agent: Agent) -> None:
    """Reads the network in, and sums the bundles."""
    copy_bytes(agent.parameters, agent.source[0], agent.feature_count * _ROW_BYTES)
    rows, bundle, total = agent.parameters.rows, -1, broadcast(0.0)
    for place in range(agent.bundles.count):
        trait = agent.bundles.traits[place]
        total = total if trait.bundle == bundle else broadcast(0.0)
        total += load(agent.source[0].rows[trait.row]) * trait.amount
        bundle = trait.bundle
        store(rows[FIRST_BUNDLE + bundle], total)
    agent.is_ready = True


@kernel
def _sum_terms(agent: Agent, encoding: Encoding, group: Group, target: Row) -> None:
    total = broadcast(0.0)
    for place in range(group.first, group.end):
        term = encoding.terms[place]
        total += load(agent.parameters.rows[term.row]) * term.amount
    store(target, total)


@kernel
def _add_dense(agent: Agent, layer: int, source: Row, target: Row) -> None:
    """Of the source's positive lanes."""
    total = load(target)
    for lane in each_bit(positive_bits(load(source))):
        total += load(agent.parameters.rows[layer + lane]) * source[lane]
    store(target, total)


@kernel
def _view(
    agent: Agent, encoding: Encoding, gates: int, pieces: ByPiece, place: int, target: Row
) -> None:
    relations, total = agent.bundles.relations[place], broadcast(0.0)
    for piece in range(1, encoding.piece_count + 1):
        gate = agent.parameters.rows[gates + relations[encoding.pieces[piece].place]]
        total += load(gate) * load(pieces[piece])
    store(target, total)


@kernel
def rectify(row: Row) -> None:
    store(row, gated(load(row), load(row)))


@slow_kernel
def evaluate(agent: Agent, encoding: Encoding) -> None:
    """Fills `scores` and `log_odds`."""
    now, rows = agent.activations, agent.parameters.rows
    for piece in range(1, encoding.piece_count + 1):
        _sum_terms(agent, encoding, encoding.pieces[piece], now.inputs[piece])
        rectify(now.inputs[piece])
    pooled = broadcast(0.0)
    for piece in range(1, encoding.piece_count + 1):
        place, mixed = encoding.pieces[piece].place, now.mixed[piece]
        _view(agent, encoding, NEIGHBOUR_GATES, now.inputs, place, mixed)
        store(mixed, load(mixed) + load(now.inputs[piece]))
        store(now.outputs[piece], load(now.inputs[piece]))
        _add_dense(agent, PIECE_LAYER, mixed, now.outputs[piece])
        rectify(now.outputs[piece])
        pooled += load(now.outputs[piece])
    _sum_terms(agent, encoding, encoding.position, now.pooled)
    store(now.pooled, load(now.pooled) + pooled * POOLING)
    store(now.summary, load(now.pooled))
    _add_dense(agent, SUMMARY_LAYER, now.pooled, now.summary)
    rectify(now.summary)
    agent.log_odds = sum_lanes(load(now.summary) * load(rows[VALUE_HEAD])) + encoding.position.hint
    store(now.query, broadcast(0.0))
    _add_dense(agent, QUERY_LAYER, now.summary, now.query)
    _prepare_actions(agent, encoding)
    for index in range(encoding.action_count):
        action = encoding.actions[index]
        sum_action(agent, encoding, action)
        match = load(now.outputs[action.actor]) * load(now.views[action.place])
        own = gated(load(now.action), load(now.action) * load(rows[action.head]))
        agent.scores[index] = sum_lanes(own + match * load(rows[action.head + 1])) + action.hint


@kernel
def _prepare_actions(agent: Agent, encoding: Encoding) -> None:
    """Many actions share an actor or a place."""
    now, actors, viewed = agent.activations, 0, 0
    for index in range(encoding.action_count):
        action = encoding.actions[index]
        actors |= (action.actor != NO_PIECE) << action.actor
        viewed |= (action.place != NO_PLACE) << action.place
    agent.actors, agent.viewed = actors, viewed
    for piece in each_bit(actors):
        store(now.as_actors[piece], load(now.query))
        _add_dense(agent, ACTOR_LAYER, now.outputs[piece], now.as_actors[piece])
    store(now.as_actors[NO_PIECE], load(now.query))
    for place in each_bit(viewed):
        _view(agent, encoding, VIEW_GATES, now.outputs, place, now.views[place])


@kernel
def sum_action(agent: Agent, encoding: Encoding, action: Group) -> None:
    """Into `activations.action`."""
    now = agent.activations
    _sum_terms(agent, encoding, action, now.action)
    target = load(now.outputs[action.target]) * load(agent.parameters.rows[TARGET_GATE])
    context = load(now.as_actors[action.actor]) + load(now.views[action.place])
    store(now.action, load(now.action) + target + context)


@kernel
def score_actions(agent: Agent) -> None:
    """Of the agent's own encoding."""
    if not agent.is_ready:
        get_ready(agent)
    evaluate(agent, agent.encoding)
