"""The pieces of text and the tables that the terminal and the page each lay out."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple


class Table(NamedTuple):
    headers: Sequence[str]  # a line break in one is for the terminal
    rows: Sequence[Sequence[object]]
    words: Collection[str]  # the headers of the columns that hold no numbers
    last_name: str = ""  # the last column that names a row, if not the last of the leading words
    footers: Sequence[str] = ()
    layout: Literal["plain", "matrix", "side by side"] = "plain"


class Code(NamedTuple):
    """Lines to copy."""

    lines: Sequence[str]
    caption: str = ""


class Bullets(NamedTuple):
    opening: str
    items: Sequence[str]


class Bar(NamedTuple):
    label: str
    share: float  # of the full length
    figure: str


class Bars(NamedTuple):
    """A chart for the terminal."""

    title: str
    bars: Sequence[Bar]


Block = str | list[str] | Table | Code | Bullets  # a list is a paragraph of several lines
