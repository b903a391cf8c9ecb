"""Reads a deck file as names and counts: a table, plain lines, or the lists in a TOML file."""

import logging
import re
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from sim.core.errors import InputError, located
from sim.core.grids import Entry, Line, Sheet, plain_number
from sim.core.input_limits import MOST_COPIES, MOST_ENTRIES, MOST_LINE_CHARACTERS
from sim.core.names import fold, shorten
from sim.core.slips import meant_by
from sim.core.spellings import Spellings

_HEADINGS = {
    "card": ("card", "card-name", "cardname", "unit", "unit-name", "name", "cards", "units"),
    "count": ("count", "copies", "quantity", "qty", "amount", "number", "num", "n", "no", "#"),
    "faction": ("faction",),
}
_TIMES = "[x\u00d7*]"
_NUMBER = r"-?\d+(?:[.,]\d+)?"
_COUNT = re.compile(rf"{_TIMES}?\s*({_NUMBER})\s*{_TIMES}?", re.IGNORECASE)
# `1 Xaserbane` and `Vlox 1` fit two forms each. The first that names a card is taken.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?P<count>{_NUMBER})\s?{_TIMES} (?P<name>.+)",
        rf"{_TIMES}?(?P<count>{_NUMBER}) (?P<name>.+)",
        rf"(?P<count>{_NUMBER})\s?{_TIMES}(?P<name>.+)",
        rf"(?P<name>.+?) \(?{_TIMES}\s?(?P<count>{_NUMBER})\)?",
        rf"(?P<name>.+?)(?: ?[:=] ?| [-\u2013\u2014] | \(?)(?P<count>{_NUMBER}){_TIMES}?\)?",
        rf"(?P<name>.+?){_TIMES}(?P<count>{_NUMBER})",
    )
]
_GROUP = (
    r"(?:summoner|champion|common|mutation|event|unit|card|mercenary|mercenarie"
    r"|hero|heroe|item|ability|abilitie)s?(?: units?)?"
)
_TALLY = r"\W*+\d*+\W*+"
_HEADING = re.compile(rf"{_TALLY}(?:{_GROUP}|(?:grand |sub)?total(?: \w+)?|sum){_TALLY}", re.I)
_LABEL = re.compile(rf"(?:{_GROUP}|walls?)(?: ?\(\d+\))? ?:\s*(?=.*[^\W\dx])", re.IGNORECASE)
_REMARK = re.compile(
    r"^(?:deck|kingdom|name|faction) ?:.*|^sep=.$|(?:^|\s)(?:#|//).*", re.IGNORECASE
)
_BULLET = re.compile(r"^(?:[-*\u2022\u2013]|\d+[.)])\s+")

log = logging.getLogger(__name__)


class Item(NamedTuple):
    place: str
    name: str
    count_text: str = "1"

    @property
    def copies(self) -> int:
        number = _COUNT.fullmatch(self.count_text)
        digits = plain_number(number[1] if number else self.count_text)
        if not re.fullmatch(r"\d{1,4}", digits) or int(digits) > MOST_COPIES:
            raise InputError(
                f"{shorten(self.count_text)!r} is no count of {shorten(self.name)}. "
                f"Give a whole number from 0 to {MOST_COPIES}."
            )
        return int(digits)


class DeckList(NamedTuple):
    name: str
    items: list[Item]


def _as_pairs(cards: object) -> object:
    if isinstance(cards, dict):
        return [(name, str(count)) for name, count in cards.items()]
    names = [cards] if isinstance(cards, str) else cards
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError("give a list of names, or counts such as { Scout = 6 }.")
    return [(name, "1") for name in names]


CardCounts = Annotated[list[tuple[str, str]], BeforeValidator(_as_pairs)]


def listed_items(sheet: Sheet, spellings: Spellings[Any]) -> list[Item]:
    """Those of a table with a card column and a count column, or else of plain lines."""
    table = sheet.table(_HEADINGS, needed=("card", "count"))
    lines = sheet.lines() if table is None else []
    reader = _Reader(spellings)
    with located(sheet.path):
        for entry in table or []:
            reader.add_row(entry)
        for line in lines:
            reader.add_line(line)
    if reader.items and reader.skipped:
        place, text, _ = reader.skipped[0]
        more = f", like {len(reader.skipped) - 1} more" if reader.skipped[1:] else ""
        log.warning(f"{sheet.path}: {place}: {shorten(text)!r} names no card and is skipped{more}.")
    return reader.items


