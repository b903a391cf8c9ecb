"""The files that a study writes."""

from collections.abc import Iterator, Sequence

from matplotlib.figure import Figure

from sim.core.contract import Row
from sim.core.names import file_stems, shorten
from sim.report import charts, matchup_charts, sheets
from sim.report import study_text as words
from sim.report.matchups import matrix_of, rows_of
from sim.report.study_charts import calibration_chart, difference_chart
from sim.report.sweep_charts import sweep_chart
from sim.report.text import describe_weights

_MOST_BARS = 100  # of pairings


def summary_files(rows: Sequence[Row]) -> dict[str, bytes]:
    return {
        "summary.csv": sheets.summary_csv(rows),
        "summary.parquet": sheets.summary_parquet(rows),
    }


def study_files(kind: str, rows: Sequence[Row], attrs: Row) -> dict[str, bytes]:
    """By name."""
    if kind == "run":
        return summary_files(rows) | _run_files(rows, attrs)
    pictures = {f"{name}.png": charts.png(chart) for name, chart in study_charts(kind, rows, attrs)}
    return summary_files(rows) | pictures


def study_charts(kind: str, rows: Sequence[Row], attrs: Row) -> Iterator[tuple[str, Figure]]:
    labels = words.subject_labels(rows)
    if kind == "compare":
        title = f"The effect of {shorten(rows[0]['tweak'])}"
        yield kind, difference_chart(rows, labels, title, [f"Tweak: {rows[0]['tweak']}."])
    elif kind == "optimize":
        notes = ["The search saw none of these games."]
        yield kind, difference_chart(rows, labels, "What the best deck found gains", notes)
    elif kind == "sweep":
        yield kind, sweep_chart(rows, attrs["vary"])
    elif kind == "calibrate":
        yield kind, calibration_chart(rows)
    else:
        subjects = words.by_subject(rows)
        for stem, (subject, own) in zip(file_stems(subjects), subjects.items(), strict=True):
            for of, ranked in words.by_kind(own).items():
                baseline = words.amount(ranked[0], ranked[0]["baseline"])
                notes = [f"Baseline: {baseline}.", words.impact_note(attrs)]
                labels = list(map(words.impact_label, ranked))
                title = f"{shorten(subject)}\n{words.impact_title(of, attrs)}"
                yield f"impact-{of}-{stem}", difference_chart(ranked, labels, title, notes)


def _run_files(rows: Sequence[Row], attrs: Row) -> dict[str, bytes]:
    """Each pair of policies after the first has its number in the names of its own."""
    summary, standings, agreement = (
        attrs.get(k, []) for k in ("summary", "standings", "agreement")
    )
    files = {}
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
