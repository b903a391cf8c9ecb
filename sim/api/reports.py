"""Results for people: charts and the report."""

import os
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sim.api.frames import how_to_repeat, manifest_in, results_in, studies_in
from sim.base.errors import InputError
from sim.base.names import shorten
from sim.batch import folders
from sim.contract.game import WINS, Row
from sim.findings.targets import Band
from sim.formats.files import write_bytes
from sim.formats.overwrites import check_place, refusal
from sim.lab.options import Amount, amount, margin
from sim.runs.destination import whose
from sim.runs.ledger import Ledger, sealed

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


def renew_report(place: Path, band: Band, force: bool = False) -> Path:
    path, manifest = place / folders.REPORT, manifest_in(place)
    check_place(path)
    page = sealed(_page(place, manifest, band).encode(), manifest.get("identity"), band)
    ledger = Ledger(place)
    if os.path.lexists(path) and not force and not ledger.is_own(folders.REPORT):
        raise refusal({path: whose(folders.REPORT, ledger)})
    write_bytes(path, page)
    return path


def _page(place: Path, manifest: Row, band: Band) -> str:
    from sim.report.report_page import report_page

    try:
        parts = {part["name"]: place / part["folder"] for part in manifest.get("studies", [])}
        missing = [name for name, own in parts.items() if not (own / folders.RESULTS).exists()]
        played = [own for name, own in parts.items() if name not in missing]
        return report_page(manifest, list(map(_stored, played or [place])), missing, band)
    except InputError:
        raise
    except Exception as error:  # an edited value can fail in any table, chart or template
        raise InputError(
            f"{place}: its {folders.MANIFEST} or {folders.RESULTS} was altered "
            f"({shorten(repr(error))}). " + how_to_repeat(manifest, f"--out {place}")
        ) from error


def _stored(place: Path) -> "Stored":
    from sim.report.report_page import Stored

    manifest = manifest_in(place)
    results = results_in(place, manifest)
    recorded = folders.read_stored(place / folders.EXAMPLES) or {}
    examples = recorded["examples"] if recorded.get("identity") == manifest["identity"] else []
    return Stored(manifest, results["rows"], results["attrs"], examples)
