"""Rows and columns, as CSV or as an .xlsx workbook."""

import csv
import io
import itertools
import logging
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sim.base.errors import InputError, located
from sim.base.names import NARROW, fold, shorten
from sim.formats.cells import (
    DATE,
    OPEN_QUOTE,
    TOTAL,
    Page,
    Row,
    csv_cell,
    filled,
    listed,
    text_cell,
)
from sim.formats.files import decode, read_bytes
from sim.formats.tables import (
    DOUBTFUL,
    HIDDEN,
    STRUCK,
    Entry,
    Layout,
    Table,
    guarded,
    unguarded,
    warnings_of,
)

_ZIP_MARK = b"PK\x03\x04"
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_DELIMITERS = ",;\t|"
_DATE_LABEL = re.compile(r"(?:last )?(?:date|updated|created|changed|version)\b", re.IGNORECASE)

log = logging.getLogger(__name__)
Grid = Sequence[Sequence[object]]


class Line(NamedTuple):
    place: str
    cells: list[str]


class Sheet:
    """A file that may hold a table. Its content tells its format, whatever it is called."""

    def __init__(self, path: Path) -> None:
        self.path = path
        data = read_bytes(path)
        if data.startswith(_OLD_OFFICE_MARK):
            raise InputError(f"{path}: an .xls file, or one with a password. Save it as .xlsx.")
        is_workbook = data.startswith(_ZIP_MARK)
        self._pages = _read_workbook(path, data) if is_workbook else []
        self.text = "" if is_workbook else decode(path, data)
        self._said: set[str] = set()
        self._reasons = {page.title: " (hidden)" for page in self._pages if page.is_hidden}

    def is_toml(self, telltale: str) -> bool:
        """By its ending, or by a line that starts with this pattern."""
        has_ending = not self._pages and self.path.suffix.lower() == ".toml"
        return has_ending or bool(re.search(rf"(?im)^[ \t]*(?:{telltale})", self.text))

    def warn(self, message: str) -> None:
        """Once, however often the file is gone through."""
        if message not in self._said:
            self._said.add(message)
            log.warning(f"{self.path}: {message}")

    def lines(self) -> list[Line]:
        """The rows of the first page that has any, or each line of text as one cell."""
        with located(self.path):
            if page := next((page for page in self._pages if page.rows), None):
                return self._lines_of(page)
            numbered = enumerate(map(str.strip, self.text.split("\n")), start=1)
            rows = filled(Row(number, {0: text_cell(text)}) for number, text in numbered if text)
            for row in rows:
                with located(f"line {row.number}"):
                    _check_typed_line(row.first_text())
            return [Line(f"line {row.number}", [row.first_text()]) for row in rows]

    def joined_tables(self, layout: Layout, telling: Collection[str]) -> list[Entry] | None:
        """The rows of every sheet with such a table, if there is one.

        Tables that have the `telling` columns too come before others, such as a deck or a log.
        """
        full = layout._replace(needed=(*layout.needed, *telling))
        found = list(self.tables(layout, full)) or list(self.tables(layout))
        tables: list[Table] = []
        names: set[tuple[str, str]] = set()
        for table in found:
            own = {
                (fold(entry.cells.get("faction", "")), fold(entry.cells[layout.name]))
                for entry in table.add_all().entries
                if table.is_an_item(entry)
            }
            if own.isdisjoint(names):
                tables.append(table)
                names |= own
            else:  # another version of the same cards
                self._reasons[table.page.title] = " (it repeats a card of an earlier sheet)"
        if not tables:
            return None
        self.account_for(tables)
        return [entry for table in tables for entry in table.entries]

    def tables(self, layout: Layout, first: Layout | None = None) -> Iterator[Table]:
        """The delimiter of CSV is the one that splits a row into such a header.

        A sniffer goes by all the lines, and so takes the commas of a post around a short table.
        """
        pages = self._pages or (self._split(mark) for mark in _DELIMITERS if mark in self.text)
        tables = (Table(page, layout, first or layout) for page in pages)
        return itertools.islice((t for t in tables if t.has_header), len(self._pages) or 1)

    def account_for(self, tables: Sequence[Table]) -> None:
        """Refuses their flawed cells, and names all that is not read."""
        for table in tables:
            if table.refusal:
                raise InputError(f"{self.path}: {table.refusal}")
            for message in table.warnings():
                self.warn(message)
        self._name_other_pages([table.page for table in tables])

    def _name_other_pages(self, read: Sequence[Page]) -> None:
        titles = {page.title for page in read}
        others = [
            repr(shorten(page.title)) + self._reasons.get(page.title, "")
            for page in self._pages
            if page.title not in titles
        ]
        if others:
            self.warn(
                f"sheets that are not read: {listed(others)}. "
                "To read one, save it as a file of its own."
            )

    def _lines_of(self, page: Page) -> list[Line]:
        struck = [page.label(row, row.first_text()) for row in page.rows if _is_struck(row)]
        rows = [row for row in page.rows if not _is_struck(row)]
        lines = []
        for row in rows:
            # What a merged title covers is empty.
            cells = {at: cell for at, cell in sorted(row.cells.items()) if cell.text}
            first = row.first_text()
            is_dated = len(cells) == 1 or _DATE_LABEL.match(first)
            for column, cell in cells.items() if not TOTAL.fullmatch(first) else ():
                if cell.flaw and not (cell.flaw == DATE and is_dated):
                    raise page.refusal(row, column)
            lines.append(Line(page.place(row), [cell.text for cell in cells.values()]))
        hidden = [page.label(row, row.first_text()) for row in rows if row.is_hidden]
        zeros = [page.cell(r, at) for r in rows for at, cell in r.cells.items() if cell.is_doubtful]
        for message in warnings_of({STRUCK: struck, HIDDEN: hidden, DOUBTFUL: zeros}):
            self.warn(message)
        self._name_other_pages([page])
        return lines

    def _split(self, delimiter: str) -> Page:
        text = io.StringIO(f"{self.text}\n{OPEN_QUOTE}")
        lines = enumerate(csv.reader(text, delimiter=delimiter, skipinitialspace=True), start=1)
        rows = (
            Row(n, {at: csv_cell(cell) for at, cell in enumerate(map(str.strip, cells)) if cell})
            for n, cells in lines
            if cells and cells != [OPEN_QUOTE]
        )
        try:
            with located(self.path):
                return Page(filled(rows))
        except csv.Error as error:
            raise InputError(f"{self.path}: not CSV ({error}). Check its quotes.") from None


