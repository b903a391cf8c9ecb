"""Users' card files, as TOML or as a sheet, each laid over the cards before it."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal

from pydantic import Field

from sim.base import typos
from sim.base.errors import InputError, located, tolerated
from sim.base.limits import MOST_CARDS
from sim.base.names import Names, fold, shorten
from sim.cardkit.card_sheets import Columns, card_rows, laid_over
from sim.cardkit.spellings import Card
from sim.formats.cells import listed
from sim.formats.files import Record, inline_toml, matched_keys, validate_file
from sim.formats.grids import Grid, Sheet
from sim.formats.syntax import parse_toml
from sim.formats.tables import Entry

FORMAT = 1
_LONGEST_NAME = 60
Keys = dict[str, Any]  # of one card


class CardFile(Record):
    """A card file in TOML. Each list that a game adds holds cards too."""

    mark: ClassVar[str] = r"\[\[[ \t]*card"  # starts a line of such a file, and of no sheet
    card_keys: ClassVar[Sequence[str]]

    format: Literal[1] = 1
    card: list[Keys] = Field(default=[])

    def completed(self, heading: str, keys: Keys) -> Keys:
        """A card's keys, with those that the file gives for it."""
        return keys


class CardReader(ABC, Generic[Card]):
    """Makes a pool from the built-in cards and the user's files.

    A row of a sheet changes only the columns that the sheet has, and so does an entry in TOML
    that gives no class or type. An entry that gives it is the whole card.
    """

    toml: type[CardFile]
    columns: Columns
    not_in_names = ""  # marks that mean something else beside a name

    def __init__(self, cards: Iterable[Card]) -> None:
        self.path = Path()  # of the last file so far
        self.cards = {self.key_of(card): card for card in cards}
        self.places: dict[str, str] = {}  # the last to give each card, by the same keys
        self._notes: dict[str, list[str]] = defaultdict(list)

    @abstractmethod
    def row_of(self, card: Card) -> Keys:
        """Its cells in an export."""

    @abstractmethod
    def add(self, place: str, keys: Keys) -> Card:
        """Checks a whole card, and puts it among `cards`. The caller locates any error."""

    @abstractmethod
    def pool(self) -> Any:
        """Once every file is read. It checks what cards say of each other."""

    def key_of(self, card: Card) -> str:
        """Of two cards with one key, the later replaces the earlier."""
        return fold(card.name)

    def share_names(self, card: Card, other: Card) -> bool:
        """Whether one's name could be a typo for the other's."""
        return True

    def known_card(self, cells: Keys) -> Card | None:
        """The one that a row changes."""
        return self.cards.get(fold(cells["name"]))

    def lasting_cells(self, old: Card, row: Entry) -> Keys:
        """Those of the known card that the row may keep."""
        return self.row_of(old)

    def changed(self, old: Card | None, row: Entry) -> Keys:
        """The whole card that a row makes of the known one."""
        return laid_over(row, self.lasting_cells(old, row) if old else {}, self.columns, self.note)

    def note(self, warning: str, label: str) -> None:
        """A file gets each warning once, with all its labels in the place of {}."""
        self._notes[warning].append(label)

    def grid(self) -> Grid:
        keys, rows = self.columns.exported, map(self.row_of, self.cards.values())
        return [keys, *([row.get(key, "") for key in keys] for row in rows)]

    def read(self, path: Path) -> None:
        self.path, sheet, before = path, Sheet(path), list(self.cards.values())
        is_toml = sheet.is_toml(self.toml.mark)
        read: dict[str, Card] = {}
        new = []
        for place, keys in self._from_toml(sheet) if is_toml else self._from_sheet(sheet):
            with tolerated():
                with located(f"{place}: name"):
                    name = checked_name(keys.get("name", ""), self.not_in_names)
                place, count = f"{place}, {name}", len(self.cards)
                with located(place):
                    card = self.add(place, keys | {"name": name})
                    if (key := self.key_of(card)) in read:
                        raise InputError("the file has this card twice. Keep one.")
                read[key], self.places[key] = card, place
                if len(self.cards) > count:
                    new.append((place, card))
        for place, card in new:
            known = (other.name for other in before if self.share_names(card, other))
            with tolerated(), located(place):
                typos.check_card(card.name, known, (other.name for other in read.values()))

    def read_toml(self, sheet: Sheet) -> Any:
        """The file as a `toml`."""
        return validate_file(self.toml, parse_toml(self.path, sheet.text), self.path, FORMAT)

    def _from_toml(self, sheet: Sheet) -> Iterator[tuple[str, Keys]]:
        """One by one, since an entry may change a card that an earlier one brought."""
        file = self.read_toml(sheet)
        lists = {heading: value for heading, value in file if isinstance(value, list)}
        has_more = any(isinstance(value, (dict, Record)) and value for _, value in file)
        self._check_count(sum(map(len, lists.values())), has_more)
        for heading, tables in lists.items():
            for number, table in enumerate(tables, start=1):
                entry = None
                with tolerated():
                    entry = self._from_table(file, heading, number, table)
                yield from [entry] if entry else []

    def _from_table(self, file: Any, heading: str, number: int, table: Keys) -> tuple[str, Keys]:
        place, known = f"{heading} {number}", Names("key", dict.fromkeys(file.card_keys))
        with located(f"{self.path}: {place}"):
            for key in (key for key in table if key not in known):
                with tolerated():
                    matched_keys({key: None}, file.card_keys)
            keys = matched_keys({k: v for k, v in table.items() if k in known}, file.card_keys)
        with located(f"{self.path}: {place}, {shorten(keys.get('name', 'unnamed'))}"):
            keys = file.completed(heading, keys)
        if self.columns.kind in keys:
            return f"{self.path}: {place}", keys
        cells = {key: self._as_cell(key, value) for key, value in keys.items()}
        return self._from_row(Entry(place, cells))

    def _as_cell(self, key: str, value: object) -> Any:
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            return value
        if isinstance(value, dict):
            return inline_toml(value)
        return as_text(value) or ("none" if key in self.columns.optional else "")

    def _from_sheet(self, sheet: Sheet) -> list[tuple[str, Keys]]:
        known = Names("card", {card.name: card for card in self.cards.values()})
        rows = card_rows(sheet, self.columns, known)
        self._check_count(len(rows))
        entries = []
        for row in rows:
            with tolerated():
                entries.append(self._from_row(row))
        for warning in list(self._notes):
            sheet.warn(warning.format(listed(self._notes.pop(warning))))
        return entries

    def _from_row(self, row: Entry) -> tuple[str, Keys]:
        place, kind = f"{self.path}: {row.place}", self.columns.kind
        with located(place):
            if not row.cells.get("name"):
                raise InputError("name: missing. Add it.")
            old = self.known_card(row.cells)
            if not old and kind not in row.cells:
                old = find_or_ask(row.cells["name"], self.cards.values(), f"a {kind}")
            return place, self.changed(old, row)

    def _check_count(self, cards: int, has_more: bool = False) -> None:
        if not cards and not has_more:
            raise InputError(f"{self.path}: it holds no cards. Start from `{self.columns.export}`.")
        if cards > MOST_CARDS:
            raise InputError(f"{self.path}: more than {MOST_CARDS:,} cards. Remove some.")


def as_text(value: object) -> str:
    """A value of TOML as a cell would hold it."""
    return "; ".join(map(str, value)) if isinstance(value, list) else str(value).strip()


def find_or_ask(name: str, cards: Iterable[Card], needs: str) -> Card:
    """For a row that lacks what a new card `needs`."""
    try:
        return Names("card", {card.name: card for card in cards}, "Check the name.").find(name)
    except InputError as error:
        raise InputError(f"{error} A new card needs {needs}.") from None


def checked_name(raw: object, marks: str = "") -> str:
    """Of a card or a faction. It may hold none of the `marks`."""
    name = " ".join(str(raw).split())
    if not name:
        raise InputError("missing. Add it.")
    if len(name) > _LONGEST_NAME or re.search(rf"[\x00-\x1f\x7f-\x9f{re.escape(marks)}]", name):
        without = f", without any of {' '.join(marks)}" if marks else "."
        raise InputError(
            f"{shorten(name)!r} is not allowed. "
            f"Give up to {_LONGEST_NAME} printable characters{without}"
        )
    return name
