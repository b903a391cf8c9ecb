"""`talus tune`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim.base import interrupts
from sim.batch.defaults import (
    DEFAULT_GAME,
    DEFAULT_POLICY,
    DEFAULT_TUNING_GAMES,
    games_count,
    seed_number,
)
from sim.cli import options
from sim.cli.output import print_json, print_lines, print_table, progress_by_label
from sim.findings.words import describe_run
from sim.report.tables import pooled_table, win_rate_table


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
    games: Annotated[
        str, Option(metavar="N", help="The budget for each faction.")
    ] = DEFAULT_TUNING_GAMES,
    seed: options.Seed = "0",
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Fit a policy's weights to a faction and rules, and check them on fresh games.

    If it is stopped, the same command goes on from there.
    """
    from sim.batch.backends import backend_for
    from sim.lab.lineup import Opponents, line_up
    from sim.tools import tune

    numbers = games_count(games), seed_number(seed)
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
    how = {"untuned": untuned, "shared": shared, "force": force}
    with (
        backend_for(threads, scheduler) as backend,
        interrupts.held(),
        progress_by_label() as on_progress,
    ):
        result = tune.tune(lineup, out, *numbers, backend, **how, on_progress=on_progress)
    rows, standings = result.rows, result.attrs["standings"]
    if as_json:
        print_json(rows)
        return
    print_lines([describe_run(rows), "Tuning saw none of these games.", ""])
    rows.sort(key=lambda row: (row["faction"], row["deck"]))
    print_table(pooled_table(standings) if len(standings) < len(rows) else win_rate_table(rows))
