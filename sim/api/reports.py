"""Results for people: charts and the report."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sim.api.frames import studies_in
from sim.contract.game import WINS
from sim.findings.targets import Band
from sim.lab.amounts import Amount, amount, margin
from sim.runs.reports import renew_report
from sim.studies import findings_of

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
    from sim.report.charts.drawings import study_charts
    from sim.report.charts.style import framed

    band = _band(target, tolerance)
    return {
        f"{study}/{name}" if study else name: framed(chart)
        for study, (rows, attrs) in studies_in(table).items()
        for name, chart in study_charts(findings_of(rows, attrs, band))
    }


def write_report(
    folder: str | PathLike[str],
    *,
    target: Amount | None = None,
    tolerance: Amount | None = None,
    force: bool = False,
) -> Path:
    """Writes `report.html` into the folder of a stored run or experiment, and returns its path.

    `target` and `tolerance` are as in `charts`. `force` replaces a `report.html` that Talus did not
    write for this run, or that was edited since.
    """
    return renew_report(Path(folder), _band(target, tolerance), force)
