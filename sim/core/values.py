"""A learned value function: a small network that tells a position's odds from its features.

A position is a short list of (feature, amount). A card in it is described by its *traits*, in some
*role* such as "in the hand". The rows of a card's traits are added up once, so that a card then
costs no more than one feature.
"""

from math import sqrt
from typing import Annotated

from sim.core.kernels import kernel
from sim.core.lanes import LANES, Row, all_lanes, load, positive_bits, store, sum_lanes
from sim.core.lanes import where_positive as gated
from sim.core.primitives import each_bit
from sim.core.structs import ELSEWHERE, Array, Float32, Int16, Struct, struct

FEATURES = 4096
ROLES = 10
TRAITS = 176
MOST_CARDS = 160
MOST_TRAITS = 32  # of one card
MOST_PRESENT = 1024  # any more features of a position are left out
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
class Judge(Struct):
    """A network at one set-up. Each part of a position is summed only when it changes."""

    network: Annotated[Array[Network], ELSEWHERE]
    traits: Annotated[Array[Traits], MOST_CARDS]
    piles: Present
    holdings: Present
    board: Present
    piles_sum: Row
    holdings_sum: Row  # with the piles'
    hidden: Row
    cards: Annotated[Array[Row], MOST_CARDS * ROLES]


class Layout:
    """Hands out the indices of one game's features, after those of the traits."""

    def __init__(self) -> None:
        self.size = ROLES * TRAITS

    def take(self, count: int = 1) -> int:
        self.size += count
        assert self.size <= FEATURES
        return self.size - count


@kernel
def learn_cards(judge: Judge, card_slots: int) -> None:
    """Must come before all else, and again after the network changes."""
    rows = judge.network[0].rows
    for card in range(card_slots):
        traits = judge.traits[card]
        for role in range(ROLES):
            total = all_lanes(0.0)
            for place in range(traits.count):
                total += load(rows[role * TRAITS + traits.indices[place]]) * traits.amounts[place]
            store(judge.cards[card * ROLES + role], total)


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
def _add_up(judge: Judge, present: Present, target: Row, start: Row) -> None:
    rows = judge.network[0].rows
    total = load(start)
    for place in range(present.count):
        index = present.indices[place]
        row = rows[index] if index < FEATURES else judge.cards[index - FEATURES]
        total += load(row) * present.amounts[place]
    store(target, total)


@kernel
def sum_piles(judge: Judge) -> None:
    store(judge.piles_sum, all_lanes(0.0))
    _add_up(judge, judge.piles, judge.piles_sum, judge.piles_sum)


@kernel
def sum_holdings(judge: Judge) -> None:
    _add_up(judge, judge.holdings, judge.holdings_sum, judge.piles_sum)


@kernel
def log_odds(judge: Judge) -> float:
    """Of the position, once the piles and the holdings have been summed."""
    _add_up(judge, judge.board, judge.hidden, judge.holdings_sum)
    network = judge.network[0]
    hidden = load(judge.hidden)
    inner = load(network.inner_bias)
    for lane in each_bit(positive_bits(hidden)):
        inner += load(network.inner[lane]) * judge.hidden[lane]
    return sum_lanes(gated(inner, inner) * load(network.outer) + hidden * load(network.direct))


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
