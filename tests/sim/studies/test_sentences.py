"""Every sentence of a report holds at any number of games, or says that it cannot tell.

The coin decks are worth 80 (Blue), 0 (Plain) and -60 (Red) in 1,000.
"""

import re

import pytest
from coins import PLAIN

import sim
from sim.api.frames import studies_in
from sim.stats.extremes import Figure, differ, highest, is_commonest, lowest, one_of
from sim.studies import findings_of

DUEL = PLAIN | {"game": "coin-duel", "faction": None}


def told(table):
    ((rows, attrs),) = studies_in(table).values()
    return " ".join(findings_of(rows, attrs).sentences())


@pytest.mark.parametrize("games", [1, 2, 10, 58])
def test_a_duel_of_few_games_claims_nothing(games):
    """No deck is more than 14 points from even, which so few games cannot show."""
    for seed in range(10):
        text = told(sim.run(games=games, seed=seed, **DUEL))
        assert all("cannot tell" in sentence for sentence in re.split(r"(?<=\.) ", text)), text


def test_a_duel_of_many_games_says_what_is_so():
    text = told(sim.run(games=20_000, knobs={"chance": 600}, **DUEL))
    assert "Blue won most often" in text
    assert "Red least" in text.replace("won least", "least")
    assert "The most one-sided pairing was Blue against Red" in text
    assert re.search(r"Whoever played first won (59|60)\.\d%", text)


def test_equal_decks_are_seldom_ranked():
    """The two lucks are as opposed as can be. The rule allows one run in 20."""
    options = DUEL | {"faction": "Plain", "opponent": "Plain", "games": 60}
    texts = [
        told(sim.sweep(vary={"upset": "0,300,600,1000"}, seed=n, **options)) for n in range(40)
    ]
    assert sum("is lowest with" in text or "Nearest to" in text for text in texts) <= 2


def test_a_sweep_names_its_ends_only_where_they_stand_out():
    text = told(sim.sweep(vary={"chance": [100, 500, 899, 900]}, games=1000, **PLAIN))
    assert "is lowest with chance=100, at " in text
    assert re.search(
        r"highest with chance=\d+ \S+ or chance=\d+ \S+ which these games cannot", text
    )
    assert "Nearest to the target of 45-55% is chance=500" in text


def test_no_change_in_a_few_games_is_not_called_no_effect():
    text = told(sim.compare(tweak={"chance": 501}, games=5, **PLAIN))
    assert "on none of these seeds. They cannot tell that from a small effect" in text


def test_one_lost_game_shows_no_commonest_loss():
    text = told(sim.run(knobs={"chance": 0}, games=1, **PLAIN))
    assert "cannot tell which way of losing" in text
    assert "Of the 50 games that were not won, 100.0% were lost" in told(
        sim.run(knobs={"chance": 0}, games=50, **PLAIN)
    )


def figures(**values):
    return [Figure(name, v, v - 1, v + 1, str(v), "") for name, v in values.items()]


def test_the_ends_are_all_whose_intervals_reach_them():
    some = figures(a=0, b=5, c=8.5, d=10)
    assert [[f.label for f in end(some)] for end in (highest, lowest)] == [["d", "c"], ["a"]]
    assert one_of(highest(some)) == "d (10) or c (8.5)"
    assert one_of(figures(a=1, b=1, c=1, d=1, e=1)).endswith("c (1) or one of 2 others")


def test_more_figures_need_a_wider_gap():
    """Two need 2 half-widths. Four make 6 pairs, and need 2 x 2.638 / 1.960 = 2.69."""
    assert differ(figures(a=0, b=2.5))
    assert not differ(figures(a=0, b=1, c=1, d=2.5))
    assert differ(figures(a=0, b=1, c=1, d=2.7))


def test_games_of_one_seed_count_as_one():
    assert is_commonest([60, 30, 10], 1)  # 29 against 1.96 x 9.5
    assert not is_commonest([60, 30, 10], 4)


def test_a_target_is_out_of_reach_only_if_the_games_rule_every_setting_out():
    """Boosts of 0 to 5 win 10% to 60%. Three games can only give 0, 33, 67 or 100%."""
    options = PLAIN | {"knobs": {"chance": 100}, "vary": {"boost": "0..5"}}
    few = [sim.calibrate(games=3, seed=seed, **options).verdict[0] for seed in range(10)]
    assert set(few) == {"cannot tell"}
    assert sim.calibrate(games=1000, target="90%", **options).verdict[0] == "out of reach"
