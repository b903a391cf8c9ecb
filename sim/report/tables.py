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
