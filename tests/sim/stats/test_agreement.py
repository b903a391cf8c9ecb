"""Policies side by side."""

import io

import pytest
from games import FACTIONS
from rich.console import Console
from scipy.stats import spearmanr

import sim
from policies.baseline import IDLE
from sim.batch.defaults import default_games
from sim.findings.words import describe_weights
from sim.report.terminal import rich_table
from sim.stats.agreement import agreement
from sim.stats.intervals import wilson
from sim.stats.standings import standings
from sim.stats.totals import Tally
from sim.studies.run.side_by_side import describe_agreement, standings_table


def rows_for(games, **wins_by_policy):
    rows = [
        {"preset": "classic", "faction": faction, "deck": "retail", "policy": policy}
        | {"games": games, "win_rate": wins / games}
        | dict(zip(("ci_low", "ci_high"), wilson(wins, games), strict=True))
        for policy, all_wins in wins_by_policy.items()
        for faction, wins in zip(FACTIONS, all_wins, strict=False)
    ]
    return [(row, Tally()) for row in rows]


@pytest.mark.parametrize(
    ("other", "correlation", "reversed_pairs", "verdict"),
    [
        ([100, 300, 500, 700], 1, 0, "agree"),
        ([300, 100, 500, 700], 1 - 6 * 2 / (4 * 15), 1, "partly agree"),
        ([700, 500, 300, 100], -1, 6, "disagree"),
    ],
)
def test_clear_rankings(other, correlation, reversed_pairs, verdict):
    (pair,) = agreement(standings(rows_for(1000, a=[200, 400, 600, 800], b=other)))
    assert pair["rank_correlation"] == pytest.approx(correlation)
    assert (pair["pairs"], pair["pairs_told_apart"]) == (6, 6)
    assert (pair["pairs_reversed"], pair["verdict"]) == (reversed_pairs, verdict)


def test_an_order_within_the_noise_is_no_agreement():
    (pair,) = agreement(standings(rows_for(100, a=[20, 50, 80], b=[49, 50, 51])))
    assert pair["rank_correlation"] == pytest.approx(1)
    assert (pair["pairs_told_apart"], pair["verdict"]) == (0, "cannot tell")


def test_two_decks_that_share_a_pairing_need_a_wider_lead():
    """Arms of 0.04 each make 0.057 if independent, and 0.069 with half of their luck opposed."""
    solo = [
        {"preset": "", "faction": faction, "deck": "", "policy": policy, "win_rate": rate}
        | {"ci_low": rate - 0.04, "ci_high": rate + 0.04}
        for policy in "ab"
        for faction, rate in zip("xyz", (0.44, 0.5, 0.56), strict=True)
    ]
    duel = [row | {"pairings": 3} for row in solo]
    assert [agreement(rows)[0]["pairs_told_apart"] for rows in (solo, duel)] == [3, 1]


def test_ties_share_their_ranks():
    wins = {"a": [0, 0, 0, 5, 9], "b": [10, 30, 20, 20, 90]}
    (pair,) = agreement(standings(rows_for(100, **wins)))
    assert pair["rank_correlation"] == pytest.approx(spearmanr(*wins.values()).statistic)


def test_a_policy_that_never_wins_ranks_nothing():
    pairs = agreement(standings(rows_for(100, a=[20, 50, 80], b=[0, 0, 0])))
    assert [(p["rank_correlation"], p["verdict"]) for p in pairs] == [(None, "cannot tell")]
    assert "gives no ranking" in " ".join(describe_agreement(pairs).items)


def test_two_decks_or_one_policy_are_not_compared():
    assert agreement(standings(rows_for(100, a=[20, 50], b=[10, 90]))) == []
    assert standings(rows_for(100, a=[20, 50, 80])) == []


@pytest.mark.parametrize("policies", range(2, 6))
def test_the_table_fits_80_columns_with_a_line_a_deck(policies):
    wins = {f"[red]/a/long/path/to/weights-{n}.json": range(500, 980, 30) for n in range(policies)}
    screen = Console(file=io.StringIO(), width=140)
    screen.print(rich_table(standings_table(standings(rows_for(1000, **wins)))))
    lines = screen.file.getvalue().splitlines()
    assert max(map(len, lines)) <= 80
    assert screen.file.getvalue().count("[red]") == policies
    for faction in FACTIONS:
        assert [line.count("(") for line in lines if line.startswith(faction)] == [policies]


def test_a_duel_ranks_by_the_rate_against_the_field():
    some = FACTIONS[:3]
    table = sim.run(
        game="duel", faction=some, opponent=some, policy=["random", "idle"], games=20, threads=1
    )
    rates = table.groupby(["policy", "faction"]).win_rate.mean()
    standing = table.attrs["standings"]
    assert {(r["policy"], r["faction"]): r["win_rate"] for r in standing} == pytest.approx(
        rates.to_dict()
    )
    assert [(p["policy"], p["other_policy"]) for p in table.attrs["agreement"]] == [
        ("random", "idle")
    ]
    (axes,) = (axes for axes in sim.charts(table)["ladder"].axes if axes.containers)
    labels = [label.get_text() for label in axes.get_yticklabels()]
    marks = [mark.lines[0].get_xydata()[0] for mark in axes.containers]
    drawn = [(labels[round(line)], rate) for rate, line in marks]
    assert drawn == [(row["faction"], row["win_rate"]) for row in standing]


def test_a_slow_policy_plays_fewer_games_by_default(monkeypatch):
    monkeypatch.setattr(IDLE, "usual_games", 30)
    table = sim.run(faction="Cloaks", policy=["idle", "random"], threads=1)
    assert dict(zip(table.policy, table.games, strict=True)) == {"idle": 30, "random": 4000}
    assert list(sim.run(faction="Cloaks", policy="idle", games=50).games) == [50]
    assert [default_games(rows, 2, 200) for rows in (16, 256)] == [200, 10]
    assert [default_games(rows, 1) for rows in (4, 16, 1000)] == [4000, 1000, 200]


def test_results_say_where_their_weights_come_from():
    table = sim.run(faction="Cloaks", policy=["heuristic", "idle"], games=1).set_index("policy")
    assert table.weights_source.to_dict() == {"heuristic": "shipped for classic", "idle": "none"}
    rows = [
        {"policy": policy, "weights_source": source, "weights": weights}
        for policy, source, weights in [
            ("heuristic", "shipped for classic", "aa"),
            ("heuristic", "shipped for classic", "bb"),
            ("w.json", "user's file", "cc"),
            ("idle", "none", ""),
        ]
    ]
    assert describe_weights(rows) == (
        "heuristic: shipped for classic (each faction's own); w.json: user's file (id cc)"
    )
