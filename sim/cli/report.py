"""`talus report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.api.reports import write_report
from sim.cli.options import Force, Json
from sim.cli.output import print_json, print_lines


def report(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder that was given as --out.")],
    target: Annotated[
        str | None, Option(metavar="RATE", help="The win rate to aim for. Default: 50%.")
    ] = None,
    tolerance: Annotated[
        str | None, Option(metavar="MARGIN", help="How near is near enough. Default: 5%.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Turn a stored run or experiment into one page, DIR/report.html."""

    path = write_report(folder, target=target, tolerance=tolerance, force=force)
    if as_json:
        print_json({"report": str(path)})
    else:
        print_lines([str(path)])
