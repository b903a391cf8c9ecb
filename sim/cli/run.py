"""`talus run`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim.cli import options
from sim.cli.output import print_json, print_lines, print_table, progress_bar, warn
from sim.core.contract import Row
from sim.report.matchups import (
    RATINGS,
    describe_field,
    describe_margin,
    describe_matrix,
    matrix_of,
    rows_of,
)
from sim.report.side_by_side import describe_agreement, describe_standings, standings_table
from sim.report.tables import card_table, matrix_table, rating_table, win_rate_table
from sim.report.text import caveats, describe_cards, describe_run, players_of
from sim.studies.agreement import agreement, standings
from sim.studies.limits import (
    DEFAULT_GAME,
    DEFAULT_GAMES,
    DEFAULT_POLICY,
    games_count,
    seed_number,
    thread_count,
)

_MOST_LISTED = 40  # rows of a two-player run; more are shown as a matrix


def run(
    game: options.Game = DEFAULT_GAME,
    rules: options.Rules = None,
    faction: options.Factions = None,
    deck: options.Decks = None,
    allow_illegal: options.AllowIllegal = False,
    card_files: options.CardFiles = None,
    policy: options.Policies = None,
    opponent: options.OpponentFactions = None,
    opponent_deck: options.OpponentDecks = None,
    opponent_policy: options.OpponentPolicies = None,
    settings: options.Settings = None,
    games: Annotated[
        str | None,
        Option(
            metavar="N",
            help=f"Games for each row, e.g. 5000, 250k or 1M. Default: {DEFAULT_GAMES}, "
            "or fewer for a slow policy and where a duel has many pairings.",
        ),
    ] = None,
    seed: options.Seed = "0",
    threads: options.Threads = None,
    cards: Annotated[
        bool, Option("--cards", help="Also count what each card and each ability did.")
    ] = False,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Also write tables and charts here.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Measure win rates by faction or deck."""
    from sim.core.files import check_folder
    from sim.studies.lineup import Opponents, line_up
    from sim.studies.win_rates import measure

    if out:
        check_folder(out)
    numbers = (
        None if games is None else games_count(games),
        seed_number(seed),
        thread_count(threads),
    )
    lineup = line_up(
        game,
        rules,
        options.knobs_from(settings),
        faction or None,
        policy or DEFAULT_POLICY,
        deck=deck or None,
        card_files=card_files,
        allow_illegal=allow_illegal,
        opponents=Opponents(opponent or None, opponent_deck or None, opponent_policy or None),
    )
    with progress_bar("Games") as on_progress:
        rows, summary, played, is_whole = measure(lineup, *numbers, cards, on_progress)
    if not is_whole:
        warn(f"Interrupted after {played:,} games.")
    try:
        if as_json:
            print_json(rows)
        elif rows:
            _print(rows, summary)
    finally:  # a closed pipe must not cost the files
        if out and rows:
            _write(rows, summary, out)
    if not is_whole:
        raise KeyboardInterrupt


def _print(rows: list[Row], summary: list[Row]) -> None:
    print_lines([describe_run(rows), ""])
    standing = standings(rows)
    # One row for each policy is side by side already.
    is_side_by_side = bool(standing) and len(rows) > len(set(map(players_of, rows)))
    if len(rows) <= _MOST_LISTED if summary else not is_side_by_side:
        print_table(win_rate_table(rows))
    for field in summary:
        own = rows_of(field, rows)
        if len(rows) > _MOST_LISTED:
            print_lines([describe_matrix(field), ""])
            print_table(matrix_table(matrix_of(field, own)))
            print_lines(["", describe_margin(own)])
        if field["ratings"]:
            print_lines(["", RATINGS, ""])
            print_table(rating_table(field["ratings"]))
        if len(own) > 1:
            print_lines(["", *describe_field(field)])
    if is_side_by_side:
        print_lines([*[""] * bool(summary), describe_standings(standing), ""])
        print_table(standings_table(standing))
    if verdicts := describe_agreement(agreement(standing)):
        print_lines(["", *verdicts])
    print_lines(["", *caveats(rows)])
    for row in (row for row in rows if "cards" in row):
        print_lines(["", describe_cards(row), ""])
        print_table(card_table(row))


def _write(rows: list[Row], summary: list[Row], out: Path) -> None:
    from sim.core.files import write_bytes
    from sim.report.folders import run_files

    standing = standings(rows)
    files = run_files(rows, summary, standing, agreement(standing))
    for name, data in files.items():
        write_bytes(out / name, data)
    warn(f"Wrote {', '.join(files)} in {out}")
