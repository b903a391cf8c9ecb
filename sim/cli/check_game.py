"""`talus check-game`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.cli.options import Force, Json, with_options
from sim.cli.output import BAD_INPUT, deliver, print_json, print_lines
from sim.formats.grids import WRITERS
from sim.tools import conformance

_SHEET = "checked-game.csv"


@with_options
def check_game(
    game: Annotated[
        str, Argument(metavar="FILE.py", help="Your game's file, or a built-in game's name.")
    ],
    options: conformance.CheckOptions,
    threads: Annotated[int, Option(min=0, hidden=True)] = 0,  # shared, but one thread is enough
    out: Annotated[
        Path | None, Option(metavar="DIR", help=f"Also write the rows to {_SHEET} there.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Test that a game's rules are fit to be measured."""
    rows = conformance.check_game(game, options)
    if as_json:
        print_json(rows)
    else:
        for row in rows:
            details = row["detail"].splitlines()
            if row["passed"]:
                print_lines([f"ok      {row['check']}: {row['detail']}"])
            else:
                print_lines([f"FAILED  {row['check']}:", *(f"        {line}" for line in details)])
    if out:
        grid = [list(rows[0]), *(list(row.values()) for row in rows)]
        deliver(WRITERS[".csv"](grid), out / _SHEET, force)
    if not all(row["passed"] for row in rows):
        raise SystemExit(BAD_INPUT)
