from scripts.findings import ladder
from sim.lab.study import Result


def result(policy, **rates):
    return Result([{"faction": name, "policy": policy, "win_rate": r} for name, r in rates.items()])


def test_every_rung_lists_the_factions_in_one_order_even_where_they_tie():
    studies = {
        "solo-balance": {
            "Novice": result("novice", c=0, b=0, a=0),
            "Classic": result("heuristic", c=0.7, a=0.5, b=0.5),
            "Expert": result("expert", b=1, c=0.9, a=0.8),
        },
        "authors-claims": {"Both": result("lookahead", a=0.9, b=0.8, c=0.7)},
    }
    orders = [[row["faction"] for row in rows] for rows in ladder(studies).values()]
    assert orders == [["c", "a", "b"]] * 4
