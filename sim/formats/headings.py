"""Which column of a table holds which key."""

import functools
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sim.base.limits import MOST_COLUMNS
from sim.base.names import fold, nearest
from sim.formats.cells import Row

Headings = Mapping[str, Sequence[str]]  # for each column, what it may be called, best first

# These often head something else, such as row numbers, so they give way to a better heading.
_VAGUE = {
    *("#", "n", "no", "num", "number", "amount", "card", "cards", "unit", "units", "name"),
    *("type", "class", "kind", "rank", "kingdom", "special", "effects", "notes"),
    *("cost", "price", "magic", "power", "strength", "damage", "dice", "speed"),
}
# Brackets that only say what to type. Others, as in `Cost (old)`, change the meaning.
_HINT = re.compile(r"[(\[](?:[^a-z()\[\]]*|[^/()\[\]]*/[^()\[\]]*|optional|required|toml)[)\]]")
_WORD = re.compile(r"[^\W_]+|[#%+]")
_LONGEST = 60
_NEARLY = 80  # percent


class Header(NamedTuple):
    row: Row
    columns: dict[str, int]
    rivals: list[tuple[str, int]]  # further columns that mean one of its keys just as surely

    def title(self, column: int) -> str:
        return self.row.at(column).text


@functools.lru_cache(maxsize=2**12)
def _words(title: str) -> str:
    """Alike for `Cost (magic)` and `Magic cost:`."""
    return " ".join(sorted(_WORD.findall(_HINT.sub("", fold(title)))))


class Reader:
    def __init__(self, headings: Headings) -> None:
        self._meanings = {
            words: (key, rank)
            for key, titles in headings.items()
            for rank, title in reversed(list(enumerate(titles)))
            for words in (_words(title), "".join(_WORD.findall(fold(title))))  # as in AttackRange
        }

    def header(self, row: Row) -> Header:
        """As if the row were one."""
        found = sorted(
            (self._meanings[words][1], column, self._meanings[words][0], words)
            for column, cell in row.cells.items()
            if column < MOST_COLUMNS and len(cell.text) <= _LONGEST
            if not cell.is_struck and not cell.flaw
            if (words := _words(cell.text)) in self._meanings
        )
        header = Header(row, {}, [])
        best: dict[str, str] = {}
        for _, column, key, words in found:
            if key not in header.columns:
                header.columns[key], best[key] = column, words
            elif words == best[key] or words not in _VAGUE:
                header.rivals.append((key, column))
        return header

    def nearly(self, title: str, header: Header) -> str | None:
        """The key that the header lacks, and that this title may be meant for."""
        free = {w: key for w, (key, _) in self._meanings.items() if key not in header.columns}
        return next((free[near] for near in nearest(_words(title[:_LONGEST]), free, _NEARLY)), None)
