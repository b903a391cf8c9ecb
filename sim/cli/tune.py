"""`talus tune`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from sim.base import interrupts
from sim.batch.backends import backend_for
from sim.batch.defaults import (
    DEFAULT_TUNING_GAMES,
    games_count,
    seed_number,
)
from sim.cli.options import Force, Json, with_options
from sim.cli.output import print_json, print_lines, print_table, progress_by_label
from sim.contract.game import Row
from sim.findings.blocks import Table
from sim.findings.words import deck_label, describe_run, interval, percent
from sim.lab.options import Machines
from sim.studies.run.tables import win_rate_table
from sim.tools.tune import TuneOptions
from sim.tools.tune import tune as tune_weights


@with_options
def tune(
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE.json|DIR", help="A file for one faction, or a folder for several."
        ),
    ],
    tuned: TuneOptions,
    machines: Machines,
    untuned: Annotated[
        bool, typer.Option("--untuned", help="Start `heuristic` from no tuning at all.")
    ] = False,
    shared: Annotated[
        bool, typer.Option("--shared", help="In a duel: tune the heuristic's shared weights.")
    ] = False,
    games: Annotated[
        str, typer.Option(metavar="N", help="The budget for each faction.")
    ] = DEFAULT_TUNING_GAMES,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Fit a policy's weights to a faction and rules, and check them on fresh games.

    If it is stopped, the same command goes on from there.
    """

    tuned = tuned.starting(shared or untuned)
    numbers, lineup = (games_count(games), seed_number(tuned.seed)), tuned.line_up()
    how = {"untuned": untuned, "shared": shared, "force": force}
    with (
        backend_for(machines.threads, machines.scheduler) as backend,
        interrupts.held(),
        progress_by_label() as on_progress,
    ):
        result = tune_weights(lineup, out, *numbers, backend, **how, on_progress=on_progress)
    rows, standings = result.rows, result.attrs["standings"]
    if as_json:
        print_json(rows)
        return
    print_lines([describe_run(rows), "Tuning saw none of these games.", ""])
    rows.sort(key=lambda row: (row["faction"], row["deck"]))
    print_table(_pooled_table(standings) if len(standings) < len(rows) else win_rate_table(rows))


def _pooled_table(standings: Sequence[Row]) -> Table:
    cells = (
        [deck_label(r), r["policy"], f"{r['games']:,}", percent(r["win_rate"]), interval(r)]
        for r in standings
    )
    headers = ["faction", "policy", "games", "win rate against\nthe field", "95% interval"]
    return Table(headers, list(cells), headers[:2])
