"""Findings as lines and tables for the terminal. No user's text is read as markup."""

import textwrap
from collections.abc import Iterator

import rich.table
from rich import box
from rich.text import Text

from sim.findings.blocks import Bars, Block, Bullets, Code, Table
from sim.findings.findings import Findings
from sim.findings.words import caveats, describe_run, printable

Printable = str | rich.table.Table
_WIDTH = 80
_NARROWEST_LABEL = 16
_BAR = 30  # letters


def laid_out(findings: Findings) -> Iterator[Printable]:
    if findings.opens_with_sentences:
        for sentence in findings.sentences():
            yield from textwrap.wrap(
                sentence, _WIDTH, subsequent_indent="  ", break_on_hyphens=False
            )
        for sketch in findings.sketches():
            yield from ("", *_bars(sketch))
        yield ""
    yield from (describe_run(findings.rows), *findings.scenario(), *findings.lead())
    notes = findings.notes() + caveats(findings.rows)
    for block in (*findings.blocks(), notes, *findings.appendix()):
        yield ""
        yield from _lines(block)


def _bars(chart: Bars) -> Iterator[str]:
    yield chart.title
    labels = [" ".join(bar.label.split())[: _BAR - 2] for bar in chart.bars]
    for label, (_, share, figure) in zip(labels, chart.bars, strict=True):
        bar = "#" * round(min(max(share, 0), 1) * _BAR)
        yield f"  {label:<{max(map(len, labels))}} |{bar:<{_BAR}}| {figure}"


def _lines(block: Block) -> Iterator[Printable]:
    match block:
        case Table():
            yield rich_table(block)
        case Code(lines, caption):
            yield from [caption] * bool(caption)
            yield from (" " * (2 if caption else 4) + line for line in lines)
        case Bullets(opening, items):
            yield from textwrap.wrap(opening, _WIDTH)
            for item in items:
                yield from textwrap.wrap(f"- {item}", _WIDTH, subsequent_indent="  ")
        case _:
            yield from [block] if isinstance(block, str) else block


def rich_table(table: Table) -> rich.table.Table:
    """No cell is cut short."""
    data = _numbered(table) if table.layout == "matrix" else table
    shown = rich.table.Table(
        box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False
    )
    for header in data.headers:
        shown.add_column(
            Text(printable(header)),
            justify="left" if header in data.words else "right",
            overflow="fold",
            no_wrap=header == "name",
        )
    for row in data.rows:
        shown.add_row(*(Text(printable("" if cell is None else cell)) for cell in row))
    if table.layout == "matrix":
        shown.padding = 0
    if table.layout == "side by side":
        _fit_side_by_side(shown, table)
    return shown


def _numbered(matrix: Table) -> Table:
    """Columns go by number, to fit 80 characters; a deck that is no row is named below."""
    cells, opponents = {str(name): line for name, *line in matrix.rows}, matrix.headers[1:]
    numbers = {name: str(n) for n, name in enumerate(dict.fromkeys([*cells, *opponents]), start=1)}
    rows = [[number, name, *cells.get(name, ())] for name, number in numbers.items()]
    return Table(["", "name", *map(numbers.__getitem__, opponents)], rows, ["name"])


def _fit_side_by_side(shown: rich.table.Table, table: Table) -> None:
    """The figures keep their width, and long headers and labels are folded."""
    headers = table.headers[1:]
    widths = [max(len(str(row[n + 1])) for row in table.rows) for n in range(len(headers))]
    gap = 2 if _NARROWEST_LABEL + sum(widths) + 2 * len(headers) <= _WIDTH else 1
    shown.padding, shown.show_footer = (0, gap - 1), True
    room = _WIDTH - gap * len(headers)
    spare = max(room - _NARROWEST_LABEL - sum(widths), 0) // len(headers)
    for header, width, column in zip(headers, widths, shown.columns[1:], strict=True):
        column.width = max(width, min(len(header), width + spare))
        room -= column.width
    shown.columns[0].max_width = max(room, _NARROWEST_LABEL)
    for column, footer in zip(shown.columns, table.footers, strict=True):
        column.footer = footer
