"""Two-player results: their rows, their intervals and their ratings."""

import math

import numpy as np
import pytest
from scipy.optimize import minimize

import sim
from sim.stats.fields import summarise
from sim.stats.intervals import over_seeds, wilson
from sim.stats.ratings import bradley_terry
from sim.stats.totals import LOSS, NEITHER, WIN, Tally, count_pairs

THREE = ["Benders", "Cloaks", "Tundra Orcs"]
POINTS = 400 / math.log(10)


def duel(**arguments):
    return sim.run(**{"game": "duel", "games": 60, "faction": THREE, "opponent": THREE} | arguments)


def row_of(table, faction, opponent):
    (row,) = table.query("faction == @faction and opponent == @opponent").to_dict("records")
    return row


def test_a_pairing_is_the_same_alone_among_others_and_on_any_threads():
    table = duel(threads=3, cards=True)
    assert len(table) == 9
    for faction, opponent in (THREE[:2], THREE[1::-1]):
        alone = duel(faction=faction, opponent=opponent, threads=1, cards=True)
        assert row_of(alone, faction, opponent) == row_of(table, faction, opponent)


def test_a_row_and_its_reverse_share_their_games():
    table = duel(knobs={"turn_limit": 12})
    one, other = row_of(table, *THREE[:2]), row_of(table, *THREE[1::-1])
    assert one["outcomes"]["turn_limit"] > 0
    assert sum(one["outcomes"].values()) == one["games"] == 60
    assert one["wins"] + other["wins"] + one["outcomes"]["turn_limit"] == 60
    assert one["first_player_rate"] == other["first_player_rate"]
    assert table.attrs["summary"][0]["games"] == 6 * 60


def test_an_odd_number_of_games_is_rounded_up_to_whole_seeds():
    assert set(duel(games=3).games) == {4}


def test_the_opponent_plays_the_same_policy_unless_told_otherwise():
    one = {"faction": "Filth", "opponent": "Cloaks", "games": 2, "policy": ["idle", "random"]}
    assert set(zip(*map(duel(**one).get, ("policy", "opponent_policy")), strict=True)) == {
        ("idle", "idle"),
        ("random", "random"),
    }
    assert set(duel(**one, opponent_policy="heuristic").opponent_policy) == {"heuristic"}


def test_cards_are_counted_for_both_sides_over_both_seats():
    row = row_of(duel(faction="Cloaks", opponent="Benders", cards=True), "Cloaks", "Benders")
    cards = {(card["side"], card["card"]): card for card in row["cards"]}
    assert cards["player", "Vlox"]["played"] == cards["opponent", "Tacullu"]["played"] == 60
    assert cards["opponent", "Tacullu"]["lost"] >= row["wins"] > 0
    assert cards["player", "Vlox"]["copies"] == 1


def test_solo_has_no_opponent():
    with pytest.raises(sim.InputError, match="--game duel"):
        sim.run(opponent="Cloaks")


def test_the_interval_over_seeds_is_bonett_and_prices():
    """30 seeds won twice, 50 once and 20 never: a paired difference, halved and shifted."""
    both, neither = 31 / 102, 21 / 102
    margin = 1.959964 * math.sqrt((both + neither - (both - neither) ** 2) / 102)
    expected = [(1 + both - neither + sign * margin) / 2 for sign in (-1, 1)]
    assert over_seeds([(2, 2, 30), (1, 2, 50), (0, 2, 20)]) == pytest.approx(expected)


@pytest.mark.parametrize(
    "chances",
    [(0.25, 0.5, 0.25), (0.5, 0, 0.5), (0.05, 0.9, 0.05), (0.001, 0.04, 0.959), (0.9, 0.02, 0.08)],
)
@pytest.mark.parametrize("seeds", [50, 500])
def test_the_interval_covers_however_a_seeds_two_games_go_together(chances, seeds):
    truth = chances[1] / 2 + chances[2]
    runs = np.random.default_rng(1).multinomial(seeds, chances, 2000).tolist()
    ends = [over_seeds((wins, 2, count) for wins, count in enumerate(run)) for run in runs]
    assert np.mean([low <= truth <= high for low, high in ends]) > 0.93


