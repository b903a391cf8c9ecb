"""The terminal's tables, as a page shows them."""

from collections.abc import Collection
from itertools import takewhile

from rich.table import Table

from sim.contract.game import Row

_MATRIX = ["", "name"]  # its first headers; the others are the numbers of its rows


def page_table(table: Table, knobs: Collection[str] = (), last_name: str | None = None) -> Row:
    """`names` counts the first columns, which name a row: words, or the values of `knobs`."""
    columns = table.columns
    headers = [" ".join(str(column.header).split()) for column in columns]
    is_number = [column.justify == "right" for column in columns]
    rows = list(zip(*(map(str, column.cells) for column in columns), strict=True))
    names = len(
        list(takewhile(lambda n: not is_number[n] or headers[n] in knobs, range(len(columns))))
    )
    is_matrix = headers[:2] == _MATRIX
    if is_matrix:  # a page has room for the opponents' names
        decks = {number: name for number, name, *_ in rows}
        headers, is_number = ["deck", *(decks[number] for number in headers[2:])], is_number[1:]
        rows, names = [row[1:] for row in rows if any(row[2:])], 1
    return {
        "headers": headers,
        "is_number": is_number,
        "is_matrix": is_matrix,
        "names": headers.index(last_name) + 1 if last_name in headers else names,
        "rows": rows,
        "footers": [str(column.footer) for column in columns] if table.show_footer else [],
    }
