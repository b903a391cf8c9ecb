"""Results as CSV that a spreadsheet opens safely."""

from collections.abc import Sequence

from sim.core.contract import Row
from sim.core.grids import csv_bytes
from sim.report.text import knob_list, printable


def _cell(value: object) -> object:
    return printable(value) if isinstance(value, str) else value


def win_rate_csv(rows: Sequence[Row]) -> bytes:
    """One column for each outcome."""
    flat = [
        {key: value for key, value in row.items() if key not in ("outcomes", "cards")}
        | {"knobs": knob_list(row), "card_files": "; ".join(row["card_files"])}
        | {"unsourced": " ".join(f"{part}={basis}" for part, basis in row["unsourced"].items())}
        | {f"outcome_{name}": count for name, count in row["outcomes"].items()}
        for row in rows
    ]
    return _csv(flat)


def card_csv(rows: Sequence[Row]) -> bytes:
    """A line for each card of each row, with totals over that row's games."""
    played = ("faction", "deck", "policy", "games")
    return _csv([{key: row[key] for key in played} | card for row in rows for card in row["cards"]])


def _csv(rows: Sequence[Row]) -> bytes:
    return csv_bytes([list(rows[0]), *([_cell(value) for value in row.values()] for row in rows)])