def test_twin_games_count_as_one_observation():
    low, high = over_seeds([(2, 2, 500), (0, 2, 500)])
    assert (low, high) == pytest.approx(wilson(500, 1000), abs=1e-4)


def test_pairs_are_counted_from_the_players_side():
    pairs = Tally(flat_pairs=count_pairs(99, np.array([1, 3]), np.array([2, 1]))).pairs
    assert (pairs[99, WIN, WIN], pairs[0, NEITHER, LOSS], pairs.sum()) == (1, 1, 2)


def test_two_decks_are_rated_by_their_odds():
    ratings = bradley_terry(np.array([[0, 99.5], [9.5, 0]]))  # ten to one, with the prior
    assert ratings == pytest.approx([200, -200])


def test_ratings_maximise_the_likelihood_even_with_an_unbeaten_deck():
    wins = np.random.default_rng(0).integers(0, 500, (6, 6)).astype(float)
    wins[:, 0] = 0

    def surprise(strengths):
        return ((wins + 0.5) * np.logaddexp(0, strengths - strengths[:, None])).sum()

    best = minimize(surprise, np.zeros(6)).x
    assert bradley_terry(wins) == pytest.approx(POINTS * (best - best.mean()), abs=0.1)


def synthetic_field(chance, strengths, seeds, start_bonus):
    """One luck for each seed and pairing, so that a seed's two games go together."""
    results = []
    for a, b in zip(*np.triu_indices(len(strengths), 1), strict=True):
        luck = chance.logistic(size=seeds) + strengths[a] - strengths[b]
        own = np.where(luck + start_bonus > 0, 1, 2).astype(np.int8)
        other = np.where(luck - start_bonus > 0, 2, 1).astype(np.int8)
        tally = Tally(games=2 * seeds, flat_pairs=count_pairs(0, own, other))
        for names, each in (((a, b), tally), ((b, a), tally.for_opponent())):
            row = dict.fromkeys(("deck", "opponent_deck", "policy", "opponent_policy"), "")
            results.append((row | {"faction": names[0], "opponent": names[1]}, each))
    return results


def test_the_ratings_intervals_cover():
    chance, strengths = np.random.default_rng(0), np.array([0.8, 0.1, -0.3, -0.6])
    covered = [
        row["rating_low"] <= POINTS * strengths[row["faction"]] <= row["rating_high"]
        for _ in range(120)
        for row in summarise(synthetic_field(chance, strengths, 150, 0))[0]["ratings"]
    ]
    assert 0.92 < np.mean(covered) < 0.98


def test_the_first_players_advantage_is_found():
    field = synthetic_field(np.random.default_rng(0), np.zeros(4), 2000, math.log(1.5))
    (summary,) = summarise(field)
    assert 0.59 < summary["first_player_low"] < 0.6 < summary["first_player_high"] < 0.61


def test_a_few_seeds_give_no_bootstrap_and_one_deck_against_many_no_ratings():
    (summary,) = duel(games=10, policy="random").attrs["summary"]
    assert {row["rating_low"] for row in summary["ratings"]} == {None}
    assert duel(games=10, policy="random", faction="Cloaks").attrs["summary"][0]["ratings"] == []


def test_a_field_whose_seeds_all_go_alike_claims_no_certainty():
    """The first player wins every toss, and so every deck wins half of its games."""
    terms = {"game": "coin-duel", "policy": "idle", "knobs": {"chance": 1000, "boost": 9}}
    (field,) = sim.run(games=100, **terms).attrs["summary"]
    assert field["first_player_rate"] == 1
    assert field["first_player_low"] == pytest.approx(wilson(600, 600)[0])
    for row in field["ratings"]:
        assert row["ci_low"] < 0.5 < row["ci_high"]
        assert row["rating_low"] is None
