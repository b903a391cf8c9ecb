"""Dicts and DataFrames in place of files. Each is saved as one, and so read just as a file is."""

import contextlib
import functools
import hashlib
import re
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from sim.base.errors import InputError
from sim.formats.files import inline_toml, write_bytes
from sim.formats.grids import csv_bytes
from sim.lab.option_types import Options

_PAIRS = {"field": ("faction", "share")}  # the columns that a plain dict stands for
_COUNTS = ("card", "count")
_DECKS = ("collection",)  # beside the options of decks
_NAMES = {"card_files": "cards", "files": "cards", "file": "log"}


@functools.cache
def _folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="talus-")


@contextlib.contextmanager
def naming_tables() -> Iterator[None]:
    """An error names such a table by its keyword, since its file means nothing to the caller."""
    try:
        yield
    except InputError as error:
        error.args = (re.sub(r"\S*talus-\w+[/\\]\w{16}[/\\]", "", str(error.args[0])),)
        raise


def with_files(model: type[Options], given: Mapping[str, Any]) -> dict[str, Any]:
    kinds = {key: option.files for key, option in model.declared().items()}
    return {
        key: as_files(key, value, kinds[key] == "deck")
        if kinds.get(key) in ("deck", "cards")
        else value
        for key, value in given.items()
    }


def as_files(key: str, value: Any, is_deck: bool = False) -> Any:
    """A list of dicts is several decks, or else the rows of one table."""
    is_deck, name = is_deck or key in _DECKS, _NAMES.get(key, key)
    if not isinstance(value, (list, tuple)):
        return _saved(name, value, is_deck) if _is_table(value) else value
    if value and not is_deck and all(isinstance(row, Mapping) for row in value):
        return _saved(name, value, is_deck)
    return [
        _saved(f"{name}-{number}", each, is_deck) if _is_table(each) else each
        for number, each in enumerate(value, start=1)
    ]


def _is_table(value: Any) -> bool:
    return isinstance(value, Mapping) or hasattr(value, "columns")


def _saved(name: str, table: Any, is_deck: bool) -> Path:
    suffix, data = _content(name, table, is_deck)
    path = Path(_folder().name, hashlib.sha256(data).hexdigest()[:16], name + suffix)
    write_bytes(path, data)
    return path


def _content(name: str, table: Any, is_deck: bool) -> tuple[str, bytes]:
    if hasattr(table, "columns"):
        frame = table.reset_index() if any(table.index.names) else table
        rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    elif not isinstance(table, Mapping):
        rows = list(table)
    elif not any(isinstance(value, (str, Mapping, list, tuple)) for value in table.values()):
        rows = [dict(zip(_PAIRS.get(name, _COUNTS), pair, strict=True)) for pair in table.items()]
    elif (
        not is_deck and all(isinstance(v, Mapping) for v in table.values()) and "deck" not in table
    ):
        rows = [{"name": card, **cells} for card, cells in table.items()]
    elif not is_deck and name.startswith("cards") and "name" in table:
        rows = [table]
    else:  # the keys of a TOML file
        return ".toml", _toml(table)
    if any(isinstance(cell, (Mapping, list, tuple)) for row in rows for cell in row.values()):
        return ".toml", _toml({"card": rows})
    if not rows:
        raise InputError(f"{name}: the table is empty. Give it some rows.")
    keys = list(dict.fromkeys(key for row in rows for key in row))
    return ".csv", csv_bytes([keys, *([_plain(row.get(key)) for key in keys] for row in rows)])


def _toml(table: Mapping[str, Any]) -> bytes:
    try:
        lines = (
            f"{inline_toml(key)} = {inline_toml(each)}\n" for key, each in _plain(table).items()
        )
        return "".join(lines).encode()
    except TypeError as error:
        raise InputError(
            f"a table holds more than text, numbers, lists and dicts: {error}."
        ) from None


def _plain(value: Any) -> Any:
    """pandas turns the whole numbers beside a gap into floats."""
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, (list, tuple)):
        return list(map(_plain, value))
    value = value.item() if hasattr(value, "item") else value
    return int(value) if isinstance(value, float) and value.is_integer() else value
