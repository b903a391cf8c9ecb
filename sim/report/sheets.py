"""Results as CSV that a spreadsheet opens safely."""

import io
from collections.abc import Sequence

from sim.contract.game import OWN_NAMES, RIVAL_NAMES, Row
from sim.findings.matchups import Matrix
from sim.findings.words import printable
from sim.formats.grids import csv_bytes

_NESTED = ("outcomes", "cards", "deck_text")


def _cell(value: object) -> object:
    return printable(value) if isinstance(value, str) else value


def summary_csv(rows: Sequence[Row]) -> bytes:
    return rows_csv(_flat(rows))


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


def matrix_csv(matrix: Matrix) -> bytes:
    """The win rate of each line's deck against each column's."""
    rates = {pairing: row["win_rate"] for pairing, row in matrix.cells.items()}
    lines = [[d, *(rates.get((d, other), "") for other in matrix.opponents)] for d in matrix.decks]
    return csv_bytes([list(map(_cell, line)) for line in [["faction", *matrix.opponents], *lines]])


def card_csv(rows: Sequence[Row]) -> bytes:
    """A line for each card of each row, with totals over that row's games."""
    keys = (*OWN_NAMES, *RIVAL_NAMES, "games")
    played = [key for key in (*keys, "preset", "weights") if key in rows[0]]
    return rows_csv(
        [{key: row[key] for key in played} | card for row in rows for card in row["cards"]]
    )


def rows_csv(rows: Sequence[Row]) -> bytes:
    return csv_bytes([list(rows[0]), *([_cell(value) for value in row.values()] for row in rows)])
