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
from sim.report.tables import pooled_table, win_rate_table
from sim.report.text import describe_run
from sim.studies.limits import DEFAULT_GAME, DEFAULT_POLICY, games_count, seed_number, thread_count

if TYPE_CHECKING:
    from sim.core.contract import Setup
    from sim.core.players import Entry, Player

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
    shared: Annotated[
        bool, Option("--shared", help="In a duel: tune the weights that all factions share.")
    ] = False,
    opponent: options.OpponentFactions = None,
    opponent_deck: options.OpponentDecks = None,
    opponent_policy: options.OpponentPolicies = None,
    settings: options.Settings = None,
    games: Annotated[str, Option(metavar="N", help="The budget for each faction.")] = "1M",
    seed: options.Seed = "0",
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Fit a policy's weights to a faction and rules, and check them on fresh games."""
    from sim.core.files import check_folder
    from sim.studies.lineup import Opponents, line_up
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
        opponents=Opponents(opponent or None, opponent_deck or None, opponent_policy or None),
    )
    fields = _fields(lineup, shared)
    is_file = out.suffix.lower() == ".json"
    if is_file and len(fields) > 1:
        raise InputError(
            f"{out}: a file holds one faction or deck. Give one, or a folder as --out."
        )
    check_folder(out.parent if is_file else out)
    names = ["shared.json"] if shared else _file_names([field[0].setup for field in fields])
    checked = []
    for field, name in zip(fields, names, strict=True):
        start = _start(field[0].player, untuned, shared)
        path = out if is_file else out / name
        tuned = _tune_one(field, start, shared, budget, seed_value, workers, path)
        for player in (start, replace(tuned, name="after")):
            checked += [entry._replace(player=player) for entry in field]
    fresh = max(min(budget // 10, _MOST_CHECK_GAMES) // len(fields[0]), 1)
    with progress_bar("Checking") as on_progress:
        rows, _, _, is_whole = measure(checked, fresh, seed_value, workers, False, on_progress)
    if not is_whole:
        raise KeyboardInterrupt
    if as_json:
        print_json(rows)
        return
    print_lines([describe_run(rows), "Tuning saw none of these games.", ""])
    rows.sort(key=lambda row: (row["faction"], row["deck"]))
    print_table(win_rate_table(rows) if len(fields[0]) == 1 else pooled_table(rows, not shared))


def _fields(lineup: list["Entry"], shared: bool) -> list[list["Entry"]]:
    """The entries that each set of weights is fitted to."""
    fields: dict[object, list[Entry]] = {}
    for entry in lineup:
        fields.setdefault(shared or (entry.setup.faction, entry.setup.deck.name), []).append(entry)
    return list(fields.values())


def _start(player: "Player", untuned: bool, shared: bool) -> "Player":
    kept = () if untuned else player.policy.shared_parameters() if shared else player.weights
    weights = {name: value for name, value in player.weights.items() if name in kept}
    return replace(player, name="before", weights=weights)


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
    field: list["Entry"],
    start: "Player",
    shared: bool,
    budget: int,
    seed: int,
    threads: int,
    path: Path,
) -> "Player":
    """Saves the weights reached so far on Ctrl-C too."""
    from sim.core.players import save_weights
    from sim.studies.tuning import evolve

    setup = field[0].setup
    whose = "shared weights" if shared else setup.faction
    player, played = start, 0
    try:
        with progress_bar(f"Tuning the {whose}") as on_progress:
            for generation in evolve(field, start, budget, seed, threads, shared):
                player, played = generation.player, generation.games
                on_progress(played, budget)
    finally:
        if played:
            tuned_for = {
                **({} if shared else {"faction": setup.faction, "deck": setup.deck.name}),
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
