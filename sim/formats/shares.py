"""A field: the decks that one may meet, each with its share."""

import re
from pathlib import Path
from typing import NamedTuple

from sim.base.errors import InputError
from sim.base.names import shorten
from sim.formats.cells import TOTAL
from sim.formats.grids import Sheet
from sim.formats.tables import Layout

_HEADINGS = {
    "faction": ("faction", "opponent", "kingdom", "name"),
    "deck": ("deck", "deck file"),
    "share": ("share", "share %", "weight", "percent", "%", "frequency", "players", "count"),
}


class Share(NamedTuple):
    place: str
    faction: str
    deck: str
    weight: float


def read_shares(path: Path) -> list[Share]:
    """Percentages, fractions and counts will all do, since only their proportions matter."""
    sheet = Sheet(path)
    layouts = (Layout(_HEADINGS, (name, "share")) for name in ("faction", "deck"))
    table = next((table for layout in layouts for table in sheet.tables(layout)), None)
    if table is None:
        raise InputError(f"{path}: no row names the columns. Add one with faction and share.")
    sheet.account_for([table.add_all()])
    shares, are_percent = [], set()
    for place, cells, _ in table.entries:
        faction, deck, text = (cells.get(key, "") for key in _HEADINGS)
        if TOTAL.fullmatch(faction or deck) or not re.search(r"\w", faction + deck):
            continue
        if not (number := re.fullmatch(r"(\d{1,9}(?:[.,]\d*)?|[.,]\d+) *(%?)", text)):
            raise InputError(
                f"{path}: {place}: share: {shorten(text)!r} is no share. "
                "Write a number from 0 up, such as 25%."
            )
        weight = float(number[1].replace(",", ".")) / (100 if number[2] else 1)
        are_percent |= {bool(number[2])} if number[2] or weight > 1 else set()
        shares.append(Share(place, faction, deck, weight))
    if len(are_percent) > 1:
        raise InputError(f"{path}: some shares have a % sign and others lack it. Write all alike.")
    if not any(share.weight for share in shares):
        raise InputError(f"{path}: no deck has a share above 0. Give at least one.")
    return [share for share in shares if share.weight]
