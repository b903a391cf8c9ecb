"""The table of what the cards did."""

from sim.contract.game import Row
from sim.findings.blocks import Table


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
    return Table([*words, "copies", *counts], list(cells), words, last_name="card")
