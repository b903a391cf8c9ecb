"""Writes the report of a stored run or experiment into its folder."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from sim.base.errors import InputError
from sim.base.names import shorten
from sim.batch import folders
from sim.batch.folders import how_to_repeat, manifest_in, results_in
from sim.contract.game import Row
from sim.findings.targets import Band
from sim.formats.files import write_bytes
from sim.formats.overwrites import check_place, refusal
from sim.runs.destination import whose
from sim.runs.ledger import Ledger, sealed
from sim.studies import findings_of

if TYPE_CHECKING:
    from sim.report.report_page import Stored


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
        return report_page(manifest, [_stored(own, band) for own in played or [place]], missing)
    except InputError:
        raise
    except Exception as error:  # an edited value can fail in any table, chart or template
        raise InputError(
            f"{place}: its {folders.MANIFEST} or {folders.RESULTS} was altered "
            f"({shorten(repr(error))}). " + how_to_repeat(manifest, f"--out {place}")
        ) from error


def _stored(place: Path, band: Band) -> "Stored":
    from sim.report.report_page import Stored

    manifest = manifest_in(place)
    results = results_in(place, manifest)
    recorded = folders.read_stored(place / folders.EXAMPLES) or {}
    examples = recorded["examples"] if recorded.get("identity") == manifest["identity"] else []
    findings = findings_of(results["rows"], results["attrs"], band)
    return Stored(manifest, findings, examples)
