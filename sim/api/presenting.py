"""Results for people: charts and the report."""

from typing import TYPE_CHECKING

from sim.api.frames import studies_in
from sim.core.contract import WINS
from sim.report.targets import Band
from sim.studies.arguments import Amount, amount, margin

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


def _band(target: Amount | None, tolerance: Amount | None) -> Band:
    usual = Band()
    return Band(
        usual.target if target is None else amount("target", target, WINS),
        usual.tolerance if tolerance is None else margin("tolerance", tolerance, WINS),
    )


def charts(
    table: "DataFrame", *, target: Amount | None = None, tolerance: Amount | None = None
) -> dict[str, "Figure"]:
    """The charts of a study's or an experiment's table, or of some of its rows, by name.

    The band of win rates to aim for is `target` ("50%") give or take `tolerance` ("5%").
    """
    from sim.report.charts.choice import study_charts
    from sim.report.charts.style import framed

    band = _band(target, tolerance)
    return {
        f"{study}/{name}" if study else name: framed(chart)
        for study, (rows, attrs) in studies_in(table).items()
        for name, chart in study_charts(rows, attrs, band)
    }
