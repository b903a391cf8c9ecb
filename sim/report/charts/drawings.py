"""Draws the charts that findings describe."""

from collections.abc import Callable, Iterator

from sim.findings import charts
from sim.findings.findings import Findings
from sim.report.charts import differences, endings, lines, matchups, rates, sweeps
from sim.report.charts.style import DESK, Chart, Paper, framed, picture, styled

# Each takes the fields of its kind, and then the paper.
_PAINTERS: dict[type, Callable[..., Chart]] = {
    charts.WinRates: rates.win_rate_chart,
    charts.Ladder: rates.ladder_chart,
    charts.Means: rates.mean_chart,
    charts.Differences: differences.difference_chart,
    charts.Targets: differences.calibration_chart,
    charts.Curves: sweeps.sweep_chart,
    charts.Lines: lines.line_chart,
    charts.Spans: rates.span_chart,
    charts.Matchups: matchups.heat_map,
    charts.Ratings: matchups.rating_chart,
    charts.Outcomes: endings.outcome_chart,
    charts.Turns: endings.turn_chart,
    charts.Circumstances: endings.circumstance_chart,
}


def study_charts(findings: Findings, paper: Paper = DESK) -> Iterator[tuple[str, Chart]]:
    """Each with the name of its file."""
    for name, drawing in findings.charts():
        with styled():
            chart = _PAINTERS[type(drawing)](*drawing, paper)
        yield name, chart


def chart_files(findings: Findings) -> dict[str, bytes]:
    files = {}
    for name, chart in study_charts(findings):
        figure = framed(chart)
        files[f"{name}.png"] = picture(figure, "png")
        figure.set_layout_engine(None)  # laying it out again would take as long as drawing it
        files[f"{name}.svg"] = picture(figure, "svg")
    return files
