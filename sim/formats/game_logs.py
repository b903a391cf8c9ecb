"""A group's log of games: read as people keep it, and added to by `talus play`."""

import codecs
import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from sim.base.errors import InputError
from sim.base.names import fold, shorten
from sim.formats.cells import TOTAL, listed
from sim.formats.files import read_bytes, write_bytes
from sim.formats.grids import Sheet, csv_bytes, plain_number
from sim.formats.overwrites import check_place
from sim.formats.tables import Entry, Layout, Table, guarded

_HEADINGS = {
    "player": ("player", "player name", "tester", "playtester", "played by", "who", "name"),
    "game": ("game",),
    "faction": ("faction", "faction played", "army", "side", "plan", "kingdom"),
    "deck": ("deck", "deck file"),
    "opponent": ("opponent", "opponent faction", "opponent's faction", "against", "vs", "enemy"),
    "opponent_deck": ("opponent deck",),
    "opponent_policy": ("opponent policy",),
    "rules": ("rules", "ruleset", "preset", "variant", "difficulty"),
    "knobs": ("knobs",),
    "card_files": ("card files",),
    "result": ("result", "outcome", "win/loss", "w/l", "win or loss", "won", "win"),
    "turns": ("turns", "turn", "rounds", "length"),
    "notes": ("notes", "note", "comments", "comment"),
    "date": ("date", "day", "when", "timestamp"),
}
_LAYOUT = Layout(_HEADINGS, ("result", "faction"), ("notes", "date", "game"))
_WON = re.compile(r"(w|win|wins|won|victory|y|yes|true|1|\u2713|\u2714|\u2705)(\W.*)?")
_NOT_WON = re.compile(r"(l|loss|lost|lose|defeat|n|no|false|0|d|draw|tie|\u2717|\u274c)(\W.*)?")
_OPTIONAL = ("game", "turns", "notes", "player", "opponent_policy")  # a log may lack these columns


class LoggedGame(NamedTuple):
    place: str
    cells: dict[str, str]
    is_won: bool
    turns: int | None


def _tables(sheet: Sheet) -> list[Table]:
    tables = [t.add_all() for t in sheet.tables(_LAYOUT, _LAYOUT._replace(needed=("result",)))]
    if not tables:
        raise InputError(
            f"{sheet.path}: no row names the columns. "
            "Add one above the games, with faction and result, and perhaps player."
        )
    return tables


def read_log(path: Path) -> list[LoggedGame]:
    sheet = Sheet(path)
    sheet.account_for(tables := _tables(sheet))
    entries = [entry for table in tables for entry in table.entries if not _is_a_total(entry)]
    if open_games := [entry.place for entry in entries if "result" not in entry.cells]:
        sheet.warn(f"rows without a result are left out: {listed(open_games)}.")
    games = [_game(path, entry) for entry in entries if "result" in entry.cells]
    if not games:
        raise InputError(f"{path}: it has no game with a result. Add a row for each.")
    return games


def _is_a_total(entry: Entry) -> bool:
    return any(TOTAL.fullmatch(entry.cells.get(key, "")) for key in ("player", "faction", "date"))


def _game(path: Path, entry: Entry) -> LoggedGame:
    result, turns = entry.cells["result"], plain_number(entry.cells.get("turns", ""))
    word = fold(plain_number(result))
    if not (_WON.fullmatch(word) or _NOT_WON.fullmatch(word)) or re.match(r"\d.", word):
        raise InputError(
            f"{path}: {entry.place}: result: {shorten(result)!r} is neither a win nor a loss. "
            "Write win or loss."
        )
    count = re.fullmatch(r"~?(\d{1,6})( *(turns?|rounds?))?", turns, re.IGNORECASE)
    if not count and fold(turns) not in ("", "-", "?", "n/a"):
        raise InputError(
            f"{path}: {entry.place}: turns: {shorten(turns)!r} is no count. "
            "Write a whole number, or leave it empty."
        )
    is_won = bool(_WON.fullmatch(word))
    return LoggedGame(entry.place, entry.cells, is_won, int(count[1]) if count else None)


def with_game(path: Path, cells: Mapping[str, object]) -> bytes:
    """The log with one more row, in its own columns, delimiter and encoding."""
    check_place(path)
    if path.suffix.lower() == ".xlsx":
        raise InputError(f"{path}: Talus adds no rows to a workbook. Keep the log as .csv.")
    if not path.exists() or not (data := read_bytes(path)).strip():
        keys = [key for key in _HEADINGS if key != "date"]
        return csv_bytes([keys, [cells.get(key, "") for key in keys]])
    sheet = Sheet(path)
    if not sheet.text:
        raise InputError(f"{path}: Talus adds no rows to a workbook. Keep the log as .csv.")
    header = _tables(sheet)[0].rows[-1][1]
    if lacking := [k for k in cells if cells[k] and k not in (*header.columns, *_OPTIONAL)]:
        raise InputError(f"{path}: this game needs a column for {', '.join(lacking)}. Add it.")
    by_column = {column: cells.get(key, "") for key, column in header.columns.items()}
    row = [guarded(by_column.get(column, "")) for column in range(max(header.row.cells) + 1)]
    titles = [cell.text for cell in header.row.cells.values()]
    line = next(line for line in sheet.text.split("\n") if all(t in line for t in titles))
    text, end = io.StringIO(), "\r\n" if b"\r" in data else "\n"
    text.write(end * (not sheet.text.endswith("\n")))
    csv.writer(text, delimiter=max(",;\t|", key=line.count), lineterminator=end).writerow(row)
    return data + text.getvalue().encode(_encoding_of(data), "replace")


def add_game(path: Path, cells: Mapping[str, object]) -> None:
    write_bytes(path, with_game(path, cells))


def _encoding_of(data: bytes) -> str:
    for mark, name in ((codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be")):
        if data.startswith(mark):
            return name
    return "utf-8" if data.decode(errors="replace").encode() == data else "cp1252"
