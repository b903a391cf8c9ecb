"""`talus cards`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.base.errors import InputError
from sim.cli.options import Force, Json, with_options
from sim.cli.output import deliver, paragraph_width, print_json, print_lines
from sim.contract.capabilities import HasCardFiles
from sim.formats.grids import WRITERS
from sim.lab.options import Cards
from sim.report.cards import checked_lines
from sim.tools.card_check import CheckOptions, check_cards

_SHEET = "checked-cards.csv"


@with_options
def export(
    cards: Cards,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="A .csv or .xlsx file. Default: print CSV.")
    ] = None,
    force: Force = False,
) -> None:
    """Write every card as a row of a sheet, which --card-file reads back."""

    writer = WRITERS.get(out.suffix.lower() if out else ".csv")
    if writer is None:
        raise InputError(f"{out}: its ending names no format. Use {' or '.join(WRITERS)}.")
    deliver(writer(HasCardFiles.of(cards.game_type).card_grid(cards.pool())), out, force)


@with_options
def check(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Card files, and perhaps one rules file.")
    ],
    options: CheckOptions,
    threads: Annotated[int, Option(min=0, metavar="N", help="Default: all cores.")] = 0,
    out: Annotated[
        Path | None, Option(metavar="DIR", help=f"Also write the rows to {_SHEET} there.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """List every error of the files, or else read each card back and try it in some games."""
    rows = check_cards(files, options, threads)
    if as_json:
        print_json(rows)
    else:
        print_lines(checked_lines(rows, paragraph_width()))
    if out and rows:
        cells = ([" ".join(v) if isinstance(v, list) else v for v in row.values()] for row in rows)
        deliver(WRITERS[".csv"]([list(rows[0]), *cells]), out / _SHEET, force)
