"""The cells of one sheet, whether it came from a workbook or from CSV."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sim.base.errors import InputError
from sim.base.limits import MOST_CHARACTERS, MOST_ENTRIES
from sim.base.names import shorten

TOTAL = re.compile(r"(?:grand |sub[ -]?)?totals?\b.*|(?:sum|average)\W*", re.I | re.DOTALL)
DATE = "the spreadsheet holds a date or a time here. Format the cell as a number, and retype it."
_ERROR = re.compile(
    r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)|Err:\d{3}", re.IGNORECASE
)
_FORMULA = re.compile(r'=\s*[\w($"+-]')
OPEN_QUOTE = "\0"  # in no text; put after CSV, it ends up in the cell whose quote is not closed


class Cell(NamedTuple):
    text: str = ""
    flaw: str = ""  # why the text is not the value meant, and the mend
    is_unsaved: bool = False  # a formula without a value, which the text only quotes
    is_doubtful: bool = False  # a formula whose saved 0 may stand for no value
    is_struck: bool = False
    is_merged: bool = False  # it takes its content from a cell above or to the left


EMPTY = Cell()


class Row(NamedTuple):
    number: int
    cells: dict[int, Cell]  # those with content, by their column from 0
    is_hidden: bool = False

    @property
    def is_unclosed(self) -> bool:
        return any(cell.text.endswith(OPEN_QUOTE) for cell in self.cells.values())

    def at(self, column: int) -> Cell:
        return self.cells.get(column, EMPTY)

    def own(self) -> dict[int, Cell]:
        """Without what merged cells lend it."""
        return {column: cell for column, cell in self.cells.items() if not cell.is_merged}

    def first_text(self) -> str:
        own = self.own()
        return own[min(own)].text if own else ""


class Page(NamedTuple):
    rows: list[Row]  # those with content
    title: str = ""  # CSV has none
    is_one_of_several: bool = False
    is_hidden: bool = False  # and then left unread
    hidden_columns: frozenset[int] = frozenset()

    @property
    def prefix(self) -> str:
        return f"sheet {shorten(self.title)!r}, " if self.is_one_of_several else ""

    def place(self, row: Row) -> str:
        return f"{self.prefix}row {row.number}"

    def label(self, row: Row, text: str) -> str:
        return f"{self.place(row)} ({shorten(text)!r})"

    def cell(self, row: Row, column: int) -> str:
        return f"{self.prefix}{letter(column)}{row.number}"

    def refusal(self, row: Row, column: int) -> InputError:
        sheet = f"sheet {shorten(self.title)!r}, " if self.title else ""
        return InputError(f"{sheet}cell {letter(column)}{row.number}: {row.at(column).flaw}")


def letter(column: int) -> str:
    """As spreadsheets call it: A for 0, AA for 26."""
    ahead, last = divmod(column, 26)
    return (letter(ahead - 1) if ahead else "") + chr(ord("A") + last)


def text_cell(text: str) -> Cell:
    if _ERROR.fullmatch(text):
        return Cell(text, f"it holds the error {text}. Mend its formula, or type the value.")
    return Cell(text)


def csv_cell(text: str) -> Cell:
    if _FORMULA.match(text):
        return Cell(
            text,
            f"{shorten(text)!r} is a formula, and not its value. Type the value, or open the "
            "file in a spreadsheet program and save it from there.",
        )
    return text_cell(text)


def check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"a text of more than {MOST_CHARACTERS:,} characters. Shorten it.")


def filled(rows: Iterable[Row]) -> list[Row]:
    kept = []
    for row in rows:
        if row.cells:
            kept.append(row)
        if len(kept) > MOST_ENTRIES:
            raise InputError(f"more than {MOST_ENTRIES:,} rows. Is it the right file?")
    return kept


def listed(things: Sequence[str], most: int = 8) -> str:
    return ", ".join(things[:most]) + f" and {len(things) - most:,} more" * (len(things) > most)
