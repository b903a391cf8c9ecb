"""Tables for the terminal."""

import math
from collections.abc import Collection, Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from sim.contract.game import RETAIL, Row
from sim.findings.matchups import Matrix
from sim.findings.words import (
    TOO_FEW,
    deck_label,
    interval,
    interval_of_mean,
    percent,
    printable,
    whole_points,
)


def plain_table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], words: Collection[str]
) -> Table:
    """Columns not named in `words` hold numbers. No cell is read as markup or cut short."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False)
    for header in headers:
        table.add_column(
            Text(printable(header)),
            justify="left" if header in words else "right",
            overflow="fold",
            no_wrap=header == "name",
        )
    for row in rows:
        table.add_row(*(Text(printable("" if cell is None else cell)) for cell in row))
    return table


def win_rate_table(rows: Sequence[Row]) -> Table:
    """Ways to lose that no game took are left out."""
    losses = [
        name for name in list(rows[0]["outcomes"])[1:] if any(row["outcomes"][name] for row in rows)
    ]
    labels = ["faction", "deck"] if any(row["deck"] != RETAIL for row in rows) else ["faction"]
    labels += ["policy"] if len({row["policy"] for row in rows}) > 1 else []
    has_seats = "opponent" in rows[0]
    if has_seats:
        losses = list(rows[0]["outcomes"])[2:]
        labels += ["opponent"]
        labels += ["opponent_deck"] if any(row["opponent_deck"] != RETAIL for row in rows) else []
        has_two = len({(row["policy"], row["opponent_policy"]) for row in rows}) > 1
        labels += ["opponent_policy"] if has_two else []
    counts = ["games"] if len({row["games"] for row in rows}) > 1 else []
    words = [label.replace("_", "\n") for label in labels]
    headers = [*words, *counts, "win rate", "95% interval", "mean\nturns"]
    has_metric = "metric" in rows[0]
    if has_metric:
        headers += [rows[0]["metric"].replace("_", "\n"), "95% interval"]
        losses, has_seats = [], False
    headers += ["\n".join(name.rsplit("_", 1)).replace("_", " ") for name in losses]
    headers += ["first\nplayer\nwins", "95% interval"] if has_seats else []
    cells = (
        [
            *(row[label] for label in labels),
            *(f"{row[count]:,}" for count in counts),
            percent(row["win_rate"]),
            interval(row),
            f"{row['mean_turns']:.1f}",
            *((f"{row['mean']:.2f}", interval_of_mean(row)) if has_metric else ()),
            *(percent(row["outcomes"][name] / row["games"]) for name in losses),
            *(_first_player(row) if has_seats else ()),
        ]
        for row in rows
    )
    return plain_table(headers, cells, words)


def _first_player(row: Row) -> tuple[str, str]:
    rate = row["first_player_rate"]
    return ("", "") if rate is None else (percent(rate), interval(row, "first_player"))


def matrix_table(matrix: Matrix) -> Table:
    """Columns go by number, to fit 80 characters; a deck that is no row is named below."""
    listed = list(dict.fromkeys(matrix.decks + matrix.opponents))
    numbers = {label: str(number) for number, label in enumerate(listed, start=1)}

    def cell(deck: str, opponent: str) -> str:
        row = matrix.cells.get((deck, opponent))
        return whole_points(row["win_rate"]) if row else ""

    cells = ([numbers[d], d, *(cell(d, other) for other in matrix.opponents)] for d in listed)
    table = plain_table(["", "name", *map(numbers.__getitem__, matrix.opponents)], cells, ["name"])
    table.padding = 0
    return table


def rating_table(ratings: Sequence[Row]) -> Table:
    def span(row: Row) -> str:
        low, high = row["rating_low"], row["rating_high"]
        return TOO_FEW if low is None else f"{round(low):+} to {round(high):+}"

    headers = ["faction", "rating", "95% interval", "win rate against\nthe others", "95% interval"]
    cells = (
        [deck_label(r), f"{round(r['rating']):+}", span(r), percent(r["win_rate"]), interval(r)]
        for r in ratings
    )
    return plain_table(headers, cells, ["faction"])


def pooled_table(standings: Sequence[Row]) -> Table:
    cells = (
        [deck_label(r), r["policy"], f"{r['games']:,}", percent(r["win_rate"]), interval(r)]
        for r in standings
    )
    headers = ["faction", "policy", "games", "win rate against\nthe field", "95% interval"]
    return plain_table(headers, cells, headers[:2])


def card_table(row: Row) -> Table:
    def in_100_games(total: int) -> str:
        rate = 100 * total / row["games"]
        return "<0.1" if 0 < rate < 0.05 else f"{rate:.1f}" if total else "0"

    first = row["cards"][0]
    words = [key for key, value in first.items() if isinstance(value, str)]
    counts = [key for key in first if key not in (*words, "copies")]
    cells = (
        [*(card[key] for key in (*words, "copies")), *(in_100_games(card[key]) for key in counts)]
        for card in row["cards"]
    )
    return plain_table([*words, "copies", *counts], cells, words)


def _two_digits_or_more(figure: float, decimals: int) -> str:
    needed = 1 - math.floor(math.log10(figure)) if figure else 0
    return f"{figure:,.{max(decimals, needed)}f}"


def speed_table(rows: Sequence[Row]) -> Table:
    def times(ratio: float | None, decimals: int) -> str:
        return "" if ratio is None else f"{_two_digits_or_more(ratio, decimals)}x"

    headers = ["policy", "faction", "threads", "games/s", "decisions/s", "vs one\nthread"]
    headers += ["games\nvs peer", "decisions\nvs peer"]
    cells = (
        [
            row["policy"],
            deck_label(row) + (f" against {row['opponent']}" if "opponent" in row else ""),
            row["threads"],
            _two_digits_or_more(row["games_per_second"], 0),
            _two_digits_or_more(row["decisions_per_second"], 0),
            times(row["speedup"] if row["threads"] > 1 else None, 2),
            times(row["games_vs_peer"], 3),
            times(row["decisions_vs_peer"], 2),
        ]
        for row in rows
    )
    return plain_table(headers, cells, ["policy", "faction"])
