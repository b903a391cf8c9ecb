"""The files that a run writes."""

from collections.abc import Sequence

from sim.core.contract import Row
from sim.report import charts, matchup_charts, sheets
from sim.report.matchups import matrix_of, rows_of
from sim.report.text import describe_weights

_MOST_BARS = 100  # of pairings


def run_files(
    rows: Sequence[Row],
    summary: Sequence[Row],
    standings: Sequence[Row] = (),
    agreement: Sequence[Row] = (),
) -> dict[str, bytes]:
    """By name. Each pair of policies after the first has its number in the names of its own."""
    files = {"summary.csv": sheets.win_rate_csv(rows)}
    if "cards" in rows[0]:
        files["cards.csv"] = sheets.card_csv(rows)
    if len(rows) <= _MOST_BARS or not summary:
        files["win_rates.png"] = charts.png(charts.win_rate_chart(rows))
    if agreement:
        files["agreement.csv"] = sheets.rows_csv(agreement)
    if summary and standings:
        files["standings.csv"] = sheets.rows_csv(standings)
        files["standings.png"] = charts.png(charts.win_rate_chart(rows, standings))
    if summary:
        overall = [
            {key: field[key] for key in field if key != "ratings"} | _basis(rows_of(field, rows))
            for field in summary
        ]
        files["overall.csv"] = sheets.rows_csv(overall)
    for number, field in enumerate(summary, start=1):
        end = f"-{number}" if number > 1 else ""
        own = rows_of(field, rows)
        matrix = matrix_of(field, own)
        files[f"matchups{end}.csv"] = sheets.matrix_csv(matrix)
        files[f"matchups{end}.png"] = charts.png(matchup_charts.heat_map(matrix, field, own))
        if field["ratings"]:
            files[f"ratings{end}.csv"] = sheets.rows_csv(
                [r | _basis(own) for r in field["ratings"]]
            )
            files[f"ratings{end}.png"] = charts.png(matchup_charts.rating_chart(field, own))
    return files


def _basis(rows: Sequence[Row]) -> Row:
    return {"preset": rows[0]["preset"], "weights_source": describe_weights(rows)}
