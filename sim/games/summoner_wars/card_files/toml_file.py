"""Reads one card file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from sim.base.errors import InputError, located
from sim.base.limits import MOST_CARDS
from sim.base.names import fold
from sim.formats.files import Record, check_card_count, validate_file
from sim.formats.grids import Sheet
from sim.formats.syntax import parse_toml
from sim.games.summoner_wars.card_files.entries import (
    UNIT_CLASSES,
    CardEntry,
    DeckEntry,
    Entry,
    HordeEntry,
    card_entry,
    checked_name,
)
from sim.games.summoner_wars.card_files.sheet import sheet_entries
from sim.games.summoner_wars.catalog import Catalog, DeckFacts
from sim.games.summoner_wars.knobs import COPIES

FORMAT = 1
_CLASSES = {"unit": UNIT_CLASSES, "event": ("event",), "wall": ("wall",)}


class _CardFile(Record):
    format: Literal[1] = 1
    faction: str
    deck: DeckFacts | None = None
    horde: dict[str, Any] = Field(default_factory=dict, max_length=MOST_CARDS)
    unit: list[dict[str, Any]] = Field(default=[])
    event: list[dict[str, Any]] = Field(default=[])
    wall: list[dict[str, Any]] = Field(default=[])


def read_entries(path: Path, catalog: Catalog) -> list[Entry]:
    """`catalog` holds the cards so far, which a sheet's rows are laid over."""
    sheet = Sheet(path)
    is_toml = sheet.is_toml(r"faction[ \t]*=")
    entries = list(_toml_entries(path, sheet.text) if is_toml else sheet_entries(sheet, catalog))
    if not entries:
        raise InputError(f"{path}: it holds no cards. Add a unit, an event, a deck or a horde.")
    check_card_count(path, sum(isinstance(entry, CardEntry) for entry in entries))
    return entries


def _toml_entries(path: Path, text: str) -> Iterator[Entry]:
    file = validate_file(_CardFile, parse_toml(path, text), path, FORMAT)
    with located(f"{path}: faction"):
        faction = checked_name(file.faction)
    for key, classes in _CLASSES.items():
        for number, table in enumerate(getattr(file, key), start=1):
            yield card_entry(f"{path}: {key} {number}", faction, table, classes)
    if file.deck:
        unsourced = {key for key in DeckFacts.model_fields if key.endswith("_basis")}
        bases = dict.fromkeys(unsourced - file.deck.model_fields_set, "user")
        yield DeckEntry(f"{path}: deck", faction, file.deck.model_copy(update=bases))
    if len(set(map(fold, file.horde))) < len(file.horde):
        raise InputError(f"{path}: horde: a card is given twice, in two spellings. Keep one.")
    for name, count in file.horde.items():
        place = f"{path}: horde, {name}"
        with located(place):
            copies = COPIES.parse(count)
        yield HordeEntry(place, faction, name, copies)
