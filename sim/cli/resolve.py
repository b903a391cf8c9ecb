"""`talus resolve`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from sim.batch.defaults import DEFAULT_GAME, seed_number
from sim.cli import options
from sim.cli.output import print_json, print_lines


def resolve(
    positions: Annotated[list[Path], Argument(metavar="POSITION...", help="Position files.")],
    game: options.Game = DEFAULT_GAME,
    rules: options.Rules = None,
    card_files: options.CardFiles = None,
    settings: options.Settings = None,
    seed: options.Seed = "0",
    as_json: options.Json = False,
) -> None:
    """Play a position's actions, then the horde's turn."""
    from sim.contract.registry import find_game
    from sim.lab.dead_knobs import warn_for_positions

    game_type = find_game(game)
    variant = game_type.variant(rules, options.knobs_from(settings), card_files or [])
    resolutions = [game_type.resolve(path, variant, seed_number(seed)) for path in positions]
    warn_for_positions(game_type, variant)
    if as_json:
        print_json([resolution.summary for resolution in resolutions])
        return
    for path, resolution in zip(positions, resolutions, strict=True):
        print_lines([str(path), *resolution.lines, ""])
