"""Results as CSV that a spreadsheet opens safely."""

from collections.abc import Sequence

from sim.core.contract import Row
from sim.core.grids import csv_bytes
from sim.report.matchups import Matrix
from sim.report.text import knob_list, printable


def _cell(value: object) -> object:
    return printable(value) if isinstance(value, str) else value


def win_rate_csv(rows: Sequence[Row]) -> bytes:
    """One column for each outcome."""
    flat = [
        {key: value for key, value in row.items() if key not in ("outcomes", "cards")}
        | {"knobs": knob_list(row), "card_files": "; ".join(row["card_files"])}
        | {key: _doubts(row[key]) for key in ("unsourced", "opponent_unsourced") if key in row}
        | {f"outcome_{name}": count for name, count in row["outcomes"].items()}
        for row in rows
    ]
    return rows_csv(flat)


def _doubts(bases: dict[str, str]) -> str:
    return " ".join(f"{part}={basis}" for part, basis in bases.items())


def matrix_csv(matrix: Matrix) -> bytes:
    """The win rate of each line's deck against each column's."""
    rates = {pairing: row["win_rate"] for pairing, row in matrix.cells.items()}
    lines = [[d, *(rates.get((d, other), "") for other in matrix.opponents)] for d in matrix.decks]
    return csv_bytes([list(map(_cell, line)) for line in [["faction", *matrix.opponents], *lines]])


def card_csv(rows: Sequence[Row]) -> bytes:
    """A line for each card of each row, with totals over that row's games."""
    keys = ("faction", "deck", "policy", "opponent", "opponent_deck", "opponent_policy", "games")
    played = [key for key in (*keys, "preset", "weights") if key in rows[0]]
    return rows_csv(
        [{key: row[key] for key in played} | card for row in rows for card in row["cards"]]
    )


def rows_csv(rows: Sequence[Row]) -> bytes:
    return csv_bytes([list(rows[0]), *([_cell(value) for value in row.values()] for row in rows)])
