"""The tables of a run."""

from collections.abc import Sequence

from sim.contract.game import RETAIL, Row
from sim.findings.blocks import Table
from sim.findings.matchups import (
    Matrix,
)
from sim.findings.words import (
    TOO_FEW,
    deck_label,
    interval,
    interval_of_mean,
    percent,
    whole_points,
)


def win_rate_table(rows: Sequence[Row]) -> Table:
    """Ways to lose that no game took are left out."""
    losses = [
        name for name in list(rows[0]["outcomes"])[1:] if any(row["outcomes"][name] for row in rows)
    ]
    labels = ["faction", "deck"] if any(row["deck"] != RETAIL for row in rows) else ["faction"]
    labels += ["policy"] if len({row["policy"] for row in rows}) > 1 else []
    has_seats = "first_player_rate" in rows[0]
    if "opponent" in rows[0]:
        losses = list(rows[0]["outcomes"])[2:]
        labels += ["opponent"]
        labels += ["opponent_deck"] if any(row["opponent_deck"] != RETAIL for row in rows) else []
        has_two = len({(row["policy"], row["opponent_policy"]) for row in rows}) > 1
        labels += ["opponent_policy"] if has_two else []
    counts = ["games"] if len({row["games"] for row in rows}) > 1 else []
    words = [label.replace("_", "\n") for label in labels]
    headers = [*words, *counts, "win rate", "95% interval", "mean\nturns"]
    has_metric = "metric" in rows[0]
    if has_metric:
        headers += [rows[0]["metric"].replace("_", "\n"), "95% interval"]
        losses, has_seats = [], False
    headers += ["\n".join(name.rsplit("_", 1)).replace("_", " ") for name in losses]
    headers += ["first\nplayer\nwins", "95% interval"] if has_seats else []
    cells = (
        [
            *(row[label] for label in labels),
            *(f"{row[count]:,}" for count in counts),
            percent(row["win_rate"]),
            interval(row),
            f"{row['mean_turns']:.1f}",
            *((f"{row['mean']:.2f}", interval_of_mean(row)) if has_metric else ()),
            *(percent(row["outcomes"][name] / row["games"]) for name in losses),
            *(_first_player(row) if has_seats else ()),
        ]
        for row in rows
    )
    return Table(headers, list(cells), words)


def _first_player(row: Row) -> tuple[str, str]:
    rate = row["first_player_rate"]
    return ("", "") if rate is None else (percent(rate), interval(row, "first_player"))


def rating_table(ratings: Sequence[Row]) -> Table:
    def span(row: Row) -> str:
        low, high = row["rating_low"], row["rating_high"]
        return TOO_FEW if low is None else f"{round(low):+} to {round(high):+}"

    headers = ["faction", "rating", "95% interval", "win rate against\nthe others", "95% interval"]
    cells = (
        [deck_label(r), f"{round(r['rating']):+}", span(r), percent(r["win_rate"]), interval(r)]
        for r in ratings
    )
    return Table(headers, list(cells), ["faction"])


def matrix_table(matrix: Matrix) -> Table:
    def cell(deck: str, opponent: str) -> str:
        row = matrix.cells.get((deck, opponent))
        return whole_points(row["win_rate"]) if row else ""

    cells = [[deck, *(cell(deck, other) for other in matrix.opponents)] for deck in matrix.decks]
    return Table(["deck", *matrix.opponents], cells, ["deck"], layout="matrix")
