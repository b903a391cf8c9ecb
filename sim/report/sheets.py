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
        {key: value for key, value in row.items() if key != "outcomes"}
        | {"knobs": knob_list(row), "card_files": "; ".join(row["card_files"])}
        | {"unsourced": " ".join(f"{part}={basis}" for part, basis in row["unsourced"].items())}
        | {f"outcome_{name}": count for name, count in row["outcomes"].items()}
        for row in rows
    ]
    return csv_bytes([list(flat[0]), *([_cell(value) for value in row.values()] for row in flat)])
