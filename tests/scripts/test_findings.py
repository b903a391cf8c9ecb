from scripts.findings import agreements, games_by_game, ladder
from sim.lab.study import Result


def result(policy, game="solo", **rates):
    shared = {"game": game, "preset": "classic", "deck": "retail", "policy": policy}
    return Result(
        [
            shared | {"faction": name, "win_rate": r, "ci_low": r - 0.01, "ci_high": r + 0.01}
            for name, r in rates.items()
        ]
    )


def solo_studies():
    return {
        "solo-balance": {
            "Heuristic": result("heuristic", c=0.3, b=0.1, a=0.2),
            "Classic": result("learned", c=0.7, a=0.5, b=0.5),
            "Expert": result("expert", b=0.95, c=0.8, a=0.9),
        },
        "authors-claims": {"Both": result("lookahead", a=0.9, b=0.8, c=0.7)},
    }


def test_every_rung_lists_the_factions_in_one_order_even_where_they_tie():
    orders = [[row["faction"] for row in rows] for rows in ladder(solo_studies()).values()]
    assert orders == [["c", "a", "b"]] * 4


def test_the_rungs_are_compared_in_pairs_although_several_studies_played_them():
    pairs = {
        (p["policy"], p["other_policy"]): p for p in agreements(solo_studies())["solo, Classic"]
    }
    assert len(pairs) == 6
    assert pairs["heuristic", "expert"]["rank_correlation"] == -1
    assert pairs["heuristic", "learned"]["pairs_told_apart"] == 2
    assert pairs["heuristic", "learned"]["verdict"] == "agree"


def test_games_are_counted_by_game():
    results = [result("learned", game, a=0.5) for game in ("solo", "eternal", "solo")]
    for each, games in zip(results, (3, 50, 4), strict=True):
        each.games = games
    assert games_by_game({"x": dict(zip("abc", results, strict=True))}) == {
        "solo": 7,
        "eternal": 50,
    }
