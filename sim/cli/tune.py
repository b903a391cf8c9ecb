"""`talus tune`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sim.cli import options
from sim.cli.output import print_json, print_lines, print_table, progress_bar, warn
from sim.core.errors import InputError
from sim.core.knobs import show
from sim.core.names import fold
from sim.report.tables import win_rate_table
from sim.report.text import describe_run
from sim.studies.limits import DEFAULT_GAME, DEFAULT_POLICY, games_count, seed_number, thread_count

if TYPE_CHECKING:
    from sim.core.contract import Setup
    from sim.core.players import Player

_MOST_CHECK_GAMES = 20_000


def tune(
    out: Annotated[
        Path,
        Option(metavar="FILE.json|DIR", help="A file for one faction, or a folder for several."),
    ],
    game: options.Game = DEFAULT_GAME,
    rules: options.Rules = None,
    faction: options.Factions = None,
    deck: options.Decks = None,
    allow_illegal: options.AllowIllegal = False,
    card_files: options.CardFiles = None,
    policy: Annotated[
        str, Option(metavar="NAME|FILE", help="The policy, or the weights, to start from.")
    ] = DEFAULT_POLICY,
    untuned: Annotated[bool, Option("--untuned", help="Start from no tuning at all.")] = False,
    settings: options.Settings = None,
    games: Annotated[str, Option(metavar="N", help="The budget for each faction.")] = "1M",
    seed: options.Seed = "0",
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Fit a policy's weights to a faction and rules, and check them on fresh games."""
    from sim.core.files import check_folder
    from sim.studies.lineup import line_up
    from sim.studies.win_rates import measure

    budget, seed_value, workers = games_count(games), seed_number(seed), thread_count(threads)
    lineup = line_up(
        game,
        rules,
        options.knobs_from(settings),
        faction or None,
        policy,
        deck=deck or None,
        card_files=card_files,
        allow_illegal=allow_illegal,
    )
    is_file = out.suffix.lower() == ".json"
    if is_file and len(lineup) > 1:
        raise InputError(
            f"{out}: a file holds one faction or deck. Give one, or a folder as --out."
        )
    check_folder(out.parent if is_file else out)
    checked = []
    for (setup, player), name in zip(lineup, _file_names([s for s, _ in lineup]), strict=True):
        start = replace(player, name="before", weights={} if untuned else player.weights)
        path = out if is_file else out / name
        tuned = _tune_one(setup, start, budget, seed_value, workers, path)
        checked += [(setup, start), (setup, replace(tuned, name="after"))]
    fresh = min(budget // 10, _MOST_CHECK_GAMES)
    with progress_bar("Checking") as on_progress:
        rows, is_whole = measure(checked, fresh, seed_value, workers, False, on_progress)
    if not is_whole:
        raise KeyboardInterrupt
    if as_json:
        print_json(rows)
    else:
        print_lines([describe_run(rows), "Tuning saw none of these games.", ""])
        print_table(win_rate_table(sorted(rows, key=lambda row: (row["faction"], row["deck"]))))


def _file_names(setups: list["Setup"]) -> list[str]:
    """A different one for each deck, whatever its user called it."""
    from sim.core.contract import RETAIL

    names: list[str] = []
    for setup in setups:
        label = setup.faction + ("" if setup.deck.name == RETAIL else f" {setup.deck.name}")
        stem = re.sub(r"\W+", "-", fold(label))[:60].strip("-") or "deck"
        names.append(f"{stem}.{len(names) + 1}.json" if f"{stem}.json" in names else f"{stem}.json")
    return names


def _tune_one(
    setup: "Setup", start: "Player", budget: int, seed: int, threads: int, path: Path
) -> "Player":
    """Saves the weights reached so far on Ctrl-C too."""
    from sim.core.players import save_weights
    from sim.studies.tuning import evolve

    player, played = start, 0
    try:
        with progress_bar(f"Tuning the {setup.faction}") as on_progress:
            for generation in evolve(setup, start, budget, seed, threads):
                player, played = generation.player, generation.games
                on_progress(played, budget)
    finally:
        if played:
            tuned_for = {
                "faction": setup.faction,
                "deck": setup.deck.name,
                "card_files": [str(file) for file in setup.variant.card_files],
                "preset": setup.variant.preset,
                "knobs": {name: show(value) for name, value in setup.variant.changes.items()},
                "game_version": setup.game.version,
                "games": played,
                "seed": seed,
                "started_from": start.weights_id or "untuned",
            }
            save_weights(path, player, setup, tuned_for)
            warn(f"Wrote {path} after {played:,} games.")
    return player
