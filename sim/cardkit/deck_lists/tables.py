"""Reads a deck that is a table, with its sections and its columns of status."""

import itertools
import re
from collections import Counter
from typing import Any, NamedTuple

from sim.base.errors import InputError, located
from sim.base.limits import MOST_COPIES
from sim.base.names import fold, shorten
from sim.base.typos import meant_by
from sim.cardkit.deck_lists import words
from sim.cardkit.deck_lists.entries import STRUCK_COUNT, Entry, Part
from sim.cardkit.deck_lists.items import whole_number
from sim.cardkit.deck_lists.lines import parts_of
from sim.cardkit.deck_lists.markup import mark_struck, unstruck
from sim.cardkit.deck_lists.tokens import Line, cards_in
from sim.cardkit.deck_lists.words import ASIDE, Fate, Section
from sim.cardkit.spellings import Spellings
from sim.formats.cells import Row
from sim.formats.grids import Sheet
from sim.formats.headings import Header
from sim.formats.tables import Layout, unguarded

_VAGUE_COUNTS = ("number", "num", "n", "no", "#")
COUNT_HEADINGS = ("count", "copies", "quantity", "qty", "amount", *_VAGUE_COUNTS)
_SECTIONS = ("section", "board", "zone", "category", "group", "pile", "list")
_ASKS_IN = ("in", "in-deck", "include", "included", "use", "used", "active", "keep", "play", "main")
_ASKS_OUT = ("cut", "out", "removed", "remove", "dropped", "excluded", "sideboard", "maybe")
_OTHERS = ("status", "state", *_SECTIONS, *_ASKS_IN, *_ASKS_OUT)
_LAYOUT = Layout(
    {
        "card": ("card", "card-name", "cardname", "unit", "unit-name", "name", "cards", "units"),
        "count": COUNT_HEADINGS,
        "faction": ("faction",),
        **{title: (title,) for title in _OTHERS},
    },
    needed=("card", "count"),
    prose=_OTHERS,
)
_NO = re.compile(r"no?|false|0|off|[-\u2013\u2014\u2610]|\(cut\)|\[ \]", re.IGNORECASE)
_YES = re.compile(r"y|yes|true|x|1|[\u2611\u2705\u2713\u2714]\ufe0f?|\[x\]", re.IGNORECASE)
_RULE = re.compile(r"[-:=+| ]*")  # below a header in Markdown


class _Row(NamedTuple):
    place: str
    number: int
    header: Header  # an empty one above the first
    texts: dict[int, str]  # by column, from `mark_struck`; none in a header

    def get(self, key: str) -> str:
        return self.texts.get(self.header.columns.get(key, -1), "")


def table_parts(sheet: Sheet, spellings: Spellings[Any]) -> list[Part] | None:
    """If the file has a header with a card column and a count column."""
    if not (table := next(sheet.tables(_LAYOUT), None)):
        return None
    rows = []
    for row, header in table.rows:
        texts = {} if row is header.row else _texts(row)
        rows.append(last := _Row(table.page.place(row), row.number, header, texts))
        # Other rows are read as plain lines, and a struck one is named with the cards left out.
        if row.is_unclosed or (last.get("card") and not last.get("card").startswith("<s>")):
            table.add(row, header)
    sheet.account_for([table])
    with located(sheet.path):
        places = [row.place for row in rows for _ in row.texts]
        marked = iter(mark_struck(places, [text for row in rows for text in row.texts.values()]))
        rows = [row._replace(texts={column: next(marked) for column in row.texts}) for row in rows]
        return _TableReader(rows, spellings).parts()


def _texts(row: Row) -> dict[int, str]:
    cells = row.cells if len(row.own()) > 1 else row.own()  # a title may be merged across
    return {
        column: f"<s>{text}</s>" if cell.is_struck else text
        for column, cell in sorted(cells.items())
        if (text := " ".join(unguarded(cell.text).split()))
    }


