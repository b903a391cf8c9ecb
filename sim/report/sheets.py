"""Results as CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Sequence

from sim.core.contract import Row
from sim.report.text import knob_list, printable

_FORMULA_STARTS = ("=", "+", "-", "@")


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def win_rate_csv(rows: Sequence[Row]) -> bytes:
    """One column for each outcome."""
    flat = [
        {key: value for key, value in row.items() if key != "outcomes"}
        | {"knobs": knob_list(row)}
        | {f"outcome_{name}": count for name, count in row["outcomes"].items()}
        for row in rows
    ]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(flat[0]))
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in flat)
    # Excel needs the byte-order mark to read anything beyond ASCII.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")
