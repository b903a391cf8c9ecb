"""The `talus` command. Each command imports what it needs when it runs, to start quickly."""

import logging
import os
import sys

import typer

from sim.cli import (
    bench,
    cards,
    deck,
    experiment,
    listing,
    play,
    replay,
    report,
    resolve,
    studies,
    tune,
)
from sim.cli.output import BAD_INPUT, warn
from sim.cli.streams import guard_streams
from sim.core.errors import InputError

INTERRUPTED = 130

app = typer.Typer(
    help="A Monte Carlo balance simulator for tabletop games. Start with `talus run`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(studies.run)
app.command()(studies.compare)
app.command()(studies.sweep)
app.command()(studies.calibrate)
app.command()(studies.impact)
app.command()(studies.optimize)
app.command()(experiment.experiment)
app.command()(report.report)
app.command()(resolve.resolve)
app.command()(replay.replay)
app.command()(play.play)
app.command("list")(listing.list_things)
app.command()(tune.tune)
app.command()(bench.bench)

_decks = typer.Typer(help="Export or check a deck.", no_args_is_help=True, rich_markup_mode=None)
_decks.command()(deck.export)
_decks.command()(deck.check)
app.add_typer(_decks, name="deck")

_cards = typer.Typer(help="Export the cards.", no_args_is_help=True, rich_markup_mode=None)
_cards.command()(cards.export)
app.add_typer(_cards, name="cards")


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


def main() -> None:
    logging.getLogger("sim").addHandler(_Warnings())
    guard_streams()
    try:
        try:
            app(prog_name="talus")
        finally:
            sys.stdout.flush()
    except InputError as error:
        warn(f"error: {error}")
        sys.exit(BAD_INPUT)
    except SystemExit as leaving:
        if leaving.code == INTERRUPTED:
            # A compile may still be running on its own thread, and must not be waited for.
            os._exit(INTERRUPTED)
        raise
