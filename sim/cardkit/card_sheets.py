"""Cards as the rows of a sheet, each laid over the known card that it names."""

import re
from collections.abc import Collection, Container, Mapping
from typing import NamedTuple, TypeVar

from sim.base.errors import InputError
from sim.base.names import Names, fold, shorten
from sim.formats.cells import TOTAL, listed
from sim.formats.files import check_card_count
from sim.formats.grids import Sheet, plain_number
from sim.formats.headings import Headings
from sim.formats.tables import Entry, Layout

_NAMES = ("name", "card name", "cardname", "card", "card title")
_NOTHING = re.compile(r"none|n/a|-")  # folded, so any dash
Card = TypeVar("Card")


class Columns(NamedTuple):
    """What a game's sheet may hold besides the name."""

    headings: Headings
    kind: str  # the column of a card's class or type
    numbers: Collection[str]  # those printed on a card
    counts: Collection[str]  # of its copies
    optional: Mapping[str, str]  # what a card may lack, each with its cell on such a card
    prose: Collection[str]  # text for people
    source: Collection[str]  # where a card's values come from
    export: str  # the command that writes such a sheet


def says_none(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(fold(cell)))


def find_or_ask(name: str, cards: Mapping[str, Card], needs: str) -> Card:
    """For a row that lacks what a new card `needs`."""
    try:
        return Names("card", cards, "Check the name.").find(name)
    except InputError as error:
        raise InputError(f"{error} A new card needs {needs}.") from None


def _label(row: Entry) -> str:
    return f"{row.place} ({shorten(row.cells.get('name') or ' '.join(row.cells.values()))!r})"


class CardSheet:
    """A row that gives its card's kind shows the card as it is, so an empty cell there means that
    the card has none. A row without it lists changes, and an empty cell is no change."""

    def __init__(self, sheet: Sheet, columns: Columns, known: Container[str]) -> None:
        """`known` holds the names of the cards so far."""
        self._sheet, self._columns = sheet, columns
        self._kept: list[str] = []
        self._emptied: list[str] = []
        layout = Layout({"name": _NAMES, **columns.headings}, ("name",), columns.prose)
        entries = sheet.joined_tables(layout, telling=(columns.kind,))
        if entries is None:
            raise InputError(
                f"{sheet.path}: no row names the columns: name, and at least one more, such as "
                f"{columns.kind} or {next(iter(columns.numbers))}. "
                f"Start from `{columns.export}`, or write a .toml file."
            )
        self.rows = [self._tidied(entry) for entry in entries if self._is_a_card(entry, known)]
        check_card_count(sheet.path, len(self.rows))
        skipped = [_label(entry) for entry in entries if not self._is_a_card(entry, known)]
        if skipped:
            sheet.warn(f"rows that give no card, and are not read: {listed(skipped)}.")

    def _is_a_card(self, entry: Entry, known: Container[str]) -> bool:
        """And not a label, a note or a total."""
        name = entry.cells.get("name")
        if name is None:  # a kind alone is the label of the rows below it
            return self._columns.kind in entry.cells and len(entry.cells) > 1
        if name.startswith("~~"):  # struck out, as plain text marks it
            return False
        if self._columns.kind in entry.cells:
            return True
        return len(entry.cells) > 1 and (name in known or not TOTAL.fullmatch(name))

    def _tidied(self, entry: Entry) -> Entry:
        columns = self._columns
        numbers = {*columns.numbers, *columns.counts}
        dashes = {
            key
            for key, cell in entry.cells.items()
            if key not in ("name", *columns.optional, *columns.prose) and says_none(cell)
        }
        cells = {
            key: plain_number(cell) if key in numbers else cell
            for key, cell in entry.cells.items()
            if key not in dashes
        }
        return Entry(entry.place, cells, entry.blanks | dashes)

    def laid_over(self, row: Entry, card: Mapping[str, object]) -> dict[str, str]:
        """The filled cells of the resulting card. `card` is the known one's row of an export."""
        columns = self._columns
        is_whole = columns.kind in row.cells
        had = {key: str(cell) for key, cell in card.items() if key not in row.cells and cell != ""}
        may_be_empty = {*columns.optional, *columns.prose, *columns.source}
        emptied = row.blanks & may_be_empty if is_whole else frozenset()
        kept = {key: cell for key, cell in had.items() if key not in emptied}
        values = {
            key: cell
            for key, cell in had.items()
            if key in (*columns.numbers, *columns.optional)
            and cell != columns.optional.get(key, "0")
        }
        if is_whole and kept.keys().isdisjoint(values):  # nothing is left of that source
            kept = {key: cell for key, cell in kept.items() if key not in columns.source}
        for key in (key for key in values if key in row.blanks):
            # Where the empty cell could as well be meant the other way.
            if (key in columns.numbers) == is_whole:
                which = self._emptied if key in emptied else self._kept
                which.append(f"{key} in {_label(row)}")
        given = {
            key: cell
            for key, cell in row.cells.items()
            if key not in columns.optional or not says_none(cell)
        }
        return kept | given

    def warn_of_empty_cells(self) -> None:
        if self._kept:
            self._sheet.warn(
                f"an empty cell leaves the card's value as it was: {listed(self._kept)}. "
                "To take it away, write 0 or none."
            )
        if self._emptied:
            self._sheet.warn(
                f"an empty cell takes the card's number away: {listed(self._emptied)}. "
                "To keep it, write it."
            )
