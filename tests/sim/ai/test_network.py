"""The network's arithmetic, compiled and plain, against numpy's."""

import math

import numpy as np
import pytest

from sim.ai.network import (
    FEATURES,
    TRAITS,
    Accumulator,
    Network,
    Present,
    add,
    add_card,
    add_on_scale,
    chance_from,
    log_odds,
    odds_from,
    read_network_in,
    sum_board,
    sum_holdings,
    sum_piles,
)
from sim.ai.network_files import read_network, rows_of, write_network
from sim.ai.samples import AMOUNT_UNIT, SampleLog, close_game, log_sample, worth_of_end
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel
from sim.kernel.simd import LANES
from sim.kernel.structs import aligned, pointer_to

# Card 2 has traits 5 and 7, and appears in role 3 by a half.
SPELT_OUT = {3000: 2.0, 3001: -1.0, 3 * TRAITS + 5: 0.5, 3 * TRAITS + 7: 1.5}


@kernel
def judge_whole(accumulator: Accumulator) -> float:
    read_network_in(accumulator, 3)
    sum_piles(accumulator)
    sum_holdings(accumulator)
    sum_board(accumulator)
    return log_odds(accumulator)


@pytest.fixture
def network():
    network = aligned(Network)
    rows_of(network)[:] = np.random.default_rng(0).normal(0, 0.2, rows_of(network).shape)
    return network


@pytest.fixture
def accumulator(network):
    accumulator = Accumulator()
    accumulator.network = pointer_to(network)
    traits = accumulator.traits[2]
    traits.count, traits.indices[:2], traits.amounts[:2] = 2, [5, 7], [1.0, 3.0]
    add(accumulator.piles, 3000, 1.5)
    add(accumulator.holdings, 3001, -1.0)
    add(accumulator.board, 3000, 0.5)
    add_card(accumulator.board, 2, 3, 0.5)
    return accumulator


def test_it_is_a_network_of_two_layers(network, accumulator):
    rows = rows_of(network).astype(float)
    hidden = sum(amount * rows[feature] for feature, amount in SPELT_OUT.items())
    bias, outer, direct = rows[FEATURES + LANES :]
    inner = np.maximum(hidden, 0) @ rows[FEATURES : FEATURES + LANES] + bias
    wanted = np.maximum(inner, 0) @ outer + hidden @ direct
    assert compiled(judge_whole)(accumulator) == pytest.approx(wanted, abs=0.01)  # rounding


def test_compiled_and_plain_agree_to_the_last_bit(accumulator):
    assert compiled(judge_whole)(accumulator) == judge_whole(accumulator)


def test_a_long_list_of_features_is_added_whole(network, accumulator):
    """Amounts are rounded a row's worth at a time."""
    few = judge_whole(accumulator)
    accumulator.board.count = 0
    for _ in range(2 * LANES):
        add(accumulator.board, 3000, 0.5 / (2 * LANES))
    add_card(accumulator.board, 2, 3, 0.5)
    assert (
        compiled(judge_whole)(accumulator)
        == judge_whole(accumulator)
        == pytest.approx(few, abs=0.15)
    )


def test_a_lesson_spells_out_its_cards(accumulator):
    sample_log = SampleLog()
    odds = judge_whole(accumulator)
    log_sample(sample_log, accumulator, 1.5)
    sample = sample_log.samples[0]
    terms = zip(sample.indices[: sample.count], sample.amounts, strict=False)
    assert {feature: amount / AMOUNT_UNIT for feature, amount in terms} == SPELT_OUT
    assert (sample.target, sample.offset) == (pytest.approx(chance_from(odds + 1.5)), 1.5)
    assert not any(sample_log.totals)


def test_targets_blend_the_end_with_later_views():
    sample_log = SampleLog(trace=0.75, count=3)
    for sample, view in zip(sample_log.samples, [0.9, 0.2, 0.6], strict=False):
        sample.target = view
    close_game(sample_log, 1.0)
    middle = 0.75 * 1.0 + 0.25 * 0.6
    targets = [sample.target for sample in sample_log.samples[:3]]
    assert targets == pytest.approx([0.75 * middle + 0.25 * 0.2, middle, 1.0])


def test_no_loss_is_worth_as_much_as_half_a_win():
    assert worth_of_end(1, 1.0, 1, 0) == 1
    assert 0 == worth_of_end(2, 0.0, 1, 0) < worth_of_end(2, 1.0, 1, 0) < 0.5
    assert [worth_of_end(2, 0.3, 2, seat) for seat in (0, 1)] == [0, 1]
    assert 0 < worth_of_end(3, 0.9, 2, 0) == worth_of_end(3, 0.9, 2, 1) < 0.5


@pytest.mark.parametrize("odds", [-1e9, -6, -1, 0, 0.5, 3, 1e9])
def test_chance_is_logistic(odds):
    assert chance_from(odds) == pytest.approx((1 + math.tanh(odds / 2)) / 2, abs=1e-4)


@pytest.mark.parametrize("chance", [0.01, 0.5, 0.85, 0.999])
def test_odds_are_the_logit(chance):
    assert odds_from(chance) == pytest.approx(math.log(chance / (1 - chance)), abs=0.01)


@pytest.mark.parametrize(
    ("place", "shares"), [(1.25, {11: 1.5, 12: 0.5}), (-3, {10: 2, 11: 0}), (9, {12: 0, 13: 2})]
)
def test_a_scale_shares_an_amount_between_its_marks(place, shares):
    present = Present()
    add_on_scale(present, 10, 4, place, 2.0)
    assert dict(zip(present.indices[:2], present.amounts, strict=False)) == shares


def test_a_file_keeps_three_digits(network, tmp_path):
    write_network(tmp_path / "values.npz", network)
    again = rows_of(read_network(tmp_path / "values.npz"))
    assert again == pytest.approx(rows_of(network), rel=1e-3, abs=1e-7)
