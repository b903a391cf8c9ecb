"""Reads the cells of an .xlsx workbook, which may be damaged or unpack to anything."""

import bisect
import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from sim.base.errors import InputError, located
from sim.base.limits import MOST_BLANK_ROWS, MOST_COLUMNS, MOST_MERGED_CELLS, MOST_UNPACKED_BYTES
from sim.base.names import shorten
from sim.formats.cells import DATE, EMPTY, Cell, Page, Row, check_length, filled, text_cell
from sim.formats.files import tidied

_COPY = "Copy the table into a new workbook."
_TOO_LARGE = f"unpacks to more than {MOST_UNPACKED_BYTES:,} bytes. {_COPY}"
_RESAVE = "Open the workbook in a spreadsheet program, recalculate it, and save it from there."
_STRUCK = "it is struck out, but the row's name is not. Strike out the whole row, or retype it."
_ACROSS = "it is merged with the column before it. Unmerge it, and fill each cell."
_YES = ("1", "true")
_REREADINGS = 3  # a sheet is read for its size and again for its cells


class _Metered(io.BytesIO):
    """A small workbook can list one sheet any number of times."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._left = _REREADINGS * len(data)

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._left -= len(data)
        if self._left < 0:
            raise zipfile.BadZipFile("it lists a sheet many times")
        return data


def read_pages(data: bytes) -> list[Page]:
    """The sheets that have content, and the hidden ones by their titles."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            return _Workbook(_Metered(_unpacked(data))).pages()
    except InputError:
        raise
    except Exception as error:  # a damaged workbook raises nearly anything
        cause = shorten(str(error).partition("\n")[0])
        raise InputError(f"not an .xlsx workbook ({cause}). Save it as .xlsx or CSV.") from None


