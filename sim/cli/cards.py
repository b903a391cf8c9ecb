"""`talus cards`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim.base.errors import InputError
from sim.cli.options import Force, with_options
from sim.cli.output import deliver
from sim.contract.capabilities import HasCardFiles
from sim.formats.grids import WRITERS
from sim.lab.options import Cards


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
