"""`talus resolve`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from sim.batch.defaults import seed_number
from sim.cli.options import Json, with_options
from sim.cli.output import print_json, print_lines
from sim.contract.capabilities import HasPositions
from sim.lab.dead_knobs import warn_for_positions
from sim.lab.options import Ruled


@with_options
def resolve(
    positions: Annotated[list[Path], Argument(metavar="POSITION...", help="Position files.")],
    ruled: Ruled,
    as_json: Json = False,
) -> None:
    """Play a position's actions, then the horde's turn."""

    game_type, variant = HasPositions.of(ruled.game_type), ruled.variant()
    resolutions = [game_type.resolve(path, variant, seed_number(ruled.seed)) for path in positions]
    warn_for_positions(game_type, variant)
    if as_json:
        print_json([resolution.summary for resolution in resolutions])
        return
    for path, resolution in zip(positions, resolutions, strict=True):
        print_lines([str(path), *resolution.lines, ""])
