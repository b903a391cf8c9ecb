"""`talus replay`."""

from pathlib import Path
from typing import Annotated

import typer

from sim.cli.options import Force, Json, with_options
from sim.cli.output import deliver, print_json, print_lines, progress_bar, warn
from sim.tools.replay import ReplayOptions, check_page, choose_game


@with_options
def replay(
    options: ReplayOptions,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page that steps through the game.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Tell one game of a run, action by action, or draw it on a page.

    With the options of `talus compare`, it shows the baseline's game and the tweaked one.
    """
    if html:
        check_page(html, force)
    game = choose_game(options, progress_bar)
    if options.find is not None:
        warn(f"Found game {game.number}. For the next one, add --index {game.number + 1}.")
    if html:
        deliver(game.page().encode(), html, force)
    if as_json:
        sides = {"lines": game.entry, "tweaked_lines": game.tweaked}
        told = {key: list(game.lines(entry)) for key, entry in sides.items() if entry}
        print_json({"seed": game.seed, "index": game.number} | told)
    elif not html:
        print_lines(game.text())