class _Reader:
    """Tells cards from the titles, headings and totals around them."""

    def __init__(self, spellings: Spellings[Any]) -> None:
        self._spellings = spellings
        self._cells_read = 0
        self.items: list[Item] = []
        self.skipped: list[Item] = []

    def add_row(self, entry: Entry) -> None:
        name, count = entry.cells.get("card", ""), entry.cells.get("count", "")
        explicit = f"{entry.cells.get('faction', '')}/{name}"
        if "faction" in entry.cells and self._spellings.matches(explicit):
            name = explicit
        cards = self._spellings.matches(name)
        faction = entry.cells.get("faction", "")
        if cards[1:] and (meant := meant_by(faction, self._spellings.factions)):
            raise InputError(
                f"{entry.place}: unknown faction {shorten(faction)!r}. Did you mean {meant}?"
            )
        if cards and not count and self._spellings.needs_count(cards[0]):
            raise InputError(f"{entry.place}: {shorten(name)} has no count. Give one, or 0.")
        if name:
            self._add(Item(entry.place, name, count or "1"), may_be_prose=not count)
        elif count:
            self.skipped.append(Item(entry.place, count))

    def add_line(self, line: Line) -> None:
        text = "\t".join(filter(None, line.cells))
        if len(text) > MOST_LINE_CHARACTERS:
            raise InputError(f"{line.place}: too long for a deck list. Is it the right file?")
        if fold(text) in _HEADINGS["count"]:
            raise InputError(f"{line.place}: there is no column of cards. Add one called card.")
        if not self._names_a_card(line.place, text):
            text = _BULLET.sub("", _REMARK.sub("", text))
            if label := _LABEL.match(text):
                text = text[label.end() :]
        cells = list(filter(None, (cell.strip(' "') for cell in re.split(r"[,;\t|]", text))))
        self._cells_read += len(cells)
        if self._cells_read > MOST_ENTRIES:
            raise InputError(f"more than {MOST_ENTRIES:,} entries. Is it the right file?")
        cells = self._rejoined(line.place, cells)
        counts = [cell for cell in cells if _COUNT.fullmatch(cell)]
        words = [cell for cell in cells if cell not in counts]
        named = [cell for cell in words if self._names_a_card(line.place, cell)]
        if counts and words:
            if len(counts) > 1 and named:
                raise InputError(
                    f"{line.place}: which number is the count? Add a header row: card, count."
                )
            self._add(Item(line.place, (named or words)[0], counts[0]), may_be_prose=False)
        elif named:
            for cell in cells:
                self._add_phrase(line.place, cell)
        elif cells:
            self._add_phrase(line.place, ", ".join(cells))

    def _rejoined(self, place: str, cells: list[str]) -> list[str]:
        """A card's own name may hold a comma."""
        joined = cells[:1]
        for cell in cells[1:]:
            both = f"{joined[-1]}, {cell}"
            cards = (c for i in _readings(place, both) for c in self._spellings.matches(i.name))
            is_one_name = not _COUNT.fullmatch(joined[-1]) and not _COUNT.fullmatch(cell)
            if is_one_name and any("," in card.name for card in cards):
                joined[-1] = both
            else:
                joined.append(cell)
        return joined

    def _names_a_card(self, place: str, text: str) -> bool:
        return any(self._spellings.matches(item.name) for item in _readings(place, text))

    def _add_phrase(self, place: str, text: str) -> None:
        whole, *counted = readings = list(_readings(place, text))
        # With a count first, since a name alone is matched without its punctuation.
        known = (item for item in [*counted, whole] if self._spellings.matches(item.name))
        item = next(known, readings[min(1, len(counted))])
        is_a_title = not self.items and not re.search(rf"^\d|\b{_TIMES} ?\d", text)
        self._add(item, may_be_prose=not counted or is_a_title)

    def _add(self, item: Item, may_be_prose: bool) -> None:
        spellings = self._spellings
        if spellings.matches(item.name):
            self.items.append(item)
        elif _HEADING.fullmatch(item.name) or item.name in spellings.factions:
            return
        elif may_be_prose and not spellings.is_misspelt(item.name):
            self.skipped.append(item)
        else:
            self.items.append(item)


def _readings(place: str, text: str) -> Iterator[Item]:
    text = " ".join(text.split())
    yield Item(place, text)
    for form in _FORMS:
        if found := form.fullmatch(text):
            yield Item(place, found["name"], found["count"])
