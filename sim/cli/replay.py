"""`talus replay`."""

from pathlib import Path
from typing import Annotated

import typer

from sim.ai.players import Entry
from sim.base import interrupts
from sim.base.errors import InputError
from sim.batch.defaults import game_index, games_count, seed_number
from sim.cli.options import Force, Json, with_options
from sim.cli.output import deliver, print_json, print_lines, progress_bar, warn
from sim.formats.overwrites import check_new, content_of
from sim.lab import replays
from sim.lab.adaptation import adapted
from sim.lab.option_types import Many, One, Option, Options
from sim.lab.options import BothSides, OneDeck, OneFaction, Retuning
from sim.lab.replays import default_search, find_index
from sim.lab.tweaks import Tweak, TweakOptions
from sim.report.replay_page import replay_page

_PAGE_MARK = b'id="recordings"'  # the games that a viewer's page holds


class _Replayed(BothSides):
    faction: OneFaction = None
    deck: OneDeck = None
    policy: Annotated[Many, Option("A built-in policy, weights or a .py file.", "NAME|FILE")] = None


class _Adapted(Options):
    retune_games: Annotated[
        One, Option("As in the run: the games in which `learned` adapts.", "N")
    ] = None


@with_options
def replay(
    played: _Replayed,
    tweaks: TweakOptions,
    retuning: _Adapted,
    index: Annotated[str, typer.Option(metavar="N", help="Which game of the seed, from 0.")] = "0",
    find: Annotated[
        str | None,
        typer.Option(
            metavar="OUTCOME",
            help="The first game from --index on that ends so, e.g. win, loss or breach. "
            "With a tweak also changed, better or worse.",
        ),
    ] = None,
    games: Annotated[
        str | None, typer.Option(metavar="N", help="How far --find looks. Default: up to 10k.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page that steps through the game.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Tell one game of a run, action by action, or draw it on a page.

    With the options of `talus compare`, it shows the baseline's game and the tweaked one.
    """

    series, number = seed_number(played.seed), game_index(index)
    if games and find is None:
        raise InputError("--games limits the search of --find. Add --find, or leave it out.")
    if html:
        _check_page(html, force)
    tweak = Tweak(played, tweaks) if tweaks.has_tweak else None
    entry = replays.only_entry(tweak.lineup if tweak else played.line_up())
    tweaked = tweak.apply(entry) if tweak else None
    games_to_adapt = Retuning(retune_games=retuning.retune_games).retuning_games()
    with progress_bar("Adapting") as on_progress:
        entry, *others = adapted([entry, *filter(None, [tweaked])], games_to_adapt, on_progress)
    tweaked = others[0] if others else None
    if find is not None:
        number = _found(entry, tweaked, series, number, find, games)
    if html:
        page = replay_page(*replays.recordings(entry, series, number, tweaked))
        deliver(page.encode(), html, force)
    told = {
        key: replays.replay(each.setup, each.player, series, number, each.rival)
        for key, each in (("lines", entry), ("tweaked_lines", tweaked))
        if each
    }
    if as_json:
        print_json({"seed": series, "index": number} | {k: list(v) for k, v in told.items()})
    elif not html:
        print_lines(told["lines"])
        if tweak:
            print_lines(["", f"== With the tweak: {tweak.label} ==", ""])
            print_lines(told["tweaked_lines"])


def _check_page(path: Path, force: bool) -> None:
    """Before any game. Only a replay's page may turn out to be the very one that is asked for."""

    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: a browser would not open it as a page. End its name in .html.")
    check_new(path, force or _PAGE_MARK in (content_of(path) or b""))


def _found(
    entry: Entry, tweaked: Entry | None, seed: int, first: int, wanted: str, games: str | None
) -> int:

    most = games_count(games) if games else default_search(entry, tweaked or entry)
    with interrupts.heeded(), progress_bar("Searching") as on_progress:
        index = find_index(
            entry, seed, wanted, tweaked, first=first, games=most, on_progress=on_progress
        )
    if index is None:
        raise InputError(
            f"--find {wanted}: there is none among games {first:,} to {first + most - 1:,}. "
            "Look further with --games, or find another outcome."
        )
    warn(f"Found game {index}. For the next one, add --index {index + 1}.")
    return index
