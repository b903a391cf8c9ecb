"""Reads the rows below a header, and accounts for all that it leaves out."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from sim.base.errors import InputError, located
from sim.base.limits import MOST_COLUMNS
from sim.base.names import fold, shorten
from sim.formats.cells import TOTAL, Page, Row, check_length, letter, listed
from sim.formats.headings import Header, Headings, Reader

# Warnings, each with room for a list.
STRUCK = "struck out, and so not read: {}."
HIDDEN = "hidden, but read all the same: {}. Delete what should not count."
DOUBTFUL = (
    "formulas that are read as 0, though the workbook asks to be recalculated: {}. "
    "Save it from a spreadsheet program."
)
_SKIPPED = "rows that are not read: {}."
_NO_HEADER = Header(Row(0, {}), {}, [])
_FORMULA = re.compile(r"'*\s*[=+\-@]")


class Entry(NamedTuple):
    """A row below the header, without its empty cells."""

    place: str
    cells: dict[str, str]
    blanks: frozenset[str] = frozenset()  # the table's columns in which it is empty


class Layout(NamedTuple):
    headings: Headings
    needed: Sequence[str]  # the first holds each row's name
    prose: Collection[str] = ()  # columns for people, in which any text will do

    @property
    def name(self) -> str:
        return self.needed[0]

    def fits(self, header: Header) -> bool:
        """One heading alone may be a label, or a whole line of CSV split at the wrong mark."""
        return len(header.columns) > 1 and header.columns.keys() >= set(self.needed)


class Table:
    """A later header on the same sheet brings its own columns."""

    def __init__(self, page: Page, layout: Layout, first: Layout) -> None:
        """It starts at a header that fits `first`."""
        self.page, self._layout, self._reader = page, layout, Reader(layout.headings)
        self.rows: list[tuple[Row, Header]] = []  # the page's, each with the header in force
        self.entries: list[Entry] = []
        self.refusal = ""  # the first; it matters only if this table is the one in use
        self._unread: dict[tuple[int, str], str] = {}  # by column and heading
        self._guesses: dict[str, str] = {}
        self._spilt = ""
        self._named: dict[str, list[str]] = {_SKIPPED: [], STRUCK: [], HIDDEN: [], DOUBTFUL: []}
        header = _NO_HEADER
        for row in page.rows:
            found = self._reader.header(row)
            has_numbers = any(cell.text.isdigit() for cell in row.cells.values())
            if layout.fits(found) and not has_numbers if header.columns else first.fits(found):
                header = found
            self.rows.append((row, header))
        self.has_header = bool(header.columns)

    def add_all(self) -> "Table":
        start = next(n for n, (_, header) in enumerate(self.rows) if header.columns)
        self._name_rows_above(self.page.rows[:start], self.rows[start][1])
        for row, header in self.rows[start:]:
            if row is not header.row:
                self.add(row, header)
        return self

    def add(self, row: Row, header: Header) -> None:
        try:
            self._add(row, header)
        except InputError as error:
            self.refusal = self.refusal or str(error)

    def is_an_item(self, entry: Entry) -> bool:
        """And not a label or a total."""
        name = entry.cells.get(self._layout.name)
        return name is not None and len(entry.cells) > 1 and not TOTAL.fullmatch(name)

    def warnings(self) -> Iterator[str]:
        if self._unread:
            guesses = "".join(f" Did you mean {k} for {t!r}?" for k, t in self._guesses.items())
            guesses += self._spilt
            unread = ", ".join(list(self._unread.values())[:MOST_COLUMNS])
            more = " and more" * (len(self._unread) > MOST_COLUMNS)
            yield f"{self.page.prefix}columns that are not read: {unread}{more}.{guesses}"
        yield from warnings_of(self._named)

    def _name_rows_above(self, rows: list[Row], header: Header) -> None:
        """Those that could be a part of the table; a title is one cell."""
        if len(header.row.own()) < len(header.row.cells):  # the upper half of a tall header
            rows = rows[:-1]
        for row in rows:
            if len(row.own().keys() & set(header.columns.values())) > 1:
                self._named[_SKIPPED].append(self.page.label(row, row.first_text()))

    def _add(self, row: Row, header: Header) -> None:
        page, columns, own = self.page, header.columns, row.own()
        if row.is_unclosed:
            raise InputError(f'{page.place(row)}: a quote (") is never closed. Close it.')
        name = row.at(columns[self._layout.name])
        label = page.label(row, name.text or row.first_text())
        if name.is_struck:
            self._named[STRUCK].append(label)
            return
        is_a_total = TOTAL.fullmatch(name.text or row.first_text())
        if not is_a_total:
            self._compare_rivals(row, header)
        read = {*columns.values(), *(column for _, column in header.rivals)}
        self._name_unread(row, header, sorted(own.keys() - read))
        if own.keys().isdisjoint(columns.values()):
            if not name.text:  # else the lower part of a tall row
                self._named[_SKIPPED].append(label)
            return
        if name.text and not is_a_total:
            self._check_cells(row, header)
        texts = {key: unguarded(row.at(column).text) for key, column in columns.items()}
        with located(page.place(row)):
            for text in texts.values():
                check_length(text)
        if row.is_hidden:
            self._named[HIDDEN].append(label)
        for column in sorted(page.hidden_columns.intersection(own, columns.values())):
            self._named[HIDDEN].append(f"{page.prefix}column {_title(header, column)}")
        cells = {key: text for key, text in texts.items() if text}
        self.entries.append(Entry(page.place(row), cells, frozenset(texts.keys() - cells.keys())))

    def _check_cells(self, row: Row, header: Header) -> None:
        is_a_label = len(row.own()) == 1  # perhaps merged across the table
        for key, column in header.columns.items():
            cell = row.at(column)
            will_do = key in self._layout.prose and not cell.is_unsaved
            if cell.flaw and not will_do and not (is_a_label and not cell.text):
                raise self.page.refusal(row, column)
            if cell.is_doubtful:
                self._named[DOUBTFUL].append(self.page.cell(row, column))

    def _compare_rivals(self, row: Row, header: Header) -> None:
        for key, column in header.rivals:
            pair = sorted((header.columns[key], column))
            if row.at(column).text and len({fold(row.at(each).text) for each in pair}) > 1:
                one, other = map(header.title, pair)
                fault = (
                    f"two columns are called {fold(one)}"
                    if fold(one) == fold(other)
                    else f"the columns {one!r} and {other!r} both mean {key}"
                )
                raise InputError(
                    f"{self.page.place(header.row)}: {fault}, and differ in row {row.number}. "
                    "Rename or remove one."
                )

    def _name_unread(self, row: Row, header: Header, columns: list[int]) -> None:
        for column in columns:
            title = header.title(column)
            if len(self._unread) > MOST_COLUMNS:
                return
            if (column, title) in self._unread:
                continue
            if not self._spilt and not self.page.title and column > max(header.row.cells):
                # A comma typed in a cell pushes the rest of its row along.
                self._spilt = (
                    f" In {self.page.place(row)}: {shorten(row.at(column).text)!r} is beyond the "
                    "last column. Put a cell that holds a comma in quotes."
                )
            too_far = f" (past column {MOST_COLUMNS})" * (column >= MOST_COLUMNS)
            self._unread[column, title] = _title(header, column) + too_far
            if title and not too_far and (key := self._reader.nearly(title, header)):
                self._guesses[key] = shorten(title)


def _title(header: Header, column: int) -> str:
    cell = header.row.at(column)
    if not cell.text:
        return f"{letter(column)} (no heading)"
    return repr(shorten(cell.text)) + " (struck out)" * cell.is_struck


def warnings_of(named: Mapping[str, Sequence[str]]) -> list[str]:
    return [text.format(listed([*dict.fromkeys(each)])) for text, each in named.items() if each]


def guarded(value: object) -> object:
    """A spreadsheet would run text that looks like a formula, but not behind an apostrophe."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
