"""Reads the cells of an .xlsx workbook, which may be damaged or unpack to anything."""

import io
import warnings
import zipfile
from collections.abc import Generator, Iterator, Sequence

from sim.core.errors import InputError
from sim.core.input_limits import MOST_BLANK_ROWS, MOST_COLUMNS, MOST_UNPACKED_BYTES
from sim.core.names import shorten

_TOO_LARGE = (
    f"unpacks to more than {MOST_UNPACKED_BYTES:,} bytes. Copy the table into a new workbook."
)
_Row = tuple[int, int, Sequence[object]]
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


def filled_rows(data: bytes) -> Generator[_Row, None, None]:
    """Each row of the visible sheets that is not blank, after its sheet's number and its own."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            yield from _rows(_Metered(_unpacked(data)))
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


def _rows(file: io.BytesIO) -> Iterator[_Row]:
    import openpyxl

    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    blanks, blank = 0, (None,) * MOST_COLUMNS
    for index, page in enumerate(p for p in book.worksheets if p.sheet_state == "visible"):
        page.reset_dimensions()  # some programs misstate them
        rows = page.iter_rows(max_col=MOST_COLUMNS, values_only=True)
        for number, row in enumerate(rows, start=1):
            if tuple(row) != blank:
                yield index, number, row
            elif (blanks := blanks + 1) > MOST_BLANK_ROWS:
                raise InputError(
                    f"more than {MOST_BLANK_ROWS:,} blank rows. Copy the table into a new workbook."
                )
