"""`talus cards`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim.base.errors import InputError
from sim.batch.defaults import DEFAULT_GAME
from sim.cli import options
from sim.cli.output import deliver


def export(
    out: Annotated[
        Path | None, Option(metavar="FILE", help="A .csv or .xlsx file. Default: print CSV.")
    ] = None,
    game: options.Game = DEFAULT_GAME,
    card_files: options.CardFiles = None,
    force: options.Force = False,
) -> None:
    """Write every card as a row of a sheet, which --card-file reads back."""
    from sim.contract.registry import find_game
    from sim.formats.grids import WRITERS

    writer = WRITERS.get(out.suffix.lower() if out else ".csv")
    if writer is None:
        raise InputError(f"{out}: its ending names no format. Use {' or '.join(WRITERS)}.")
    game_type = find_game(game)
    deliver(writer(game_type.card_grid(game_type.card_pool(card_files or []))), out, force)
