"""Tables for the terminal."""

from collections.abc import Collection, Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from sim.core.contract import RETAIL, Row
from sim.report.text import deck_label, interval, percent, printable


def plain_table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], words: Collection[str]
) -> Table:
    """Columns not named in `words` hold numbers. No cell is read as markup or cut short."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False)
    for header in headers:
        table.add_column(
            header,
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
    counts = ["games"] if len({row["games"] for row in rows}) > 1 else []
    headers = [*labels, *counts, "win rate", "95% interval", "mean\nturns"]
    headers += ["\n".join(name.rsplit("_", 1)).replace("_", " ") for name in losses]
    cells = (
        [
            *(row[label] for label in labels),
            *(f"{row[count]:,}" for count in counts),
            percent(row["win_rate"]),
            interval(row),
            f"{row['mean_turns']:.1f}",
            *(percent(row["outcomes"][name] / row["games"]) for name in losses),
        ]
        for row in rows
    )
    return plain_table(headers, cells, labels)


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


def speed_table(rows: Sequence[Row]) -> Table:
    def times(ratio: float | None, decimals: int) -> str:
        return "" if ratio is None else f"{ratio:.{decimals}f}x"

    headers = ["policy", "faction", "threads", "games/s", "decisions/s", "vs one\nthread"]
    headers += ["games\nvs peer", "decisions\nvs peer"]
    cells = (
        [
            row["policy"],
            deck_label(row),
            row["threads"],
            f"{row['games_per_second']:,.0f}",
            f"{row['decisions_per_second']:,.0f}",
            times(row["speedup"] if row["threads"] > 1 else None, 2),
            times(row["games_vs_peer"], 3),
            times(row["decisions_vs_peer"], 2),
        ]
        for row in rows
    )
    return plain_table(headers, cells, ["policy", "faction"])