def _unpacked(data: bytes) -> bytes:
    """Without compression. A part is read no further than its stated size, which may be false."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(plain, "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise InputError(_TOO_LARGE)
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("no spreadsheet compresses like this")
            with archive.open(part) as file:
                copy.writestr(part.filename, file.read(part.file_size))
    return plain.getvalue()


class _Parser(WorkSheetParser):
    """openpyxl's public readers give a formula or its value but not both, and learn of merged
    cells only by making an object for each."""

    def parse_cell(self, element: Element) -> Any:
        cell: dict[str, Any] = dict(super().parse_cell(element))
        if (formula := element.find(FORMULA_TAG)) is not None:
            is_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
            cell["formula"] = f"={formula.text or ''}"
            cell["value"] = "" if cell["value"] is None and is_empty_text else cell["value"]
        return cell


class _Workbook:
    def __init__(self, file: io.BytesIO) -> None:
        reader: Any = ExcelReader(file, read_only=True, keep_links=False, rich_text=True)
        reader.read()
        self._book = reader.wb
        # Once each, since any number of cells may share one long text.
        self._texts = [_Text(text) for text in reader.shared_strings]
        self._struck_styles = {
            number
            for number, style in enumerate(self._book._cell_styles)
            if style.fontId < len(self._book._fonts) and self._book._fonts[style.fontId].strike
        }
        # From the file itself, since openpyxl reports true where it says nothing.
        settings = fromstring(reader.archive.read(reader.parser.workbook_part_name))
        self._asks_to_recalculate = any(
            part.get("fullCalcOnLoad") in _YES for part in settings.iterfind("{*}calcPr")
        )
        self._zeros: list[tuple[Row, int, str]] = []  # formulas whose saved value is 0
        self._has_results = False
        self._rows_passed = self._merged_cells = 0

    def pages(self) -> list[Page]:
        read = [self._page(sheet) for sheet in self._book.worksheets]
        # A program that cannot calculate, such as XlsxWriter, saves 0 unless it is told a value.
        for row, column, formula in self._zeros if self._asks_to_recalculate else ():
            cell = row.cells[column]
            doubtful = cell._replace(is_doubtful=True)
            row.cells[column] = doubtful if self._has_results else _unsaved(formula, cell.is_struck)
        pages = [self._merged(page, ranges) for page, ranges in read if page.rows or page.is_hidden]
        several = sum(not page.is_hidden for page in pages) > 1
        return [page._replace(is_one_of_several=several) for page in pages]

    def _page(self, sheet: Any) -> tuple[Page, list[Any]]:
        if sheet.sheet_state != "visible":
            return Page([], sheet.title, is_hidden=True), []
        with sheet._get_source() as source:
            parser: Any = _Parser(
                source,
                self._texts,  # type: ignore[arg-type]
                data_only=True,
                date_formats=self._book._date_formats,
                rich_text=True,
            )
            rows = sorted(filled(self._rows(parser)), key=lambda row: row.number)
        hidden = frozenset(
            column
            for span in parser.column_dimensions.values()
            if span.get("hidden") in _YES
            for column in range(max(int(span["min"]) - 1, 0), min(int(span["max"]), MOST_COLUMNS))
        )
        ranges = parser.merged_cells.mergeCell if parser.merged_cells else []
        return Page(rows, sheet.title, hidden_columns=hidden), ranges

    def _rows(self, parser: Any) -> Iterator[Row]:
        last = 0
        for number, cells in parser.parse():
            style = parser.row_dimensions.pop(str(number), {})
            row = Row(number, {}, is_hidden=style.get("hidden") in _YES)
            with located(f"row {number}"):
                for cell in cells:
                    self._add(row, cell)
            self._rows_passed += max(number - last, 1) - bool(row.cells)
            last = number
            if self._rows_passed > MOST_BLANK_ROWS:
                raise InputError(f"more than {MOST_BLANK_ROWS:,} blank rows. {_COPY}")
            yield row

    def _add(self, row: Row, raw: dict[str, Any]) -> None:
        value, column, formula = raw["value"], raw["column"] - 1, raw.get("formula")
        is_struck = raw["style_id"] in self._struck_styles
        if formula and value is None:
            row.cells[column] = _unsaved(formula, is_struck)
            return
        if formula and value == 0 and value is not False:
            self._zeros.append((row, column, formula))
        elif formula:
            self._has_results = True
        if value is not None and (cell := _cell(value, is_struck)).text:
            row.cells[column] = cell

    def _merged(self, page: Page, ranges: list[Any]) -> Page:
        """A merged cell holds for each of its rows that has something of its own."""
        numbers = [row.number for row in page.rows]
        for area in ranges:
            start = bisect.bisect_left(numbers, area.min_row)
            rows = page.rows[start : bisect.bisect_right(numbers, area.max_row)]
            columns = range(area.min_col - 1, min(area.max_col, MOST_COLUMNS))
            self._merged_cells += len(rows) * max(len(columns), 1)
            if self._merged_cells > MOST_MERGED_CELLS:
                raise InputError(f"more than {MOST_MERGED_CELLS:,} merged cells. Unmerge them.")
            if rows and columns:
                _spread(rows, columns, area.min_row)
        return page._replace(rows=[row for row in page.rows if row.own()])


def _spread(rows: list[Row], columns: range, top: int) -> None:
    """The covered cells may hide values of their own, which no spreadsheet shows."""
    first = rows[0].at(columns[0]) if rows[0].number == top else EMPTY
    below = first._replace(is_merged=True)
    # A dash across several columns says that each is empty; a value might be for any of them.
    beside = Cell(flaw=_ACROSS, is_merged=True) if any(map(str.isalnum, first.text)) else EMPTY
    for row in rows:
        for column in columns:
            cell = beside if column != columns[0] else first if row.number == top else below
            if first.text and cell != EMPTY:
                row.cells[column] = cell
            else:
                row.cells.pop(column, None)


class _Text:
    """Its parts may be struck out one by one; a part without a font has that of the cell."""

    def __init__(self, value: str | CellRichText) -> None:
        self._parts = [value] if isinstance(value, str) else list(value)
        self._cells: dict[bool, Cell] = {}

    def cell(self, is_struck: bool) -> Cell:
        if is_struck not in self._cells:
            self._cells[is_struck] = self._cell(is_struck)
        return self._cells[is_struck]

    def _cell(self, is_struck: bool) -> Cell:
        whole = "".join(map(str, self._parts))
        check_length(whole)
        left = (
            str(part)
            for part in self._parts
            if not (part.font.strike if isinstance(part, TextBlock) else is_struck)
        )
        if text := tidied("".join(left)).strip():
            return text_cell(text)
        return Cell(tidied(whole).strip(), _STRUCK, is_struck=True)


def _cell(value: object, is_struck: bool) -> Cell:
    if isinstance(value, _Text):
        return value.cell(is_struck)
    if isinstance(value, (str, CellRichText)):
        return _Text(value).cell(is_struck)
    # A spreadsheet shows 15 digits, so 0.1 * 30 is 3.
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    if is_struck:
        return Cell(text, _STRUCK, is_struck=True)
    return Cell(text, DATE if isinstance(value, (datetime.date, datetime.time)) else "")


def _unsaved(formula: str, is_struck: bool) -> Cell:
    text = shorten(formula)
    flaw = f"the formula {text} has no saved value. {_RESAVE}"
    return Cell(text, flaw, is_unsaved=True, is_struck=is_struck)
