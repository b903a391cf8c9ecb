"""Reads a deck file as names and counts: TOML, a table, or plain lines."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from sim.core.deck_lists import CardCounts, DeckList, Item, listed_items
from sim.core.files import Record, validate_file
from sim.core.grids import Sheet
from sim.core.parsing import parse_toml
from sim.games.summoner_wars.decks.spelling import Spellings

FORMAT = 1


class _DeckFile(Record):
    format: Literal[1] = 1
    name: str = Field("", max_length=80)
    summoner: CardCounts = Field(default=[])
    champions: CardCounts = Field(default=[])
    mutations: CardCounts = Field(default=[])
    commons: CardCounts = Field(default=[])
    events: CardCounts = Field(default=[])
    walls: int | None = None


def read_list(path: Path, spellings: Spellings) -> DeckList:
    sheet = Sheet(path)
    if sheet.is_toml(r"(summoner|champions|commons)[ \t]*="):
        return _from_toml(path, sheet.text)
    return DeckList(path.stem, listed_items(sheet, spellings))


def _from_toml(path: Path, text: str) -> DeckList:
    file = validate_file(_DeckFile, parse_toml(path, text), path, FORMAT)
    items = [Item(key, *pair) for key, value in file if isinstance(value, list) for pair in value]
    if file.walls is not None:
        items.append(Item("walls", "Wall", str(file.walls)))
    return DeckList(file.name.strip() or path.stem, items)