class _TableReader:
    def __init__(self, rows: list[_Row], spellings: Spellings[Any]) -> None:
        self._rows, self._spellings = rows, spellings
        self._sections: dict[int, str] = {}  # the last that each column named
        self._counted: list[tuple[_Row, Entry, str]] = []  # with the count in its name's cell
        self._ticked = {key for row in rows for key in _ASKS_IN if _YES.fullmatch(row.get(key))}
        self._by_cells: list[Entry] = []  # taken out by another cell of their row

    def parts(self) -> list[Part]:
        parts, last = [], 0
        for row in self._rows:
            is_rule = all(map(_RULE.fullmatch, row.texts.values()))
            for n, part in enumerate([] if is_rule else self._parts(row)):
                part.is_after_gap = not n and row.number > last + 1
                parts.append(part)
            last = row.number
        self._check_numbering()
        if not any(part.live for part in parts):  # then that column is about something else
            for entry in self._by_cells:
                entry.fate = Fate.IN
        return parts

    def _as_line(self, row: _Row) -> list[Part]:
        parts = list(parts_of(Line(row.place, "\t".join(row.texts.values()), self._spellings)))
        for part in parts if not row.header.columns else ():  # perhaps a title
            part.entries = [e for e in part.entries if e.cards and e.copies <= MOST_COPIES]
            part.skipped = []
            for entry in part.entries:
                entry.is_in_words = True
        return parts

    def _parts(self, row: _Row) -> list[Part]:
        name, count = row.get("card"), unstruck(row.get("count"))
        if not name:
            return self._as_line(row)
        first = next(iter(row.texts.values()))
        is_a_remark = re.match(r"//|#" if first == row.get("count") else r"//|#(?!\d)", first)
        # `#3` is no remark where every row has such a number.
        is_numbered = all(r.get("count")[:1] in "#" for r in self._rows[:6] if r.get("card"))
        if is_a_remark and first not in (name, "#") and not is_numbered:
            name, count = f"# {name}", count.strip("#/ ")
        parts = list(parts_of(Line(row.place, name, self._spellings)))
        if len(parts) != 1 or parts[0].is_inline or parts[0].entries[1:]:
            return self._as_line(row)
        (part,) = parts
        text = unstruck(name)
        is_no_card = part.is_sure or part.is_remark or words.is_total(text)
        if not part.entries and count and text and not (is_no_card or words.counts_no_card(text)):
            part.entries = [Entry(self._spellings, row.place, text)]  # one that Talus does not know
            part.skipped, part.section = [], None
        if not part.entries:
            part.stated = whole_number(count) if count and not part.skipped else part.stated
            return parts
        self._fill(part.entries[0], row, count)
        for entry in part.live:
            part.skipped += self._read_other_cells(entry, row)
            self._by_cells += [entry] * (entry.fate is not Fate.IN)
        return parts

    def _fill(self, entry: Entry, row: _Row, count: str) -> None:
        spellings, own = self._spellings, entry.count
        if spellings.matches(whole := unstruck(row.get("card"))) and count:
            entry.name, entry.doubt, own = whole if own or entry.doubt else entry.name, "", ""
        elif count and own and not entry.cards:  # for the error
            entry.name, entry.doubt, own = whole, "", ""
        faction, cards = unstruck(row.get("faction")), entry.cards
        if qualified := spellings.qualified(entry.name, spellings.factions_called(faction)):
            entry.name = qualified
        elif cards[1:] and (meant := meant_by(faction, spellings.factions)):
            entry.doubt = f"unknown faction {shorten(faction)!r}. Did you mean {meant}?"
        entry.is_in_words = False
        if count and whole_number(count) is None:
            entry.annotate(count, is_remark=True)
        if count:
            entry.count, entry.number = count, ""
            self._counted.append((row, entry, own))
        elif row.get("count"):
            entry.doubt = STRUCK_COUNT.format(entry.name)
        elif cards and not own and spellings.needs_count(cards[0]):
            entry.doubt = f"{shorten(entry.name)} has no count. Give one, or 0."

    def _read_other_cells(self, entry: Entry, row: _Row) -> list[str]:
        """Gives those that are about other cards."""
        others = []
        keys = {column: key for key, column in row.header.columns.items()}
        for column in sorted({*row.texts, *keys, *self._sections}):
            key, text = keys.get(column, ""), unstruck(row.texts.get(column, ""))
            title = shorten(row.header.title(column))
            if key in ("card", "count", "faction"):
                continue
            if key in _ASKS_OUT and cards_in(text, self._spellings):  # a list of its own
                others.append(text)
            elif key in _ASKS_OUT:
                _answer_out(entry, title, text)
            elif key in (*_ASKS_IN, "status", "state") and _NO.fullmatch(text):
                if key in _ASKS_IN or text.isalpha() or text == "(cut)":
                    entry.take_out(Fate.SPARE, f"{title} is {text!r}")
            elif key in self._ticked and not text and key in _ASKS_IN:
                entry.doubt = f"is {entry.name} in the deck? Write yes or no under {title!r}."
            elif text := self._section(row, column, key, text):
                if words.sure_section(text, ASIDE) and (key or column in self._sections):
                    entry.take_out(Fate.SPARE, f"marked {shorten(text)!r}")
                else:
                    name = entry.name
                    entry.annotate(text, is_remark=not key)
                    entry.name = name
        return others

    def _section(self, row: _Row, column: int, key: str, text: str) -> str:
        """A section may be named in its first row alone."""
        is_a_start = text and words.heading(text).section in (Section.DECK, Section.GROUP)
        is_left = not key and column < row.header.columns["card"]
        if text and (key in _SECTIONS or column in self._sections or (is_left and is_a_start)):
            self._sections[column] = text
        return self._sections.get(column, text)

    def _check_numbering(self) -> None:
        """A column headed `#` or `No.` may count the rows, and not the copies."""
        counted = [each for each in self._counted if _is_vague(each[0].header)]
        if not _are_row_numbers([entry for _, entry, _ in counted]):
            for row, entry, own in self._counted:
                if own and whole_number(own) != entry.copies:
                    entry.doubt = f"which number is the count of {shorten(row.get('card'))!r}?"
                    entry.doubt += " Keep one."
            return
        numeric = Counter(
            column
            for row, _, _ in counted
            for column, text in row.texts.items()
            if whole_number(text) is not None
        )
        names = {entry.name for _, entry, _ in counted}
        if len(numeric) < 2 and (len(names) < len(counted) or any(own for *_, own in counted)):
            for _, entry, own in counted:
                entry.count = own
            return
        header = counted[0][0].header
        title = header.title(header.columns["count"])
        others = [header.title(c) for c in numeric if c != header.columns["count"]]
        mend = "Add a column headed count."
        if others := [repr(shorten(other)) for other in others[:5] if other]:
            mend = f"Head the column of copies count: is it {' or '.join(others)}?"
        raise InputError(
            f"row {header.row.number}: the column {title!r} holds row numbers, not counts. {mend}"
        )


