"""`talus replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sim.base import interrupts
from sim.base.errors import InputError
from sim.batch.defaults import DEFAULT_GAME, DEFAULT_POLICY, game_index, games_count, seed_number
from sim.cli import options
from sim.cli.output import deliver, print_json, print_lines, progress_bar, warn

if TYPE_CHECKING:
    from sim.ai.players import Entry
    from sim.lab.options import Shared

_PAGE_MARK = b'id="recordings"'  # the games that a viewer's page holds


def replay(
    game: options.Game = DEFAULT_GAME,
    rules: options.Rules = None,
    faction: options.OneFaction = None,
    deck: options.OneDeck = None,
    allow_illegal: options.AllowIllegal = False,
    card_files: options.CardFiles = None,
    policy: options.OnePolicy = DEFAULT_POLICY,
    opponent: options.OpponentFactions = None,
    opponent_deck: options.OpponentDecks = None,
    opponent_policy: options.OpponentPolicies = None,
    settings: options.Settings = None,
    tweak: options.Tweaks = None,
    swap: options.Swaps = None,
    tweak_rules: options.TweakRules = None,
    tweak_deck: options.TweakDeck = None,
    tweak_policy: options.TweakPolicy = None,
    seed: options.Seed = "0",
    index: Annotated[str, Option(metavar="N", help="Which game of the seed, from 0.")] = "0",
    find: Annotated[
        str | None,
        Option(
            metavar="OUTCOME",
            help="The first game from --index on that ends so, e.g. win, loss or breach. "
            "With a tweak also changed, better or worse.",
        ),
    ] = None,
    games: Annotated[
        str | None, Option(metavar="N", help="How far --find looks. Default: up to 10k.")
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Write a page that steps through the game.")
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Tell one game of a run, action by action, or draw it on a page.

    With the options of `talus compare`, it shows the baseline's game and the tweaked one.
    """
    from sim.lab import replays
    from sim.lab.options import lineup_of
    from sim.studies.compare import Comparison

    series, number = seed_number(seed), game_index(index)
    if games and find is None:
        raise InputError("--games limits the search of --find. Add --find, or leave it out.")
    if html:
        _check_page(html, force)
    shared: Shared = {
        "game": game,
        "rules": rules,
        "knobs": options.knobs_from(settings),
        "faction": faction,
        "deck": deck,
        "allow_illegal": allow_illegal,
        "card_files": card_files,
        "policy": policy,
        "opponent": opponent or None,
        "opponent_deck": opponent_deck or None,
        "opponent_policy": opponent_policy or None,
    }
    tweaks = options.knobs_from(tweak, "--tweak"), swap, tweak_rules, tweak_deck, tweak_policy
    comparison = Comparison(shared, *tweaks) if any(tweaks) else None
    entry = replays.only_entry(comparison.lineup if comparison else lineup_of(shared))
    tweaked = comparison.tweak(entry) if comparison else None
    if find is not None:
        number = _found(entry, tweaked, series, number, find, games)
    if html:
        from sim.report.replay_page import replay_page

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
        if comparison:
            print_lines(["", f"== With the tweak: {comparison.label} ==", ""])
            print_lines(told["tweaked_lines"])


def _check_page(path: Path, force: bool) -> None:
    """Before any game. Only a replay's page may turn out to be the very one that is asked for."""
    from sim.formats.overwrites import check_new, content_of

    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: a browser would not open it as a page. End its name in .html.")
    check_new(path, force or _PAGE_MARK in (content_of(path) or b""))


def _found(
    entry: "Entry", tweaked: "Entry | None", seed: int, first: int, wanted: str, games: str | None
) -> int:
    from sim.lab.replays import default_search, find_index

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
