"""`talus run`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from sim.cli import options
from sim.cli.output import print_json, print_lines, print_table, progress_bar, warn
from sim.report.tables import card_table, win_rate_table
from sim.report.text import caveats, describe_cards, describe_run
from sim.studies.limits import (
    DEFAULT_GAME,
    DEFAULT_GAMES,
    DEFAULT_POLICY,
    games_count,
    seed_number,
    thread_count,
)


def run(
    game: options.Game = DEFAULT_GAME,
    rules: options.Rules = None,
    faction: options.Factions = None,
    deck: options.Decks = None,
    allow_illegal: options.AllowIllegal = False,
    card_files: options.CardFiles = None,
    policy: options.Policies = None,
    settings: options.Settings = None,
    games: Annotated[
        str, Option(metavar="N", help="Games for each row, e.g. 5000, 250k or 1M.")
    ] = str(DEFAULT_GAMES),
    seed: options.Seed = "0",
    threads: options.Threads = None,
    cards: Annotated[
        bool, Option("--cards", help="Also count what each card and each ability did.")
    ] = False,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Also write summary.csv and win_rates.png here.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Measure win rates by faction or deck."""
    from sim.core.files import check_folder
    from sim.studies.lineup import line_up
    from sim.studies.win_rates import measure

    if out:
        check_folder(out)
    numbers = games_count(games), seed_number(seed), thread_count(threads)
    lineup = line_up(
        game,
        rules,
        options.knobs_from(settings),
        faction or None,
        policy or DEFAULT_POLICY,
        deck=deck or None,
        card_files=card_files,
        allow_illegal=allow_illegal,
    )
    with progress_bar("Games") as on_progress:
        rows, is_whole = measure(lineup, *numbers, cards, on_progress)
    if not is_whole:
        warn(f"Interrupted after {sum(row['games'] for row in rows):,} games.")
    _report(rows, as_json, out)
    if not is_whole:
        raise KeyboardInterrupt


def _report(rows: list[Any], as_json: bool, out: Path | None) -> None:
    if as_json:
        print_json(rows)
    elif rows:
        print_lines([describe_run(rows), ""])
        print_table(win_rate_table(rows))
        print_lines(["", *caveats(rows)])
        for row in (row for row in rows if "cards" in row):
            print_lines(["", describe_cards(row), ""])
            print_table(card_table(row))
    if out and rows:
        from sim.core.files import write_bytes
        from sim.report import charts, sheets

        files = {"summary.csv": sheets.win_rate_csv(rows)}
        files |= {"cards.csv": sheets.card_csv(rows)} if "cards" in rows[0] else {}
        files["win_rates.png"] = charts.png(charts.win_rate_chart(rows))
        for name, data in files.items():
            write_bytes(out / name, data)
        warn(f"Wrote {', '.join(files)} in {out}")
