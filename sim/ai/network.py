"""A learned value function: a small network that tells a position's odds from its features.

A position is a short list of (feature, amount). A card in it is described by its *traits*, in some
*role* such as "in the hand". The rows of a card's traits are added up once, so that a card then
costs no more than one feature. The network is learnt in floats, and judges in fixed point.
"""

from math import sqrt
from typing import Annotated

from sim.kernel.kernels import kernel
from sim.kernel.primitives import each_bit
from sim.kernel.quantised import (
    PRODUCT_SHIFT,
    QuantisedRow,
    add_quantised,
    add_share,
    load_quantised,
    positive_fixed_bits,
    store_quantised,
    to_fixed,
    to_floats,
)
from sim.kernel.simd import LANES, Row, broadcast, load, load_from, sum_lanes
from sim.kernel.simd import where_positive as gated
from sim.kernel.structs import ELSEWHERE, Array, Float32, Int16, Struct, struct

FEATURES = 4096
ROLES = 10
TRAITS = 176
MOST_CARDS = 160
MOST_TRAITS = 32  # of one card
MOST_PRESENT = 1024  # any more features of a position are left out
# What 1 comes to in fixed point. So an amount stops at 8, a first-layer weight at 2, a sum at 16
# and a second-layer weight at 1.
_ONE_PRESENT = 2**12
_ONE_FIRST = 2**14
_ONE_SUM = _ONE_PRESENT * _ONE_FIRST >> PRODUCT_SHIFT
_ONE_INNER = 2**PRODUCT_SHIFT
_SQUARINGS = 12
_FURTHEST = 30.0  # log-odds


@struct
class Network(Struct):
    rows: Annotated[Array[Row], FEATURES]
    inner: Annotated[Array[Row], LANES]
    inner_bias: Row
    outer: Row
    direct: Row  # from the first layer straight to the result


@struct
class Present(Struct):
    """Some of a position's features. From FEATURES on, an index names a card in a role."""

    count: int
    indices: Annotated[Array[Int16], MOST_PRESENT]
    amounts: Annotated[Array[Float32], MOST_PRESENT]


@struct
class Traits(Struct):
    count: int
    indices: Annotated[Array[Int16], MOST_TRAITS]
    amounts: Annotated[Array[Float32], MOST_TRAITS]


@struct
class Accumulator(Struct):
    """A network at one set-up. Each part of a position is summed only when it changes."""

    # The rows come first, so that they start on cache lines if the accumulator does.
    rows: Annotated[Array[QuantisedRow], FEATURES + MOST_CARDS * ROLES]
    inner: Annotated[Array[QuantisedRow], LANES]
    inner_bias: QuantisedRow
    piles_sum: QuantisedRow
    holdings_sum: QuantisedRow
    board_sum: QuantisedRow
    hidden: QuantisedRow
    shares: QuantisedRow
    network: Annotated[Array[Network], ELSEWHERE]
    traits: Annotated[Array[Traits], MOST_CARDS]
    piles: Present
    holdings: Present
    board: Present


class Layout:
    """Hands out the indices of features, by default after those of the traits."""

    def __init__(self, first: int = ROLES * TRAITS) -> None:
        self.size = first

    def take(self, count: int = 1) -> int:
        self.size += count
        assert self.size <= FEATURES
        return self.size - count


@kernel
def read_network_in(accumulator: Accumulator, card_slots: int) -> None:
    """Must come before all else, and again after the network changes."""
    network = accumulator.network[0]
    rows = network.rows
    for feature in range(ROLES * TRAITS, FEATURES):
        store_quantised(accumulator.rows[feature], to_fixed(load(rows[feature]) * _ONE_FIRST))
    for lane in range(LANES):
        store_quantised(accumulator.inner[lane], to_fixed(load(network.inner[lane]) * _ONE_INNER))
    store_quantised(accumulator.inner_bias, to_fixed(load(network.inner_bias) * _ONE_SUM))
    for card in range(card_slots):
        traits = accumulator.traits[card]
        for role in range(ROLES):
            total = broadcast(0.0)
            for place in range(traits.count):
                total += load(rows[role * TRAITS + traits.indices[place]]) * traits.amounts[place]
            store_quantised(
                accumulator.rows[FEATURES + card * ROLES + role], to_fixed(total * _ONE_FIRST)
            )


@kernel
def add(present: Present, feature: int, amount: float) -> None:
    count = min(present.count, MOST_PRESENT - 1)
    present.indices[count] = feature
    present.amounts[count] = amount
    present.count = count + 1


@kernel
def add_card(present: Present, card: int, role: int, amount: float) -> None:
    add(present, FEATURES + card * ROLES + role, amount)


@kernel
def add_on_scale(present: Present, first: int, marks: int, place: float, amount: float) -> None:
    """Share an amount between the two nearest of `marks` features, which stand for 0, 1, 2..."""
    place = min(max(place, 0.0), marks - 1.0)
    lower = min(int(place), marks - 2)
    add(present, first + lower, amount * (lower + 1 - place))
    add(present, first + lower + 1, amount * (place - lower))


@kernel
def _add_up(accumulator: Accumulator, present: Present, target: QuantisedRow) -> None:
    total = to_fixed(broadcast(0.0))
    for first in range(0, present.count, LANES):
        store_quantised(
            accumulator.shares, to_fixed(load_from(present.amounts, first) * _ONE_PRESENT)
        )
        for place in range(min(LANES, present.count - first)):
            row = load_quantised(accumulator.rows[present.indices[first + place]])
            total = add_share(total, row, accumulator.shares[place])
    store_quantised(target, total)


@kernel
def sum_piles(accumulator: Accumulator) -> None:
    _add_up(accumulator, accumulator.piles, accumulator.piles_sum)


@kernel
def sum_holdings(accumulator: Accumulator) -> None:
    _add_up(accumulator, accumulator.holdings, accumulator.holdings_sum)


@kernel
def sum_board(accumulator: Accumulator) -> None:
    _add_up(accumulator, accumulator.board, accumulator.board_sum)


@kernel
def log_odds(accumulator: Accumulator) -> float:
    """Of the position, once its three parts have been summed."""
    hidden = add_quantised(
        load_quantised(accumulator.piles_sum), load_quantised(accumulator.holdings_sum)
    )
    hidden = add_quantised(hidden, load_quantised(accumulator.board_sum))
    store_quantised(accumulator.hidden, hidden)
    inner = load_quantised(accumulator.inner_bias)
    for lane in each_bit(positive_fixed_bits(hidden)):
        inner = add_share(inner, load_quantised(accumulator.inner[lane]), accumulator.hidden[lane])
    network, second = accumulator.network[0], to_floats(inner)
    result = gated(second, second) * load(network.outer) + to_floats(hidden) * load(network.direct)
    return sum_lanes(result) / _ONE_SUM


@kernel
def chance_from(odds: float) -> float:
    """The logistic function, by squaring, since exp() differs in its last bit between platforms."""
    against = 1.0 - min(max(odds, -_FURTHEST), _FURTHEST) / (1 << _SQUARINGS)
    for _ in range(_SQUARINGS):
        against *= against
    return 1.0 / (1.0 + against)


@kernel
def odds_from(chance: float) -> float:
    """The inverse of `chance_from`, for a chance between 0 and 1."""
    against = 1.0 / chance - 1.0
    for _ in range(_SQUARINGS):
        against = sqrt(against)
    return (1.0 - against) * (1 << _SQUARINGS)