def _answer_out(entry: Entry, title: str, text: str) -> None:
    if not text or (_NO.fullmatch(text) and text != "(cut)"):
        return
    if whole_number(text) in (None, entry.copies):
        entry.take_out(Fate.SPARE, f"{title} is {text!r}")
    elif words.heading(title).section is not Section.SPARE:
        entry.doubt = (
            f"are the {text} under {title!r} a part of the {entry}? "
            "Give the final count, and empty that cell."
        )


def _is_vague(header: Header) -> bool:
    return fold(header.title(header.columns["count"]).strip("*:. ")) in _VAGUE_COUNTS


def _are_row_numbers(entries: list[Entry]) -> bool:
    """They rise, perhaps with gaps. Once sorted, they still give a summoner several copies."""
    numbers = [int(n) for e in entries for n in re.findall(r"\d{1,9}", e.count)[:1]]
    steps = [after - before for before, after in itertools.pairwise(numbers)]
    if len(steps) < 2:
        return False
    if min(steps) > 0 and steps.count(1) * 2 > len(steps):
        return True
    restarts = all(step == 1 or n == 1 for step, n in zip(steps, numbers[1:], strict=True))
    is_absurd = any(entry.copies > 1 and entry.is_single for entry in entries)
    return is_absurd and (restarts or len(set(numbers)) == len(numbers))