def _read_workbook(path: Path, data: bytes) -> list[Page]:
    from sim.formats.workbooks import read_pages  # openpyxl is slow to import

    with located(path):
        return read_pages(data)


def _is_struck(row: Row) -> bool:
    """Without a header, a row's name is its first cell with a word."""
    words = (cell for _, cell in sorted(row.own().items()) if re.search(r"[^\W\d]{2}", cell.text))
    return any(cell.is_struck for cell in itertools.islice(words, 1))


def _check_typed_line(text: str) -> None:
    """CSV without a header may hold formulas too. A first cell such as `=Commons=` is none."""
    first, *others = (cell.strip(' "') for cell in re.split(f"[{_DELIMITERS}]", text))
    if not TOTAL.fullmatch(first):
        for cell in (text_cell(first), *map(csv_cell, others)):
            if cell.flaw:
                raise InputError(cell.flaw)


def plain_number(cell: str) -> str:
    """Without a sheet's number format: 4,00 and 4E+00 are 4. 4.000 might be 4000, and stays."""
    cell = cell.translate(NARROW)
    if re.fullmatch(r"\d{1,9}[.,]00?|\d([.,]\d+)?[eE]\+0\d", cell):
        return f"{float(cell.replace(',', '.')):.15g}"
    return cell


def csv_bytes(grid: Grid) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([guarded(value) for value in row] for row in grid)
    # Excel needs the byte-order mark to read anything beyond ASCII.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def xlsx_bytes(grid: Grid) -> bytes:
    """The first row is the header."""
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    page = book.worksheets[0]
    for column, values in enumerate(zip(*grid, strict=True), start=1):
        for row, value in enumerate(values, start=1):
            if isinstance(value, str) and value:
                text = ILLEGAL_CHARACTERS_RE.sub("?", value)
                # A cell of type text needs no guard, unless it would read back as guarded.
                cell = page.cell(row, column, f"'{text}" if unguarded(text) != text else text)
                cell.data_type = "s"
            elif isinstance(value, int):
                page.cell(row, column, value)
        page.cell(1, column).font = Font(bold=True)
        width = min(max(len(str(value)) for value in values) + 2, 40)
        page.column_dimensions[get_column_letter(column)].width = width
    page.freeze_panes = "A2"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


WRITERS = {".csv": csv_bytes, ".xlsx": xlsx_bytes}


def grid_of(rows: Sequence[Mapping[str, object]]) -> Grid:
    """With the first row's keys as its header."""
    return [list(rows[0]), *(list(row.values()) for row in rows)]
