"""Rows and columns, as CSV or as an .xlsx workbook."""

import contextlib
import csv
import difflib
import io
import itertools
import logging
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sim.core.errors import InputError, located
from sim.core.files import decode, read_bytes, tidied
from sim.core.input_limits import MOST_CHARACTERS, MOST_COLUMNS, MOST_ENTRIES
from sim.core.names import NARROW, fold, shorten
from sim.core.workbooks import filled_rows

_ZIP_MARK = b"PK\x03\x04"
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_DELIMITERS = ",;\t|"
_END = "\0"  # in no text, so that it can show a quote left open
_FORMULA = re.compile(r"'*\s*[=+\-@]")

log = logging.getLogger(__name__)
Headings = Mapping[str, Sequence[str]]  # for each column, what it may be called, best first
Grid = Sequence[Sequence[object]]


class Line(NamedTuple):
    place: str
    cells: list[str]


class Entry(NamedTuple):
    """A row below the header, without its empty cells."""

    place: str
    cells: dict[str, str]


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

    def is_toml(self, telltale: str) -> bool:
        """By its ending, or by a line that starts with this pattern."""
        has_ending = bool(self.text) and self.path.suffix.lower() == ".toml"
        return has_ending or bool(re.search(rf"(?im)^[ \t]*(?:{telltale})", self.text))

    def lines(self) -> list[Line]:
        """The rows of the first page that has any, or each line of text as one cell."""
        if self._pages:
            return self._pages[0]
        lines = enumerate(self.text.split("\n"), start=1)
        with located(self.path):
            return _filled(Line(f"line {number}", [text]) for number, text in lines if text)

    def table(self, headings: Headings, needed: Collection[str]) -> list[Entry] | None:
        """What stands below the first row that names the `needed` columns, if one does."""
        pages = self._pages or (self._split(delimiter) for delimiter in _DELIMITERS)
        tables = (_below_header(self.path, page, headings, needed) for page in pages)
        found = [table for table in tables if table is not None]
        if self._pages and len(found) > 1:
            log.warning(f"{self.path}: several sheets hold such a table. Only the first is read.")
        return found[0] if found else None

    def card_table(self, headings: Headings, needed: Collection[str], export: str) -> list[Entry]:
        """As `table`, which must be there. `export` is the command that writes one."""
        table = self.table(headings, needed)
        if table is None:
            raise InputError(
                f"{self.path}: no row names the columns {', '.join(needed)}. "
                f"Start from `{export}`, or write a .toml file."
            )
        return table

    def _split(self, delimiter: str) -> list[Line]:
        text = io.StringIO(f"{self.text}\n{_END}")
        rows = csv.reader(text, delimiter=delimiter, skipinitialspace=True)
        try:
            with located(self.path):
                return _filled(Line(f"row {n}", row) for n, row in enumerate(rows, 1) if row)
        except csv.Error as error:
            raise InputError(f"{self.path}: not CSV ({error}). Check its quotes.") from None


def _filled(lines: Iterable[Line]) -> list[Line]:
    filled = []
    for place, cells in lines:
        if any(cells) and "".join(cells).strip() not in ("", _END):
            filled.append(Line(place, [cell.strip() for cell in cells]))
        if len(filled) > MOST_ENTRIES:
            raise InputError(f"more than {MOST_ENTRIES:,} rows. Is it the right file?")
    return filled


def _below_header(
    path: Path, page: list[Line], headings: Headings, needed: Collection[str]
) -> list[Entry] | None:
    for start, header in enumerate(page, start=1):
        titles = [fold(cell.strip("*:. ")) for cell in header.cells[:MOST_COLUMNS]]
        # The best name comes last, and wins.
        chosen = {key: n for key, names in headings.items() for n in names[::-1] if n in titles}
        if not chosen.keys() >= set(needed):
            continue
        _check_titles(f"{path}: {header.place}", titles, chosen, headings)
        columns = {key: titles.index(title) for key, title in chosen.items()}
        entries = []
        for place, cells in page[start:]:
            if cells[-1].endswith(_END):
                raise InputError(f'{path}: {place}: a quote (") is never closed. Close it.')
            kept = {key: _unguarded(cells[at]) for key, at in columns.items() if at < len(cells)}
            with located(f"{path}: {place}"):
                _check_lengths(kept.values())
            if cells != header.cells:
                entries.append(Entry(place, {key: cell for key, cell in kept.items() if cell}))
        _check_widths(path, header, page[start:])
        return entries
    return None


def _check_lengths(cells: Iterable[object]) -> None:
    if any(isinstance(cell, str) and len(cell) > MOST_CHARACTERS for cell in cells):
        raise InputError(f"a text of more than {MOST_CHARACTERS:,} characters. Shorten it.")


def _check_widths(path: Path, header: Line, rows: list[Line]) -> None:
    """A comma typed in a cell pushes the rest of its row along."""
    for place, cells in rows:
        if spilt := next(filter(None, cells[len(header.cells) :]), None):
            log.warning(
                f"{path}: {place}: {shorten(spilt)!r} is beyond the last column, and is not read. "
                "Put a cell that holds a comma in quotes."
            )
            return


def _check_titles(
    place: str, titles: list[str], chosen: Mapping[str, str], headings: Headings
) -> None:
    others = [title for title in titles if title not in chosen.values()]
    for key in headings:
        if key in chosen and titles.count(chosen[key]) > 1:
            raise InputError(f"{place}: two columns are called {chosen[key]}. Rename one.")
        if key not in chosen and (near := difflib.get_close_matches(key, others, 1, 0.8)):
            log.warning(f"{place}: the column {near[0]!r} is not read. Did you mean {key}?")


def _read_workbook(path: Path, data: bytes) -> list[list[Line]]:
    with located(path), contextlib.closing(filled_rows(data)) as rows:
        pages = [
            _filled(_line(f"row {n}", row) for _, n, row in page)
            for _, page in itertools.groupby(rows, key=lambda row: row[0])
        ]
    return list(filter(None, pages))


def _line(place: str, row: Sequence[object]) -> Line:
    with located(place):
        _check_lengths(row)
    return Line(place, list(map(_as_text, row)))


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else tidied(str(value))


def plain_number(cell: str) -> str:
    """Without a sheet's number format: 4,00 and 4E+00 are 4. 4.000 might be 4000, and stays."""
    cell = cell.translate(NARROW)
    if re.fullmatch(r"\d{1,9}[.,]00?|\d([.,]\d+)?[eE]\+0\d", cell):
        return _as_text(float(cell.replace(",", ".")))
    return cell


def _guarded(value: object) -> object:
    """A spreadsheet would run text that looks like a formula, but not behind an apostrophe."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_bytes(grid: Grid) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(value) for value in row] for row in grid)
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
                cell = page.cell(row, column, f"'{text}" if _unguarded(text) != text else text)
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
