"""Cards as a table, one a row."""

from collections.abc import Iterator
from typing import Any

from sim.core.errors import located
from sim.core.files import inline_toml
from sim.core.grids import Grid, Sheet, plain_number
from sim.core.knobs import show
from sim.core.parsing import parse_cell
from sim.games.summoner_wars.card_files.entries import (
    UNIT_CLASSES,
    Entry,
    HordeEntry,
    card_entry,
    checked_name,
)
from sim.games.summoner_wars.catalog import CardFacts, Catalog
from sim.games.summoner_wars.knobs import COPIES, STATS

_COLUMNS = (
    *("faction", "name", "class", *STATS, "horde", "wall", "ability", "mechanisms"),
    *("effect", "ruling", "set", "basis", "confirmed"),
)
_HEADINGS = {key: (key,) for key in _COLUMNS} | {
    "name": ("name", "card"),
    "mechanisms": ("mechanisms", "mechanism"),
}
_NEEDED = ("faction", "name", "class")


def card_grid(catalog: Catalog) -> Grid:
    rows = (
        _row(card) | {"horde": faction.horde.get(card.name, "")}
        for faction in catalog.factions.values()
        for card in faction.cards.values()
    )
    return [_COLUMNS, *([row.get(column, "") for column in _COLUMNS] for row in rows)]


def _row(card: CardFacts) -> dict[str, object]:
    unused = set() if card.is_unit else set(STATS) - ({"life"} if card.wall else set())
    mechanisms = [
        mechanism.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        for mechanism in card.mechanisms
    ]
    return card.model_dump(by_alias=True, exclude={"mechanisms", *unused}) | {
        "wall": show(True) if card.wall else "",
        "confirmed": show(card.confirmed),
        "mechanisms": inline_toml(mechanisms) if mechanisms else "",
    }


def sheet_entries(sheet: Sheet) -> Iterator[Entry]:
    for row, cells in sheet.card_table(_HEADINGS, _NEEDED, "talus cards export"):
        if "name" in cells or "class" in cells:  # else a note or a total
            yield from _entries(f"{sheet.path}: {row}", dict(cells))


def _entries(place: str, cells: dict[str, Any]) -> Iterator[Entry]:
    for key in (*STATS, "horde"):
        if key in cells:
            cells[key] = plain_number(cells[key])
    with located(f"{place}: faction"):
        faction = checked_name(cells.pop("faction", None))
    copies = cells.pop("horde", None)
    if text := cells.pop("mechanisms", None):
        cells["mechanism"] = parse_cell(f"{place}: mechanisms", text)
    entry = card_entry(place, faction, cells, (*UNIT_CLASSES, "event", "wall"))
    yield entry
    if copies is not None:
        with located(f"{entry.place}: horde"):
            copies = COPIES.parse(copies)
        yield HordeEntry(entry.place, faction, entry.card.name, copies)
