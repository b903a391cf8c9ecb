"""What `talus run` prints."""

from collections.abc import Iterator

from rich.table import Table

from sim.contract.game import Row
from sim.findings.matchups import (
    RATINGS,
    describe_field,
    describe_margin,
    describe_matrix,
    matrix_of,
    rows_of,
)
from sim.findings.words import caveats, describe_cards, describe_run, players_of
from sim.report.side_by_side import describe_agreement, describe_standings, standings_table
from sim.report.tables import card_table, matrix_table, rating_table, win_rate_table

_MOST_LISTED = 40  # rows of a two-player run; more are shown as a matrix


def run_findings(rows: list[Row], attrs: Row) -> Iterator[str | Table]:
    summary, standing = attrs.get("summary", []), attrs.get("standings", [])
    yield from (describe_run(rows), "")
    # One row for each policy is side by side already.
    is_side_by_side = bool(standing) and len(rows) > len(set(map(players_of, rows)))
    is_listed = len(rows) <= _MOST_LISTED if summary else not is_side_by_side
    if is_listed or "metric" in rows[0]:
        yield win_rate_table(rows)
        yield from [""] * (not is_listed)
    for field in summary:
        own = rows_of(field, rows)
        if len(rows) > _MOST_LISTED:
            yield from (describe_matrix(field), "", matrix_table(matrix_of(field, own)))
            yield from ("", describe_margin(own))
        if field["ratings"]:
            yield from ("", RATINGS, "", rating_table(field["ratings"]))
        if len(own) > 1:
            yield from ("", *describe_field(field))
    if is_side_by_side:
        yield from [""] * bool(summary)
        yield from (describe_standings(standing), "", standings_table(standing))
    if verdicts := describe_agreement(attrs.get("agreement", [])):
        yield from ("", *verdicts)
    yield from ("", *caveats(rows))
    for row in (row for row in rows if "cards" in row):
        yield from ("", describe_cards(row), "", card_table(row))
