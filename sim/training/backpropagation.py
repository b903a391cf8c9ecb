"""The gradient of `sim.ai.learned.network.evaluate`, step for step in reverse."""

from typing import Annotated

from sim.ai.learned.encoding import (
    FIRST_BUNDLE,
    MOST_ACTIONS,
    MOST_ROWS,
    NO_PIECE,
    NO_PLACE,
    Encoding,
    Group,
)
from sim.ai.learned.network import (
    ACTOR_LAYER,
    NEIGHBOUR_GATES,
    PIECE_LAYER,
    POOLING,
    QUERY_LAYER,
    SUMMARY_LAYER,
    TARGET_GATE,
    VALUE_HEAD,
    VIEW_GATES,
    Activations,
    Agent,
    ByPiece,
    Parameters,
    SetupRows,
    sum_action,
)
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit
from sim.kernel.simd import Row, broadcast, load, positive_bits, store, sum_lanes
from sim.kernel.simd import where_positive as gated
from sim.kernel.structs import Array, Struct, struct


@struct
class Gradient(Struct):
    """Of a loss: by the parameters, summed over many decisions, and by the activations of one."""

    parameters: SetupRows
    by_row: Parameters  # the same, once it is collected
    activations: Activations
    passed: Row
    is_touched: Annotated[Array[bool], MOST_ROWS]  # most traits are in few set-ups
    scores: Annotated[Array[float], MOST_ACTIONS]
    log_odds: float


@kernel
def _add_scaled(target: Row, source: Row, factor: float) -> None:
    store(target, load(target) + load(source) * factor)


@kernel
def _add_product(target: Row, one: Row, other: Row) -> None:
    store(target, load(target) + load(one) * load(other))


@kernel
def _gate(blame: Row, activation: Row) -> None:
    store(blame, gated(load(activation), load(blame)))


@kernel
def _blame_terms(gradient: Gradient, encoding: Encoding, group: Group, blame: Row) -> None:
    own = load(blame)
    for place in range(group.first, group.end):
        term = encoding.terms[place]
        row = gradient.parameters.rows[term.row]
        store(row, load(row) + own * term.amount)


@kernel
def _blame_dense(
    agent: Agent, gradient: Gradient, layer: int, source: Row, blame: Row, source_blame: Row
) -> None:
    own = load(blame)
    store(gradient.passed, broadcast(0.0))
    for lane in each_bit(positive_bits(load(source))):
        row = gradient.parameters.rows[layer + lane]
        store(row, load(row) + own * source[lane])
        gradient.passed[lane] = sum_lanes(load(agent.parameters.rows[layer + lane]) * own)
    _add_scaled(source_blame, gradient.passed, 1.0)


@kernel
def _blame_view(
    agent: Agent,
    gradient: Gradient,
    encoding: Encoding,
    gates: int,
    pieces: ByPiece,
    pieces_blame: ByPiece,
    place: int,
    blame: Row,
) -> None:
    relations, own = agent.bundles.relations[place], load(blame)
    for piece in range(1, encoding.piece_count + 1):
        gate = gates + relations[encoding.pieces[piece].place]
        row = gradient.parameters.rows[gate]
        store(row, load(row) + own * load(pieces[piece]))
        passed = own * load(agent.parameters.rows[gate])
        store(pieces_blame[piece], load(pieces_blame[piece]) + passed)


@kernel
def _blame_action(agent: Agent, gradient: Gradient, encoding: Encoding, index: int) -> None:
    now, blame, action = agent.activations, gradient.activations, encoding.actions[index]
    rows, sums, slope = agent.parameters.rows, gradient.parameters.rows, gradient.scores[index]
    sum_action(agent, encoding, action)
    total = load(now.action)
    store(sums[action.head], load(sums[action.head]) + gated(total, total) * slope)
    store(blame.action, gated(total, load(rows[action.head]) * slope))
    _blame_terms(gradient, encoding, action, blame.action)
    _add_scaled(blame.as_actors[action.actor], blame.action, 1.0)
    _add_product(blame.outputs[action.target], blame.action, rows[TARGET_GATE])
    _add_product(sums[TARGET_GATE], blame.action, now.outputs[action.target])
    actor, view = load(now.outputs[action.actor]), load(now.views[action.place])
    match = load(rows[action.head + 1]) * slope
    store(sums[action.head + 1], load(sums[action.head + 1]) + actor * view * slope)
    store(blame.outputs[action.actor], load(blame.outputs[action.actor]) + match * view)
    passed = load(blame.action) + match * actor
    store(blame.views[action.place], load(blame.views[action.place]) + passed)


