"""The gradient is the slope of the network's outputs, by finite differences."""

import numpy as np
import pytest

from sim.ai.learned.encoding import (
    FIRST_BUNDLE,
    NO_PIECE,
    NO_PLACE,
    add,
    begin,
    close_action,
    close_piece,
    close_position,
)
from sim.ai.learned.network import LAYERS, Agent, Parameters, evaluate, get_ready
from sim.ai.network_files import rows_of
from sim.kernel.jit import compiled
from sim.kernel.structs import aligned, pointer_to
from sim.training.backpropagation import Gradient, backpropagate, collect

FIRST, ROWS = len(LAYERS.spreads), len(LAYERS.spreads) + 24
HEADS, TRAITS = ROWS - 4, ROWS - 8


def agent_at_random(random, parameters):
    agent = aligned(Agent)
    agent.source, agent.feature_count = pointer_to(parameters), ROWS
    np.ctypeslib.as_array(agent.bundles.relations)[:] = random.integers(128, size=(64, 64))
    agent.bundles.count = 4
    for place in range(4):
        trait = agent.bundles.traits[place]
        trait.bundle, trait.row, trait.amount = place // 2, TRAITS + place, 0.5 + place / 4
    encoding = agent.encoding

    def add_terms():
        for row in (*random.integers(FIRST, TRAITS, 3), FIRST_BUNDLE + random.integers(2)):
            add(encoding, row, random.normal())

    begin(encoding)
    for place in (3, 9, 9, 40):
        add_terms()
        close_piece(encoding, place)
    add_terms()
    close_position(encoding)
    for rest in (
        (0, NO_PIECE, NO_PIECE, NO_PLACE),
        (1, 1, 3, 9),
        (1, 1, NO_PIECE, 5),
        (0, 4, 4, 5),
    ):
        add_terms()
        close_action(encoding, HEADS, *rest)
    return agent


def test_every_kind_of_row_gets_the_slope_of_the_outputs():
    random, parameters = np.random.default_rng(0), aligned(Parameters)
    rows = rows_of(parameters)[:ROWS]
    rows[:] = random.normal(0, 0.2, rows.shape)
    agent, gradient, slopes = (
        agent_at_random(random, parameters),
        aligned(Gradient),
        [1, -2, 3, 1.5],
    )

    def outputs():
        compiled(get_ready)(agent)
        compiled(evaluate)(agent, agent.encoding)
        return np.dot(slopes, agent.scores[:4]) - 0.7 * agent.log_odds

    for _ in range(2):  # the second must not feel what the first left
        rows_of(gradient.by_row)[:] = 0
        outputs()
        gradient.scores[:4], gradient.log_odds = slopes, -0.7
        compiled(backpropagate)(agent, gradient, agent.encoding)
        compiled(collect)(agent, gradient)
    found = rows_of(gradient.by_row)
    assert not found[ROWS:].any()
    kinds = [name.partition(".")[0] for name in LAYERS.spreads]
    kinds += ["terms"] * (TRAITS - FIRST) + ["traits"] * 4 + ["heads"] * 4
    for kind in sorted(set(kinds)):
        way = random.normal(0, 1e-4, rows.shape) * (np.array(kinds) == kind)[:, None]
        rows += way
        above = outputs()
        rows -= 2 * way
        below = outputs()
        rows += way
        slope = pytest.approx((above - below) / 2, rel=0.03, abs=2e-6)  # float32's last bits
        assert (found[:ROWS] * way).sum() == slope, kind
