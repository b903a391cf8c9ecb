"""The files that a study writes."""

from collections.abc import Sequence

from sim.contract.game import Row
from sim.findings.matchups import matrix_of, numbered_fields
from sim.findings.words import describe_weights
from sim.report import sheets
from sim.report.charts.choice import chart_files


def summary_files(rows: Sequence[Row]) -> dict[str, bytes]:
    return {
        "summary.csv": sheets.summary_csv(rows),
        "summary.parquet": sheets.summary_parquet(rows),
    }


def table_files(rows: Sequence[Row], attrs: Row) -> dict[str, bytes]:
    """By name. `sim.api.file_names` foresees these names, and the charts'."""
    return summary_files(rows) | _more_sheets(rows, attrs)


def picture_files(rows: Sequence[Row], attrs: Row) -> dict[str, bytes]:
    return chart_files(rows, attrs)


def _more_sheets(rows: Sequence[Row], attrs: Row) -> dict[str, bytes]:
    fields, files = numbered_fields(rows, attrs), {}
    if "cards" in rows[0]:
        files["cards.csv"] = sheets.card_csv(rows)
    if attrs.get("agreement"):
        files["agreement.csv"] = sheets.rows_csv(attrs["agreement"])
    if fields and attrs.get("standings"):
        files["standings.csv"] = sheets.rows_csv(attrs["standings"])
    if fields:
        overall = [
            {key: field[key] for key in field if key != "ratings"} | _basis(own)
            for _, field, own, _ in fields
        ]
        files["overall.csv"] = sheets.rows_csv(overall)
    for end, field, own, ratings in fields:
        files[f"matchups{end}.csv"] = sheets.matrix_csv(matrix_of(field, own))
        if ratings:
            files[f"ratings{end}.csv"] = sheets.rows_csv([r | _basis(own) for r in ratings])
    return files


def _basis(rows: Sequence[Row]) -> Row:
    return {"preset": rows[0]["preset"], "weights_source": describe_weights(rows)}