@kernel
def _blame_actions(agent: Agent, gradient: Gradient, encoding: Encoding) -> None:
    now, blame = agent.activations, gradient.activations
    actors = viewed = 0
    for index in range(encoding.action_count):
        if gradient.scores[index] != 0.0:
            _blame_action(agent, gradient, encoding, index)
            action = encoding.actions[index]
            actors |= (action.actor != NO_PIECE) << action.actor
            viewed |= (action.place != NO_PLACE) << action.place
    for place in each_bit(viewed):
        own = blame.views[place]
        _blame_view(agent, gradient, encoding, VIEW_GATES, now.outputs, blame.outputs, place, own)
    store(blame.query, load(blame.as_actors[NO_PIECE]))
    for piece in each_bit(actors):
        own = blame.as_actors[piece]
        _blame_dense(agent, gradient, ACTOR_LAYER, now.outputs[piece], own, blame.outputs[piece])
        _add_scaled(blame.query, own, 1.0)


@slow_kernel
def backpropagate(agent: Agent, gradient: Gradient, encoding: Encoding) -> None:
    """From `gradient.scores` and `log_odds`, just after the agent has evaluated this encoding."""
    now, blame, zeros = agent.activations, gradient.activations, broadcast(0.0)
    for piece in range(encoding.piece_count + 1):
        store(blame.inputs[piece], zeros)
        store(blame.mixed[piece], zeros)
        store(blame.outputs[piece], zeros)
        store(blame.as_actors[piece], zeros)
    for place in each_bit(agent.viewed):
        store(blame.views[place], zeros)
    store(blame.views[NO_PLACE], zeros)
    _blame_actions(agent, gradient, encoding)
    _add_scaled(gradient.parameters.rows[VALUE_HEAD], now.summary, gradient.log_odds)
    store(blame.summary, load(agent.parameters.rows[VALUE_HEAD]) * gradient.log_odds)
    _blame_dense(agent, gradient, QUERY_LAYER, now.summary, blame.query, blame.summary)
    _gate(blame.summary, now.summary)
    store(blame.pooled, load(blame.summary))
    _blame_dense(agent, gradient, SUMMARY_LAYER, now.pooled, blame.summary, blame.pooled)
    _blame_terms(gradient, encoding, encoding.position, blame.pooled)
    for piece in range(1, encoding.piece_count + 1):
        output, mixed = blame.outputs[piece], blame.mixed[piece]
        _add_scaled(output, blame.pooled, POOLING)
        _gate(output, now.outputs[piece])
        _blame_dense(agent, gradient, PIECE_LAYER, now.mixed[piece], output, mixed)
        store(blame.inputs[piece], load(blame.inputs[piece]) + load(output) + load(mixed))
        place = encoding.pieces[piece].place
        _blame_view(
            agent, gradient, encoding, NEIGHBOUR_GATES, now.inputs, blame.inputs, place, mixed
        )
    for piece in range(1, encoding.piece_count + 1):
        _gate(blame.inputs[piece], now.inputs[piece])
        _blame_terms(gradient, encoding, encoding.pieces[piece], blame.inputs[piece])


@slow_kernel
def collect(agent: Agent, gradient: Gradient) -> None:
    """Moves the gradient to `by_row`, that of a bundle to the rows that it is the sum of."""
    bundles, sums = agent.bundles, gradient.parameters.rows
    for row in range(agent.feature_count):
        _move(gradient, row, sums[row], 1.0)
        store(sums[row], broadcast(0.0))
    for place in range(bundles.count):
        trait = bundles.traits[place]
        own = sums[FIRST_BUNDLE + trait.bundle]
        if trait.amount != 0.0 and positive_bits(load(own) * load(own)):
            _move(gradient, trait.row, own, trait.amount)
        if place + 1 == bundles.count or bundles.traits[place + 1].bundle != trait.bundle:
            store(own, broadcast(0.0))


@kernel
def _move(gradient: Gradient, row: int, source: Row, factor: float) -> None:
    _add_scaled(gradient.by_row.rows[row], source, factor)
    gradient.is_touched[row] = True
