"""Results for people: charts and the report."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sim.api.frames import how_to_repeat, manifest_in, results_in, studies_in
from sim.batch import folders
from sim.core.contract import WINS
from sim.core.errors import InputError
from sim.core.files import write_bytes
from sim.core.names import shorten
from sim.report.targets import Band
from sim.studies.arguments import Amount, amount, margin

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from sim.report.report_page import Stored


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


def write_report(
    folder: str | PathLike[str], *, target: Amount | None = None, tolerance: Amount | None = None
) -> Path:
    """Writes `report.html` into the folder of a stored run or experiment, and returns its path.

    `target` and `tolerance` are as in `charts`.
    """
    from sim.report.report_page import report_page

    place, band = Path(folder), _band(target, tolerance)
    manifest = manifest_in(place)
    try:
        parts = {part["name"]: place / part["folder"] for part in manifest.get("studies", [])}
        missing = [name for name, own in parts.items() if not (own / folders.RESULTS).exists()]
        played = [own for name, own in parts.items() if name not in missing]
        page = report_page(manifest, list(map(_stored, played or [place])), missing, band)
    except InputError:
        raise
    except Exception as error:  # an edited value can fail in any table, chart or template
        raise InputError(
            f"{place}: its {folders.MANIFEST} or {folders.RESULTS} was altered "
            f"({shorten(repr(error))}). " + how_to_repeat(manifest, f"--out {place}")
        ) from error
    write_bytes(place / folders.REPORT, page.encode())
    return place / folders.REPORT


def _stored(place: Path) -> "Stored":
    from sim.report.report_page import Stored

    manifest = manifest_in(place)
    results = results_in(place, manifest)
    recorded = folders.read_stored(place / folders.EXAMPLES) or {}
    examples = recorded["examples"] if recorded.get("identity") == manifest["identity"] else []
    return Stored(manifest, results["rows"], results["attrs"], examples)
