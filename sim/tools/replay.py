"""The work of `talus replay`: finds one game of a run, with the players that the run had."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

from sim.ai.players import Entry
from sim.base import interrupts
from sim.base.errors import InputError
from sim.batch.defaults import game_index, games_count, seed_number
from sim.batch.runner import OnProgress
from sim.formats.overwrites import check_new, content_of
from sim.lab import replays
from sim.lab.adaptation import adapted
from sim.lab.option_types import Many, One, Option
from sim.lab.options import BothSides, OneDeck, OneFaction, Retuning
from sim.lab.tweaks import Tweak, TweakOptions
from sim.report.replay_page import replay_page

_PAGE_MARK = b'id="recordings"'  # the games that a viewer's page holds
_FIND = (
    "The first game from --index on that ends so, e.g. win, loss or breach. "
    "With a tweak also changed, better or worse."
)
Bar = Callable[[str], contextlib.AbstractContextManager[OnProgress | None]]


class ReplayOptions(TweakOptions, BothSides):
    faction: OneFaction = None
    deck: OneDeck = None
    policy: Annotated[Many, Option("A built-in policy, weights or a .py file.", "NAME|FILE")] = None
    retune_games: Annotated[
        One, Option("As in the run: the games in which `learned` adapts.", "N")
    ] = None
    index: Annotated[One, Option("Which game of the seed, from 0.", "N")] = "0"
    find: Annotated[One, Option(_FIND, "OUTCOME")] = None
    games: Annotated[One, Option("How far --find looks. Default: up to 10k.", "N")] = None


class Chosen(NamedTuple):
    seed: int
    number: int  # as --index counts them
    entry: Entry
    tweaked: Entry | None
    tweak: str

    def lines(self, entry: Entry) -> Iterator[str]:
        return replays.replay(entry.setup, entry.player, self.seed, self.number, entry.rival)

    def text(self) -> Iterator[str]:
        yield from self.lines(self.entry)
        if self.tweaked:
            yield from ("", f"== With the tweak: {self.tweak} ==", "", *self.lines(self.tweaked))

    def page(self) -> str:
        return replay_page(*replays.recordings(self.entry, self.seed, self.number, self.tweaked))


def choose_game(options: ReplayOptions, bar: Bar = lambda _: contextlib.nullcontext()) -> Chosen:
    seed, number = seed_number(options.seed), game_index(options.index)
    if options.games and options.find is None:
        raise InputError("--games limits the search of --find. Add --find, or leave it out.")
    tweak = Tweak(options, options) if options.has_tweak else None
    entry = replays.only_entry(tweak.lineup if tweak else options.line_up())
    games_to_adapt = Retuning(retune_games=options.retune_games).retuning_games()
    with bar("Adapting") as on_progress:
        sides = [entry, *([tweak.apply(entry)] if tweak else [])]
        entry, *others = adapted(sides, games_to_adapt, on_progress)
    chosen = Chosen(
        seed, number, entry, others[0] if others else None, tweak.label if tweak else ""
    )
    return chosen if options.find is None else chosen._replace(number=_found(chosen, options, bar))


def check_page(path: Path, force: bool) -> None:
    """Before any game. Only a replay's page may turn out to be the very one that is asked for."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: a browser would not open it as a page. End its name in .html.")
    check_new(path, force or _PAGE_MARK in (content_of(path) or b""))


def _found(start: Chosen, options: ReplayOptions, bar: Bar) -> int:
    (seed, first, entry, tweaked, _), games, wanted = start, options.games, options.find
    most = games_count(games) if games else replays.default_search(entry, tweaked or entry)
    with interrupts.heeded(), bar("Searching") as on_progress:
        index = replays.find_index(
            entry, seed, wanted, tweaked, first=first, games=most, on_progress=on_progress
        )
    if index is None:
        raise InputError(
            f"--find {wanted}: there is none among games {first:,} to {first + most - 1:,}. "
            "Look further with --games, or find another outcome."
        )
    return index
