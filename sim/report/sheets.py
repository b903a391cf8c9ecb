"""Results as CSV that a spreadsheet opens safely."""

import io
from collections.abc import Sequence

from sim.contract.game import Row
from sim.findings.findings import Findings
from sim.findings.words import printable
from sim.formats.grids import Grid, csv_bytes, grid_of

SUMMARIES = ["summary.csv", "summary.parquet"]
_NESTED = ("outcomes", "cards", "deck_text", "actions", "opponents")


def summary_files(rows: Sequence[Row]) -> dict[str, bytes]:
    return dict(zip(SUMMARIES, (summary_csv(rows), summary_parquet(rows)), strict=True))


def table_files(findings: Findings) -> dict[str, bytes]:
    return summary_files(findings.rows) | {name: _csv(grid) for name, grid in findings.sheets()}


def _csv(grid: Grid) -> bytes:
    return csv_bytes([list(map(_cell, line)) for line in grid])


def _cell(value: object) -> object:
    return printable(value) if isinstance(value, str) else value


def summary_csv(rows: Sequence[Row]) -> bytes:
    return _csv(grid_of(_flat(rows)))


def summary_parquet(rows: Sequence[Row]) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    flat = _flat(rows)
    columns = {printable(key): [_cell(row[key]) for row in flat] for key in flat[0]}
    for key, values in columns.items():
        if any(isinstance(value, str) for value in values):  # a knob may be a number or a word
            columns[key] = [value if value is None else str(value) for value in values]
    data = io.BytesIO()
    pq.write_table(pa.table(columns), data)
    return data.getvalue()


def _flat(rows: Sequence[Row]) -> list[Row]:
    """Every row with the same columns, and one for each outcome."""
    flat = [
        {key: _text(value) for key, value in row.items() if key not in _NESTED}
        | {f"outcome_{name}": count for name, count in row.get("outcomes", {}).items()}
        for row in rows
    ]
    blank = dict.fromkeys(key for row in flat for key in row)
    return [blank | row for row in flat]


def _text(value: object) -> object:
    if isinstance(value, dict):
        return " ".join(f"{key}={item}" for key, item in value.items())
    return "; ".join(value) if isinstance(value, list) else value
