"""All the commands. None imports numba, pandas or matplotlib before it needs them."""

import logging
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from sim.base.errors import InputError
from sim.base.version import own_version
from sim.cli import (
    bench,
    cards,
    check_game,
    deck,
    experiment,
    lists,
    play,
    replay,
    report,
    resolve,
    studies,
    tune,
)
from sim.cli.output import BAD_INPUT, warn
from sim.cli.streams import guard_streams
from sim.studies import STUDIES, find_study


class _TakingDecks(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """A shell turns `--deck decks/*.toml` into several words, and each is a deck."""
        words: list[str] = []
        for word in args:
            if words[-2:-1] in (["--deck"], ["--opponent-deck"]) and not word.startswith("-"):
                words.append(words[-2])
            words.append(word)
        return super().parse_args(ctx, words)


app = typer.Typer(
    help="A Monte Carlo balance simulator for tabletop games. Start with `talus run`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"Talus {own_version()}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


for _name in STUDIES:
    app.command(_name, cls=_TakingDecks)(studies.study_command(find_study(_name)))
app.command()(experiment.experiment)
app.command()(report.report)
app.command()(resolve.resolve)
app.command()(replay.replay)
app.command()(play.play)
app.command("check-game")(check_game.check_game)
app.command("list")(lists.list_things)
app.command(cls=_TakingDecks)(tune.tune)
app.command(cls=_TakingDecks)(bench.bench)

_decks = typer.Typer(help="Export or check a deck.", no_args_is_help=True, rich_markup_mode=None)
_decks.command()(deck.export)
_decks.command()(deck.check)
app.add_typer(_decks, name="deck")

_cards = typer.Typer(help="Export or check cards.", no_args_is_help=True, rich_markup_mode=None)
_cards.command()(cards.export)
_cards.command()(cards.check)
app.add_typer(_cards, name="cards")


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


def _unless_ctrl_c(dropped: "sys.UnraisableHookArgs") -> None:
    """Python drops what is raised in a finalizer. The press is counted all the same."""
    if dropped.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(dropped)


def dispatch() -> None:
    logging.getLogger("sim").addHandler(_Warnings())
    guard_streams()
    hook, sys.unraisablehook = sys.unraisablehook, _unless_ctrl_c
    try:
        try:
            app(prog_name="talus")
        finally:
            sys.unraisablehook = hook
            sys.stdout.flush()
    except InputError as error:
        warn(f"error: {error}")
        sys.exit(BAD_INPUT)
