"""Cards as the rows of a sheet, each laid over the known card that it names."""

import re
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from typing import Any, NamedTuple

from sim.base.errors import InputError
from sim.base.names import fold, shorten
from sim.formats.cells import TOTAL, listed
from sim.formats.grids import Sheet, plain_number
from sim.formats.headings import Headings
from sim.formats.tables import Entry, Layout

_NAMES = ("name", "card name", "cardname", "card", "card title")
_NOTHING = re.compile(r"none|n/a|-")  # folded, so any dash
_KEPT = "an empty cell leaves the card's value as it was: {}. To take it away, write 0 or none."
_EMPTIED = "an empty cell takes the card's number away: {}. To keep it, write it."


class Columns(NamedTuple):
    """What a game's sheet may hold."""

    exported: Sequence[str]
    other_headings: Headings  # what else a column may be called
    kind: str  # the column of a card's class or type
    numbers: Sequence[str]  # those printed on a card
    counts: Collection[str]  # of its copies
    optional: Mapping[str, str]  # what a card may lack, each with its cell on such a card
    prose: Collection[str]  # text for people
    source: Collection[str]  # where a card's values come from
    export: str  # the command that writes such a sheet


def says_none(cell: object) -> bool:
    return bool(_NOTHING.fullmatch(fold(str(cell))))


def label_of(row: Entry) -> str:
    return f"{row.place} ({shorten(row.cells.get('name') or ' '.join(row.cells.values()))!r})"


def card_rows(sheet: Sheet, columns: Columns, known: Container[str]) -> list[Entry]:
    """`known` holds the names of the cards so far."""
    keys = (key for key in (*columns.exported, *columns.other_headings) if key != "name")
    headings = {key: (key, *columns.other_headings.get(key, ())) for key in keys}
    layout = Layout({"name": _NAMES, **headings}, ("name",), columns.prose)
    rows = sheet.joined_tables(layout, telling=(columns.kind,))
    if rows is None:
        raise InputError(
            f"{sheet.path}: no row names the columns: name, and at least one more, such as "
            f"{columns.kind} or {columns.numbers[0]}. "
            f"Start from `{columns.export}`, or write a .toml file."
        )
    if skipped := [label_of(row) for row in rows if not _is_a_card(row, columns.kind, known)]:
        sheet.warn(f"rows that give no card, and are not read: {listed(skipped)}.")
    return [_tidied(row, columns) for row in rows if _is_a_card(row, columns.kind, known)]


def _is_a_card(row: Entry, kind: str, known: Container[str]) -> bool:
    """And not a label, a note or a total."""
    name = row.cells.get("name")
    if name is None:  # a kind alone is the label of the rows below it
        return kind in row.cells and len(row.cells) > 1
    if name.startswith("~~"):  # struck out, as plain text marks it
        return False
    if kind in row.cells:
        return True
    return len(row.cells) > 1 and (name in known or not TOTAL.fullmatch(name))


def _tidied(row: Entry, columns: Columns) -> Entry:
    dashes = {
        key
        for key, cell in row.cells.items()
        if key not in ("name", *columns.optional, *columns.prose) and says_none(cell)
    }
    cells = {
        key: plain_number(cell) if key in (*columns.numbers, *columns.counts) else cell
        for key, cell in row.cells.items()
        if key not in dashes
    }
    return Entry(row.place, cells, row.blanks | dashes)


def laid_over(
    row: Entry, card: Mapping[str, object], columns: Columns, note: Callable[[str, str], None]
) -> dict[str, Any]:
    """The filled cells of the resulting card. `card` is the known one's row of an export.

    A row that gives its card's kind shows the card as it is, so an empty cell there means that
    the card has none. A row without it lists changes, and an empty cell is no change.
    """
    is_whole = columns.kind in row.cells
    had = {key: str(cell) for key, cell in card.items() if key not in row.cells and cell != ""}
    may_be_empty = {*columns.optional, *columns.prose, *columns.source}
    emptied = row.blanks & may_be_empty if is_whole else frozenset()
    kept = {key: cell for key, cell in had.items() if key not in emptied}
    values = [
        key
        for key, cell in had.items()
        if key in (*columns.numbers, *columns.optional) and cell != columns.optional.get(key, "0")
    ]
    if is_whole and kept.keys().isdisjoint(values):  # nothing is left of that source
        kept = {key: cell for key, cell in kept.items() if key not in columns.source}
    for key in values:
        # Where the empty cell could as well be meant the other way.
        if key in row.blanks and (key in columns.numbers) == is_whole:
            note(_EMPTIED if key in emptied else _KEPT, f"{key} in {label_of(row)}")
    given = {
        key: cell
        for key, cell in row.cells.items()
        if key not in columns.optional or not says_none(cell)
    }
    return kept | given
